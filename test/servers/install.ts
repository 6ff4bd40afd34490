import { join } from "node:path";
import { execaSync } from "execa";
import { findProgram } from "../support/hook.ts";
import { newFolder } from "../support/project.ts";

export { installRuff } from "../linters/install.ts";

/** What npm and go need to reach the user's registries. */
const SETTINGS =
  /^(PATH|HOME|GO[A-Z]+|npm_config_(registry|cafile|userconfig|cache)|\w+_CERT_FILE|\w+_CA_(CERTS|BUNDLE)|(https?|no)_proxy)$/i;
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => SETTINGS.test(name)));

/** Gives the node_modules folder. */
export function installPackages(...packages) {
  const cwd = newFolder();
  execaSync("npm", ["install", "--prefix", ".", ...packages], { cwd, env, extendEnv: false });
  return join(cwd, "node_modules");
}

export const installTypeScript7 = () => installPackages("typescript@7.1.2");
export const installTypeScript5 = () =>
  installPackages("typescript@5.9.3", "typescript-language-server@5.3.0");
export const installPyright = () => installPackages("pyright@1.1.414");

export function installGopls() {
  const GOBIN = newFolder();
  execaSync(findProgram("go"), ["install", "golang.org/x/tools/gopls@v0.20.0"], {
    cwd: GOBIN,
    env: { ...env, GOBIN },
    extendEnv: false,
  });
  return join(GOBIN, "gopls");
}

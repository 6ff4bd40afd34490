import { execaSync } from "execa";

/** What pip and npm need to reach the user's registries. */
const SETTINGS =
  /^(PATH|HOME|PIP_\w+|npm_config_(registry|cafile|userconfig|cache)|\w+_CERT_FILE|\w+_CA_(CERTS|BUNDLE)|(https?|no)_proxy)$/i;
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => SETTINGS.test(name)));

export const runInstaller = (program, args, cwd) => execaSync(program, args, { cwd, env, extendEnv: false });

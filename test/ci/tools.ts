import { join } from "node:path";
import { execaSync } from "execa";
import { newFolder } from "../support/project.ts";

const PACKAGES = ["actionlint=1.7.12", "shellcheck=0.11.0", "parallel=20260922", "pre-commit=4.7.0"];
const REVIEWDOG = "github.com/reviewdog/reviewdog/cmd/reviewdog@v0.20.3";

/** What micromamba and go need to reach their registries. */
const SETTINGS = /^(PATH|HOME|GO[A-Z]+|(CONDA|MAMBA)_\w+|\w+_CERT_FILE|\w+_CA_BUNDLE|(https?|no)_proxy)$/i;
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => SETTINGS.test(name)));

function install(program, args, GOBIN) {
  try {
    execaSync(program, args, { cwd: newFolder(), env: { ...env, GOBIN }, extendEnv: false });
  } catch (error) {
    if (error.code !== "ENOENT") throw error;
    throw new Error(`${program} was not found. Install it: these tests fetch their programs with it.`);
  }
}

/** Installs the programs in a scratch folder, and gives the folder to put on the PATH. */
export function installTools() {
  const prefix = join(newFolder(), "tools");
  const channel = ["--override-channels", "--channel", "conda-forge"];
  install("micromamba", ["create", "--yes", "--prefix", prefix, ...channel, ...PACKAGES]);
  install("go", ["install", REVIEWDOG], join(prefix, "bin"));
  return join(prefix, "bin");
}

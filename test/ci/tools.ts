import { join } from "node:path";
import { execaSync } from "execa";
import { newFolder } from "../support/project.ts";

const PACKAGES = ["actionlint=1.7.12", "shellcheck=0.11.0", "parallel=20260922", "pre-commit=4.7.0"];

/** What micromamba needs to reach conda-forge. */
const SETTINGS = /^(PATH|HOME|(CONDA|MAMBA)_\w+|\w+_CERT_FILE|\w+_CA_BUNDLE|(https?|no)_proxy)$/i;
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => SETTINGS.test(name)));

/** Installs the programs in a scratch folder, and gives the folder to put on the PATH. */
export function installTools() {
  const prefix = join(newFolder(), "tools");
  const args = ["create", "--yes", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"];
  try {
    execaSync("micromamba", [...args, ...PACKAGES], { env, extendEnv: false });
  } catch (error) {
    if (error.code !== "ENOENT") throw error;
    throw new Error("micromamba was not found. Install it: it fetches these programs from conda-forge.");
  }
  return join(prefix, "bin");
}

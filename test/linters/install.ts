import { join } from "node:path";
import { runInstaller } from "../support/installer.ts";
import { newFolder } from "../support/project.ts";

export const RUFF_VERSION = "0.17.8";
const ESLINT_VERSION = "10.17.0";

function install(program, args) {
  const cwd = newFolder();
  runInstaller(program, args, cwd);
  return cwd;
}

export const installRuff = () =>
  join(install("python3", ["-m", "pip", "install", "--target", ".", `ruff==${RUFF_VERSION}`]), "bin/ruff");

/** The folder for `PYTHONPATH`. */
export const installPylint = () =>
  install("python3", ["-m", "pip", "install", "--target", ".", "pylint==4.2.1"]);

export const installEslint = () =>
  join(install("npm", ["install", "--prefix", ".", `eslint@${ESLINT_VERSION}`]), "node_modules/.bin/eslint");

export const installPrettier = () =>
  join(install("npm", ["install", "--prefix", ".", "prettier@3.6.2"]), "node_modules/.bin/prettier");

/** The folder for `PYTHONPATH`. */
export const installPytest = () =>
  install("python3", ["-m", "pip", "install", "--target", ".", "pytest>=8,<10"]);

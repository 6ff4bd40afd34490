// Plain JavaScript, because this runs before the tools that would compile it are known to be there.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

// A global install from a git URL runs `prepare` without the dev dependencies.
if (!existsSync("node_modules/esbuild") || !existsSync("node_modules/tsx")) {
  execSync("npm ci --global=false --include=dev --ignore-scripts", { stdio: ["ignore", 2, 2] });
}
execSync("npm run --silent build", { stdio: ["ignore", 2, 2] });

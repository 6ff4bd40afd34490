import { join } from "node:path";
import { execaSync } from "execa";
import { newFolder } from "../support/project.ts";

const NODES = ["20.19.0", "22.12.0", "24"];

/** Node's oldest supported releases and a recent one, each as the folder of its program, and npm 12's script. */
export function installOtherReleases(env) {
  const folder = newFolder();
  const nodes = NODES.map(
    (version, index) => `node${index}@npm:node-${process.platform}-${process.arch}@${version}`,
  );
  const flags = ["--prefix", folder, "--ignore-scripts", "--no-bin-links"];
  execaSync("npm", ["install", ...flags, "npm@12", ...nodes], { env, extendEnv: false });
  return {
    nodes: Object.fromEntries(
      NODES.map((version, index) => [version, join(folder, `node_modules/node${index}/bin`)]),
    ),
    npm12: join(folder, "node_modules/npm/bin/npm-cli.js"),
  };
}

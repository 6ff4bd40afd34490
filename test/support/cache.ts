import { existsSync, readdirSync } from "node:fs";
import { STATE_PATH } from "../../state/directory.ts";

const CACHE = `${STATE_PATH}/cache`;

export const packsOf = (project) =>
  existsSync(project.path(CACHE))
    ? readdirSync(project.path(CACHE)).flatMap((name) => (name.endsWith(".pack") ? `${CACHE}/${name}` : []))
    : [];

/** How many results have been cached. */
export const cachedIn = (project) =>
  packsOf(project).reduce((sum, pack) => sum + project.read(pack).split("\n").length - 1, 0);

import { cpSync } from "node:fs";
import { join } from "node:path";
import { once } from "../../scripts/lib/system/collections.ts";
import { unpacked } from "../ecosystem/sources.ts";
import { emptyRepository } from "../support/project.ts";

const PACKAGES = { "effect@3.22.6": "src", "rxjs@7.8.2": "src", "webpack@5.114.2": "lib" };

const downloads = once(() =>
  Object.entries(PACKAGES).map(([spec, folder]) => ({
    name: spec.split("@")[0],
    folder: join(unpacked(spec), folder),
  })),
);

/** The source of effect, rxjs and webpack in one repository, once under each of these folders. */
export function javaScriptCorpus(homes = [""]) {
  const project = emptyRepository({ "package.json": "{}\n" });
  for (const home of homes)
    for (const { name, folder } of downloads())
      cpSync(folder, project.path(join(home, name)), { recursive: true });
  return project.commit();
}

export const sourcesOf = (project) => project.git("ls-files", "*.js", "*.ts", "*.py").split("\n");

export const linesOf = (project) =>
  sourcesOf(project).reduce((sum, path) => sum + project.read(path).split("\n").length - 1, 0);

import type { ByFamily } from "../languages/language.ts";
import { forFamilyOf } from "../languages/registry.ts";
import { type CrossFileIndex, defineQuery } from "../workspace/index/cross-file.ts";
import { javaScriptModules } from "./javascript/module-system.ts";
import type { ModuleSystem, Resolution } from "./module-system.ts";
import { otherModules } from "./other-languages.ts";
import { pythonModules } from "./python/module-system.ts";

const SYSTEMS: ByFamily<ModuleSystem> = {
  javascript: javaScriptModules,
  python: pythonModules,
};

/** These are not parsed, but hold scripts that import. */
const EMBEDS_SCRIPTS = /\.(astro|mdx?|svx|html?|marko)$/;

export const moduleSystemOf = (path: string): ModuleSystem =>
  forFamilyOf(path, SYSTEMS) ?? (EMBEDS_SCRIPTS.test(path) ? javaScriptModules : otherModules);

const noResolutions = () => new Map<string, Resolution>();

export function resolve(index: CrossFileIndex, from: string, specifier: string): Resolution {
  const system = moduleSystemOf(from);
  const known = system.hasSettingsInCode
    ? index.remember(noResolutions, from)
    : index.rememberLayout(noResolutions, from);
  const resolution = known.get(specifier) ?? system.resolve(index, from, specifier);
  known.set(specifier, resolution);
  return resolution;
}

/** The file of the repository that a specifier means, as far as the project's settings show. */
export const fileOfImport = defineQuery(
  "file-of-import",
  (index, from: string, specifier: string) => resolve(index, from, specifier).file,
);

/** The file that a specifier loads, whatever runs the code. */
export const certainFileOfImport = defineQuery(
  "certain-file-of-import",
  (index, from: string, specifier: string) => {
    const { file, isCertain } = resolve(index, from, specifier);
    return isCertain ? file : undefined;
  },
);

/** Every file that a specifier may mean, guesses included. */
export function possibleFilesOf(index: CrossFileIndex, from: string, specifier: string): string[] {
  const { candidates } = resolve(index, from, specifier);
  return candidates.length > 0 ? candidates : moduleSystemOf(from).guess(index, from, specifier);
}

import { type Link, linksOf, type Module, statementsOf, type Use } from "../../gate/proven/linked/module.ts";
import { namesIn, type Program } from "../../gate/proven/linked/program.ts";
import { scannedImportsOf } from "../../graph/importers.ts";
import { moduleSystemOf } from "../../graph/resolution.ts";
import type { Project } from "../../workspace/project.ts";

/** A file that imports another. */
export interface Importer {
  path: string;
  /** Undefined for one that Tidyline may not edit, or cannot follow. */
  module: Module | undefined;
  /** Its top-level imports and exports that take one name from the other file. */
  links: Link[];
  /** Whether it may get at a name in any other way. */
  reaches(name: string): boolean;
  /** Whether it may get at a name in a way that no edit can follow. */
  reachesUnseen(name: string): boolean;
  /** It takes every name of the other file, as itself. */
  hasStar: boolean;
}

export function importersOf({ eligibility }: Project, program: Program, file: string): Importer[] {
  const rows = scannedImportsOf(program.index, file);
  return [...new Set(rows.map(({ path }) => path))].map((path): Importer => {
    const words = new Set(program.index.searchable(path)?.text.split(/[^\p{L}\p{N}_$]+/u));
    const own = rows.filter((row) => row.path === path);
    const module = program.moduleAt(path);
    if (
      !module ||
      module.obstacle ||
      eligibility.whyIneligible(path) ||
      !own.every(({ specifier = "" }) => program.fileOf(path, specifier) === file)
    ) {
      const reaches = (name: string): boolean =>
        words.has(name) || name === "default" || own.some(({ takes }) => takes === "whole");
      return { path, module: undefined, links: [], reaches, reachesUnseen: reaches, hasStar: false };
    }

    const isFile = (specifier: string | undefined): boolean =>
      specifier !== undefined && program.fileOf(path, specifier) === file;
    const hasStar = namesIn(module).stars.some(({ specifier }) => isFile(specifier));
    const passesOnWhole = linksOf(module).some(
      (link) => link.exported && isWhole(program, module, link, file),
    );
    const taken = new Set(
      statementsOf(module).flatMap(({ uses }) =>
        uses.flatMap((use) => nameTakenBy(program, module, use, file) ?? []),
      ),
    );
    const isWholeSeen = taken.has(WHOLE) || passesOnWhole;
    const { exposesAllNames } = moduleSystemOf(file);
    return {
      path,
      module,
      links: linksOf(module).filter(
        (link) => link.member && isFile(link.specifier) && !isWhole(program, module, link, file),
      ),
      reaches: (name) =>
        taken.has(name) ||
        isWholeSeen ||
        (hasStar && !(exposesAllNames && name.startsWith("_") && !words.has(name))),
      reachesUnseen: () => isWholeSeen,
      hasStar,
    };
  });
}

const WHOLE = "*";

function isWhole(program: Program, module: Module, link: Link, file: string): boolean {
  const { target, rest } = program.meaningOfLink(module, link);
  return target.kind === "module" && target.file === file && rest.length === 0;
}

/** The step of a use's path that is looked up in a file. It is past the end if the use is of the file as a whole. */
export function stepInto(program: Program, module: Module, use: Use, file: string): number | undefined {
  for (let length = use.specifier === undefined ? 1 : 0; length <= use.path.length; length += 1) {
    const { target, rest } = program.meaningOfUse(module, { ...use, path: use.path.slice(0, length) });
    if (target.kind !== "module" || rest.length > 0) return undefined;
    if (target.file === file) return length;
  }
  return undefined;
}

function nameTakenBy(program: Program, module: Module, use: Use, file: string): string | undefined {
  const step = stepInto(program, module, use, file);
  return step === undefined ? undefined : (use.path[step]?.name ?? (use.isBinding ? undefined : WHOLE));
}

// Dropping an import can stop a module from loading, or load it later. This compares what loading a file does.

import {
  type Linkage,
  linkagesOf,
  type Module,
  rootOf,
  type Statement,
} from "../../gate/proven/linked/module.ts";
import type { Program } from "../../gate/proven/linked/program.ts";
import { isMentioned } from "../../graph/mentions.ts";
import { moduleSystemOf } from "../../graph/resolution.ts";
import { graphOf } from "../../graph/usage/graph.ts";

/** The repository's files that an import loads, with the packages that they are in. */
function filesLoadedBy({ index }: Program, from: string, { specifier, links }: Linkage): string[] {
  if (specifier === undefined) return [];
  const { submoduleOf, parentsOf } = moduleSystemOf(from);
  const submodules = links.flatMap(({ member }) => (member && submoduleOf?.(specifier, member.name)) ?? []);
  const started = [from, ...(parentsOf?.(index, from) ?? [])];
  return [specifier, ...submodules]
    .flatMap((one) => graphOf(index).filesOf(from, { specifier: one }))
    .flatMap((file) => [...(parentsOf?.(index, file) ?? []).filter((one) => !started.includes(one)), file]);
}

function acts(program: Program, module: Module, statement: Statement): boolean {
  const isListed = statement.bases.length > 0 && program.index.ask(isMentioned, "", ["__subclasses__"]);
  return isListed || statement.loads.length > 0 || program.effectOf(module, statement) === "acts";
}

/** What such a read gives depends on when its module loads, which another importer may then do later. */
const READS_SETTINGS = /\b(process\.(env|cwd)|globalThis|global|window|environ|getenv|Date)\b/;

const isShared = ({ index }: Program, path: string): boolean =>
  new Set(graphOf(index).entries.importersOf(path)).size > 1;

interface Trace {
  effects: string[];
  /** For each statement that reads what an effect may set, how many effects come before it. */
  reads: Map<string, number>;
}

function traceOf(program: Program, entry: string, isSkipped: (linkage: Linkage) => boolean): Trace {
  const trace: Trace = { effects: [], reads: new Map() };
  const states = new Map<string, "loading" | "loaded">();
  const visit = (path: string): void => {
    const module = program.moduleAt(path);
    states.set(path, module ? "loading" : "loaded");
    if (!module) {
      if (!path.endsWith(".json")) trace.effects.push(path);
      return;
    }
    // The names that come from a file which is still loading, and may have no value yet.
    const early = new Set<string | undefined>();
    for (const item of module.items) {
      const id = `${path} ${module.source.text.slice(item.start, item.end)}`;
      if (item.kind === "statement") {
        const isEarly = item.uses.some((use) => use.isEager && !use.isType && early.has(rootOf(use) ?? ""));
        if (isEarly) trace.effects.push(`in a cycle: ${id}`);
        else if (acts(program, module, item)) trace.effects.push(id);
        else if (
          item.effect === "reads" &&
          path !== entry &&
          READS_SETTINGS.test(id) &&
          isShared(program, path)
        )
          trace.effects.push(id);
        else if (item.effect === "reads") trace.reads.set(id, trace.effects.length);
      } else if (item.runs !== "never" && !isSkipped(item)) {
        const files = filesLoadedBy(program, path, item);
        const isForEffect = files.length === 0 && item.links.length === 0 && item.specifier !== undefined;
        if (isForEffect && path !== entry) trace.effects.push(id);
        for (const file of files) if (!states.has(file)) visit(file);
        if (files.every((file) => states.get(file) === "loaded")) continue;
        for (const { local } of item.links) early.add(local);
        if (module.copiesImports && path !== entry) trace.effects.push(`in a cycle: ${path}`);
      }
    }
    states.set(path, "loaded");
  };
  visit(entry);
  return trace;
}

const areAlike = (before: Trace, after: Trace): boolean =>
  before.effects.join("\n") === after.effects.join("\n") &&
  [...after.reads].every(([id, earlier]) => (before.reads.get(id) ?? earlier) === earlier);

/** Asked of a file's emptied imports in turn, it tells which must stay so that the same effects happen in the same order. */
export function neededImportTest(program: Program, path: string): (linkage: Linkage) => boolean {
  const dropped = new Set<Linkage>();
  return (linkage) => {
    const before = traceOf(program, path, () => false);
    const after = traceOf(program, path, (one) => one === linkage || dropped.has(one));
    const isNeeded = !areAlike(before, after);
    if (!isNeeded) dropped.add(linkage);
    return isNeeded;
  };
}

const importsOf = (program: Program, path: string): string => {
  const module = program.moduleAt(path);
  return JSON.stringify(module && linkagesOf(module).map(({ specifier, runs }) => [specifier, runs]));
};

/** Whether a file loads as it did, whether or not a compiler erases the imports that only types use. */
export const loadsAlike = (before: Program, after: Program, path: string): boolean =>
  importsOf(before, path) === importsOf(after, path) ||
  [false, true].every((erases) => {
    const isErased = ({ runs }: Linkage): boolean => erases && runs === "perhaps";
    return areAlike(traceOf(before, path, isErased), traceOf(after, path, isErased));
  });

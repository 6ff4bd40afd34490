import { parentsLoadedBy } from "../../../graph/cycles.ts";
import { scannedImportsOf } from "../../../graph/importers.ts";
import { moduleSystemOf, possibleFilesOf } from "../../../graph/resolution.ts";
import { appendTo, missingFrom } from "../../../system/collections.ts";
import type { Document } from "../../../workspace/document.ts";
import { isDeclarationFile, kindOf } from "../../../workspace/paths.ts";
import { type Item, type Linkage, linksOf, type Module, namesUsedBy, statementsOf } from "./module.ts";
import { isLoadedFromOutside } from "./outsiders.ts";
import { linkerOf, moduleKey } from "./program.ts";
import type { Version, Versions } from "./versions.ts";

/** With more files than this to look at, an edit gets no proof. */
const MOST_ENTRIES = 400;

/** Something that happens while a program loads. The first line of `id` is for the user. */
interface Event {
  id: string;
  /** Otherwise it only depends on the events before it that act. */
  acts: boolean;
}

interface Load {
  specifier: string;
  members: string[];
  /** Each member, with a name that the file gives it. */
  aliases?: [member: string, alias: string][];
  /** Nothing is taken from the module, so it is loaded for what it does. */
  isForEffect: boolean;
  mayBeErased: boolean;
}

type Step = Event | Load | "exports";

function loadOf(linkage: Linkage, isUsed: (local: string) => boolean): Load {
  const { specifier = "", links, runs } = linkage;
  return {
    specifier,
    members: links.flatMap(({ member }) => member?.name ?? []),
    aliases: links.flatMap(({ member, local, exported }) =>
      [local, exported].flatMap((alias): [string, string][] =>
        member && alias ? [[member.name, alias]] : [],
      ),
    ),
    isForEffect: links.every(({ local, exported }) => local !== undefined && !exported && !isUsed(local)),
    mayBeErased: runs === "perhaps",
  };
}

function stepsIn(version: Version, module: Module): Step[] {
  const used = namesUsedBy(statementsOf(module));
  for (const { specifier, member } of linksOf(module)) if (!specifier && member) used.add(member.name);
  const isChanged = version.changed.has(module.source.path);
  return module.items.flatMap((item): Step[] => {
    if (item.kind === "linkage") {
      if (item.specifier === undefined) return module.copiesImports ? ["exports"] : [];
      return item.runs === "never" ? [] : [loadOf(item, (local) => used.has(local))];
    }
    const loads = item.loads.map((specifier) => ({
      specifier,
      members: [],
      isForEffect: false,
      mayBeErased: true,
    }));
    const unfollowed = item.bases.length > 0 ? "acts" : (item.outwardEffect ?? item.effect);
    const effect = isChanged ? version.program.effectOf(module, item) : unfollowed;
    if (effect === "none") return loads;
    const id = isChanged ? version.idOf(module, item) : `loading ${module.source.path}\n${item.start}`;
    return [...loads, { id, acts: effect === "acts" }];
  });
}

/** All that loading needs to know of a file. */
interface Summary {
  steps: Step[];
  reassigned: ReadonlySet<string>;
}

const summariesOfUnchanged = new WeakMap<Document, Summary>();

/** Follows a program's loading, file by file, without running it. */
export class Loader {
  readonly #version: Version;
  readonly #erases: boolean;
  readonly #summaries = new Map<string, Summary>();
  /** Whether any import was met that a compiler may erase. */
  hasDoubtfulImports = false;

  constructor(version: Version, erases: boolean) {
    this.#version = version;
    this.#erases = erases;
  }

  /** What happens, in order, when a file is the first to be loaded. `importers` has each file that it reaches. */
  traceOf(entry: string): { events: Event[]; importers: Map<string, string[]> } {
    const events = new Map<string, Event>();
    const importers = new Map<string, string[]>();
    const states = new Map<string, "loading" | "exported" | "loaded">();
    // Names are not resolved here, so any import of one of these is taken for the variable, through whatever barrels.
    const variables = new Set<string>();
    const record = ({ id, acts }: Event): void =>
      void events.set(id, { id, acts: acts || events.get(id)?.acts === true });
    const visit = (path: string): void => {
      states.set(path, "loading");
      for (const name of this.#summaryOf(path).reassigned) variables.add(name);
      for (const step of this.#summaryOf(path).steps) {
        if (step === "exports") states.set(path, "exported");
        else if ("id" in step) record(step);
        else if (!(step.mayBeErased && this.#erases)) load(path, step);
      }
      states.set(path, "loaded");
    };
    const load = (path: string, step: Load): void => {
      this.hasDoubtfulImports ||= step.mayBeErased;
      const { files, event } = this.#resolve(path, step);
      if (event) record(event);
      for (const file of files) {
        appendTo(importers, file, path);
        const state = states.get(file);
        if (!state) visit(file);
        else if (state !== "loaded")
          record({ id: `the import cycle between ${path} and ${file}\n${state}`, acts: true });
        for (const [member, alias] of step.aliases ?? []) if (variables.has(member)) variables.add(alias);
        const variable = step.members.find((name) => variables.has(name));
        if (variable && !this.#version.changed.has(path))
          record({ id: `the import of \`${variable}\` in ${path}`, acts: false });
      }
    };
    visit(entry);
    return { events: [...events.values()], importers };
  }

  /** The files that load a file while it loads them, itself among them. */
  cycleThrough(path: string): Set<string> {
    const { importers } = this.traceOf(path);
    const members = new Set(importers.get(path));
    for (const member of members) for (const importer of importers.get(member) ?? []) members.add(importer);
    return members;
  }

  filesLoadedBy(path: string, item: Item): string[] {
    const loads =
      item.kind === "statement" ? item.loads.map((specifier) => ({ specifier, members: [] })) : [];
    const own =
      item.kind === "linkage" && item.specifier !== undefined && item.runs !== "never"
        ? [loadOf(item, () => true)]
        : [];
    return [...loads, ...own].flatMap((load) => this.#resolve(path, { isForEffect: false, ...load }).files);
  }

  #resolve(
    from: string,
    { specifier, members, isForEffect }: Omit<Load, "mayBeErased">,
  ): { files: string[]; event?: Event } {
    const { program } = this.#version;
    const { submoduleOf } = moduleSystemOf(from);
    const submodules = submoduleOf
      ? members.flatMap((name) => program.fileOf(from, submoduleOf(specifier, name)) ?? [])
      : [];
    const own = program.fileOf(from, specifier);
    const named = [
      ...(own && (members.length === 0 || submodules.length < members.length) ? [own] : []),
      ...submodules,
    ];
    const withParents = (files: string[]): string[] =>
      files
        .flatMap((file) => [...parentsLoadedBy.answer(program.index, from, file), file])
        .filter((file) => file !== from);
    if (named.length > 0) return { files: withParents(named) };
    if (linkerOf(from)?.isQuiet(specifier)) return { files: [] };
    const guesses = possibleFilesOf(program.index, from, specifier).filter(
      (file) => !isDeclarationFile(file),
    );
    const id = `loading "${moduleKey(from, specifier, undefined)}"`;
    return {
      files: withParents(guesses),
      event: { id, acts: isForEffect || guesses.length > 0 || specifier.startsWith(".") },
    };
  }

  #summaryOf(path: string): Summary {
    const known = this.#summaries.get(path);
    if (known) return known;
    const { program, changed } = this.#version;
    const document = changed.has(path) ? undefined : program.index.tree.document(path);
    let summary = document && summariesOfUnchanged.get(document);
    if (!summary) {
      const module = changed.has(path) ? program.moduleAt(path) : program.read(path);
      const unread = { id: `loading ${path}`, acts: !path.endsWith(".json") };
      const steps = module ? stepsIn(this.#version, module) : [unread];
      summary = { steps, reassigned: module?.reassigned ?? new Set() };
      if (document) summariesOfUnchanged.set(document, summary);
    }
    this.#summaries.set(path, summary);
    return summary;
  }
}

const labelOf = (id: string): string => id.split("\n")[0] as string;

/** How two traces differ, in words. A test may load fewer or more things that have no effect. */
function differenceIn(entry: string, before: readonly Event[], after: readonly Event[]): string | undefined {
  // Where both have an event, the old trace says whether it acts.
  const byId = new Map([...after, ...before].map(({ id, acts }) => [id, acts]));
  const acting = new Set([...byId.keys()].filter((id) => byId.get(id)));
  const [old, current] = [before, after].map((events) => {
    let lastEffect = "";
    return new Map(
      events.map(({ id }) => {
        const previous = lastEffect;
        if (acting.has(id)) lastEffect = id;
        return [id, previous];
      }),
    );
  }) as [Map<string, string>, Map<string, string>];
  const counts = (id: string): boolean => acting.has(id) || kindOf(entry) !== "test";
  const added = missingFrom(old.keys(), current.keys()).find(counts);
  if (added) return `importing ${entry} would now involve ${labelOf(added)}`;
  const lost = missingFrom(current.keys(), old.keys()).find(counts);
  if (lost) return `importing ${entry} would no longer involve ${labelOf(lost)}`;
  const [id, previous] = [...current].find(([one, last]) => (old.get(one) ?? last) !== last) ?? [];
  if (!id) return undefined;
  const order = before.map((event) => event.id);
  const was = old.get(id) as string;
  const passed = order.indexOf(was) > order.indexOf(previous as string) ? was : (previous as string);
  return `${labelOf(id)} and ${labelOf(passed)} would change places when ${entry} is imported, and one may depend on the other`;
}

/** A difference is harmless if everything that imports the file makes up for it, as by loading the same things first. */
function doubtAmong(versions: Versions, before: Loader, after: Loader): string | undefined {
  const { index } = versions.before.program;
  const existing = [...versions.before.changed].filter((path) => index.tree.document(path));
  const entries = new Set(existing.flatMap((path) => [path, ...before.cycleThrough(path)]));
  let first: string | undefined;
  for (const entry of entries) {
    const difference = differenceIn(entry, before.traceOf(entry).events, after.traceOf(entry).events);
    if (!difference) continue;
    first ??= difference;
    const importers = scannedImportsOf(index, entry).map(({ path }) => path);
    const isCovered =
      importers.length > 0 && !isLoadedFromOutside(index, entry) && before.cycleThrough(entry).size === 0;
    if (!isCovered || entries.size > MOST_ENTRIES || !importers.every(linkerOf)) return first;
    // Code that loads it later may do so after anything.
    const loadsAtOnce = (path: string): boolean =>
      before.traceOf(path).importers.get(entry)?.includes(path) === true;
    if (!importers.every(loadsAtOnce)) return first;
    for (const importer of importers) entries.add(importer);
  }
  return undefined;
}

function newCycle(
  { before: { program }, after: { changed } }: Versions,
  before: Loader,
  after: Loader,
): string | undefined {
  for (const path of changed) {
    const had = program.index.tree.document(path) ? before.cycleThrough(path) : new Set();
    const added = [...after.cycleThrough(path)].find((member) => member !== path && !had.has(member));
    if (added) return `it would make an import cycle through ${path} and ${added}`;
  }
  return undefined;
}

/** Why the program may not load as it did: the same effects in the same order, and cycles entered as before. */
export function doubtAboutLoading(versions: Versions): string | undefined {
  for (const erases of [false, true]) {
    const [before, after] = [new Loader(versions.before, erases), new Loader(versions.after, erases)];
    const doubt = newCycle(versions, before, after) ?? doubtAmong(versions, before, after);
    if (doubt || !(before.hasDoubtfulImports || after.hasDoubtfulImports)) return doubt;
  }
  return undefined;
}

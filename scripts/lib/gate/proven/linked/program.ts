import { posix } from "node:path";
import { moduleSystemOf, resolve } from "../../../graph/resolution.ts";
import type { ByFamily } from "../../../languages/language.ts";
import { forFamilyOf } from "../../../languages/registry.ts";
import { groupBy, memoize } from "../../../system/collections.ts";
import type { CrossFileIndex } from "../../../workspace/index/cross-file.ts";
import { javascript } from "./javascript/module.ts";
import {
  type Effect,
  type Link,
  type Linker,
  linkagesOf,
  linksOf,
  type Module,
  type Statement,
  statementsOf,
  type Use,
} from "./module.ts";
import { python } from "./python/module.ts";

const LINKERS: ByFamily<Linker> = { javascript, python };

export const linkerOf = (path: string): Linker | undefined => forFamilyOf(path, LINKERS);

/** A top-level name, in the file that defines it. */
export interface Definition {
  path: string;
  name: string;
}

/** What a name stands for, once every import on the way has been followed. */
export type Target =
  | ({ kind: "definition" } & Definition)
  /** `file` is undefined for a module from outside the repository. */
  | { kind: "module"; from: string; specifier: string; file: string | undefined }
  | { kind: "other"; name: string };

export interface Meaning {
  target: Target;
  /** The properties that are then read from it. */
  rest: string[];
  /** The files that took a copy of its value on the way. */
  copies: string[];
  /** An import on the way is only for types. */
  isErased: boolean;
  /** Anything else about the way that can change what the name gives. */
  notes: string[];
}

const meaning = (target: Target): Meaning => ({ target, rest: [], copies: [], isErased: false, notes: [] });

const other = (name: string): Meaning => meaning({ kind: "other", name });

export const namesIn = memoize((module: Module) => ({
  definitions: groupBy(
    statementsOf(module).flatMap((statement) => statement.defines.map((name) => ({ name, statement }))),
    ({ name }) => name,
  ),
  imports: groupBy(
    linksOf(module).filter(({ local }) => local),
    ({ local }) => local as string,
  ),
  exports: new Map(linksOf(module).flatMap((link) => (link.exported ? [[link.exported, link]] : []))),
  stars: linksOf(module).filter(({ isStar }) => isStar),
  attributes: new Map(
    linkagesOf(module).flatMap(({ links, attributes }) => links.map((link) => [link, attributes])),
  ),
}));

export const definitionsOf = (module: Module, name: string): Statement[] =>
  namesIn(module)
    .definitions.get(name)
    ?.map(({ statement }) => statement) ?? [];

/** A module's name, written so that it is the same from every file. */
export const moduleKey = (from: string, specifier: string, file: string | undefined): string =>
  file ??
  (specifier.startsWith(".") ? posix.join(posix.dirname(from), specifier) : specifier.replace(/^node:/, ""));

/** One version of a project, as modules whose names can be followed from file to file. */
export class Program {
  readonly index: CrossFileIndex;
  readonly #modules = new Map<string, Module | undefined>();
  /** The look-ups that are under way, since files may pass a name round in a circle. */
  readonly #following = new Set<string>();

  constructor(index: CrossFileIndex) {
    this.index = index;
  }

  moduleAt(path: string): Module | undefined {
    if (!this.#modules.has(path)) this.#modules.set(path, this.read(path));
    return this.#modules.get(path);
  }

  /** As `moduleAt`, but without keeping the syntax tree. */
  read(path: string): Module | undefined {
    const linker = linkerOf(path);
    const source = this.#modules.has(path) ? undefined : linker && this.index.sourceOf(path);
    return source ? linker?.read(this.index, source) : this.#modules.get(path);
  }

  fileOf(from: string, specifier: string): string | undefined {
    return resolve(this.index, from, specifier).file;
  }

  meaningOfUse(module: Module, { path, specifier }: Use): Meaning {
    const names = path.map(({ name }) => name);
    if (specifier !== undefined) return this.#follow(this.#moduleNamed(module.source.path, specifier), names);
    const [root = "", ...rest] = names;
    const found = this.#follow(this.meaningOfName(module, root), rest);
    // `a.b.c` works only because `a.b` was imported.
    const submodules = (namesIn(module).imports.get(root) ?? []).flatMap(
      ({ specifier: imported = "", bindsPackage }) =>
        bindsPackage && imported !== root && `${names.join(".")}.`.startsWith(`${imported}.`) ? imported : [],
    );
    return { ...found, notes: [...found.notes, ...new Set(submodules.sort())] };
  }

  /** What a name means at the top level of a file. */
  meaningOfName(module: Module, name: string): Meaning {
    return this.#bound(module, name) ?? other(name);
  }

  meaningOfLink(module: Module, link: Link): Meaning {
    const { path } = module.source;
    const { specifier, member, isType, bindsPackage } = link;
    const found =
      specifier === undefined
        ? this.meaningOfName(module, member?.name ?? "")
        : this.#follow(
            this.#moduleNamed(path, bindsPackage ? specifier.replace(/\..*/, "") : specifier),
            member ? [member.name] : [],
          );
    const attributes = namesIn(module).attributes.get(link);
    return {
      ...found,
      copies: module.copiesImports && member ? [...found.copies, path] : found.copies,
      isErased: found.isErased || isType,
      notes: attributes ? [...found.notes, attributes] : found.notes,
    };
  }

  /** What importing a name from a file gives. Undefined if the file does not offer it. */
  offer(path: string, name: string): Meaning | undefined {
    const module = this.moduleAt(path);
    const key = `${path}\n${name}`;
    if (!module || module.isOpaque || this.#following.has(key)) return undefined;
    this.#following.add(key);
    try {
      if (moduleSystemOf(path).exposesAllNames) return this.#bound(module, name);
      const local = module.declaredExports.get(name);
      const link = namesIn(module).exports.get(name);
      if (local !== undefined) return this.meaningOfName(module, local);
      return link ? this.meaningOfLink(module, link) : this.#fromStars(module, name, namesIn(module).stars);
    } finally {
      this.#following.delete(key);
    }
  }

  /** Every name that a file is known to offer. */
  offeredNames(path: string, seen: readonly string[] = []): string[] {
    const module = seen.includes(path) ? undefined : this.moduleAt(path);
    if (!module || module.isOpaque) return [];
    const { definitions, imports, exports, stars } = namesIn(module);
    const own = moduleSystemOf(path).exposesAllNames
      ? [...definitions.keys(), ...imports.keys()]
      : [...module.declaredExports.keys(), ...exports.keys()];
    const passedOn = stars.flatMap(({ specifier = "" }) => {
      const file = this.fileOf(path, specifier);
      return file
        ? this.offeredNames(file, [...seen, path]).filter((name) => this.#isInStar(file, name))
        : [];
    });
    return [...new Set([...own, ...passedOn])];
  }

  statementsDefining({ path, name }: Definition): Statement[] {
    const module = this.moduleAt(path);
    return module ? definitionsOf(module, name) : [];
  }

  /** The first base of a class, or of its bases, that may do something when it is extended. */
  watchingBaseOf(module: Module, { bases }: Statement, depth = 0): string | undefined {
    const watches = (base: Use): boolean => {
      const { target, rest } = this.meaningOfUse(module, base);
      if (target.kind !== "definition") {
        const name = target.kind === "module" ? target.specifier : target.name;
        return !linkerOf(module.source.path)?.isPlainBase?.([name, ...rest].join("."));
      }
      const [definition, another] = this.statementsDefining(target);
      if (
        definition?.sort !== "class" ||
        another ||
        rest.length > 0 ||
        definition.watchesSubclasses ||
        depth > 20
      )
        return true;
      return this.watchingBaseOf(this.moduleAt(target.path) as Module, definition, depth + 1) !== undefined;
    };
    return bases
      .find(watches)
      ?.path.map(({ name }) => name)
      .join(".");
  }

  effectOf(module: Module, statement: Statement): Effect {
    if (this.watchingBaseOf(module, statement)) return "acts";
    const readsVariable = (use: Use): boolean =>
      use.isEager && !use.isType && this.isReassigned(this.meaningOfUse(module, use));
    return statement.effect === "none" && statement.uses.some(readsVariable) ? "reads" : statement.effect;
  }

  isReassigned({ target }: Meaning): boolean {
    return target.kind === "definition" && this.moduleAt(target.path)?.reassigned.has(target.name) === true;
  }

  #bound(module: Module, name: string): Meaning | undefined {
    const { path } = module.source;
    const [link] = namesIn(module).imports.get(name) ?? [];
    const [statement] = definitionsOf(module, name);
    let own = link && this.meaningOfLink(module, link);
    if (statement?.aliasOf) own = this.#bound(module, statement.aliasOf);
    else if (statement)
      own = statement.value ? other(statement.value) : meaning({ kind: "definition", path, name });
    if (!moduleSystemOf(path).exposesAllNames) return own;
    const later = namesIn(module).stars.filter(({ start }) => start > ((statement ?? link)?.start ?? -1));
    const starred = this.#fromStars(module, name, later);
    if (!own || !starred) return own ?? starred;
    return starred.target.kind === "other" ? { ...own, notes: [...own.notes, starred.target.name] } : starred;
  }

  #isInStar(file: string, name: string): boolean {
    if (!moduleSystemOf(file).exposesAllNames) return name !== "default";
    return this.moduleAt(file)?.starNames?.includes(name) ?? !name.startsWith("_");
  }

  /** With more than one source for a name, the result stands for that very list of them. */
  #fromStars(module: Module, name: string, stars: readonly Link[]): Meaning | undefined {
    const { path } = module.source;
    const sources = stars.flatMap(({ specifier = "", isType }) => {
      const file = this.fileOf(path, specifier);
      const isKnown = file !== undefined && this.moduleAt(file)?.isOpaque === false;
      const found = isKnown
        ? this.#isInStar(file, name) && this.offer(file, name)
        : other(`${name} if ${moduleKey(path, specifier, file)} has it`);
      if (!found) return [];
      return {
        ...found,
        isErased: found.isErased || isType,
        copies: module.copiesImports ? [...found.copies, path] : found.copies,
      };
    });
    const targets = new Set(sources.map(({ target }) => JSON.stringify(target)));
    const known = sources.filter(({ target }) => target.kind !== "other");
    if (targets.size <= 1) return sources[0];
    const unknown = sources.flatMap(({ target }) => (target.kind === "other" ? target.name : []));
    return known[0] && !known[1]
      ? { ...known[0], notes: [...known[0].notes, ...unknown] }
      : other([...targets].join());
  }

  #moduleNamed(from: string, specifier: string): Meaning {
    return meaning({ kind: "module", from, specifier, file: this.fileOf(from, specifier) });
  }

  #follow(start: Meaning, [name, ...names]: readonly string[]): Meaning {
    if (name === undefined) return start;
    const next =
      start.target.kind === "module" && start.rest.length === 0 && this.#memberOf(start.target, name);
    if (!next) return { ...start, rest: [...start.rest, name, ...names] };
    const joined = {
      ...next,
      isErased: start.isErased || next.isErased,
      notes: [...start.notes, ...next.notes],
    };
    return this.#follow(joined, names);
  }

  #memberOf(target: Extract<Target, { kind: "module" }>, name: string): Meaning | undefined {
    const { from, specifier, file } = target;
    const offered = file && this.offer(file, name);
    if (offered) return offered;
    const submodule = moduleSystemOf(from).submoduleOf?.(specifier, name);
    if (submodule)
      return !file || this.fileOf(from, submodule) ? this.#moduleNamed(from, submodule) : undefined;
    // An ES module's default import of CommonJS is all of its exports.
    return name === "default" && file && this.moduleAt(file)?.copiesImports
      ? { ...meaning(target), notes: [name] }
      : undefined;
  }
}

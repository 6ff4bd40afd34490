// Who uses what. Each question is answered backwards from its subject and stops at the first use, so a small diff
// needs the facts of few other files.

import { isFullyRead } from "../../languages/registry.ts";
import { groupBy, memoize } from "../../system/collections.ts";
import type { CrossFileIndex } from "../../workspace/index/cross-file.ts";
import { isDeclarationFile, kindOf } from "../../workspace/paths.ts";
import { mayMean, type ScannedRow } from "../importers.ts";
import { hasWord, textWithUses } from "../mentions.ts";
import { moduleSystemOf, possibleFilesOf } from "../resolution.ts";
import type { Role } from "./conventions.ts";
import { EntryPoints } from "./entry-points.ts";
import {
  type Base,
  type Definition,
  EVERY_NAME,
  type Import,
  readsWord,
  type Taken,
  TOP_LEVEL,
  type UsageFacts,
} from "./facts.ts";
import { conventionsOf, usageFacts } from "./languages.ts";

/** A definition, with its file. */
export interface Defined {
  path: string;
  definition: Definition;
}

/** A name that a file exports, whether it defines it or passes it on. */
export interface Exported {
  path: string;
  name: string;
  /** The name is that of a whole module, as in `export * as name`. */
  isNamespace?: boolean;
}

/** A file's use of another's export. Without a definition, the user is code that runs when the file is loaded. */
export interface Use {
  path: string;
  definition: Definition | undefined;
}

/** By specifier, and then by name. */
const takesOf = memoize(({ imports }: UsageFacts) => {
  const bySpecifier = [...groupBy(imports, ({ specifier }) => specifier)];
  return new Map(
    bySpecifier.map(([specifier, own]) => [
      specifier,
      groupBy(
        own.flatMap(({ takes }) => takes),
        ({ name }) => name,
      ),
    ]),
  );
});

const NOTHING: readonly Taken[] = [];

/** The facts of all files, linked by their imports. It holds until the tree's next edit. */
export class Graph {
  readonly index: CrossFileIndex;
  readonly entries: EntryPoints;
  readonly #facts = new Map<string, UsageFacts | null>();

  /** Where a project's start is not known, a file that nothing imports gets `roleOfUnimported`. */
  constructor(index: CrossFileIndex, roleOfUnimported: Role = "hosted") {
    this.index = index;
    this.entries = new EntryPoints(index, roleOfUnimported);
  }

  /** Null for a file that cannot be parsed. The parser of its language must be loaded. */
  factsOf(path: string): UsageFacts | null {
    let facts = this.#facts.get(path);
    if (facts === undefined) {
      facts =
        isFullyRead(path) && !this.index.eligibility.whyIneligible(path)
          ? this.index.facts(usageFacts, path)
          : null;
      this.#facts.set(path, facts);
    }
    return facts;
  }

  /** The files that an import may load. */
  filesOf(from: string, { specifier }: Pick<Import, "specifier">): string[] {
    return possibleFilesOf(this.index, from, specifier).filter((path) => !isDeclarationFile(path));
  }

  /**
   * The uses of an export in files that are reached, through any re-exports. `exports` gains each name under which it
   * is offered on the way.
   */
  *usesOf(first: Exported, exports: Exported[] = []): Generator<Use> {
    const offer = (one: Exported): void => {
      if (!exports.some(({ path, name }) => path === one.path && name === one.name)) exports.push(one);
    };
    const from = exports.length;
    offer(first);
    for (let at = from; at < exports.length; at += 1) {
      const exported = exports[at] as Exported;
      for (const row of this.entries.suspectsOf(exported.path)) {
        const takes = this.#takesAt(row, exported.name);
        const { path } = row;
        if (takes.length === 0 || !mayMean(this.index, row, exported.path) || !this.entries.isReached(path))
          continue;
        // Python's `from package import module` is also an import of that module, which tells what is taken from it.
        if (exported.name !== first.name && this.#importsAsModule(path, exported.name, first.path)) continue;
        for (const { name, users, exportedAs } of takes) {
          if (exportedAs === EVERY_NAME) offer({ ...exported, path });
          else if (exportedAs)
            offer({
              path,
              name: exportedAs,
              isNamespace: name === EVERY_NAME || exported.isNamespace === true,
            });
          for (const user of users) yield { path, definition: this.factsOf(path)?.definitions[user] };
        }
      }
    }
  }

  #importsAsModule(importer: string, name: string, module: string): boolean {
    const isIt = (one: Import): boolean =>
      one.kind === "implied" &&
      one.specifier.endsWith(`.${name}`) &&
      this.filesOf(importer, one).includes(module);
    return (
      name === conventionsOf(module)?.stemOf(module) && this.factsOf(importer)?.imports.some(isIt) === true
    );
  }

  /** What an import does with a name. A file is not parsed if its text shows that it cannot take that. */
  #takesAt(row: ScannedRow, name: string): readonly Taken[] {
    const { path, specifier = "" } = row;
    let facts = this.#facts.get(path);
    if (!facts) {
      const { index } = this;
      const mayTake = (): boolean =>
        row.takes === "whole" || name === "default" || hasWord(textWithUses(index, path), name);
      if (!index.hasFactsAtHand(usageFacts, path) && !mayTake()) return NOTHING;
      facts = this.factsOf(path);
      if (!facts) return mayTake() ? [{ name, users: [TOP_LEVEL] }] : NOTHING;
    }
    const byName = takesOf(facts).get(specifier);
    const [named = NOTHING, all] = [byName?.get(name), byName?.get(EVERY_NAME)];
    if (!all) return named;
    // A test holds a whole module in order to patch or reload it, and has the name of whatever it reads.
    const isUnread = kindOf(path) === "test" && name !== "default" && !readsWord(facts, name);
    return [...named, ...all.filter(({ exportedAs }) => exportedAs || !isUnread)];
  }

  /** Whether a file imports an export by its name. One that cannot be parsed may, if it has that word. */
  mayTake(importer: string, { path, name }: Exported): boolean {
    return (
      this.factsOf(importer)?.imports.some(
        (one) => one.takes.some((taken) => taken.name === name) && this.filesOf(importer, one).includes(path),
      ) ?? hasWord(textWithUses(this.index, importer), name)
    );
  }

  /** Whether a file lets code outside the repository have an export, given its role. */
  offers({ path }: Exported, home: string, role: Role | undefined): boolean {
    if (role !== "library" && role !== "hosted") return false;
    return path === home || (moduleSystemOf(path).offersImports?.(path) ?? true);
  }

  /** The class or interface that a file means by a base, if it is the repository's own. */
  baseOf(from: string, { name, specifier }: Base): Defined | undefined {
    if (specifier !== undefined) return this.#exportOf(this.filesOf(from, { specifier }), name, new Set());
    const definition = this.factsOf(from)?.definitions.find((one) => one.name === name);
    return definition && { path: from, definition };
  }

  #exportOf(paths: readonly string[], name: string, seen: Set<string>): Defined | undefined {
    for (const path of paths) {
      const facts = seen.has(path) ? null : this.factsOf(path);
      seen.add(path);
      const definition = facts?.definitions.find(({ exportedAs }) => exportedAs.includes(name));
      if (definition) return { path, definition };
      for (const imported of facts?.imports ?? []) {
        const taken = imported.takes.find(
          ({ exportedAs }) => exportedAs === name || exportedAs === EVERY_NAME,
        );
        const found =
          taken &&
          this.#exportOf(this.filesOf(path, imported), taken.name === EVERY_NAME ? name : taken.name, seen);
        if (found) return found;
      }
    }
    return undefined;
  }

  /** A class and all above it. Undefined when one of those is not the repository's own. */
  lineageOf(heir: Defined): Defined[] | undefined {
    const lineage = [heir];
    for (const { path, definition } of lineage)
      for (const named of definition.bases ?? []) {
        const base = this.baseOf(path, named);
        if (!base || !["class", "type"].includes(base.definition.kind)) return undefined;
        if (!lineage.some((known) => known.definition === base.definition)) lineage.push(base);
      }
    return lineage;
  }
}

const newGraph = (index: CrossFileIndex): Graph => new Graph(index);

export const graphOf = (index: CrossFileIndex): Graph => index.remember(newGraph, "");

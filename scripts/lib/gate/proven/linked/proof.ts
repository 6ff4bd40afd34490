import { posix } from "node:path";
import { scannedImportsOf } from "../../../graph/importers.ts";
import { areOfOneFamily } from "../../../languages/registry.ts";
import type { CrossFileIndex } from "../../../workspace/index/cross-file.ts";
import { doubtAboutEarlyUses } from "./early-uses.ts";
import { doubtAboutLoading } from "./loading.ts";
import { describe, type Module, statementsOf } from "./module.ts";
import { NameCheck } from "./names.ts";
import { fileListing, whySwapped } from "./outsiders.ts";
import { hasMoved, keyOf, originsOf, type Pair, pairUp, pathOf } from "./pairing.ts";
import { type Definition, linkerOf, Program } from "./program.ts";
import { Version, type Versions } from "./versions.ts";

/** Files that hold the same statements as before, perhaps in other places and under other names. */
export interface Relinking {
  before: Module[];
  after: Module[];
  pairs: Pair[];
  /** Why the program may behave differently. */
  doubt: string | undefined;
  /** The doubt is about where the code is, so that no other imports would settle it. */
  isTied: boolean;
  /** Why the program may see that a function or class has another name. */
  doubtAboutNames: string | undefined;
}

function firstOf<Item>(
  items: Iterable<Item>,
  doubtAbout: (item: Item) => string | undefined,
): string | undefined {
  for (const item of items) {
    const doubt = doubtAbout(item);
    if (doubt) return doubt;
  }
  return undefined;
}

function doubtAboutPlace({ before }: Versions, pair: Pair): string | undefined {
  const { old, current } = pair;
  const { statement, module } = old;
  const [from, to] = [pathOf(old), pathOf(current)];
  const subject = describe(module, statement);
  if (module.dialect !== current.module.dialect)
    return `${from} is ${module.dialect}, and ${to} would be ${current.module.dialect}`;
  if (!hasMoved(pair)) return undefined;
  const { tie } = statement;
  if (tie?.to === "file") return `${subject} ${tie.why}, so it must stay in ${from}`;
  if (tie && posix.dirname(from) !== posix.dirname(to))
    return `${subject} ${tie.why}, so it must stay in its folder`;
  const base = before.program.watchingBaseOf(module, statement);
  if (base) return `${subject} extends \`${base}\`, which may register it under its module's name`;
  return linkerOf(from)?.whyLocated(before.program.index, from, statement);
}

function doubtAboutFiles({ before, after }: Versions, moves: readonly Pair[]): string | undefined {
  const { index } = before.program;
  const isNew = (path: string): boolean => !index.tree.document(path);
  const swapped = (path: string): string | undefined => (isNew(path) ? undefined : whySwapped(index, path));
  const unlisted = (path: string): string | undefined => {
    const lister = fileListing(index, path);
    return lister && `${lister} lists ${path} by name, and would leave out the file that the code moves to`;
  };
  return (
    firstOf(new Set(moves.flatMap(({ old, current }) => [pathOf(old), pathOf(current)])), swapped) ??
    firstOf(
      new Set(moves.filter(({ current }) => isNew(pathOf(current))).map(({ old }) => pathOf(old))),
      unlisted,
    ) ??
    firstOf([...after.changed].filter(isNew), (path) =>
      linkerOf(path)?.whyUnwelcome(after.program.index, path),
    )
  );
}

/** A function's name can be seen by whatever is handed the function, and a class's through any instance. */
function whyNameIsSeen({ program }: Version, renamed: Definition): string | undefined {
  const sorts = program.statementsDefining(renamed).map(({ sort }) => sort);
  const subject = `\`${renamed.name}\``;
  if (sorts.includes("class"))
    return `${subject} is a class, whose name shows wherever an instance is printed or inspected`;
  if (!sorts.includes("function")) return undefined;
  if (program.statementsDefining(renamed).some(({ tie, effect }) => tie && effect === "acts"))
    return `${subject} has a decorator or a default that may record its name`;
  const files = new Set([renamed.path]);
  for (const path of files) {
    const module = program.moduleAt(path);
    const isIt = ({ target }: ReturnType<Program["meaningOfName"]>): boolean =>
      target.kind === "definition" && keyOf(target) === keyOf(renamed);
    const shows = (one: Module): boolean =>
      statementsOf(one).some(({ uses }) =>
        uses.some((use) => {
          const meaning = program.meaningOfUse(one, use);
          return isIt(meaning) && (!use.hidesName || meaning.rest.length > 0);
        }),
      );
    if (!module || module.obstacle || shows(module))
      return `${path} may hand ${subject} to code that reads its name`;
    const passesOn = program.offeredNames(path).some((name) => {
      const offered = program.offer(path, name);
      return offered && isIt(offered);
    });
    if (passesOn)
      for (const row of scannedImportsOf(program.index, path))
        if (!row.path.endsWith(".md")) files.add(row.path);
  }
  return undefined;
}

function modulesIn(program: Program, paths: readonly string[]): Module[] | string {
  const existing = paths.filter((path) => program.index.tree.document(path));
  const obstacle = firstOf(existing, (path) => {
    const module = program.moduleAt(path);
    return module ? module.obstacle && `${path} ${module.obstacle}` : `${path} cannot be read as code`;
  });
  return obstacle ?? existing.map((path) => program.moduleAt(path) as Module);
}

/**
 * Compares two versions of a project that differ in some files. They behave alike if each top-level statement is the
 * same code, each name in it means the same definition, and loading has the same effects in the same order.
 * A string says why the statements are not the same.
 */
export function relinkingOf(
  old: CrossFileIndex,
  current: CrossFileIndex,
  paths: readonly string[],
): Relinking | string {
  const [first = ""] = paths;
  if (!linkerOf(first) || !paths.every((path) => areOfOneFamily(path, first)))
    return "its files are not in one language that has proofs";
  const deleted = paths.find((path) => !current.tree.document(path));
  if (deleted) return `it deletes ${deleted}`;
  const [oldProgram, newProgram] = [new Program(old), new Program(current)];
  const [oldModules, newModules] = [modulesIn(oldProgram, paths), modulesIn(newProgram, paths)];
  if (typeof oldModules === "string") return oldModules;
  if (typeof newModules === "string") return `afterwards, ${newModules}`;
  const pairs = pairUp(oldModules, newModules);
  if (typeof pairs === "string") return pairs;
  const origins = originsOf(pairs);
  if (typeof origins === "string") return origins;

  const changed = new Set(paths);
  const versions = {
    before: new Version(oldProgram, changed, pairs, new Map()),
    after: new Version(newProgram, changed, pairs, origins),
  };
  const renamed = [...origins]
    .filter(([key, { name }]) => !key.endsWith(`\n${name}`))
    .map(([, origin]) => origin);
  const tie =
    firstOf(renamed, ({ path, name }) => linkerOf(path)?.whyNamed(old, path, name)) ??
    firstOf(pairs, (pair) => doubtAboutPlace(versions, pair)) ??
    doubtAboutFiles(versions, pairs.filter(hasMoved));
  const doubt =
    tie ??
    doubtAboutOrder(pairs) ??
    new NameCheck(versions).doubt(pairs) ??
    doubtAboutLoading(versions) ??
    doubtAboutEarlyUses(versions);
  return {
    before: oldModules,
    after: newModules,
    pairs,
    doubt,
    isTied: tie !== undefined,
    doubtAboutNames: firstOf(renamed, (origin) => whyNameIsSeen(versions.before, origin)),
  };
}

/** Of several statements that define one name, the last decides. Code between them sees the earlier value. */
function doubtAboutOrder(pairs: readonly Pair[]): string | undefined {
  const inOrder = pairs.toSorted((a, b) => a.old.statement.start - b.old.statement.start);
  const lastSeen = new Map<string, number>();
  return firstOf(inOrder, ({ old, current }) => {
    const { module, statement } = old;
    const isShared = (name: string): boolean =>
      module.reassigned.has(name) || statement.defines.includes(name);
    const eager = statement.uses.flatMap(({ isEager, path: [root] }) =>
      isEager && root && isShared(root.name) ? root.name : [],
    );
    const acting = statement.effect === "acts" ? module.reassigned : [];
    return firstOf(new Set([...statement.defines, ...eager, ...acting]), (name) => {
      const key = `${keyOf({ path: pathOf(old), name })}\n${pathOf(current)}`;
      const isInOrder = (lastSeen.get(key) ?? -1) <= current.statement.start;
      lastSeen.set(key, current.statement.start);
      return isInOrder ? undefined : `the statements that set and read \`${name}\` would change places`;
    });
  });
}

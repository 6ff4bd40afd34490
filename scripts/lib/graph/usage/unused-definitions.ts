import { isNamedAsTest, kindOf } from "../../workspace/paths.ts";
import { moduleSystemOf } from "../resolution.ts";
import { type Definition, TOP_LEVEL } from "./facts.ts";
import type { Defined, Exported, Graph } from "./graph.ts";
import { conventionsOf } from "./languages.ts";
import { textsHaving } from "./texts.ts";
import { mayBeReadByHost, mayBeReadByName } from "./unseen-uses.ts";

/** A search that meets more definitions than this gives up, and takes them for used. */
const LARGEST_GROUP = 12;
/** With one of these, a class is used by being defined. */
const FINDS_HEIRS = ["__subclasses__", "__init_subclass__"];

export interface UnusedDefinition {
  definition: Definition;
  /** The others that use it, when they are only used by each other. */
  partners: Defined[];
  /** Each name under which a file offers one of them. */
  exports: Exported[];
}

/** Whether one of two files that import each other may be all that uses a definition of the other. */
const importsBack = (graph: Graph, path: string, user: string): boolean =>
  graph.entries.suspectsOf(user).some((row) => row.path === path);

function mayBeRegistered(graph: Graph, defined: Defined): boolean {
  const { path, definition } = defined;
  if (definition.kind !== "class" || !definition.bases?.length || !moduleSystemOf(path).exposesAllNames)
    return false;
  return (
    !graph.lineageOf(defined) || FINDS_HEIRS.some((word) => !textsHaving(graph.index, "", word).next().done)
  );
}

const mayBeUsedUnseen = (graph: Graph, defined: Defined, exports: readonly Exported[]): boolean =>
  mayBeReadByName(graph, defined.path, exports) ||
  mayBeReadByHost(graph, defined.path, exports) ||
  mayBeRegistered(graph, defined);

interface Member extends Defined {
  exports: Exported[];
  users: Definition[];
}

/** A definition and all that lead to it. Undefined when one of them is used. */
function unusedGroupOf(graph: Graph, first: Defined): Member[] | undefined {
  const group: Member[] = [{ ...first, exports: [], users: [] }];
  for (const member of group) {
    const { path, definition, exports } = member;
    if (definition.users.includes(TOP_LEVEL) || group.length > LARGEST_GROUP) return undefined;
    const add = (user: Defined): void => {
      member.users.push(user.definition);
      if (!group.some((known) => known.definition === user.definition))
        group.push({ ...user, exports: [], users: [] });
    };
    const isOffered = (one: Exported): boolean =>
      graph.offers(one, path, graph.entries.plainRoleOf(one.path));
    for (const name of definition.exportedAs) {
      if (isOffered({ path, name })) return undefined;
      for (const use of graph.usesOf({ path, name }, exports)) {
        if (!use.definition || exports.some(isOffered) || !importsBack(graph, path, use.path))
          return undefined;
        add({ path: use.path, definition: use.definition });
      }
    }
    if (exports.some(isOffered)) return undefined;
    const { definitions = [] } = graph.factsOf(path) ?? {};
    for (const user of definition.users) add({ path, definition: definitions[user] as Definition });
  }
  return group;
}

/** Whether the first of a group leads to all the others, so that none of them would be unused without it. */
function leadsToAll(group: readonly Member[]): boolean {
  const reached = new Set(group.slice(0, 1).map(({ definition }) => definition));
  for (const user of reached)
    for (const { definition, users } of group) if (users.includes(user)) reached.add(definition);
  return reached.size === group.length;
}

/** Undefined also for one that only unused code uses: it goes with that. */
export function asUnused(graph: Graph, defined: Defined): UnusedDefinition | undefined {
  const group = unusedGroupOf(graph, defined);
  if (!group || !leadsToAll(group) || graph.index.isPartial()) return undefined;
  if (group.some((member) => mayBeUsedUnseen(graph, member, member.exports))) return undefined;
  return {
    definition: defined.definition,
    partners: group.slice(1),
    exports: group.flatMap(({ exports }) => exports),
  };
}

/** Code among the tests that nothing imports is a test or, by its name or folder, the input of one. */
const isTestData = (graph: Graph, path: string): boolean =>
  (!isNamedAsTest(path) || path.includes("/data/")) && graph.entries.importersOf(path).next().done === true;

/** The exports of a file that nothing uses. Those of an unused file are not listed. */
export function unusedExportsOf(
  graph: Graph,
  path: string,
  isWanted: (definition: Definition) => boolean = () => true,
): UnusedDefinition[] {
  const conventions = conventionsOf(path);
  if (!conventions) return [];
  const isTest = kindOf(path) === "test";
  const isChecked = (name: string): boolean =>
    !conventions.isLeftToFileRules(name, false) && !(isTest && conventions.isReadByRunner(path, name));
  const wanted = (graph.factsOf(path)?.definitions ?? []).filter(
    (one) => one.exportedAs.length > 0 && one.exportedAs.every(isChecked) && isWanted(one),
  );
  if (wanted.length === 0 || !graph.entries.isReached(path) || (isTest && isTestData(graph, path))) return [];
  return wanted.flatMap((definition) => asUnused(graph, { path, definition }) ?? []);
}

/** The definitions of a file that only these use, and that no other file does. */
export function orphansOf(graph: Graph, path: string, gone: readonly Definition[]): Definition[] {
  const { definitions = [] } = graph.factsOf(path) ?? {};
  const dead = new Set(gone);
  for (const user of dead)
    for (const definition of definitions) {
      const users = definition.users.map((at) => definitions[at]);
      if (dead.has(definition) || !users.includes(user) || !users.every((one) => one && dead.has(one)))
        continue;
      const exports: Exported[] = [];
      const isImported = definition.exportedAs.some(
        (name) => !graph.usesOf({ path, name }, exports).next().done,
      );
      if (!isImported && !mayBeUsedUnseen(graph, { path, definition }, exports)) dead.add(definition);
    }
  return [...dead].slice(gone.length);
}

export const isUnusedFile = (graph: Graph, path: string): boolean =>
  graph.factsOf(path) !== null && !graph.entries.isReached(path) && !graph.index.isPartial();

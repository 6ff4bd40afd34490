import { memoize } from "../../system/collections.ts";
import { isNamedAsTest, kindOf } from "../../workspace/paths.ts";
import { type Definition, type Member, readsWord } from "./facts.ts";
import type { Defined, Exported, Graph } from "./graph.ts";
import { conventionsOf, usageFacts } from "./languages.ts";
import { allPaths, textsHaving } from "./texts.ts";
import { asUnused } from "./unused-definitions.ts";

const MOST_HEIRS = 50;
const STAND_IN = /Fake|Mock|Stub|Dummy|Spy|^_/;

export interface UnusedMember {
  owner: Definition;
  member: Member;
}

/** The words of the files whose facts are at hand, and the other files. After an audit's first pass, those are few. */
const knownWordsOf = memoize((graph: Graph) => {
  const words = new Set<string>();
  const others: string[] = [];
  for (const path of allPaths(graph.index)) {
    const facts = graph.index.hasFactsAtHand(usageFacts, path) ? graph.factsOf(path) : null;
    if (facts) for (const word of facts.words.split(" ")) words.add(word);
    else others.push(path);
  }
  return { words, others };
});

/** Which object a member is read from is not known, so a read of that name anywhere counts. */
function isRead(graph: Graph, home: string, name: string): boolean {
  const { words, others } = knownWordsOf(graph);
  if (words.has(name)) return true;
  for (const { path, text, kind } of textsHaving(graph.index, home, name, others)) {
    const facts = kind === "code" ? graph.factsOf(path) : null;
    const isDocumented = (): boolean =>
      conventionsOf(home)?.isImportedElsewhere(graph.index, home) === true && text.includes(`.${name}(`);
    if (kind === "prose" ? isDocumented() : !facts || readsWord(facts, name)) return true;
  }
  return false;
}

interface Reach {
  /** Code outside the repository can get an instance. */
  isPublic: boolean;
  /** The files that have the class, a base or an heir by name. */
  holders: Set<string>;
}

function reachOf(graph: Graph, first: Defined): Reach | undefined {
  const holders = new Set<string>();
  const family = [first];
  const isApi = (path: string): boolean => graph.entries.roleOf(path) === "library";
  let isPublic = false;
  for (const defined of family) {
    const { path, definition } = defined;
    const lineage = definition.kind === "class" ? graph.lineageOf(defined) : [];
    if (!lineage || family.length > MOST_HEIRS) return undefined;
    const exports: Exported[] = [];
    const { definitions = [] } = graph.factsOf(path) ?? {};
    const uses = [
      ...definition.users.map((user) => ({ path, definition: definitions[user] })),
      ...definition.exportedAs.flatMap((name) => [...graph.usesOf({ path, name }, exports)]),
    ];
    isPublic ||= exports.some((one) => graph.offers(one, path, graph.entries.roleOf(one.path)));
    if (definition.kind === "class") for (const holder of [...lineage, ...uses]) holders.add(holder.path);
    else if (isPublic) continue;
    for (const { path: from, definition: user } of uses) {
      // A library's entry point may hand out an instance, and so may a function that it offers.
      isPublic ||= isApi(from) && user?.kind !== "class";
      const isHeir = user?.bases?.some((base) => graph.baseOf(from, base)?.definition === definition);
      const mayPassOn =
        isHeir || (user?.kind !== "class" && conventionsOf(path)?.isImportedElsewhere(graph.index, path));
      if (user && mayPassOn && !family.some((known) => known.definition === user))
        family.push({ path: from, definition: user });
    }
  }
  return { isPublic, holders };
}

/** The members that nothing reads, of the classes in a file that no other project can use. */
export function unusedMembersOf(
  graph: Graph,
  path: string,
  isWanted: (member: Member) => boolean = () => true,
): UnusedMember[] {
  const conventions = conventionsOf(path);
  if (!conventions) return [];
  return (graph.factsOf(path)?.definitions ?? []).flatMap((owner) => {
    const hasBases = Boolean(owner.bases?.length);
    // A test's own class often stands in for a library's, which calls its methods.
    if (kindOf(path) === "test" && !hasBases && (isNamedAsTest(path) || STAND_IN.test(owner.name))) return [];
    const unread = (owner.members ?? []).filter(
      (member) =>
        isWanted(member) &&
        (member.kind === "attribute" || !conventions.isLeftToFileRules(member.name, hasBases)) &&
        !isRead(graph, path, member.name),
    );
    const defined = { path, definition: owner };
    if (unread.length === 0 || graph.index.isPartial() || !graph.entries.isReached(path)) return [];
    const reach = asUnused(graph, defined) ? undefined : reachOf(graph, defined);
    if (!reach) return [];
    // A test that computes a name has it in a string, which counts as a read.
    const computed = [...reach.holders]
      .filter((holder) => holder === path || kindOf(holder) === "app")
      .flatMap((holder) => graph.factsOf(holder)?.computed ?? []);
    return unread
      .filter(
        ({ name }) =>
          (!reach.isPublic || name.startsWith("_")) && !computed.some((prefix) => name.startsWith(prefix)),
      )
      .map((member) => ({ owner, member }));
  });
}

import { importersOf } from "../../../graph/importers.ts";
import { areOfOneFamily } from "../../../languages/registry.ts";
import type { Source } from "../../../languages/source.ts";
import { lastNameOf, SELF, type Use } from "../../../languages/symbols.ts";
import { contains, type Span } from "../../../languages/text.ts";
import { once } from "../../../system/collections.ts";
import type { CrossFileIndex } from "../../../workspace/index/cross-file.ts";
import { kindOf } from "../../../workspace/paths.ts";
import { linesOf, type Quote, statementAround } from "./passages.ts";

const CALLERS_A_NAME = 3;
const FILES_TRIED = 6;
const LINES_A_CALL = 4;

/** A top-level name or a method, and how to know a use of it. */
interface Callee {
  span: Span;
  /** What any other file that uses it must say. Undefined when none can. */
  words: string[] | undefined;
  isOwnUse(use: Use): boolean;
  isOtherUse(use: Use): boolean;
}

function calleesIn(source: Source): Callee[] {
  const { variables, classes } = source.symbols();
  const names = variables
    .filter(({ isTopLevel, origin }) => isTopLevel && !origin)
    .map((variable): Callee => {
      const { head, name, exportedAs } = variable;
      const wanted = exportedAs === "default" ? name : exportedAs;
      return {
        span: variable.kind === "class" ? head : (statementAround(source, head) ?? head),
        words: wanted ? [wanted] : undefined,
        isOwnUse: (use) => use.variable === variable,
        isOtherUse: ({ variable: { origin } = {}, root, members }) =>
          origin !== undefined && [origin.member, root, members[0]].includes(wanted),
      };
    });
  const methods = classes.flatMap((owner) =>
    owner.methods
      .filter(({ role }) => role !== "constructor")
      .map((method): Callee => {
        const isCall = (use: Use): boolean =>
          use.action === "call" && use.members.length > 0 && lastNameOf(use) === method.name;
        const isOnSelf = ({ root, members }: Use): boolean => root === SELF && members.length === 1;
        return {
          span: method,
          words: method.isPrivate ? undefined : [owner.name, method.name],
          isOwnUse: (use) => isCall(use) && isOnSelf(use) && contains(owner, use),
          isOtherUse: (use) => isCall(use) && !isOnSelf(use),
        };
      }),
  );
  return [...names, ...methods];
}

const quotesOf = (source: Source, isUse: (use: Use) => boolean): Quote[] =>
  source
    .symbols()
    .uses.filter(isUse)
    .map((use) => {
      const end = Math.max(use.end, use.values.at(-1)?.end ?? 0);
      return {
        path: source.path,
        lines: linesOf(source.lines, { start: use.start, end }).slice(0, LINES_A_CALL),
      };
    });

/** The first of each list, then the second of each, and so on. */
export const inTurns = <Item>(lists: readonly Item[][]): Item[] =>
  lists
    .flatMap((list) => list.map((item, turn) => ({ item, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ item }) => item);

/** A few uses of each function, method and top-level name that has one of these lines. Tests come last. */
export function callersOf(index: CrossFileIndex, source: Source, lines: ReadonlySet<number>): Quote[] {
  const { path } = source;
  const importers = once(() =>
    importersOf(
      index,
      [path],
      (other) => areOfOneFamily(path, other) && !index.eligibility.whyIneligible(other),
    ).sort((a, b) => Number(kindOf(a) === "test") - Number(kindOf(b) === "test")),
  );
  const usesOf = ({ span, words, isOwnUse, isOtherUse }: Callee): Quote[] => {
    const others = words ? importers().filter(index.havingWords(words)).slice(0, FILES_TRIED) : [];
    const elsewhere = others
      .flatMap((other) => index.tree.parsed(other) ?? [])
      .map((other) => quotesOf(other, isOtherUse));
    const here = quotesOf(
      source,
      (use) => isOwnUse(use) && !contains(span, use) && !lines.has(source.lines.lineAt(use.start)),
    );
    return inTurns([here, ...elsewhere]).slice(0, CALLERS_A_NAME);
  };
  const touched = calleesIn(source).filter(({ span }) =>
    linesOf(source.lines, span).some((line) => lines.has(line)),
  );
  return inTurns(touched.map(usesOf));
}

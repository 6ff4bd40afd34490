import type { Construct } from "../../../languages/outline.ts";
import type { Source } from "../../../languages/source.ts";
import { lastNameOf, startingIn, type Variable } from "../../../languages/symbols.ts";
import { contains } from "../../../languages/text.ts";
import { stem } from "../../../rules/comments/vocabulary.ts";
import { appendTo, groupBy } from "../../../system/collections.ts";
import { lengthOf } from "../scope.ts";
import { subjectOfFile } from "./conventions.ts";
import { wordsIn } from "./headings.ts";
import { headingAbove } from "./passages.ts";

/** A shorter file is not worth its imports. With a low size limit, half as many will do. */
const FEWEST_LINES = 40;
/** Nor does a sliver of a very long file make it easier to read. */
const SMALLEST_SHARE = 0.06;
const LARGEST_SHARE = 0.6;
/** What a cluster shares with the rest has to move too, and must be small beside it. */
const LARGEST_SHARED_SHARE = 0.4;
const LEAST_COHESION = 0.6;
/** These say nothing of what a module is about. */
const VAGUE = new Set(
  `get set is has can should do run make create handle process execute perform apply use add try ensure check on to
  from by with without for of in as at and or if all new default internal private helper util data info value item
  result type name main max min async sync impl a an the`.split(/\s+/),
);

/** A statement at the top of a file. */
export interface Declaration {
  construct: Construct;
  /** Empty for code that only runs. */
  names: string[];
  lines: number;
  /** Its place among the others. */
  index: number;
  isExported: boolean;
  canMove: boolean;
  needs: Set<Declaration>;
  users: Set<Declaration>;
}

/** Declarations that could be a module. */
export interface Cluster {
  members: Declaration[];
  /** What they need, and the rest of the file needs too. It goes to a third file, or there would be a cycle. */
  shared: Declaration[];
  /** What it is about. */
  words: string[];
  lines: number;
}

interface Seed {
  declarations: Declaration[];
  words: string[];
  /** How sure it is that they belong together. */
  weight: number;
}

const linesOf = (declarations: Iterable<Declaration>): number =>
  [...declarations].reduce((sum, { lines }) => sum + lines, 0);

/** Each module has its own logger and its own path, so a move makes them again. */
const isOfEachModule = ({ name, initial }: Variable): boolean =>
  /^__(file|dir)name$/.test(name) ||
  (initial?.use !== undefined && /^get_?logger$/i.test(lastNameOf(initial.use)));

const isReassigned = ({ uses }: Variable): boolean =>
  uses.some(({ action, members }) => members.length === 0 && (action === "write" || action === "update"));

/** The dependency graph of a file's own top-level statements. */
function declarationsIn(source: Source, pinned: ReadonlySet<string>): Declaration[] {
  const { variables, uses } = source.symbols();
  const own = variables.filter((one) => one.isTopLevel && one.kind !== "import" && !isOfEachModule(one));
  const homes = new Map<Variable | undefined, Declaration>();
  const declarations = source.outline().root.children.map((construct, index): Declaration => {
    const declared = own.filter(({ head }) => contains(construct, head));
    const isPlain = ["function", "class", "declaration", "assignment"].includes(construct.kind);
    const declaration = {
      construct,
      names: declared.map(({ name }) => name),
      lines: lengthOf(source, construct) + 1,
      index,
      isExported: declared.some(({ exportedAs }) => exportedAs !== undefined),
      canMove:
        isPlain && declared.length > 0 && !declared.some((one) => isReassigned(one) || pinned.has(one.name)),
      needs: new Set<Declaration>(),
      users: new Set<Declaration>(),
    };
    for (const variable of declared) homes.set(variable, declaration);
    return declaration;
  });
  for (const user of declarations)
    for (const { variable } of startingIn(uses, user.construct)) {
      const needed = homes.get(variable);
      if (!needed || needed === user) continue;
      user.needs.add(needed);
      needed.users.add(user);
    }
  return declarations.filter(({ names, needs }) => names.length + needs.size > 0);
}

function reachedFrom(
  start: Iterable<Declaration>,
  next: (one: Declaration) => Iterable<Declaration>,
): Set<Declaration> {
  const reached = new Set(start);
  for (const one of reached) for (const other of next(one)) reached.add(other);
  return reached;
}

const inOrder = (declarations: Iterable<Declaration>): Declaration[] =>
  [...declarations].sort((a, b) => a.index - b.index);

const nameWordsOf = ({ names }: Declaration): string[] => wordsIn(names[0] ?? "");

/** The telling words that all of their names have, in the form that most have them. */
function commonWords(declarations: readonly Declaration[], ignored: ReadonlySet<string>): string[] {
  const all = declarations.map(nameWordsOf);
  return (all[0] ?? [])
    .filter((word) => !VAGUE.has(word) && !ignored.has(stem(word)) && !/^\d/.test(word))
    .filter((word) => all.every((words) => words.some((other) => stem(other) === stem(word))))
    .map((word) => all.flat().find((other) => other === `${word}s`) ?? word);
}

/** Finds the groups of declarations that may belong together. */
class Seeds {
  readonly #source: Source;
  readonly #all: Declaration[];
  readonly #movable: Declaration[];
  /** Every name in a file may have the file's own subject in it. */
  readonly #ignored: Set<string>;

  constructor(source: Source, all: Declaration[]) {
    this.#source = source;
    this.#all = all;
    this.#movable = all.filter(({ canMove }) => canMove);
    this.#ignored = new Set(subjectOfFile(source.path).map(stem));
  }

  all(): Seed[] {
    return [...this.#sections(), ...this.#components(), ...this.#topics(), ...this.#singles()];
  }

  /** The author's own parts, from one banner to the next. */
  #sections(): Seed[] {
    const { children } = this.#source.outline().root;
    const banners = children.flatMap((construct) => {
      const heading = headingAbove(this.#source, construct);
      return heading?.isMajor ? heading : [];
    });
    const bannerOf = ({ construct }: Declaration) => banners.findLast(({ end }) => end <= construct.start);
    return [...groupBy(this.#movable, bannerOf)].flatMap(([banner, declarations]) =>
      banner && declarations.length > 1 && banner.phrase.length <= 3
        ? { declarations, words: banner.phrase, weight: 3 }
        : [],
    );
  }

  /** Declarations that use each other, and are joined to the rest only by helpers or callers that it shares. */
  #components(): Seed[] {
    const bridges = [() => false, ({ needs, users }: Declaration) => needs.size === 0 && users.size > 3];
    return bridges.flatMap((isBridge) => {
      const left = new Set(this.#movable.filter((one) => !isBridge(one)));
      return [...left].flatMap((first) => {
        if (!left.has(first)) return [];
        const neighbours = ({ needs, users }: Declaration) =>
          [...needs, ...users].filter((one) => left.has(one));
        const declarations = inOrder(reachedFrom([first], neighbours));
        for (const one of declarations) left.delete(one);
        const words = this.#subjectOf(declarations);
        const isBorrowed = (one: Declaration): boolean =>
          new Set([...one.users].map((user) => declarations.includes(user))).size > 1 &&
          !nameWordsOf(one).some((word) => words.map(stem).includes(stem(word)));
        const own = declarations.filter((one) => !isBorrowed(one));
        return declarations.length > 1 && words.length > 0 ? { declarations: own, words, weight: 2 } : [];
      });
    });
  }

  /** Declarations with a word in common, most of which also stand together or use one another. */
  #topics(): Seed[] {
    const byWord = new Map<string, Declaration[]>();
    for (const one of this.#movable)
      for (const word of new Set(commonWords([one], this.#ignored).map(stem))) appendTo(byWord, word, one);
    return [...byWord.values()].flatMap((declarations) => {
      const isClose = (a: Declaration, b: Declaration): boolean =>
        a.needs.has(b) || b.needs.has(a) || Math.abs(this.#all.indexOf(a) - this.#all.indexOf(b)) === 1;
      const close = declarations.filter((one) => declarations.some((other) => isClose(one, other)));
      const cohesion = close.length / declarations.length;
      if (cohesion < LEAST_COHESION) return [];
      const weight = 1.5 * cohesion * (this.#partsKin(declarations) ? 0.5 : 1);
      return { declarations, words: commonWords(declarations, this.#ignored), weight };
    });
  }

  /** Whether it would part declarations whose names have more in common than its own have. */
  #partsKin(declarations: readonly Declaration[]): boolean {
    const own = commonWords(declarations, this.#ignored).length;
    const others = this.#movable.filter((one) => !declarations.includes(one));
    return declarations.some(
      (one) => others.filter((other) => commonWords([one, other], this.#ignored).length > own).length > 1,
    );
  }

  #singles(): Seed[] {
    return this.#movable.flatMap((one) => {
      const words = this.#ownName(one);
      return words.length > 0
        ? { declarations: [one], words, weight: one.construct.kind === "class" ? 1.5 : 0.7 }
        : [];
    });
  }

  /** A class that its file is named after stays, unless the greater part of the file is built on it. */
  #ownName(declaration: Declaration): string[] {
    const { construct, lines, users } = declaration;
    const words = nameWordsOf(declaration);
    const subject = subjectOfFile(this.#source.path).join("");
    if (construct.kind === "class" && subject && words.join("").includes(subject))
      return linesOf(reachedFrom(users, (one) => one.users)) > lines / 2 && lines * 2 < linesOf(this.#all)
        ? ["core"]
        : [];
    return commonWords([declaration], this.#ignored).length > 0
      ? words.slice(words.findIndex((word) => !VAGUE.has(word)))
      : [];
  }

  /** The word that most of a group's names have, or else the name of the one that leads it. */
  #subjectOf(declarations: readonly Declaration[]): string[] {
    const roots = declarations.filter(({ users }) =>
      [...users].every((user) => !declarations.includes(user)),
    );
    const faces = declarations.filter((one) => one.isExported || roots.includes(one));
    const byWord = groupBy(
      declarations.flatMap((one) =>
        commonWords([one], this.#ignored).map((word) => ({ word: stem(word), one })),
      ),
      ({ word }) => word,
    );
    const [commonest = []] = [...byWord.values()]
      .map((own) => own.map(({ one }) => one))
      .filter((own) => own.length > 1 && own.filter((one) => faces.includes(one)).length * 2 >= faces.length)
      .sort((a, b) => b.length - a.length || linesOf(b) - linesOf(a));
    if (commonest.length > 0) return commonWords(commonest, this.#ignored);
    const [leader] = roots.toSorted((a, b) => b.lines - a.lines);
    return leader && roots.length <= 2 ? this.#ownName(leader) : [];
  }
}

/** A seed with the helpers that only it uses. */
function clusterAround({ declarations, words }: Seed): Cluster | undefined {
  const needed = reachedFrom(declarations, ({ needs }) => needs);
  if ([...needed].some(({ canMove }) => !canMove)) return undefined;
  const isUsedElsewhere = (one: Declaration): boolean =>
    !declarations.includes(one) && [...one.users].some((user) => !needed.has(user));
  const shared = reachedFrom([...needed].filter(isUsedElsewhere), ({ needs }) => needs);
  if (declarations.some((one) => shared.has(one))) return undefined;
  const members = inOrder([...needed].filter((one) => !shared.has(one)));
  return { members, shared: inOrder(shared), words, lines: linesOf(members) };
}

/** What could leave a file, best first. Nothing in a cluster needs what stays, so no move makes a cycle. */
export function clustersOf(
  source: Source,
  pinned: ReadonlySet<string>,
  maxLines: number,
  fileLines: number,
): Cluster[] {
  const fewest = Math.max(
    FEWEST_LINES / 2,
    Math.min(FEWEST_LINES, maxLines / 4),
    Math.min(maxLines, fileLines * SMALLEST_SHARE),
  );
  const all = declarationsIn(source, pinned);
  return new Seeds(source, all)
    .all()
    .flatMap((seed) => {
      const cluster = clusterAround(seed);
      if (!cluster) return [];
      const { lines, shared, members } = cluster;
      const isSized = lines >= fewest && lines <= fileLines * LARGEST_SHARE;
      const leavesSome = members.length + shared.length < all.length;
      if (!isSized || !leavesSome || linesOf(shared) > lines * LARGEST_SHARED_SHARE) return [];
      // A name fits less the more comes along that it does not describe, and size counts only up to the limit.
      const fit = Math.sqrt(linesOf(seed.declarations) / lines);
      return { cluster, score: seed.weight * fit * Math.sqrt(Math.min(lines, maxLines)) };
    })
    .sort((a, b) => b.score - a.score || b.cluster.lines - a.cluster.lines)
    .map(({ cluster }) => cluster);
}

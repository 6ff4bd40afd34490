// Which files' changes are only right together. It goes by their text alone, so it holds for any language and journal.
import { posix } from "node:path";
import { missingFrom } from "../scripts/lib/system/collections.ts";
import { anyOf, literalPattern } from "../scripts/lib/system/words.ts";

export interface Versions {
  path: string;
  /** Null when there is no file. */
  before: Buffer | null | undefined;
  after: Buffer | null | undefined;
}

const NAME = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
const COMMENT_LINE = /^\s*(\/\/|#(\s|$)|\/\*(?!.*\*\/\s*\S)|\*(\s|\/|$))/;
const DECLARATION = anyOf(
  "gmu",
  /\b(?:def|class|function\*?|func|fn|interface|enum|struct|trait|namespace|type) +([\p{L}_$][\p{L}\p{N}_$]*)/u,
  /^(?:(?:export|pub|declare) +)*(?:const|let|var|static) +([\p{L}_$][\p{L}\p{N}_$]*)/u,
  /(?:^|\b(?:self|this|exports|window|globalThis)\.)([\p{L}_$][\p{L}\p{N}_$]*) *(?::[^=\n]{1,80})?=(?!=)/u,
  /^[ \t]+(?:[\p{L}<>[\]]+ ){0,5}([\p{L}_$][\p{L}\p{N}_$]*)\([^()\n]*\)[^(){\n]{0,80}\{/u,
);
const KEYWORDS = new Set(
  `as async await catch class const def elif else except export false False for from function if import in is let
  new None not null of or and pass return self switch this true True try type undefined var while`.split(
    /\s+/,
  ),
);
/** A file that is imported by the name of its folder. */
const FOLDER_ENTRY = /^(index|__init__|mod)$/;

const declaredIn = (text: string): Set<string> =>
  new Set([...text.matchAll(DECLARATION)].map(([, ...names]) => names.find(Boolean) ?? ""));

const codeLinesOf = (text: string): string[] =>
  text.split("\n").flatMap((line) => (COMMENT_LINE.test(line) ? [] : line.trimEnd()));

/** Matches where a file is named in a string, or on a line of an import. */
function importOf(path: string): RegExp {
  const { name, dir } = posix.parse(path);
  const isEntry = FOLDER_ENTRY.test(name);
  const module = isEntry && dir ? `(${name}|${literalPattern(posix.basename(dir))})` : literalPattern(name);
  const ownFolder = isEntry ? `|["']\\.\\.?/?["']|^[ \\t]*from \\.+ ` : "";
  return new RegExp(
    `["'/.]${module}(\\.\\w+)?/?["']|^[ \\t]*(from|import|use|mod) .*\\b${module}\\b|^[ \\t]+${module},?$${ownFolder}`,
    "m",
  );
}

/** What the change to one file touches. */
export class Footprint {
  readonly #text: string;
  readonly #import: RegExp;
  readonly #comesOrGoes: boolean;
  readonly #declared: Set<string>;
  /** On the lines of code that the change removes or adds. */
  readonly #names: Set<string>;
  readonly #redeclared: string[];

  constructor({ path, before, after }: Versions) {
    const [old = [], current = []] = [before, after].map((bytes) => codeLinesOf(bytes?.toString() ?? ""));
    const changed = [...missingFrom(old, current), ...missingFrom(current, old)].join("\n");
    this.#text = [...old, ...current].join("\n");
    this.#import = importOf(path);
    this.#comesOrGoes = !before !== !after;
    this.#declared = declaredIn(this.#text);
    this.#names = new Set(changed.match(NAME)?.filter((name) => !KEYWORDS.has(name)));
    this.#redeclared = [...declaredIn(changed)];
  }

  /** Whether this change may need the other one, or be what made it possible. */
  leansOn(other: Footprint): boolean {
    // The name may come through a third file, or need no import.
    if (other.#redeclared.some((name) => this.#names.has(name) && !this.#declared.has(name))) return true;
    const meets = other.#comesOrGoes || [...other.#names].some((name) => this.#names.has(name));
    return meets && other.#import.test(this.#text);
  }
}

/** These groups, and every group that depends on one of them or that one depends on, each with the one that it follows. */
export function withDependents(
  groups: Iterable<number>,
  files: readonly (Versions & { group: number })[],
): Map<number, number> {
  const reached = new Map([...groups].map((group) => [group, group]));
  if (reached.size === 0) return reached;
  const changes = files.map((file) => ({ group: file.group, footprint: new Footprint(file) }));
  // A map's iterator also visits what is added on the way.
  for (const [group, origin] of reached) {
    for (const { footprint: own } of changes.filter((change) => change.group === group)) {
      for (const { group: other, footprint } of changes)
        if (!reached.has(other) && (own.leansOn(footprint) || footprint.leansOn(own)))
          reached.set(other, origin);
    }
  }
  return reached;
}

import { posix } from "node:path";
import type { ByFamily } from "../../../languages/language.ts";
import { forFamilyOf } from "../../../languages/registry.ts";
import { wordsOf } from "../../../rules/comments/vocabulary.ts";
import { groupBy } from "../../../system/collections.ts";
import type { Tree } from "../../../workspace/tree.ts";

type Spelling = (words: readonly string[]) => string;

const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

const kebab: Spelling = (words) => words.join("-");
const snake: Spelling = (words) => words.join("_");
const camel: Spelling = (words) => words.map((word, at) => (at > 0 ? capitalised(word) : word)).join("");
const pascal: Spelling = (words) => words.map(capitalised).join("");

interface Conventions {
  /** A function that only its own file calls. */
  helper: Spelling;
  /** The first is for a folder whose files show no habit. */
  files: Spelling[];
  /** The file that stands for its folder, and whose name says nothing. */
  folderFile: string;
  /** An import that takes no name. */
  bareImport?: RegExp;
}

const CONVENTIONS: ByFamily<Conventions> = {
  javascript: {
    helper: camel,
    files: [kebab, camel, snake, pascal],
    folderFile: "index",
    bareImport: /^(import |require\()["']/gm,
  },
  python: { helper: (words) => `_${snake(words)}`, files: [snake], folderFile: "__init__" },
};

export const conventionsOf = (path: string): Conventions | undefined => forFamilyOf(path, CONVENTIONS);

/** `cart` for `src/cart.service.ts`. */
const stemOf = (path: string): string => posix.basename(path).split(".")[0] ?? "";

/** What a file's name says that it is about. */
export const subjectOfFile = (path: string): string[] =>
  stemOf(path) === conventionsOf(path)?.folderFile ? [] : wordsOf(stemOf(path));

/** A path beside a file, spelled as its neighbours are. Undefined if a file or a folder has that name. */
export function pathBeside(tree: Tree, path: string, words: string[], isClass: boolean): string | undefined {
  const { dir, ext } = posix.parse(path);
  const prefix = dir && `${dir}/`;
  const stems = tree
    .paths()
    .filter((other) => other.startsWith(prefix))
    .map((other) => stemOf(other.slice(prefix.length).split("/")[0] ?? ""));
  const spellings = conventionsOf(path)?.files ?? [];
  const habits = [stemOf(path), ...stems].flatMap((stem) => {
    const own = wordsOf(stem);
    return (own.length > 1 && spellings.find((spell) => spell(own) === stem)) || [];
  });
  const [[habit = spellings[0] ?? kebab] = []] = [...groupBy(habits, (one) => one).values()].sort(
    (a, b) => b.length - a.length,
  );
  const privacy = /^_(?!_)/.test(stemOf(path)) ? "_" : "";
  const stem = privacy + (habit === pascal && !isClass ? camel : habit)(words);
  return stems.some((other) => other.toLowerCase() === stem.toLowerCase()) ? undefined : prefix + stem + ext;
}

import { memoize } from "../../system/collections.ts";
import { Document } from "../document.ts";

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t" };
/** Between two lines of one cell. */
const NEXT_LINE = /(?<=\\n)",\s*"/g;

/** A notebook keeps its code in JSON strings, where `\n` runs into the next name. */
const unescaped = memoize(
  ({ text }: Document): Document =>
    new Document(
      text.replace(NEXT_LINE, "").replace(/\\(["\\nrt])/g, (_, letter) => ESCAPES[letter] ?? letter),
    ),
);

/** A file's text as a search for names must see it. */
export const searchable = (path: string, document: Document): Document =>
  path.endsWith(".ipynb") ? unescaped(document) : document;

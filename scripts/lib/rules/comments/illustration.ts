// Some comments parse as code and never ran: they show a value, a shape or how to call something.
import { constructAfter, functionAround, ofKind } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import { memoize } from "../../system/collections.ts";
import type { CommentBlock } from "./blocks.ts";

const STRING = /\b[rbfu]{1,2}(?=["'])|(["'`])(?:\\.|(?!\1)[^\\\n])*\1/g;
const PRINTS =
  /^\s*(console\.|p?print\(|log(ger|ging)?\.|debug(ger)?\b|fmt\.F?[pP]rint|e?println!?\(|dbg!|System\.(out|err)\.)/;
/** As in `f(1) == 2`, `f(1) -> 2` or `f(1)  # => 2`. */
const RESULT_BESIDE =
  /(\/\/|#)\s*(=>|->|→)|^\s*(?!(if|elif|while|return|assert)\b)[\w$.]+(\(.*\)|\[.*\])? *(===?|->|→) *\S[^;:]*$/m;
const VALUE_ALONE = /^\s*(""|-?[\d.]+|True|False|None|true|false|null|\[.*\]|\{.*\}|\(.*,.*\))\s*$/;
const SHAPE = /\.(shape|dtype|size\(\)) ?(==?|:) ?[([\w]/;
const ASSIGNS_STRUCTURE = /^\s*((const|let|var) )?[\w$.[\]"]+(: [^=]+)? = [[{(]/;
const ASSIGNS_LITERAL = /^\s*[\w$.[\]"]+(: [^=]+)? = (""|-?[\d._]+|True|False|None|true|false|null);?\s*$/;
const COMPUTES = /[\w$\])]\(|=>|\b(for|if|await|new|lambda)\b/;
const CALLEE = /(?<![\w$])(?<!(?:def|function|func|fn|class) )([\w$]+)\(/g;
const CALL = new RegExp(`${CALLEE.source}([^()]*)\\)`, "g");
const NAME_AS_VALUE = /(?<![\w$])(?!(true|false|null|True|False|None)\b)[A-Za-z_$][\w$]*(?![\w$]| ?[:=])/;

export const printsOutput = (code: string): boolean => PRINTS.test(code);

const withEmptyStrings = ({ lines }: CommentBlock): string[] =>
  lines.map((line) => line.replace(STRING, (_, quote) => (quote ? '""' : ""))).filter((line) => line.trim());

/** Whether the code in a comment shows what something gives, or what some data looks like. */
export function showsResultOrShape(block: CommentBlock): boolean {
  const lines = withEmptyStrings(block);
  const text = lines.join("\n");
  const isStructure =
    ASSIGNS_STRUCTURE.test(text) && !/= (\[\]|\{\});?\s*$/.test(text) && !COMPUTES.test(text);
  const endsInValue = lines.length > 1 && VALUE_ALONE.test(lines.at(-1) ?? "");
  return isStructure || endsInValue || RESULT_BESIDE.test(text) || (SHAPE.test(text) && !printsOutput(text));
}

/** A name and a literal is a sample value, or a setting that is there to be switched on. */
const showsSettings = (block: CommentBlock): boolean =>
  withEmptyStrings(block).every((line) => ASSIGNS_LITERAL.test(line));

const definedNames = memoize(
  (source: Source) => new Set(ofKind(source.outline(), "function", "class").map(({ name }) => name)),
);

/** It calls the function or constructor that it stands above or in, or gives made-up values to another in this file. */
function showsUsage(source: Source, block: CommentBlock): boolean {
  const outline = source.outline();
  const owner = functionAround(outline, block);
  const next = constructAfter(outline, block.end);
  const built = owner && /^(constructor|__init__)$/.test(owner.name ?? "") ? owner.parent : undefined;
  const subjects = [owner, built, next, next?.children[0]].filter(
    (one) => one?.kind === "function" || one?.kind === "class",
  );
  const code = withEmptyStrings(block).join(" ");
  const callsSubject = [...code.matchAll(CALLEE)].some(([, name]) =>
    subjects.some((one) => one?.name === name),
  );
  const isMadeUp = (values: string): boolean => values.trim() !== "" && !NAME_AS_VALUE.test(values);
  return (
    callsSubject ||
    (!owner &&
      [...code.matchAll(CALL)].some(
        ([, name, values = ""]) => isMadeUp(values) && definedNames(source).has(name),
      ))
  );
}

export const mayIllustrate = (source: Source, block: CommentBlock): boolean =>
  showsResultOrShape(block) || showsSettings(block) || showsUsage(source, block);

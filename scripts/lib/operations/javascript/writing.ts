import { isMost, quoteOf, semicolonOf } from "../../languages/javascript/habits.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { indentAt, indentUnit } from "../../languages/layout.ts";
import type { Replacement } from "../../languages/text.ts";
import type { Home } from "./homes.ts";
import { withoutGuardingSemicolon } from "./source.ts";

/** A list that would make its line longer than this has one item on each line. */
const WIDTH = 100;

export interface NewFunction {
  name: string;
  /** The lines above it. */
  comment: string[];
  /** It says "use strict", since its code comes from a stricter place than its home. */
  isStrict?: boolean;
  typeParameters: string[];
  parameters: string[];
  returnType: string | undefined;
  /** Each starts a line. Their further lines are already indented by `bodyIndentIn`. */
  statements: string[];
}

export const bodyIndentIn = (source: JavaScriptSource, { after }: Home): string =>
  indentAt(source, after.start) + indentUnit(source);

export const typed = (name: string, type: string | undefined): string => (type ? `${name}: ${type}` : name);

export const typeListOf = (types: readonly string[]): string =>
  types.length > 0 ? `<${types.join(", ")}>` : "";

/** Whether a file writes `function name (`. */
function spacesParameters(source: JavaScriptSource): boolean {
  const names = [
    ...source.nodes("FunctionDeclaration").flatMap(({ id }) => id ?? []),
    ...source.nodes("MethodDefinition").map(({ key }) => key),
  ];
  return isMost(names, ({ end }) => source.text[end] === " ");
}

/** A list between two pieces of text, for a line with this indentation. */
export function listBetween(
  source: JavaScriptSource,
  indent: string,
  [opening, closing]: [string, string],
  items: readonly string[],
): string {
  const line = opening + items.join(", ") + closing;
  if (items.length < 2 || indent.length + line.length <= WIDTH) return line;
  const next = source.lines.breakAt(0) + indent;
  const hasLastComma = /,\s*\n\s*\)/.test(source.text) && !items.at(-1)?.startsWith("...");
  const lines = items.map((item) => next + indentUnit(source) + item).join(",");
  return opening + lines + (hasLastComma ? "," : "") + next + closing;
}

/** What a call of the new function starts with. */
export const calleeIn = ({ member }: Home, name: string): string => (member ? `this.${name}` : name);

function headOf(source: JavaScriptSource, { member }: Home, made: NewFunction): string {
  const words = [
    member && source.isTypeScript && !made.name.startsWith("#") && "private",
    member?.static && "static",
    member ? made.name : `function ${made.name}`,
  ];
  return (
    words.filter(Boolean).join(" ") + typeListOf(made.typeParameters) + (spacesParameters(source) ? " " : "")
  );
}

/** Writes a function or a method in its home. */
export function define(source: JavaScriptSource, home: Home, made: NewFunction): Replacement {
  const { lines, text } = source;
  const [indent, lineBreak] = [indentAt(source, home.after.start), lines.breakAt(home.after.start)];
  const closing = `)${made.returnType ? `: ${made.returnType}` : ""} {`;
  const signature = listBetween(source, indent, [`${headOf(source, home, made)}(`, closing], made.parameters);
  const directive = made.isStrict
    ? [`${quoteOf(source)}use strict${quoteOf(source)}${semicolonOf(source)}`]
    : [];
  const body = [...directive, ...made.statements].map((statement) => indentUnit(source) + statement);
  const written = [...made.comment, signature, ...body, "}"].map((line) => lineBreak + indent + line);
  const { end } = withoutGuardingSemicolon(source, home.after);
  const start = end + (/^[ \t]*(\/\/.*|\/\*.*\*\/)?(?=\r?\n|$)/.exec(text.slice(end))?.[0].length ?? 0);
  const next = lines.lineAt(start) + 1;
  const isCrowded = next <= lines.count && /^\s*[^\s}]/.test(lines.textOf(next));
  return { start, end: start, text: lineBreak + written.join("") + (isCrowded ? lineBreak : "") };
}

/** The keyword for a new variable. A file that has only `var` may have to run where there is no other. */
export function variableKeywordOf(source: JavaScriptSource, isAssigned: boolean): string {
  const declarations = source.nodes("VariableDeclaration");
  if (declarations.length > 0 && declarations.every(({ kind }) => kind === "var")) return "var";
  return isAssigned ? "let" : "const";
}

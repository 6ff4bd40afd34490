import { field, is, type Node } from "../../../../languages/python/ast.ts";
import { fingerprintOf } from "../../../../languages/python/fingerprint.ts";
import type { PythonSource } from "../../../../languages/python/source.ts";
import { giveUp, type Operand } from "../code.ts";
import { JOIN, TO_TEXT } from "../operations.ts";
import {
  booleanConstant,
  constant,
  NONEMPTY,
  NONZERO,
  NULL,
  OBJECT,
  STRING,
  stringConstant,
  type Value,
  ZERO,
} from "../values.ts";
import type { Lowering } from "./lowering.ts";

const ESCAPES: Record<string, string> = {
  n: "\n",
  t: "\t",
  r: "\r",
  "\\": "\\",
  "'": "'",
  '"': '"',
  "\n": "",
};

export const none = constant(NULL);

const prefixOf = (source: PythonSource, string: Node): string =>
  source.textOf(string.parts[0]).replace(/["']/g, "").toLowerCase();

/** The text that stands between a string's quotes or braces. One with a rarer escape is known only by its spelling. */
function textConstant(written: string, prefix: string): Value {
  const lines = written.replaceAll("\r\n", "\n");
  const text = prefix.includes("f") ? lines.replace(/([{}])\1/g, "$1") : lines;
  if (prefix.includes("r")) return stringConstant(text);
  const escapes = /\\(.)/gs;
  const isKnown = [...text.matchAll(escapes)].every(([, letter]) => (letter as string) in ESCAPES);
  if (!isKnown) return constant(NONEMPTY, `escaped ${prefix} ${lines}`);
  return stringConstant(text.replace(escapes, (_, letter: string) => ESCAPES[letter] as string));
}

/** The value of a literal that can never change. */
export function literalValue(source: PythonSource, node: Node | undefined): Value | undefined {
  if (!node) return undefined;
  const text = source.textOf(node);
  if (is(node, "true", "false")) return booleanConstant(is(node, "true"));
  if (is(node, "none")) return none;
  if (is(node, "integer") && !/j$/i.test(text)) {
    const value = BigInt(
      /^[\d_]+$|^0[box]/i.test(text) && !/l$/i.test(text) ? text.replaceAll("_", "") : giveUp("a long"),
    );
    return constant(value ? NONZERO : ZERO, `int ${value}`);
  }
  if (is(node, "integer", "float", "ellipsis")) return constant(OBJECT, `number ${text}`);
  if (!is(node, "string") || node.children.some((part) => is(part, "interpolation"))) return undefined;
  const prefix = prefixOf(source, node);
  if (/[bt`]/.test(prefix))
    return prefix.includes("b") ? constant(OBJECT, fingerprintOf(node, source.text)) : undefined;
  return textConstant(source.text.slice(node.parts[0]?.end, node.parts.at(-1)?.start), prefix);
}

/** The text and the fields between two offsets of a formatted string, or of a field's format. */
function piecesOf(lowering: Lowering, holder: Node, start: number, end: number, prefix: string): Operand[] {
  const { text } = lowering.locals.source;
  const fields = holder.children.filter((part) => is(part, "interpolation", "format_expression"));
  const textBefore = (index: number): Value =>
    textConstant(text.slice(fields[index - 1]?.end ?? start, fields[index]?.start ?? end), prefix);
  return [
    ...fields.flatMap((one, index) => [textBefore(index), formatted(lowering, one, prefix)]),
    textBefore(fields.length),
  ];
}

function formatted(lowering: Lowering, node: Node, prefix: string): Operand {
  const { code, locals } = lowering;
  const [expression, format] = [field(node, "expression") as Node, field(node, "format_specifier")];
  // `f"{x=}"` shows its code, and in `f"{x:=5}"` the grammar takes a format for code.
  if (node.parts.some((part) => is(part, "=", "named_expression", "lambda")))
    giveUp("a field that shows its code");
  const conversion = locals.source.textOf(field(node, "type_conversion"));
  const value = lowering.value(expression);
  if (!conversion && !format) return code.operate(TO_TEXT, value);
  const pieces = format ? piecesOf(lowering, format, format.start + 1, node.end - 1, prefix) : [];
  return code.operate({ name: `format ${conversion}`, gives: STRING }, value, code.operate(JOIN, ...pieces));
}

export function string(lowering: Lowering, node: Node): Operand {
  const { source } = lowering.locals;
  const strings = is(node, "string") ? [node] : node.children;
  if (strings.some((one) => prefixOf(source, one).includes("b")))
    return constant(OBJECT, fingerprintOf(node, source.text));
  const pieces = strings.flatMap((one) => {
    const prefix = prefixOf(source, one);
    if (/[t`]/.test(prefix)) giveUp("a template string");
    return piecesOf(lowering, one, (one.parts[0] as Node).end, (one.parts.at(-1) as Node).start, prefix);
  });
  return lowering.code.operate(JOIN, ...pieces);
}

import { writesOf } from "../../../languages/javascript/assignments.ts";
import { is, siblingsOf } from "../../../languages/javascript/ast.ts";
import type { Binding } from "../../../languages/javascript/bindings.ts";
import { blockOf, guardOf, semicolonOf } from "../../../languages/javascript/habits.ts";
import { isOpenEnded, wouldContinue } from "../../../languages/javascript/seams.ts";
import { indentAt, indentUnit, isOneLine } from "../../../languages/layout.ts";
import { contains, type Replacement } from "../../../languages/text.ts";
import { refuse } from "../../operator.ts";
import { freeName, variableNamed } from "../names.ts";
import { listBetween, typed } from "../writing.ts";
import type { Annotations } from "./annotations.ts";
import { resultsOf } from "./body.ts";
import type { Passage } from "./passage.ts";
import type { Plan } from "./plan.ts";

/** Writes the call between two pieces of text, for a line with this indentation. */
type Call = (before: string, after: string, indent: string) => string;

export const callOf =
  ({ source }: Passage, callee: string, values: string[]): Call =>
  (before, after, indent) =>
    listBetween(source, indent, [`${before}${callee}(`, `)${after}`], values);

function keywordFor({ code }: Passage, bindings: Binding[]): string {
  if (bindings.some(({ kind }) => kind === "var")) return "var";
  const isAssignedLater = (binding: Binding): boolean =>
    writesOf(binding).some((write) => !contains(code, write));
  return bindings.some(isAssignedLater) ? "let" : "const";
}

/** The statements that put a value's parts in the result variables. */
function storing(
  plan: Plan,
  { leaving }: Annotations,
  value: (before: string, after: string) => string,
): string[] {
  const { passage, results, declared, areWrapped } = plan;
  const semicolon = semicolonOf(passage.source);
  const target = resultsOf(plan);
  const areOfOneKind = new Set(declared.map(({ kind }) => kind === "var")).size === 1;
  if (declared.length === results.length && areOfOneKind)
    return [value(`${keywordFor(passage, declared)} ${target} = `, semicolon)];
  const declarations = declared.map(
    (one) => `${one.kind === "var" ? "var" : "let"} ${typed(one.name, leaving.get(one))}${semicolon}`,
  );
  const assignment = areWrapped
    ? value(`${semicolon ? "" : ";"}(${target} = `, `)${semicolon}`)
    : value(`${target} = `, semicolon);
  return [...declarations, assignment];
}

function statementsFor(plan: Plan, annotations: Annotations, call: Call, indent: string): string[] {
  const { passage, ending, results } = plan;
  const { source, owner, wait } = passage;
  const semicolon = semicolonOf(source);
  const value = (before: string, after: string): string =>
    call(before + (wait ? "await " : ""), after, indent);
  const guard = (test: string, jump: string): string => guardOf(source, indent, test, jump + semicolon);
  if (ending.kind === "returns") return [value("return ", semicolon)];
  if (ending.kind === "one way") {
    if (results.length > 0) return storing(plan, annotations, value);
    return [value("", semicolon), ...(ending.jump ? [ending.jump + semicolon] : [])];
  }
  if (ending.kind === "guard" && results.length === 0) return [guard(value("!", ""), ending.jump)];
  const name = freeName((one) => variableNamed(source, owner, one) !== undefined, "result", "outcome");
  const declaration = value(`const ${name} = `, semicolon);
  if (ending.kind === "early value") return [declaration, guard(`${name} !== undefined`, `return ${name}`)];
  const stores = storing(plan, annotations, (before, after) => before + name + after);
  return [declaration, guard(`!${name}`, ending.jump), ...stores];
}

function expressionFor({ source, first, code, wait }: Passage, call: Call): Replacement {
  const { parent } = first;
  const { text } = source;
  const isConstructed = is(parent, "NewExpression") && parent.callee === first;
  let brackets = isConstructed ? "()" : "";
  if (is(parent, "JSXElement", "JSXFragment", "JSXAttribute")) brackets = "{}";
  const written = call(
    brackets.charAt(0) + (wait ? "await " : ""),
    brackets.charAt(1),
    indentAt(source, code.start),
  );
  // The parentheses around many lines of markup are needless around one call.
  const [opening, closing] = [
    /\(\s*\n\s*$/.exec(text.slice(0, code.start).slice(-200)),
    /^\s*\n\s*\)/.exec(text.slice(code.end)),
  ];
  const isBracketed =
    is(parent, "ReturnStatement", "VariableDeclarator", "ArrowFunctionExpression") &&
    !isOneLine(source, first);
  if (!opening || !closing || !isBracketed) return { ...code, text: written };
  return { start: code.start - opening[0].length, end: code.end + closing[0].length, text: written };
}

/** Puts the call in the place of the passage. */
export function replaceByCall(plan: Plan, annotations: Annotations, call: Call): Replacement {
  const { source, first, last, span, isExpression } = plan.passage;
  if (isExpression) return expressionFor(plan.passage, call);
  const { lines, text } = source;
  const indent = indentAt(source, first.start);
  const statements = statementsFor(plan, annotations, call, indent);
  if (!siblingsOf(first) && (statements.length > 1 || plan.ending.kind === "guard")) {
    if (plan.declared.length > 0)
      refuse("the statement is the bare body of another. Put braces around it first");
    const inner = statementsFor(plan, annotations, call, indent + indentUnit(source));
    return { ...span, text: blockOf(source, indent, inner) };
  }
  const written = statements.join(lines.breakAt(span.start) + indent);
  const runsOn = wouldContinue(text, span.end) || (!lines.endsLine(span.end) && !isOpenEnded(source, last));
  return { ...span, text: written + (runsOn && !/[;}]$/.test(written) ? ";" : "") };
}

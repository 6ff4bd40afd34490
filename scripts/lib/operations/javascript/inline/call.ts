import { is, type Node, returnsOf, siblingsOf } from "../../../languages/javascript/ast.ts";
import { canComplete, implicitExitAfter } from "../../../languages/javascript/flow.ts";
import { blockOf, semicolonOf } from "../../../languages/javascript/habits.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import { rewriteStatements } from "../../../languages/javascript/statements.ts";
import { indentAt, indentUnit } from "../../../languages/layout.ts";
import { type Replacement, type Span, spanOf } from "../../../languages/text.ts";
import { refuse } from "../../operator.ts";
import { insertAbove, statementAround } from "../removal.ts";
import { lineOf, rewritten } from "../source.ts";
import { plainestAt, substitute, type Value } from "../substitution.ts";
import { type Bound, bind } from "./arguments.ts";
import { effectBetween, hasEffect, quoted, runsOnceIn } from "./effects.ts";
import { namesOfResults } from "./locals.ts";
import { type Passed, passedAt } from "./passing.ts";
import type { Site } from "./site.ts";

interface Expansion extends Site {
  passed: Passed[];
}

const isReturned = ({ call: { parent }, caller }: Site): boolean =>
  is(parent, "ReturnStatement") || parent === caller;

const codeAt = ({ source, body }: Site, { replacements }: Bound, span: Span, indent: string): string =>
  rewritten(source, span, replacements, body.indent, indent);

function resultAt({ source, body, call, passed }: Expansion, bound: Bound, indent: string): Value {
  if (!body.result) return { text: "undefined" };
  const result = plainestAt(source, call, body.result);
  const binding = scopesOf(source).bindingOf(result);
  const root = passed.find((one) => one.isInPlace && one.binding === binding)?.argument ?? result;
  const text = rewritten(source, result, bound.replacements, indentAt(source, result.start), indent);
  return { text, root };
}

/** Puts statements in the place of one, or of an arrow function's expression. */
function replaceBy({ source, caller }: Site, old: Node, write: (indent: string) => string[]): Replacement {
  const indent = indentAt(source, (old === caller.body ? caller : old).start);
  if (!siblingsOf(old))
    return {
      ...spanOf(old),
      text: blockOf(source, indent, write(indent + indentUnit(source)).filter(Boolean)),
    };
  const replacement = rewriteStatements(source, old, old, write(indent));
  return replacement ?? refuse(`its code would run into that around ${lineOf(source, old)}`);
}

function asExpression(expansion: Expansion): Replacement[] {
  const { source, body, call, passed } = expansion;
  const indent = indentAt(source, call.start);
  const bound = bind(expansion, passed, indent);
  const comments = codeAt(expansion, bound, body.steps, indent);
  return [
    ...insertAbove(source, call, [comments]),
    substitute(source, call, resultAt(expansion, bound, indent)),
  ];
}

/** Where the caller ends with the call, the function's own `return`s can stay. */
function asTail(expansion: Expansion): Replacement {
  const { source, helper, body, caller, call, passed } = expansion;
  const old = call === caller.body ? call : (call.parent as Node);
  const wouldGoOn = canComplete(helper.body as Node) && implicitExitAfter(old) !== "return";
  return replaceBy(expansion, old, (indent) => {
    const bound = bind(expansion, passed, indent);
    const exit = wouldGoOn ? `return${semicolonOf(source)}` : "";
    return [...bound.declarations, codeAt(expansion, bound, body.whole, indent), exit];
  });
}

/** The statement, or the arrow function's expression, before which the function's steps can run. */
function statementFor({ source, caller, call }: Expansion): Node {
  const isAlone = is(call.parent, "ExpressionStatement", "ReturnStatement");
  const inBlock = isAlone ? (call.parent as Node) : statementAround(call);
  const statement = is(caller.body, "BlockStatement") ? inBlock : (caller.body as Node);
  if (!runsOnceIn(statement, call))
    refuse(
      `it needs statements of its own, and the call on ${lineOf(source, call)} may run later, more often or never`,
    );
  const earlier = effectBetween(statement, { start: statement.start, end: call.start });
  return earlier
    ? refuse(`it needs statements of its own, which would run before ${quoted(source, earlier)}`)
    : statement;
}

/** The caller's statement with the function's result in it. Nothing, where that would do nothing. */
function restOf(expansion: Expansion, statement: Node, bound: Bound, indent: string): string {
  const {
    source,
    body: { result },
    caller,
    call,
  } = expansion;
  const [from, end] = [indentAt(source, statement.start), semicolonOf(source)];
  const value = resultAt(expansion, bound, indent + indentAt(source, call.start).slice(from.length));
  const isUnused = is(call.parent, "ExpressionStatement");
  if (isUnused && !(result && hasEffect(result))) return "";
  const text = rewritten(source, statement, [substitute(source, call, value)], from, indent);
  return statement === caller.body ? `return ${text}${end}` : text;
}

function asSteps(expansion: Expansion): Replacement {
  const { body, call, passed } = expansion;
  const statement = statementFor(expansion);
  const results = namesOfResults(expansion, call);
  return replaceBy(expansion, statement, (indent) => {
    const bound = bind(expansion, passed, indent, results);
    const rest = results ? "" : restOf(expansion, statement, bound, indent);
    return [...bound.declarations, codeAt(expansion, bound, body.steps, indent), rest];
  });
}

/** Writes a function's code in the place of one call. */
export function expand(site: Site): Replacement[] {
  const { source, helper, body, call } = site;
  const passed = passedAt(site);
  const expansion = { ...site, passed };
  const isUnused = is(call.parent, "ExpressionStatement");
  const doesNothing = isUnused && !(body.result && hasEffect(body.result));
  if (!body.hasSteps && !doesNothing && passed.every(({ isInPlace }) => isInPlace))
    return asExpression(expansion);
  if (is(helper.body, "BlockStatement") && isReturned(site)) return [asTail(expansion)];
  if (!body.returnsEarly) return [asSteps(expansion)];
  const endsCaller = isUnused && implicitExitAfter(call.parent as Node) === "return";
  return endsCaller && returnsOf(helper).every(({ argument }) => !argument)
    ? [asTail(expansion)]
    : refuse(`it returns from several places, and ${lineOf(source, call)} goes on after the call`);
}

import { is, type Node, returnsOf, siblingsOf } from "../../../languages/javascript/ast.ts";
import { returnsThroughCleanUp } from "../../../languages/javascript/awkward.ts";
import { canComplete, implicitExitAfter } from "../../../languages/javascript/flow.ts";
import { blockOf, semicolonOf } from "../../../languages/javascript/habits.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import { rewriteStatements } from "../../../languages/javascript/statements.ts";
import { indentAt, indentUnit } from "../../../languages/layout.ts";
import { type Replacement, type Span, spanOf } from "../../../languages/text.ts";
import { refuse } from "../../operator.ts";
import { isNeverPromise } from "../promises.ts";
import { insertAbove, statementAround } from "../removal.ts";
import { lineOf, rewritten } from "../source.ts";
import { substitute, type Value } from "../substitution.ts";
import { type Bound, bind } from "./arguments.ts";
import { effectBetween, hasEffect, quoted, runsOnceIn } from "./effects.ts";
import { namesOfResults } from "./locals.ts";
import { type Passed, passedAt } from "./passing.ts";
import type { Site } from "./site.ts";

/** A site, with what its code takes the place of: the call, or the `await` of it. */
interface Expansion extends Site {
  place: Node;
  passed: Passed[];
}

/** Whether the caller ends with this value, and has nothing to clean up while a promise is pending. */
function isReturned({ helper, caller }: Site, { parent }: Node): boolean {
  return is(parent, "ReturnStatement") ? !helper.async || !returnsThroughCleanUp(parent) : parent === caller;
}

function placeOf(site: Site): Node {
  const { source, helper, call, caller } = site;
  if (!helper.async || (caller.async && isReturned(site, call))) return call;
  return is(call.parent, "AwaitExpression")
    ? call.parent
    : refuse(`it is asynchronous, and the call on ${lineOf(source, call)} is not awaited at once`);
}

const codeAt = ({ source, body }: Site, { replacements }: Bound, span: Span, indent: string): string =>
  rewritten(source, span, replacements, body.indent, indent);

function resultAt(
  { source, helper, body: { result }, passed, place }: Expansion,
  bound: Bound,
  indent: string,
): Value {
  if (!result) return { text: "undefined" };
  const binding = scopesOf(source).bindingOf(result);
  const root = passed.find((one) => one.isInPlace && one.binding === binding)?.argument ?? result;
  const text = rewritten(source, result, bound.replacements, indentAt(source, result.start), indent);
  if (!helper.async || !is(place, "AwaitExpression") || isNeverPromise(source, result)) return { text, root };
  const isTight = is(root, "Identifier", "CallExpression", "MemberExpression", "NewExpression");
  return { text: isTight ? `await ${text}` : `await (${text})`, root: place };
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
  const { source, body, place, passed } = expansion;
  const indent = indentAt(source, place.start);
  const bound = bind(expansion, passed, indent);
  const comments = codeAt(expansion, bound, body.steps, indent);
  return [
    ...insertAbove(source, place, [comments]),
    substitute(source, place, resultAt(expansion, bound, indent)),
  ];
}

/** Where the caller ends with the call, the function's own `return`s can stay. */
function asTail(expansion: Expansion): Replacement {
  const { source, helper, body, caller, place, passed } = expansion;
  const old = place === caller.body ? place : (place.parent as Node);
  const wouldGoOn = canComplete(helper.body as Node) && implicitExitAfter(old) !== "return";
  return replaceBy(expansion, old, (indent) => {
    const bound = bind(expansion, passed, indent);
    const exit = wouldGoOn ? `return${semicolonOf(source)}` : "";
    return [...bound.declarations, codeAt(expansion, bound, body.whole, indent), exit];
  });
}

/** The statement, or the arrow function's expression, before which the function's steps can run. */
function statementFor({ source, caller, place }: Expansion): Node {
  const isAlone = is(place.parent, "ExpressionStatement", "ReturnStatement");
  const inBlock = isAlone ? (place.parent as Node) : statementAround(place);
  const statement = is(caller.body, "BlockStatement") ? inBlock : (caller.body as Node);
  if (!runsOnceIn(statement, place))
    refuse(
      `it needs statements of its own, and the call on ${lineOf(source, place)} may run later, more often or never`,
    );
  const earlier = effectBetween(statement, { start: statement.start, end: place.start });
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
    place,
  } = expansion;
  const [from, end] = [indentAt(source, statement.start), semicolonOf(source)];
  const value = resultAt(expansion, bound, indent + indentAt(source, place.start).slice(from.length));
  const isUnused = is(place.parent, "ExpressionStatement");
  if (isUnused && !(result && (hasEffect(result) || value.root === place))) return "";
  const text = rewritten(source, statement, [substitute(source, place, value)], from, indent);
  return statement === caller.body ? `return ${text}${end}` : text;
}

function asSteps(expansion: Expansion): Replacement {
  const { body, place, passed } = expansion;
  const statement = statementFor(expansion);
  const results = namesOfResults(expansion, place);
  return replaceBy(expansion, statement, (indent) => {
    const bound = bind(expansion, passed, indent, results);
    const rest = results ? "" : restOf(expansion, statement, bound, indent);
    return [...bound.declarations, codeAt(expansion, bound, body.steps, indent), rest];
  });
}

/** Writes a function's code in the place of one call. */
export function expand(site: Site): Replacement[] {
  const { source, helper, body } = site;
  const [place, passed] = [placeOf(site), passedAt(site)];
  const expansion = { ...site, place, passed };
  const isUnused = is(place.parent, "ExpressionStatement");
  const doesNothing = isUnused && !(body.result && hasEffect(body.result));
  if (!body.hasSteps && !doesNothing && passed.every(({ isInPlace }) => isInPlace))
    return asExpression(expansion);
  if (is(helper.body, "BlockStatement") && isReturned(site, place)) return [asTail(expansion)];
  if (!body.returnsEarly) return [asSteps(expansion)];
  const endsCaller = isUnused && implicitExitAfter(place.parent as Node) === "return";
  return endsCaller && returnsOf(helper).every(({ argument }) => !argument)
    ? [asTail(expansion)]
    : refuse(`it returns from several places, and ${lineOf(source, place)} goes on after the call`);
}

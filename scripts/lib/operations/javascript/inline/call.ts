import { writesOf } from "../../../languages/javascript/assignments.ts";
import {
  is,
  isFunction,
  type Node,
  namesIn,
  returnsOf,
  siblingsOf,
} from "../../../languages/javascript/ast.ts";
import { returnsThroughCleanUp } from "../../../languages/javascript/awkward.ts";
import { type Binding, isConstant } from "../../../languages/javascript/bindings.ts";
import { canComplete, implicitExitAfter } from "../../../languages/javascript/flow.ts";
import { blockOf, semicolonOf } from "../../../languages/javascript/habits.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import { rewriteStatements } from "../../../languages/javascript/statements.ts";
import { commentsIn, indentAt, indentUnit } from "../../../languages/layout.ts";
import { type Replacement, type Span, spanOf } from "../../../languages/text.ts";
import { refuse } from "../../operator.ts";
import { isNeverPromise } from "../promises.ts";
import { statementAround } from "../removal.ts";
import { lineOf, rewritten } from "../source.ts";
import { substitute, type Value } from "../substitution.ts";
import { type Bound, bind, firstLineOf, type Site } from "./arguments.ts";
import { effectBetween, hasEffect, quoted, runsOnceIn } from "./effects.ts";

/** A function's code as some steps and then, perhaps, one result. */
interface Body {
  /** With their comments, and those of the result. */
  steps: Span;
  hasSteps: boolean;
  result: Node | undefined;
  returnsEarly: boolean;
  whole: Span;
}

function bodyOf({ source, helper }: Site): Body {
  const body = helper.body as Node;
  const nothing = { start: body.start, end: body.start };
  if (!is(body, "BlockStatement"))
    return { steps: nothing, hasSteps: false, result: body, returnsEarly: false, whole: body };
  const statements = body.body.filter((one) => !("directive" in one && one.directive != null));
  const parts = [...statements, ...commentsIn(source, body)];
  const around = (some: Span[]): Span =>
    some.length > 0
      ? { start: Math.min(...some.map(({ start }) => start)), end: Math.max(...some.map(({ end }) => end)) }
      : nothing;
  const last = statements.at(-1);
  const exit = is(last, "ReturnStatement") ? last : undefined;
  return {
    steps: around(parts.filter(({ end }) => !exit || end <= exit.start)),
    hasSteps: statements.length > (exit ? 1 : 0),
    result: exit?.argument ?? undefined,
    returnsEarly: returnsOf(helper).some((one) => one !== exit),
    whole: around(parts),
  };
}

const codeAt = ({ source, helper }: Site, { replacements }: Bound, span: Span, indent: string): string =>
  rewritten(source, span, replacements, indentAt(source, firstLineOf(helper)), indent);

function resultAt(site: Site, bound: Bound, result: Node | undefined, place: Node, indent: string): Value {
  const { source, helper } = site;
  if (!result) return { text: "undefined" };
  const binding = scopesOf(source).bindingOf(result);
  const root = (binding && bound.values.get(binding)?.root) ?? result;
  const text = rewritten(source, result, bound.replacements, indentAt(source, result.start), indent);
  if (!helper.async || !is(place, "AwaitExpression") || isNeverPromise(source, result)) return { text, root };
  const isTight = is(root, "Identifier", "CallExpression", "MemberExpression", "NewExpression");
  return { text: isTight ? `await ${text}` : `await (${text})`, root: place };
}

/** For `const a = f()` and `const { a, b } = f()`, the locals of `f` that can simply become those variables. */
function localsForResult(
  { source, helper }: Site,
  result: Node | undefined,
  place: Node,
): Map<Binding, string> {
  const scopes = scopesOf(source);
  const declarator = place.parent;
  const none = new Map<Binding, string>();
  if (!result || !is(declarator, "VariableDeclarator") || declarator.id.typeAnnotation) return none;
  if (!is(declarator.parent, "VariableDeclaration") || declarator.parent.declarations.length > 1) return none;
  const { id } = declarator;
  const shorthands = (node: Node): Node[] =>
    is(node, "ObjectExpression", "ObjectPattern")
      ? node.properties.map((one) => (is(one, "Property") && one.shorthand ? one.value : one))
      : [];
  const [targets, values] = is(id, "Identifier") ? [[id], [result]] : [shorthands(id), shorthands(result)];
  const pairs = targets.flatMap((target): [Binding, string][] => {
    const value = is(id, "Identifier")
      ? result
      : values.find((one) => source.textOf(one) === source.textOf(target));
    const [local, variable] = [value && scopes.bindingOf(value), scopes.bindingOf(target)];
    if (
      !local ||
      !variable ||
      local.scope.node !== helper.body ||
      !is(local.declarations[0], "VariableDeclarator")
    )
      return [];
    const isHidden = scopes
      .referencesIn(helper, variable.name)
      .some(({ binding }) => !binding || binding.scope.node.start < helper.start);
    const mayChange = !isConstant(variable) && (local.kind === "const" || writesOf(variable).length === 0);
    const keepsScope = variable.kind !== "var" || local.kind === "var";
    return isHidden || mayChange || !keepsScope ? [] : [[local, variable.name]];
  });
  const isWhole = pairs.length === namesIn(id).length && values.every((one) => is(one, "Identifier"));
  const mayBeAwaited = helper.async && !isNeverPromise(source, result);
  return isWhole && !mayBeAwaited ? new Map(pairs) : none;
}

/** Puts statements in the place of one, or of an arrow function's expression. */
function replaceBy(site: Site, old: Node, write: (indent: string) => string[]): Replacement[] {
  const { source } = site;
  const indent = indentAt(source, (isFunction(old.parent) ? old.parent : old).start);
  if (siblingsOf(old))
    return [
      rewriteStatements(source, old, old, write(indent)) ??
        refuse(`its code would run into that around ${lineOf(source, old)}`),
    ];
  return [
    { ...spanOf(old), text: blockOf(source, indent, write(indent + indentUnit(source)).filter(Boolean)) },
  ];
}

/** The call, with its `await` if the function is asynchronous. */
function placeOf({ source, helper, call, caller }: Site): Node {
  const { parent } = call;
  if (!helper.async) return call;
  if (is(parent, "AwaitExpression")) return parent;
  const isReturned = is(parent, "ReturnStatement") ? !returnsThroughCleanUp(parent) : parent === caller;
  if (isReturned && isFunction(caller) && caller.async) return call;
  return refuse(`it is asynchronous, and the call on ${lineOf(source, call)} is not awaited at once`);
}

/** Where the caller returns what the function does, the function's own `return`s can stay. */
function expandInTail(site: Site, body: Body, old: Node): Replacement[] {
  const { source, helper } = site;
  const fallsOff =
    canComplete(helper.body as Node) && !isFunction(old.parent) && implicitExitAfter(old) !== "return";
  return replaceBy(site, old, (indent) => {
    const bound = bind(site, indent, new Map());
    return [
      ...bound.declarations,
      codeAt(site, bound, body.whole, indent),
      fallsOff ? `return${semicolonOf(source)}` : "",
    ];
  });
}

function checkRunsFirst({ source }: Site, statement: Node, place: Node): void {
  if (!runsOnceIn(statement, place))
    refuse(
      `it needs statements of its own, and the call on ${lineOf(source, place)} may run later, more often or never`,
    );
  const earlier = effectBetween(statement, { start: statement.start, end: place.start });
  if (earlier) refuse(`it needs statements of its own, which would run before ${quoted(source, earlier)}`);
}

/** Writes a function's code in the place of one call. */
export function expand(site: Site): Replacement[] {
  const { source, helper, caller } = site;
  const [place, body] = [placeOf(site), bodyOf(site)];
  const parent = place.parent as Node;
  const { result } = body;
  const [isStatement, end] = [is(parent, "ExpressionStatement"), semicolonOf(source)];
  if (!body.hasSteps && (!isStatement || (result && hasEffect(result)))) {
    const indent = indentAt(source, place.start);
    const bound = bind({ ...site, taken: new Set(site.taken) }, indent, new Map());
    if (bound.declarations.length === 0) {
      const comments = codeAt(site, bound, body.steps, indent);
      const { start } = statementAround(place);
      const above = comments
        ? [{ start, end: start, text: comments + source.lines.breakAt(start) + indentAt(source, start) }]
        : [];
      return [...above, substitute(source, place, resultAt(site, bound, result, place, indent))];
    }
  }
  const isReturned =
    parent === caller || (is(parent, "ReturnStatement") && (!helper.async || !returnsThroughCleanUp(parent)));
  const endsCaller =
    isStatement &&
    implicitExitAfter(parent) === "return" &&
    returnsOf(helper).every(({ argument }) => !argument);
  if (is(helper.body, "BlockStatement") && (isReturned || (endsCaller && body.returnsEarly)))
    return expandInTail(site, body, parent === caller ? place : parent);
  if (body.returnsEarly)
    refuse(`it returns from several places, and ${lineOf(source, place)} goes on after the call`);

  const statement = isStatement || is(parent, "ReturnStatement") ? parent : statementAround(place);
  checkRunsFirst(site, statement, place);
  const given = localsForResult(site, result, place);
  return replaceBy(site, statement, (indent) => {
    const bound = bind(site, indent, given);
    const value = resultAt(site, bound, result, place, isStatement ? indent : indentAt(source, place.start));
    const isNeeded = isStatement
      ? result !== undefined && (hasEffect(result) || value.root === place)
      : given.size === 0;
    const rest = isNeeded
      ? rewritten(
          source,
          statement,
          [substitute(source, place, value)],
          indentAt(source, statement.start),
          indent,
        )
      : "";
    return [
      ...bound.declarations,
      codeAt(site, bound, body.steps, indent),
      rest && isStatement && !rest.endsWith(end) ? rest + end : rest,
    ];
  });
}

import {
  is,
  isFunction,
  keyName,
  type Node,
  type NodeOf,
  withoutTypes,
} from "../../../../languages/javascript/ast.ts";
import { scopesOf } from "../../../../languages/javascript/scopes.ts";
import { builtInNameOf } from "../../../../languages/javascript/values.ts";
import { giveUp, type Operand } from "../code.ts";
import { ANY, BOOLEAN, booleanConstant, FUNCTION, NULLISH, OBJECT, stringConstant } from "../values.ts";
import type { Lowering } from "./lowering.ts";
import { keyOf, readThis } from "./names.ts";
import { GET, undefinedValue } from "./operators.ts";
import { isSteadyCallee, isSteadyField, isSteadyMember } from "./outer-names.ts";

/** The name of the block that `?.` leaves. */
export const CHAIN = "optional chain";

/** The values of a call's arguments or an array's elements, and which of them are spread. */
export function listOf(lowering: Lowering, nodes: (Node | null)[]): [shape: string, values: Operand[]] {
  const values = nodes.map((node) => {
    if (is(node, "SpreadElement")) return lowering.code.operate("spread", lowering.value(node.argument));
    return node ? lowering.value(node) : undefinedValue;
  });
  return [
    nodes
      .map((node) => {
        if (is(node, "SpreadElement")) return "...";
        if (node) return "one";
        return "hole";
      })
      .join(),
    values,
  ];
}

function stopIfNullish({ code }: Lowering, value: Operand): void {
  code.when(code.is(value, NULLISH), () => code.leave(CHAIN));
}

function objectOf(lowering: Lowering, { object, optional }: NodeOf<"MemberExpression">): Operand {
  const value = is(object, "Super") ? readThis(lowering, object) : lowering.value(object);
  if (optional) stopIfNullish(lowering, value);
  return value;
}

function lookUp(lowering: Lowering, member: NodeOf<"MemberExpression">, object: Operand): Operand {
  const key = keyOf(lowering, member.property, member.computed);
  return lowering.code.operate(is(member.object, "Super") ? "get from super" : GET, object, key);
}

export const readMember = (lowering: Lowering, member: NodeOf<"MemberExpression">): Operand =>
  lookUp(lowering, member, objectOf(lowering, member));

/** Whether a called name, or the name or field that a method is called on, is the same after the arguments. */
function isSteady({ locals }: Lowering, node: Node): boolean {
  const { source } = locals;
  if (is(node, "MemberExpression")) {
    const key = keyName(node.property, node.computed);
    return (
      is(node.object, "ThisExpression") && !node.optional && key !== undefined && isSteadyField(source, key)
    );
  }
  const reference = scopesOf(source).referenceOf(node);
  return reference !== undefined && isSteadyCallee(source, reference) && !locals.isLiveImport(reference);
}

type Callee = [target: Operand, self: Operand];

/** Gives the function once the arguments are ready. What they cannot change is looked up only then. */
function calleeOf(lowering: Lowering, callee: Node): () => Callee {
  const now = (found: Callee) => () => found;
  if (is(callee, "ChainExpression")) giveUp("a call of an optional chain in parentheses");
  if (!is(callee, "MemberExpression")) {
    const find = (): Callee => [lowering.value(callee), undefinedValue];
    return is(callee, "Identifier") && isSteady(lowering, callee) ? find : now(find());
  }
  const findOn = (object: Operand): Callee => [lookUp(lowering, callee, object), object];
  const key = keyName(callee.property, callee.computed);
  if (key === undefined || !isSteadyMember(lowering.locals.source, key))
    return now(findOn(objectOf(lowering, callee)));
  if (!callee.optional && isSteady(lowering, withoutTypes(callee.object)))
    return () => findOn(objectOf(lowering, callee));
  const object = objectOf(lowering, callee);
  return () => findOn(object);
}

function builtInCall(lowering: Lowering, call: NodeOf<"CallExpression">): Operand | undefined {
  const { code, locals } = lowering;
  const [only, other] = call.arguments;
  const name = only && !other && !is(only, "SpreadElement") && builtInNameOf(locals.source, call.callee);
  if (only && name === "Boolean") return code.outcomeOf(lowering.test(only));
  if (!only || name !== "Array.isArray") return undefined;
  const value = lowering.value(only);
  return code.choose(
    code.is(value, OBJECT),
    () => code.operate({ name, pureOn: ANY, gives: BOOLEAN }, value),
    () => booleanConstant(false),
  );
}

export function call(lowering: Lowering, node: NodeOf<"CallExpression">): Operand {
  const { code, locals } = lowering;
  const callee = withoutTypes(node.callee);
  const helper = locals.helperUsedAt(callee);
  if (isFunction(helper)) {
    if (!locals.keepsStrictness(helper)) giveUp("a helper that is more or less strict than its caller");
    const self = is(callee, "MemberExpression") ? objectOf(lowering, callee) : undefinedValue;
    return lowering.inline(helper, self, listOf(lowering, node.arguments)[1]);
  }
  if (is(callee, "Super")) {
    const [shape, values] = listOf(lowering, node.arguments);
    return code.operate(`super ${shape}`, ...values);
  }
  const known = builtInCall(lowering, node);
  if (known !== undefined) return known;
  const find = calleeOf(lowering, callee);
  const found = node.optional ? find() : undefined;
  if (found) stopIfNullish(lowering, found[0]);
  const [shape, values] = listOf(lowering, node.arguments);
  return code.operate(`call ${shape}`, ...(found ?? find()), ...values);
}

export function construct(lowering: Lowering, node: NodeOf<"NewExpression">): Operand {
  const find = calleeOf(lowering, withoutTypes(node.callee));
  const [shape, values] = listOf(lowering, node.arguments);
  return lowering.code.operate({ name: `new ${shape}`, gives: OBJECT | FUNCTION }, find()[0], ...values);
}

/** Each place in the code has its own array of strings, which a tag can tell apart. So this one must stay put. */
export function taggedTemplate(lowering: Lowering, node: NodeOf<"TaggedTemplateExpression">): Operand {
  const { source } = lowering.locals;
  const callee = calleeOf(lowering, withoutTypes(node.tag))();
  const strings = node.quasi.quasis.map(({ value }) => stringConstant(value.raw));
  const position = source.nodes("TaggedTemplateExpression").indexOf(node);
  return lowering.code.operate(
    `tag ${position}`,
    ...callee,
    ...strings,
    ...listOf(lowering, node.quasi.expressions)[1],
  );
}

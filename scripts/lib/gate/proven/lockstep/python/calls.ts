import { ancestor, field, is, type Node, parameterName } from "../../../../languages/python/ast.ts";
import { argumentsOf } from "../../../../languages/python/calls.ts";
import { isStatic, parametersOf } from "../../../../languages/python/definitions.ts";
import { builtinCalled } from "../../../../languages/python/values.ts";
import { giveUp, type Operand } from "../code.ts";
import { BOOLEAN, NUMBER } from "../values.ts";
import { truthOf } from "./conditions.ts";
import { COMPREHENSIONS } from "./locals.ts";
import type { Lowering } from "./lowering.ts";
import { attributeName, readName } from "./names.ts";
import { isSteadyAttribute, isSteadyCallee, isSteadyOwner, mangled } from "./outer-names.ts";

const isNamed = (node: Node): boolean => is(node, "keyword_argument", "dictionary_splat");

/** The values of a call's arguments or a display's items, each with its keyword or its stars. */
export function listOf(lowering: Lowering, nodes: Node[]): [labels: string[], values: Operand[]] {
  const { code, locals } = lowering;
  // Python works out `*a` before any keyword, wherever it stands.
  const ordered = [...nodes.filter((node) => !isNamed(node)), ...nodes.filter(isNamed)];
  const values = ordered.map((node) => {
    if (is(node, "keyword_argument")) return lowering.value(field(node, "value") as Node);
    if (!is(node, "list_splat", "dictionary_splat")) return lowering.value(node);
    return code.operate(node.type, lowering.value(node.children[0] as Node));
  });
  const labelOf = (node: Node): string => {
    if (is(node, "keyword_argument")) return `${locals.source.textOf(field(node, "name"))}=`;
    return is(node, "list_splat", "dictionary_splat") ? node.type : "one";
  };
  return [ordered.map(labelOf), values];
}

/** Gives each parameter its argument or its default, and gives up on a call that would be a TypeError. */
function inlinedCall(lowering: Lowering, node: Node, helper: Node): Operand {
  const { source } = lowering.locals;
  const callee = field(node, "function") as Node;
  const self =
    is(callee, "attribute") && !isStatic(source, helper)
      ? [lowering.value(field(callee, "object") as Node)]
      : [];
  const [labels, values] = listOf(lowering, argumentsOf(node));
  const positional = [...self, ...values.filter((_, index) => labels[index] === "one")];
  const named = new Map(
    labels.flatMap((label, index) => (label === "one" ? [] : [[label, values[index]] as const])),
  );
  const separator = (type: string): Node | undefined =>
    field(helper, "parameters")?.children.find((one) => is(one, type));
  const given = parametersOf(helper).map((parameter) => {
    const label = `${mangled(source, parameterName(parameter) as Node)}=`;
    if (positional.length > 0 && parameter.start < (separator("keyword_separator")?.start ?? Infinity))
      return positional.shift() as Operand;
    const value = named.get(label);
    if (parameter.start > (separator("positional_separator")?.start ?? 0) && named.delete(label))
      return value as Operand;
    return lowering.value(field(parameter, "value") ?? giveUp("a missing argument"));
  });
  return positional.length + named.size > 0 ? giveUp("a spare argument") : lowering.inline(helper, given);
}

/** Gives the function once the arguments are ready. What they cannot change is looked up only then. */
function calleeOf(lowering: Lowering, callee: Node): () => Operand {
  const { code, locals } = lowering;
  const { source } = locals;
  const prepare = (node: Node, isSteady: boolean): (() => Operand) => {
    const value = isSteady ? undefined : lowering.value(node);
    return () => value ?? lowering.value(node);
  };
  const isSteadyName = (node: Node): boolean => is(node, "identifier") && isSteadyCallee(source, node);
  if (!is(callee, "attribute") || !isSteadyAttribute(source, source.textOf(field(callee, "attribute"))))
    return prepare(callee, isSteadyName(callee));
  const owner = field(callee, "object") as Node;
  const object = prepare(owner, is(owner, "attribute") ? isSteadyOwner(source, owner) : isSteadyName(owner));
  return () => code.operate("get attribute", object(), attributeName(lowering, callee));
}

function builtInCall(lowering: Lowering, node: Node): Operand | undefined {
  const { code, locals } = lowering;
  const [name, given] = [builtinCalled(locals.source, node), argumentsOf(node)];
  if (name === "super" && given.length === 0) {
    // It reads the present value of the first parameter.
    const owner = ancestor(node, "function_definition", "lambda", "generator_expression", ...COMPREHENSIONS);
    const first = owner && is(owner, "function_definition") ? parametersOf(owner)[0] : undefined;
    return code.operate(
      name,
      readName(lowering, (first && parameterName(first)) ?? giveUp("a stray `super()`")),
    );
  }
  const isPlain = given.every((one) => !isNamed(one) && !is(one, "list_splat"));
  if (!isPlain || !isSteadyCallee(locals.source, field(node, "function") as Node)) return undefined;
  if (name === "bool" && given.length === 1)
    return code.outcomeOf(truthOf(lowering, lowering.value(given[0] as Node)));
  if (name === "len") return code.operate({ name, gives: NUMBER }, ...listOf(lowering, given)[1]);
  if (name !== "isinstance") return undefined;
  const isRemembered = !/__(instancecheck|subclasshook|class)__|\.register\(|Protocol/.test(
    locals.source.text,
  );
  return code.operate({ name, gives: BOOLEAN, isRemembered }, ...listOf(lowering, given)[1]);
}

export function call(lowering: Lowering, node: Node): Operand {
  const callee = field(node, "function") as Node;
  const helper = lowering.locals.helperUsedAt(callee);
  if (helper)
    return is(helper, "function_definition")
      ? inlinedCall(lowering, node, helper)
      : giveUp("a called constant");
  const known = builtInCall(lowering, node);
  if (known !== undefined) return known;
  const find = calleeOf(lowering, callee);
  const [labels, values] = listOf(lowering, argumentsOf(node));
  return lowering.code.operate(`call ${labels}`, find(), ...values);
}

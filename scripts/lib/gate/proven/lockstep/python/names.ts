import { field, is, type Node } from "../../../../languages/python/ast.ts";
import { isOpenToReflection } from "../../../../languages/python/reflection.ts";
import { type Binding, scopesOf } from "../../../../languages/python/scopes.ts";
import { not } from "../builder.ts";
import { giveUp, type Operand, type Operation } from "../code.ts";
import { constantNamed } from "../operations.ts";
import { ANY, constant, stringConstant, UNBOUND } from "../values.ts";
import { dropsValue } from "./lifetimes.ts";
import type { Lowering } from "./lowering.ts";
import { isOuterConstant, mangled, outerKeyOf } from "./outer-names.ts";

const GROUPS = ["pattern_list", "tuple_pattern", "list_pattern", "tuple", "list", "expression_list"];

const hasComma = (node: Node): boolean => node.parts.some((part) => is(part, ","));

/** Makes the variables of the scope that a node opens. */
export function enterScope({ code, locals }: Lowering, node: Node): void {
  const scope = scopesOf(locals.source).openedBy(node);
  if (isOpenToReflection(locals.source, scope)) giveUp("variables that can be listed");
  for (const binding of scope.bindings.values()) code.declare(binding);
}

/** No other code can have changed a cell that nothing else has seen. */
const READ_CELL: Operation = { name: "read cell", fold: ([cell]) => cell?.fresh?.parts[0] };

function readCell(code: Lowering["code"], variable: Binding): Operand {
  const value = code.operate(READ_CELL, code.slotOf(variable));
  code.when(code.is(value, UNBOUND), () => code.throw(code.operate("unbound variable")));
  return value;
}

export function readName(lowering: Lowering, identifier: Node): Operand {
  const { code, locals } = lowering;
  const { source } = locals;
  const [helper, local] = [locals.helperUsedAt(identifier), locals.at(identifier)];
  if (helper)
    return is(helper, "function_definition") ? giveUp("a helper that is not called") : lowering.value(helper);
  if (local) return locals.isCell(local) ? readCell(code, local) : code.read(local);
  const key = outerKeyOf(source, identifier);
  return code.operate(isOuterConstant(source, identifier) ? constantNamed(key) : `read ${key}`);
}

/** Code deletes a variable to free its value at that point. A helper cannot, as its caller still holds the value. */
function release({ code, locals }: Lowering, variable: Binding | undefined, value: Operand): void {
  code.operate(variable && locals.isHelperParameter(variable) ? "release a copy" : "release", value);
}

function writeName(lowering: Lowering, identifier: Node, value: Operand): void {
  const { code, locals } = lowering;
  const local = locals.at(identifier);
  if (!local) {
    code.operate(`write ${outerKeyOf(locals.source, identifier)}`, value);
    return;
  }
  const exposure = locals.exposureOf(local);
  if (exposure) code.operate(`expose ${exposure}`, value);
  const slot = code.slotOf(local);
  if (dropsValue(local, identifier))
    code.when(not(code.is(slot, UNBOUND)), () => release(lowering, local, slot));
  // Until a closure has the cell, a new one is as good as the old.
  if (locals.isSetBeforeCapture(local, identifier)) code.declare(local, value);
  else code.write(local, value);
}

/** A variable, attribute or item whose object and key have been worked out. */
export interface Place {
  read(): Operand;
  write(value: Operand): void;
  delete(): void;
}

export const attributeName = ({ locals }: Lowering, attribute: Node): Operand =>
  stringConstant(mangled(locals.source, field(attribute, "attribute") as Node));

function keyOf(lowering: Lowering, subscript: Node): Operand {
  const keys = subscript.children.slice(1).map((key) => lowering.value(key));
  return hasComma(subscript)
    ? lowering.code.make(`tuple ${keys.map(() => "one")}`, keys)
    : (keys[0] as Operand);
}

export function placeOf(lowering: Lowering, node: Node): Place {
  const { code } = lowering;
  if (is(node, "identifier")) {
    const [read, write] = [
      () => readName(lowering, node),
      (value: Operand) => writeName(lowering, node, value),
    ];
    const unbind = (): void => {
      release(lowering, lowering.locals.at(node), read());
      write(constant(UNBOUND));
    };
    return { read, write, delete: unbind };
  }
  if (!is(node, "attribute", "subscript")) return giveUp(`an assignment to ${node.type}`);
  const object = lowering.value(node.children[0] as Node);
  const key = is(node, "attribute") ? attributeName(lowering, node) : keyOf(lowering, node);
  return {
    read: () => code.operate(`get ${node.type}`, object, key),
    write: (value) => code.operate(`set ${node.type}`, object, key, value),
    delete: () => code.operate(`delete ${node.type}`, object, key),
  };
}

const isStarred = (node: Node): boolean => is(node, "list_splat_pattern", "list_splat");

/** The targets in `a, b` or `[a, b]`, if none is starred. */
export const plainTargetsOf = (node: Node): Node[] | undefined =>
  is(node, ...GROUPS) && hasComma(node) && !node.children.some(isStarred) ? node.children : undefined;

/** A tuple that was just made with as many items comes apart with no effect. */
function unpacking(targets: Node[]): Operation {
  const shape = targets.some(isStarred) ? undefined : `tuple ${targets.map(() => "one")}`;
  return {
    name: `unpack ${targets.map(isStarred)}`,
    fold: ([value]) => (shape && value?.fresh?.shape === shape ? value : undefined),
  };
}

/** One of the values that an unpacking or an import gave. */
export const itemAt = (index: number): Operation => ({
  name: `item ${index}`,
  pureOn: ANY,
  fold: ([items]) => items?.fresh?.parts[index],
});

export function assign(lowering: Lowering, target: Node, value: Operand): void {
  const { code } = lowering;
  const [only, other] = target.children;
  const isWrapped =
    is(target, "parenthesized_expression", "tuple_pattern", "as_pattern_target") && !hasComma(target);
  if (only && !other && (isWrapped || isStarred(target))) assign(lowering, only, value);
  else if (!is(target, ...GROUPS)) placeOf(lowering, target).write(value);
  else {
    const items = code.operate(unpacking(target.children), value);
    for (const [index, part] of target.children.entries())
      assign(lowering, part, code.operate(itemAt(index), items));
  }
}

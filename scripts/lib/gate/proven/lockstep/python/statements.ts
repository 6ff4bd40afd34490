import {
  armsOf,
  bodyOf,
  descendants,
  field,
  is,
  type Node,
  undecorated,
  withoutParentheses,
} from "../../../../languages/python/ast.ts";
import { fingerprintOf } from "../../../../languages/python/fingerprint.ts";
import { roleOf } from "../../../../languages/python/roles.ts";
import { not } from "../builder.ts";
import { giveUp, type Operand } from "../code.ts";
import { constantNamed } from "../operations.ts";
import { NUMBER, TRUTHY } from "../values.ts";
import { forEach, iteratorOf } from "./collections.ts";
import { operatorNamed } from "./expressions.ts";
import { attempt, manage } from "./handlers.ts";
import type { Lowering } from "./lowering.ts";
import { itemAt, placeOf, plainTargetsOf } from "./names.ts";
import { none } from "./strings.ts";

function assignment(lowering: Lowering, node: Node): void {
  const targets: Node[] = [];
  let value: Node | undefined = node;
  for (; is(value, "assignment"); value = field(value, "right")) {
    const target = field(value, "left") as Node;
    // In a function, `a.b: T` works out `a` and nothing else.
    if (!field(value, "right") && !is(target, "identifier"))
      lowering.value(field(target, "object") ?? giveUp("an annotated item"));
    targets.push(target);
  }
  if (!value) return;
  const [left, right] = [plainTargetsOf(targets[0] as Node), plainTargetsOf(withoutParentheses(value))];
  if (targets.length === 1 && left && left.length === right?.length) {
    const values = right.map((part) => lowering.value(part));
    for (const [index, target] of left.entries()) lowering.assign(target, values[index] as Operand);
    return;
  }
  const result = lowering.value(value);
  for (const target of targets) lowering.assign(target, result);
}

function augment(lowering: Lowering, node: Node): void {
  const { code } = lowering;
  const [place, operator] = [
    placeOf(lowering, field(node, "left") as Node),
    field(node, "operator")?.type ?? "",
  ];
  const [old, right] = [place.read(), lowering.value(field(node, "right") as Node)];
  const apply = (name: string) => () => code.operate(operatorNamed(name), old, right);
  // An integer has no operators that work in place.
  place.write(code.choose(code.is(old, NUMBER), apply(operator.slice(0, -1)), apply(operator)));
}

function evaluate(lowering: Lowering, node: Node): void {
  if (is(node, "assignment")) assignment(lowering, node);
  else if (is(node, "augmented_assignment")) augment(lowering, node);
  else lowering.value(node);
}

function branch(lowering: Lowering, [arm, ...others]: Node[]): void {
  const [test, body] = [field(arm, "condition"), () => runBlock(lowering, bodyOf(arm))];
  if (test) lowering.code.when(lowering.test(test), body, () => branch(lowering, others));
  else body();
}

/** A `break` in a loop's `else` belongs to the loop around it. */
function loop(lowering: Lowering, node: Node): void {
  const { code } = lowering;
  const round = (): void => {
    code.block(["break"], () => {
      runBlock(lowering, bodyOf(node));
      code.leave("continue");
    });
    code.leave("past the loop");
  };
  const whileTrue = (): void => {
    code.when(not(lowering.test(field(node, "condition") as Node)), () => code.leave("test failed"));
    code.block(["continue"], round);
  };
  code.block(["past the loop"], () => {
    if (is(node, "for_statement")) forEach(lowering, node, iteratorOf(lowering, node), round);
    else code.block(["test failed"], () => code.loop(whileTrue));
    runBlock(lowering, bodyOf(field(node, "alternative")));
  });
}

function raise(lowering: Lowering, name: string, operands: Node[]): void {
  const { code } = lowering;
  code.throw(code.operate(name, ...operands.map((operand) => lowering.value(operand))));
}

function assert(lowering: Lowering, { children: [test, ...message] }: Node): void {
  const { code } = lowering;
  code.when(code.is(code.operate(constantNamed("__debug__")), TRUTHY), () =>
    code.when(not(lowering.test(test as Node)), () => raise(lowering, "fail an assertion", message)),
  );
}

function importNames(lowering: Lowering, node: Node): void {
  const { code, locals } = lowering;
  const imported = code.operate(fingerprintOf(node, locals.source.text));
  const names = descendants(node, "identifier").filter((identifier) => roleOf(identifier) === "import");
  for (const [index, name] of names.entries()) lowering.assign(name, code.operate(itemAt(index), imported));
}

function define(lowering: Lowering, node: Node): void {
  if (lowering.locals.isInlined(node)) return;
  const definition = undecorated(node);
  const decorators = node.children
    .filter((part) => is(part, "decorator"))
    .map(({ children }) => lowering.value(children[0] as Node));
  const decorate = (inner: Operand, decorator: Operand): Operand =>
    lowering.code.operate("call one", decorator, inner);
  lowering.assign(
    field(definition, "name") as Node,
    decorators.reduceRight(decorate, lowering.closure(definition)),
  );
}

function run(lowering: Lowering, node: Node): void {
  const { code } = lowering;
  const [first] = node.children;
  const runInner = (statements: Node[]): void => runBlock(lowering, statements);
  if (is(node, "expression_statement")) for (const part of node.children) evaluate(lowering, part);
  else if (is(node, "if_statement")) branch(lowering, armsOf(node));
  else if (is(node, "for_statement", "while_statement")) loop(lowering, node);
  else if (is(node, "try_statement")) attempt(lowering, node, runInner);
  else if (is(node, "with_statement")) manage(lowering, node, runInner);
  else if (is(node, "return_statement")) code.leave("return", first ? lowering.value(first) : none);
  else if (is(node, "break_statement", "continue_statement")) code.leave(node.type.replace("_statement", ""));
  else if (is(node, "raise_statement")) raise(lowering, "raise", node.children);
  else if (is(node, "assert_statement")) assert(lowering, node);
  else if (is(node, "import_statement", "import_from_statement")) importNames(lowering, node);
  else if (is(node, "function_definition", "class_definition", "decorated_definition"))
    define(lowering, node);
  else if (first && is(node, "delete_statement"))
    for (const target of plainTargetsOf(first) ?? [first]) placeOf(lowering, target).delete();
  else if (!is(node, "pass_statement", "global_statement", "nonlocal_statement")) giveUp(node.type);
}

export function runBlock(lowering: Lowering, statements: Node[]): void {
  for (const statement of statements) run(lowering, statement);
}

import { is, type Node, type NodeOf } from "../../../../languages/javascript/ast.ts";
import type { Binding } from "../../../../languages/javascript/bindings.ts";
import { scopesOf } from "../../../../languages/javascript/scopes.ts";
import { label, not } from "../builder.ts";
import { giveUp, type Label, type Operand } from "../code.ts";
import { STRICTLY_EQUAL } from "../operations.ts";
import { ANY, TRUTHY, UNBOUND } from "../values.ts";
import { returned } from "./expressions.ts";
import type { Lowering } from "./lowering.ts";
import { undefinedValue } from "./operators.ts";

function bindingsOf({ locals }: Lowering, node: Node): Binding[] {
  const scope = scopesOf(locals.source).scopeAt(node);
  return scope.node === node ? [...scope.bindings.values()] : [];
}

/** Makes the variables of the scope that a node opens, and the functions that are hoisted in it. */
export function enterScope(lowering: Lowering, node: Node, statements: Node[] = []): void {
  const { code, locals } = lowering;
  for (const binding of bindingsOf(lowering, node))
    for (const variable of [binding, locals.copyOf(binding)])
      if (variable) code.declare(variable, binding.kind === "var" ? undefinedValue : undefined);
  for (const statement of statements)
    if (is(statement, "FunctionDeclaration") && !locals.definesHelper(statement)) define(lowering, statement);
}

function define(lowering: Lowering, node: NodeOf<"FunctionDeclaration" | "ClassDeclaration">): void {
  lowering.assign(node.id as Node, () => lowering.closure(node, ""), "initialise");
}

function declare(
  lowering: Lowering,
  { kind, declare: isAmbient, declarations }: NodeOf<"VariableDeclaration">,
  item?: Operand,
): void {
  if (kind.endsWith("using") || isAmbient) giveUp(`\`${kind}\``);
  for (const { id, init } of declarations) {
    if (kind === "var" && !init && item === undefined) continue;
    const value = (): Operand =>
      init ? lowering.value(init, is(id, "Identifier") ? id.name : "") : undefinedValue;
    lowering.assign(id, () => item ?? value(), "initialise");
  }
}

/** `break` and `continue` as they may be written for this loop. */
function jumpsTo(loop: Node, keyword: string): string[] {
  const { parent } = loop;
  return is(parent, "LabeledStatement")
    ? [`${keyword} ${parent.label.name}`, ...jumpsTo(parent, keyword)]
    : [keyword];
}

function iterate(lowering: Lowering, node: NodeOf<"ForInStatement" | "ForOfStatement">): void {
  const { code } = lowering;
  const { left } = node;
  const how = is(node, "ForInStatement") ? "keys" : `${node.await ? "awaited " : ""}values`;
  enterScope(lowering, node);
  const iterator = code.operate(`iterate ${how}`, lowering.value(node.right));
  code.loop(() => {
    // The end of the items is written as unbound.
    const item = code.operate({ name: "next", gives: ANY | UNBOUND }, iterator);
    code.when(code.is(item, UNBOUND), () => code.leave("break"));
    const stillOpen = label();
    const round = (): void => {
      enterScope(lowering, node);
      if (is(left, "VariableDeclaration")) declare(lowering, left, item);
      else lowering.assign(left, () => item, "write");
      code.block(jumpsTo(node, "continue"), () => run(lowering, node.body));
      code.jump(stillOpen);
    };
    const abandon = (error: Operand): void => {
      code.operate("close after an error", iterator);
      code.throw(error);
    };
    code.try(round, abandon, () => code.operate("close", iterator));
    code.place(stillOpen);
  });
}

function repeat(
  lowering: Lowering,
  node: NodeOf<"ForStatement" | "WhileStatement" | "DoWhileStatement">,
): void {
  const { code, locals } = lowering;
  const { init, update } = is(node, "ForStatement") ? node : { init: null, update: null };
  const stopUnlessTrue = (): void => {
    if (node.test) code.when(not(lowering.test(node.test)), () => code.leave("break"));
  };
  // Each round has its own copy of the variables in the loop's head.
  const renewVariables = (): void => {
    for (const binding of bindingsOf(lowering, node).filter(locals.isCell))
      code.declare(binding, code.read(binding));
  };
  enterScope(lowering, node);
  if (is(init, "VariableDeclaration")) declare(lowering, init);
  else if (init) lowering.value(init);
  renewVariables();
  code.loop(() => {
    if (!is(node, "DoWhileStatement")) stopUnlessTrue();
    code.block(jumpsTo(node, "continue"), () => run(lowering, node.body));
    renewVariables();
    if (update) lowering.value(update);
    if (is(node, "DoWhileStatement")) stopUnlessTrue();
  });
}

function select(lowering: Lowering, node: NodeOf<"SwitchStatement">): void {
  const { code } = lowering;
  const value = lowering.value(node.discriminant);
  enterScope(
    lowering,
    node,
    node.cases.flatMap(({ consequent }) => consequent),
  );
  const cases = node.cases.map((clause): [NodeOf<"SwitchCase">, Label] => [clause, label()]);
  for (const [{ test }, start] of cases)
    if (test)
      code.when(code.is(code.operate(STRICTLY_EQUAL, value, lowering.value(test)), TRUTHY), () =>
        code.jump(start),
      );
  const [, otherwise] = cases.find(([{ test }]) => !test) ?? [];
  if (otherwise) code.jump(otherwise);
  else code.leave("break");
  for (const [{ consequent }, start] of cases) {
    code.place(start);
    for (const statement of consequent) run(lowering, statement);
  }
}

function attempt(lowering: Lowering, { block, handler, finalizer }: NodeOf<"TryStatement">): void {
  const { code } = lowering;
  const handle = ({ param, body }: NodeOf<"CatchClause">, error: Operand): void => {
    enterScope(lowering, body.parent as Node);
    if (param) lowering.assign(param, () => error, "initialise");
    run(lowering, body);
  };
  const guarded = (): void => {
    if (handler)
      code.try(
        () => run(lowering, block),
        (error) => handle(handler, error),
      );
    else run(lowering, block);
  };
  if (finalizer) code.finally(guarded, () => run(lowering, finalizer));
  else guarded();
}

const IDLE = [
  "EmptyStatement",
  "FunctionDeclaration",
  "TSDeclareFunction",
  "TSInterfaceDeclaration",
  "TSTypeAliasDeclaration",
];

export function run(lowering: Lowering, node: Node): void {
  const { code, locals } = lowering;
  if (IDLE.includes(node.type) || locals.definesHelper(node)) return;
  if (is(node, "BlockStatement")) {
    enterScope(lowering, node, node.body);
    for (const statement of node.body) run(lowering, statement);
  } else if (is(node, "ExpressionStatement")) {
    // Strictness is part of a function's shape, and is checked for each helper.
    if (node.directive == null) lowering.value(node.expression);
    else if (node.directive !== "use strict") code.operate(`directive ${node.directive}`);
  } else if (is(node, "VariableDeclaration")) declare(lowering, node);
  else if (is(node, "ClassDeclaration")) define(lowering, node);
  else if (is(node, "IfStatement"))
    code.when(
      lowering.test(node.test),
      () => run(lowering, node.consequent),
      () => node.alternate && run(lowering, node.alternate),
    );
  else if (is(node, "ReturnStatement"))
    code.leave("return", node.argument ? returned(lowering, node.argument) : undefinedValue);
  else if (is(node, "ThrowStatement")) code.throw(lowering.value(node.argument));
  else if (is(node, "TryStatement")) attempt(lowering, node);
  else if (is(node, "BreakStatement", "ContinueStatement"))
    code.leave(
      (is(node, "BreakStatement") ? "break" : "continue") + (node.label ? ` ${node.label.name}` : ""),
    );
  else if (is(node, "LabeledStatement"))
    code.block([`break ${node.label.name}`], () => run(lowering, node.body));
  else if (is(node, "SwitchStatement")) code.block(["break"], () => select(lowering, node));
  else if (is(node, "ForInStatement", "ForOfStatement")) code.block(["break"], () => iterate(lowering, node));
  else if (is(node, "ForStatement", "WhileStatement", "DoWhileStatement"))
    code.block(["break"], () => repeat(lowering, node));
  else giveUp(node.type);
}

import { bodyOf, childOfType, field, is, type Node } from "../../../../languages/python/ast.ts";
import { maySwallow } from "../../../../languages/python/closures.ts";
import { isAsync } from "../../../../languages/python/definitions.ts";
import { handlersOf } from "../../../../languages/python/flow.ts";
import { not } from "../builder.ts";
import { giveUp, type Operand } from "../code.ts";
import { ANY, BOOLEAN, constant, FALSE, TRUTHY, UNBOUND } from "../values.ts";
import type { Lowering } from "./lowering.ts";

type RunBlock = (statements: Node[]) => void;

/** `value as target`, or a value alone. */
function aliased(node: Node): [value: Node, target: Node | undefined] {
  return is(node, "as_pattern") ? [node.children[0] as Node, field(node, "alias")] : [node, undefined];
}

/** While an error is being handled, `raise` and logging can see it, and a new error is chained to it. */
function handling({ code }: Lowering, error: Operand, body: () => void): void {
  code.operate("start handling", error);
  code.finally(body, () => code.operate("end handling"));
}

function runHandlers(lowering: Lowering, handlers: Node[], error: Operand, run: RunBlock): void {
  const { code } = lowering;
  const [handler, ...others] = handlers;
  if (!handler) {
    code.throw(error);
    return;
  }
  const [caught, other] = handler.children.slice(0, -1);
  if (other || childOfType(handler, "*")) giveUp("an unusual handler");
  const [type, target] = caught ? aliased(caught) : [];
  const handle = (): void => {
    if (target) lowering.assign(target, error);
    const forget = (): void => target && lowering.assign(target, constant(UNBOUND));
    code.finally(() => run(bodyOf(handler)), forget);
  };
  if (!type) handle();
  else {
    const matches = code.operate({ name: "matches", gives: BOOLEAN }, error, lowering.value(type));
    code.when(code.is(matches, TRUTHY), handle, () => runHandlers(lowering, others, error, run));
  }
}

export function attempt(lowering: Lowering, node: Node, run: RunBlock): void {
  const { code } = lowering;
  const [handlers, cleanup] = [handlersOf(node), childOfType(node, "finally_clause")];
  if (childOfType(node, "except_group_clause")) giveUp("`except*`");
  const handle = (error: Operand): void => {
    handling(lowering, error, () => runHandlers(lowering, handlers, error, run));
    code.leave("end of try");
  };
  const guarded = (): void =>
    code.block(["end of try"], () => {
      if (handlers.length > 0) code.try(() => run(bodyOf(node)), handle);
      else run(bodyOf(node));
      run(bodyOf(childOfType(node, "else_clause")));
    });
  const cleanUp = (): void => run(bodyOf(cleanup));
  const cleanUpAndRethrow = (error: Operand): void => {
    handling(lowering, error, cleanUp);
    code.throw(error);
  };
  if (cleanup) code.try(guarded, cleanUpAndRethrow, cleanUp);
  else guarded();
}

export function manage(lowering: Lowering, node: Node, run: RunBlock): void {
  const { code } = lowering;
  const runFrom = ([item, ...others]: Node[]): void => {
    if (!item) {
      run(bodyOf(node));
      return;
    }
    const [manager, target] = aliased(field(item, "value") as Node);
    const entered = code.operate(isAsync(node) ? "enter awaiting" : "enter", lowering.value(manager));
    const body = (): void => {
      if (target) lowering.assign(target, code.operate({ name: "entered value", pureOn: ANY }, entered));
      runFrom(others);
    };
    const exitWith = (error: Operand): void => {
      const gives = maySwallow(lowering.locals.source, item) ? BOOLEAN : FALSE;
      const isSwallowed = code.operate({ name: "exit with an error", gives }, entered, error);
      code.when(not(code.is(isSwallowed, TRUTHY)), () => code.throw(error));
    };
    code.try(body, exitWith, () => code.operate("exit", entered));
  };
  runFrom(childOfType(node, "with_clause")?.children ?? []);
}

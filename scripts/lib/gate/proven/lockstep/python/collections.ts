import { field, is, type Node } from "../../../../languages/python/ast.ts";
import { isAsync } from "../../../../languages/python/definitions.ts";
import { not } from "../builder.ts";
import { giveUp, type Operand } from "../code.ts";
import { ANY, OBJECT, stringConstant, UNBOUND } from "../values.ts";
import { listOf } from "./calls.ts";
import type { Lowering } from "./lowering.ts";
import { enterScope } from "./names.ts";

/** Hashing a key that is no constant runs its code. */
function hashed({ code }: Lowering, shape: string, keys: Operand[], parts: Operand[]): Operand {
  if (keys.every((key) => typeof key !== "number")) return code.make(shape, parts);
  return code.operate({ name: shape, gives: OBJECT }, ...parts);
}

/** A list, tuple or set. */
export function sequence(lowering: Lowering, node: Node): Operand {
  const [labels, values] = listOf(lowering, node.children);
  if (is(node, "set")) return hashed(lowering, `set ${labels}`, values, values);
  return lowering.code.make(`${is(node, "list") ? "list" : "tuple"} ${labels}`, values);
}

export function dictionary(lowering: Lowering, node: Node): Operand {
  const entries = node.children.map((entry) =>
    is(entry, "pair") ? entry.children.map((part) => lowering.value(part)) : listOf(lowering, [entry])[1],
  );
  const keys = entries.map(([key]) => key as Operand);
  return hashed(lowering, `dictionary ${entries.map(({ length }) => length)}`, keys, entries.flat());
}

/** Starts on what a `for` statement or clause goes through. */
export function iteratorOf(lowering: Lowering, loop: Node): Operand {
  const iterable = field(loop, "right") as Node;
  if (iterable !== loop.children[1] || (is(loop, "for_in_clause") && iterable !== loop.parts.at(-1)))
    giveUp("a bare tuple");
  return lowering.code.operate(isAsync(loop) ? "iterate awaiting" : "iterate", lowering.value(iterable));
}

/** Runs `round` for each item, in a block that `continue` leaves. */
export function forEach(lowering: Lowering, loop: Node, iterator: Operand, round: () => void): void {
  const { code } = lowering;
  code.block(["end of items"], () =>
    code.loop(() => {
      // The end of the items is written as unbound.
      const item = code.operate({ name: "next", gives: ANY | UNBOUND }, iterator);
      code.when(code.is(item, UNBOUND), () => code.leave("end of items"));
      lowering.assign(field(loop, "left") as Node, item);
      code.block(["continue"], round);
    }),
  );
}

/** Runs the clauses of a comprehension or a generator expression, whose first iterator is made outside it. */
export function runClauses(
  lowering: Lowering,
  node: Node,
  iterator: Operand,
  use: (body: Node) => void,
): void {
  const { code } = lowering;
  const runFrom = (index: number): void => {
    const clause = node.children[index];
    if (!clause) use(node.children[0] as Node);
    else if (is(clause, "for_in_clause"))
      forEach(lowering, clause, index === 1 ? iterator : iteratorOf(lowering, clause), () =>
        runFrom(index + 1),
      );
    else {
      code.when(not(lowering.test(clause.children[0] as Node)), () => code.leave("continue"));
      runFrom(index + 1);
    }
  };
  enterScope(lowering, node);
  runFrom(1);
}

/** It does what the loop with `append`, `add` or an assignment to an item would do. */
export function comprehension(lowering: Lowering, node: Node): Operand {
  const { code } = lowering;
  const kind = node.type.replace("_comprehension", "");
  const iterator = iteratorOf(lowering, node.children[1] as Node);
  const result = code.make(`${kind} `, []);
  runClauses(lowering, node, iterator, (body) => {
    if (kind === "dictionary") {
      code.operate("set subscript", result, ...body.children.map((part) => lowering.value(part)));
      return;
    }
    const value = lowering.value(body);
    code.operate(
      "call one",
      code.operate("get attribute", result, stringConstant(kind === "list" ? "append" : "add")),
      value,
    );
  });
  return result;
}

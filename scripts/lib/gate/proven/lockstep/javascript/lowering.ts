import type { FunctionNode, Node } from "../../../../languages/javascript/ast.ts";
import type { Builder, Test } from "../builder.ts";
import type { Operand } from "../code.ts";
import type { Locals, Variable } from "./locals.ts";

/** How a pattern's names get their values: from their declaration, or from an assignment. */
export type Store = "initialise" | "write";

/** What the files that turn one function into instructions need of one another. */
export interface Lowering {
  code: Builder<Variable>;
  locals: Locals;
  /** `name` is what an anonymous function or class is called if it is the value. */
  value(node: Node, name?: string): Operand;
  test(node: Node): Test;
  assign(pattern: Node, value: () => Operand, store: Store): void;
  closure(node: Node, name: string): Operand;
  inline(helper: FunctionNode, self: Operand, values: Operand[]): Operand;
}

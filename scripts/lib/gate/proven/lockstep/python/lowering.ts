import type { Node } from "../../../../languages/python/ast.ts";
import type { Binding } from "../../../../languages/python/scopes.ts";
import type { Builder, Test } from "../builder.ts";
import type { Operand } from "../code.ts";
import type { Locals } from "./locals.ts";

/** What the files that turn one function into instructions need of one another. */
export interface Lowering {
  code: Builder<Binding>;
  locals: Locals;
  value(node: Node): Operand;
  test(node: Node): Test;
  assign(target: Node, value: Operand): void;
  /** A function, lambda, class or generator expression. */
  closure(node: Node): Operand;
  /** `values` has one for each of the helper's parameters. */
  inline(helper: Node, values: Operand[]): Operand;
}

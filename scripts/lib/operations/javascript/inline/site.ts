import {
  type FunctionNode,
  is,
  type Node,
  type NodeOf,
  returnsOf,
} from "../../../languages/javascript/ast.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { commentsIn, indentAt } from "../../../languages/layout.ts";
import { byStart, type Span, spanOf } from "../../../languages/text.ts";

/** A function's code, as some steps and then perhaps one result. */
export interface Body {
  whole: Span;
  /** All before the last `return`, which may be only comments. */
  steps: Span;
  hasSteps: boolean;
  result: Node | undefined;
  returnsEarly: boolean;
  indent: string;
}

/** One call of the function that is inlined. */
export interface Site {
  source: JavaScriptSource;
  helper: FunctionNode;
  body: Body;
  call: NodeOf<"CallExpression">;
  caller: FunctionNode;
  /** The names that earlier calls have added to the caller. */
  taken: Set<string>;
}

export function bodyOf(source: JavaScriptSource, helper: FunctionNode): Body {
  const block = helper.body as Node;
  const nothing = { start: block.start, end: block.start };
  if (!is(block, "BlockStatement")) {
    const indent = indentAt(source, block.start);
    return { whole: block, steps: nothing, hasSteps: false, result: block, returnsEarly: false, indent };
  }
  const statements = block.body.filter((one) => !("directive" in one && one.directive != null));
  const isOutside = (comment: Span): boolean =>
    !statements.some((one) => one.start < comment.start && comment.end < one.end);
  const parts = [...statements, ...commentsIn(source, block).filter(isOutside)].sort(byStart);
  const around = (some: Span[]): Span => (some[0] ? spanOf(some[0], some.at(-1)) : nothing);
  const last = statements.at(-1);
  const exit = is(last, "ReturnStatement") ? last : undefined;
  return {
    whole: around(parts),
    steps: around(parts.filter(({ end }) => !exit || end <= exit.start)),
    hasSteps: statements.some((one) => one !== exit),
    result: exit?.argument ?? undefined,
    returnsEarly: returnsOf(helper).some((one) => one !== exit),
    indent: indentAt(source, (statements[0] ?? block).start),
  };
}

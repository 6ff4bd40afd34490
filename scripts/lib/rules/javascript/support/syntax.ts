import { newestEdition } from "../../../graph/javascript/edition.ts";
import { dottedName, is, type Node } from "../../../languages/javascript/ast.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { globalNameOf } from "../../../languages/javascript/values.ts";
import { memoize } from "../../../system/collections.ts";
import type { Context } from "./matching.ts";

const EDITION_WITH_NULLISH = 2020;

const hasNullishOperator = memoize(
  (source: JavaScriptSource): boolean =>
    source.nodes("ChainExpression").length > 0 ||
    source.nodes("LogicalExpression").some(({ operator }) => operator === "??"),
);

/** Whether a fix may write `?.` or `??`. A script or CommonJS file that has neither may be meant for older engines. */
export const allowsNullishOperators = ({ source, ask }: Context): boolean =>
  hasNullishOperator(source) ||
  ((source.isTypeScript || source.program.sourceType === "module") &&
    ask(newestEdition, source.path) >= EDITION_WITH_NULLISH);

/** A comparison with `null` or `undefined`, either way round. */
export interface NullTest {
  subject: Node;
  /** It holds when the subject is that value. */
  isForMissing: boolean;
  covers: ("null" | "undefined")[];
}

export function nullTestIn(source: JavaScriptSource, node: Node): NullTest | undefined {
  if (!is(node, "BinaryExpression") || !/^[=!]==?$/.test(node.operator)) return undefined;
  const { left: subject, operator, right } = node;
  const value = is(right, "Literal") ? right.raw : globalNameOf(source, right);
  if (value !== "null" && value !== "undefined") return undefined;
  const covers: NullTest["covers"] = operator.length === 2 ? ["null", "undefined"] : [value];
  return { subject, isForMissing: operator.startsWith("="), covers };
}

/** Whether two nodes are the same name, or the same chain of properties on one. */
export const areSameRead = (source: JavaScriptSource, a: Node, b: Node): boolean =>
  a.type === b.type && dottedName(a) !== undefined && source.textOf(a) === source.textOf(b);

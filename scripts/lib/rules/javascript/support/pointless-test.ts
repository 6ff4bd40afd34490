import { hasNode, is, siblingsOf, statementsIn } from "../../../languages/javascript/ast.ts";
import { fingerprintOf } from "../../../languages/javascript/fingerprint.ts";
import { isAction, isPure } from "../../../languages/javascript/purity.ts";
import type { Choice } from "../../../languages/symbols.ts";
import type { Fix } from "../../rule.ts";
import { keepArm, keepValue } from "./branches.ts";
import type { Context } from "./matching.ts";
import { doubted } from "./removal.ts";
import { isTypeChecked, mayNarrowIn } from "./types.ts";

/** Drops the test of a choice whose two branches have the same text, and one of them. */
export function dropJavaScriptTest(context: Context, { start, end, branch }: Choice): Fix | undefined {
  const { source } = context;
  const node = source
    .nodes("IfStatement", "ConditionalExpression")
    .find((one) => one.start === start && one.end === end);
  if (!node || hasNode(node.test, isAction)) return undefined;
  const own = statementsIn(node.consequent);
  const other = node.alternate
    ? statementsIn(node.alternate)
    : siblingsOf(node)?.filter((one) => one.start >= end);
  // The same text at two depths can still differ inside a template.
  if (own.map(fingerprintOf).join() !== other?.map(fingerprintOf).join()) return undefined;
  // A tag gets a different array from each place, and may use it as a key.
  if (hasNode(node.consequent, (part) => is(part, "TaggedTemplateExpression"))) return undefined;
  // Code above the `if` can see the names that follow it, and not those in its branch.
  if (!node.alternate && own.some((statement) => statement.type.endsWith("Declaration"))) return undefined;
  const fix = is(node, "IfStatement") ? keepArm(context, node, false) : keepValue(context, node, false);
  const doubt = isPure(source, node.test)
    ? mayNarrowIn(source, node.test, branch) &&
      isTypeChecked(context) &&
      "the test may narrow a type for the branches"
    : "a getter or a conversion in the test may have an effect";
  return doubted(fix, doubt);
}

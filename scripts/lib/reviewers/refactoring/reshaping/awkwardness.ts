import type { ParsedChange } from "../../../gate/grade.ts";
import { type Construct, constructAround, constructsIn, enclosing } from "../../../languages/outline.ts";
import type { Source } from "../../../languages/source.ts";
import { SELF, startingIn } from "../../../languages/symbols.ts";
import { contains, type Span } from "../../../languages/text.ts";
import { groupBy } from "../../../system/collections.ts";
import { callOf, isCalled } from "../operation-steps.ts";
import { lengthOf } from "../scope.ts";

// An extraction can be right and still read badly. These are the ones that a reviewer would send back.

/** A passage may have four parameters, and one more for each of these lengths that it reaches. */
const LENGTHS_WORTH_A_PARAMETER = [12, 30, 60];
const MOST_RESULTS = 2;
const LEAVES_EARLY = "only some of its paths return";
/** The statements after which a function may be over on every path. */
const MAY_END = ["return", "throw", "if", "try", "switch", "other"];

const mostParameters = (source: Source, passage: Span): number =>
  4 + LENGTHS_WORTH_A_PARAMETER.filter((length) => lengthOf(source, passage) >= length).length;

/** The outline has a promise's rejection handler as a `catch`, which is a function all the same. */
function functionOf(construct: Construct): Construct | undefined {
  const around = enclosing(construct, "function", "catch");
  return around?.parent?.kind === "try" && around.kind === "catch" ? functionOf(around) : around;
}

const returnsFrom = (source: Source, passage: Span): boolean =>
  constructsIn(source.outline(), passage).some(
    (one) => one.kind === "return" && !contains(passage, functionOf(one) ?? source.outline().root),
  );

/** What shows before the edits are worked out, which takes far longer. */
export function whyUnpromising(source: Source, unit: Construct, passage: Span): string | undefined {
  const inputs = [...groupBy(startingIn(source.symbols().uses, passage), ({ variable }) => variable)].flatMap(
    ([variable, uses]) => {
      const isOuter = variable && contains(unit, variable.head) && variable.head.start < passage.start;
      const isOnlyRead = uses.every(({ root, action }) => root !== SELF && action !== "write");
      return isOuter && isOnlyRead && variable.kind !== "part" ? variable : [];
    },
  );
  if (inputs.length > mostParameters(source, passage))
    return `it would need ${inputs.length} parameters or more`;
  const imported = inputs.find(({ kind }) => kind === "import");
  if (imported) return `it would have to be handed the import \`${imported.name}\``;
  if (inputs.some(({ name }) => name === "resolve" || name === "reject")) return "it settles a promise";
  const last = constructsIn(source.outline(), passage).find(
    ({ isStatement, end }) => isStatement && end === passage.end,
  );
  return last && !MAY_END.includes(last.kind) && returnsFrom(source, passage) ? LEAVES_EARLY : undefined;
}

/** What shows in the new function and its call. */
export function whyAwkward(name: string, passage: Span, { before, after }: ParsedChange): string | undefined {
  const helper = after?.symbols().routines.find((routine) => isCalled(name, routine.name));
  const call = after && callOf(after, name);
  if (!before || !after || !helper || !call) return undefined;
  const { length: parameters } = helper.construct.parameters ?? [];
  if (parameters > mostParameters(before, passage)) return `it would need ${parameters} parameters`;
  if (enclosing(helper.construct, "function")?.name) return "it would have to stay inside the function";
  if (call.values.some(({ use }) => use?.root === SELF && use.members.length === 0))
    return "it could not be a method";
  const { length: results } = after.text.slice(after.lines.around(call).start, call.start).split(",");
  if (results > MOST_RESULTS) return `it would have ${results} results`;
  const { parent } = constructAround(after.outline(), call);
  if (returnsFrom(before, passage) && parent?.kind !== "return") return LEAVES_EARLY;
  const isTested =
    parent?.kind === "if" && after.lines.lineAt(parent.start) === after.lines.lineAt(call.start);
  if (isTested) return "only some of its paths leave the loop";
  const added = after.lines.count - before.lines.count;
  return added > lengthOf(after, helper) ? "it would add more lines than it moves" : undefined;
}

import type { ParsedChange } from "../../../gate/grade.ts";
import { hasWord } from "../../../graph/mentions.ts";
import { type Construct, constructAround, constructsIn, enclosing } from "../../../languages/outline.ts";
import type { Source } from "../../../languages/source.ts";
import { SELF, startingIn, type Value } from "../../../languages/symbols.ts";
import { contains, type Span } from "../../../languages/text.ts";
import { groupBy } from "../../../system/collections.ts";
import { callOf, isCalled } from "../operation-steps.ts";
import { lengthOf } from "../scope.ts";
import type { Passage } from "./passages.ts";

// An extraction can be right and still read badly. These are the ones that a reviewer would send back.

/** A passage may have three parameters, and one more for each of these lengths that it reaches. */
const LENGTHS_WORTH_A_PARAMETER = [10, 16, 30, 60];
/** Where a new method is unsafe, a passage this long may still be worth a function that takes the object. */
const LENGTH_WORTH_LEAVING_CLASS = 20;
/** Nobody expects a result from a function whose name starts so. */
const VERBS_OF_EFFECT = ["setup", "print", "log", "show", "display", "register"];
const MOST_RESULTS = 2;
const LEAVES_EARLY = "only some of its paths return";
/** The statements after which a function may be over on every path. */
const MAY_END = ["return", "throw", "if", "try", "switch", "other"];

const mostParameters = (source: Source, passage: Span): number =>
  3 + LENGTHS_WORTH_A_PARAMETER.filter((length) => lengthOf(source, passage) >= length).length;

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
export function whyUnpromising(source: Source, unit: Construct, passage: Passage): string | undefined {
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
  const constant = inputs.find(({ name }) => /^_?[A-Z][A-Z\d_]+$/.test(name));
  if (constant) return `it would have to be handed the constant \`${constant.name}\``;
  if (inputs.some(({ name }) => name === "resolve" || name === "reject")) return "it settles a promise";
  if (passage.isValidation) return undefined;
  const last = constructsIn(source.outline(), passage).find(
    ({ isStatement, end }) => isStatement && end === passage.end,
  );
  return last && !MAY_END.includes(last.kind) && returnsFrom(source, passage) ? LEAVES_EARLY : undefined;
}

/** What shows in the new function and its call. `mayLeaveClass` allows a function that takes `this` or `self`. */
export function whyAwkward(
  name: string,
  passage: Passage,
  { before, after }: ParsedChange,
  mayLeaveClass: boolean,
): string | undefined {
  const helper = after?.symbols().routines.find((routine) => isCalled(name, routine.name));
  const call = after && callOf(after, name);
  if (!before || !after || !helper || !call) return undefined;
  const { length: parameters } = helper.construct.parameters ?? [];
  if (parameters > mostParameters(before, passage)) return `it would need ${parameters} parameters`;
  if (enclosing(helper.construct, "function")?.name) return "it would have to stay inside the function";
  const takesObject = call.values.some(({ use }) => use?.root === SELF && use.members.length === 0);
  if (takesObject && !(mayLeaveClass && lengthOf(before, passage) >= LENGTH_WORTH_LEAVING_CLASS))
    return "it could not be a method";
  const targets = after.text.slice(after.lines.around(call).start, call.start);
  const results = targets.includes("=") ? targets.split(",").length : 0;
  if (results > MOST_RESULTS) return `it would have ${results} results`;
  const isHandedBack = ({ use }: Value): boolean => use !== undefined && hasWord(targets, use.root);
  if (results > 1 && call.values.some(isHandedBack)) return "it would take a variable only to hand it back";
  if (results > 0 && VERBS_OF_EFFECT.includes(passage.words[0] ?? "")) return "it would have a result";
  if (passage.isValidation) return undefined;
  const { parent } = constructAround(after.outline(), call);
  if (returnsFrom(before, passage) && parent?.kind !== "return") return LEAVES_EARLY;
  const isTested =
    parent?.kind === "if" && after.lines.lineAt(parent.start) === after.lines.lineAt(call.start);
  if (isTested) return "only some of its paths leave the loop";
  const added = after.lines.count - before.lines.count;
  return added > lengthOf(after, helper) ? "it would add more lines than it moves" : undefined;
}

import { compareText, groupBy } from "../system/collections.ts";
import { additionRules } from "./additions/index.ts";
import { commonRules } from "./common/index.ts";
import { projectRules } from "./dead/index.ts";
import { designRules } from "./design/index.ts";
import { goSilentFailure } from "./go/silent-failure.ts";
import { javaSilentFailure } from "./java/silent-failure.ts";
import { javaScriptRules } from "./javascript/index.ts";
import { pythonRules } from "./python/index.ts";
import { twinFunction } from "./reuse/twin-function.ts";
import type { Rule } from "./rule.ts";
import { rustSilentFailure } from "./rust/silent-failure.ts";

export const rules: Rule[] = [
  ...commonRules,
  ...designRules,
  ...additionRules,
  ...projectRules,
  ...javaScriptRules,
  ...pythonRules,
  twinFunction,
  goSilentFailure,
  rustSilentFailure,
  javaSilentFailure,
];

export const fixingRules: Rule[] = rules.filter(({ fixes }) => fixes);

/** A rule has a variant for each language family that needs one. In the order of the manual. */
export const rulesByName = groupBy(
  rules.toSorted((a, b) => compareText(a.cat, b.cat) || compareText(a.name, b.name)),
  ({ name }) => name,
) as Map<string, [Rule, ...Rule[]]>;

import { compareText, groupBy } from "../system/collections.ts";
import { bannerComment } from "./common/banner-comment.ts";
import { commentedOutCode } from "./common/commented-out-code.ts";
import { complexFunction } from "./common/complex-function.ts";
import { deepNesting } from "./common/deep-nesting.ts";
import { duplicateBlock } from "./common/duplicate-block.ts";
import { duplicateFunction } from "./common/duplicate-function.ts";
import { echoDocComment } from "./common/echo-doc-comment.ts";
import { largeClass } from "./common/large-class.ts";
import { longFunction } from "./common/long-function.ts";
import { manyParameters } from "./common/many-parameters.ts";
import { narrationComment } from "./common/narration-comment.ts";
import { silentFailure } from "./common/silent-failure.ts";
import { stub } from "./common/stub.ts";
import type { Rule } from "./rule.ts";

export const rules: Rule[] = [
  bannerComment,
  commentedOutCode,
  complexFunction,
  deepNesting,
  duplicateBlock,
  duplicateFunction,
  echoDocComment,
  largeClass,
  longFunction,
  manyParameters,
  narrationComment,
  silentFailure,
  stub,
];

export const fixingRules: Rule[] = rules.filter(({ fixes }) => fixes);

/** A rule has a variant for each language family that needs one. In the order of the manual. */
export const rulesByName = groupBy(
  rules.toSorted((a, b) => compareText(a.cat, b.cat) || compareText(a.name, b.name)),
  ({ name }) => name,
) as Map<string, [Rule, ...Rule[]]>;

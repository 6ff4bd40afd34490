import type { Rule } from "../rule.ts";
import { avoidableElse } from "./avoidable-else.ts";
import { changeComment } from "./change-comment.ts";
import { debugOutput } from "./debug-output.ts";
import { grownFunction } from "./grown-function.ts";
import { leftUnused } from "./left-unused.ts";
import { likelyLeftover } from "./likely-leftover.ts";
import { likelyNarration } from "./likely-narration.ts";
import { longCondition } from "./long-condition.ts";
import { nestedIfs } from "./nested-ifs.ts";
import { repeatedBranch } from "./repeated-branch.ts";
import { repeatedCleanup } from "./repeated-cleanup.ts";
import { repeatedCondition } from "./repeated-condition.ts";
import { repeatedExpression } from "./repeated-expression.ts";
import { repeatedLines } from "./repeated-lines.ts";
import { repeatedString } from "./repeated-string.ts";
import { sectionMarker } from "./section-marker.ts";
import { similarExpression } from "./similar-expression.ts";
import { singleUseVariable } from "./single-use-variable.ts";
import { unnamedNumber } from "./unnamed-number.ts";
import { unusedResult } from "./unused-result.ts";

/** Rules that judge only what a diff adds, in every language that has scopes. */
export const additionRules: Rule[] = [
  avoidableElse,
  changeComment,
  debugOutput,
  grownFunction,
  leftUnused,
  likelyLeftover,
  likelyNarration,
  longCondition,
  nestedIfs,
  repeatedBranch,
  repeatedCleanup,
  repeatedCondition,
  repeatedExpression,
  repeatedLines,
  repeatedString,
  sectionMarker,
  similarExpression,
  singleUseVariable,
  unnamedNumber,
  unusedResult,
];

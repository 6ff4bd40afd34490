import type { Rule } from "../rule.ts";
import { changeComment } from "./change-comment.ts";
import { grownFunction } from "./grown-function.ts";
import { likelyNarration } from "./likely-narration.ts";
import { longCondition } from "./long-condition.ts";
import { repeatedExpression } from "./repeated-expression.ts";
import { repeatedLines } from "./repeated-lines.ts";
import { singleUseVariable } from "./single-use-variable.ts";
import { unnamedNumber } from "./unnamed-number.ts";

/** Rules that judge only what a diff adds, in every language that has scopes. */
export const additionRules: Rule[] = [
  changeComment,
  grownFunction,
  likelyNarration,
  longCondition,
  repeatedExpression,
  repeatedLines,
  singleUseVariable,
  unnamedNumber,
];

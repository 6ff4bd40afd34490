import type { Rule } from "../rule.ts";
import { bareFString } from "./bare-f-string.ts";
import { collapsibleIf } from "./collapsible-if.ts";
import { collectingLoop } from "./collecting-loop.ts";
import { constantCondition } from "./constant-condition.ts";
import { coveredException } from "./covered-exception.ts";
import { defaultArgument } from "./default-argument.ts";
import { duplicateImport } from "./duplicate-import.ts";
import { guardClause } from "./guard-clause.ts";
import { impliedCheck } from "./implied-check.ts";
import { innerImport } from "./inner-import.ts";
import { lonelyIf } from "./lonely-if.ts";
import { longWayRound } from "./long-way-round.ts";
import { needlessBool } from "./needless-bool.ts";
import { needlessConversion } from "./needless-conversion.ts";
import { needlessElse } from "./needless-else.ts";
import { needlessFallback } from "./needless-fallback.ts";
import { needlessGlobal } from "./needless-global.ts";
import { needlessPass } from "./needless-pass.ts";
import { needlessTemp } from "./needless-temp.ts";
import { needlessTernary } from "./needless-ternary.ts";
import { nestedTernary } from "./nested-ternary.ts";
import { orChain } from "./or-chain.ts";
import { overwrittenValue } from "./overwritten-value.ts";
import { repeatedElse } from "./repeated-else.ts";
import { repeatedGuard } from "./repeated-guard.ts";
import { rethrowOnlyCatch } from "./rethrow-only-catch.ts";
import { searchingLoop } from "./searching-loop.ts";
import { sharedTail } from "./shared-tail.ts";
import { slicedAffix } from "./sliced-affix.ts";
import { trailingReturn } from "./trailing-return.ts";
import { unreachableCode } from "./unreachable-code.ts";
import { unusedCatchBinding } from "./unused-catch-binding.ts";
import { unusedFunction } from "./unused-function.ts";
import { unusedImport } from "./unused-import.ts";
import { unusedLocal } from "./unused-local.ts";
import { unusedLoopVariable } from "./unused-loop-variable.ts";

/** Of two fixes that start at one place the earlier rule's is made first, so removals come before rewrites. */
export const pythonRules: Rule[] = [
  unreachableCode,
  constantCondition,
  repeatedGuard,
  unusedImport,
  unusedFunction,
  unusedLocal,
  unusedCatchBinding,
  rethrowOnlyCatch,
  needlessPass,
  trailingReturn,
  needlessBool,
  needlessTemp,
  nestedTernary,
  collapsibleIf,
  guardClause,
  needlessElse,
  lonelyIf,
  longWayRound,
  duplicateImport,
  needlessGlobal,
  overwrittenValue,
  impliedCheck,
  coveredException,
  sharedTail,
  repeatedElse,
  unusedLoopVariable,
  collectingLoop,
  searchingLoop,
  slicedAffix,
  orChain,
  needlessTernary,
  needlessFallback,
  needlessConversion,
  defaultArgument,
  bareFString,
  innerImport,
];

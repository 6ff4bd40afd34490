import type { Rule } from "../rule.ts";
import { bareTemplate } from "./bare-template.ts";
import { collapsibleIf } from "./collapsible-if.ts";
import { collectingLoop } from "./collecting-loop.ts";
import { constantCondition } from "./constant-condition.ts";
import { docType } from "./doc-type.ts";
import { duplicateImport } from "./duplicate-import.ts";
import { guardClause } from "./guard-clause.ts";
import { impliedCheck } from "./implied-check.ts";
import { innerImport } from "./inner-import.ts";
import { lonelyIf } from "./lonely-if.ts";
import { longWayRound } from "./long-way-round.ts";
import { longhandProperty } from "./longhand-property.ts";
import { needlessAssertion } from "./needless-assertion.ts";
import { needlessBool } from "./needless-bool.ts";
import { needlessElse } from "./needless-else.ts";
import { needlessFallback } from "./needless-fallback.ts";
import { needlessTemp } from "./needless-temp.ts";
import { needlessTernary } from "./needless-ternary.ts";
import { nestedTernary } from "./nested-ternary.ts";
import { optionalChain } from "./optional-chain.ts";
import { overwrittenValue } from "./overwritten-value.ts";
import { preferConst } from "./prefer-const.ts";
import { repeatedElse } from "./repeated-else.ts";
import { repeatedGuard } from "./repeated-guard.ts";
import { rethrowOnlyCatch } from "./rethrow-only-catch.ts";
import { searchingLoop } from "./searching-loop.ts";
import { sharedTail } from "./shared-tail.ts";
import { trailingReturn } from "./trailing-return.ts";
import { unreachableCode } from "./unreachable-code.ts";
import { unusedCatchBinding } from "./unused-catch-binding.ts";
import { unusedField } from "./unused-field.ts";
import { unusedFunction } from "./unused-function.ts";
import { unusedImport } from "./unused-import.ts";
import { unusedLocal } from "./unused-local.ts";
import { unusedLoopVariable } from "./unused-loop-variable.ts";

/** Where two match at the same place, the earlier one fixes first. */
export const javaScriptRules: Rule[] = [
  unreachableCode,
  constantCondition,
  repeatedGuard,
  rethrowOnlyCatch,
  unusedImport,
  unusedFunction,
  unusedLocal,
  unusedField,
  unusedCatchBinding,
  needlessBool,
  collapsibleIf,
  lonelyIf,
  longWayRound,
  guardClause,
  needlessElse,
  nestedTernary,
  needlessTemp,
  trailingReturn,
  preferConst,
  duplicateImport,
  overwrittenValue,
  impliedCheck,
  sharedTail,
  repeatedElse,
  unusedLoopVariable,
  needlessFallback,
  needlessTernary,
  optionalChain,
  needlessAssertion,
  longhandProperty,
  bareTemplate,
  collectingLoop,
  searchingLoop,
  innerImport,
  docType,
];

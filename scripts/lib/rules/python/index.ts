import type { Rule } from "../rule.ts";
import { collapsibleIf } from "./collapsible-if.ts";
import { constantCondition } from "./constant-condition.ts";
import { guardClause } from "./guard-clause.ts";
import { lonelyIf } from "./lonely-if.ts";
import { needlessBool } from "./needless-bool.ts";
import { needlessElse } from "./needless-else.ts";
import { needlessPass } from "./needless-pass.ts";
import { needlessTemp } from "./needless-temp.ts";
import { nestedTernary } from "./nested-ternary.ts";
import { repeatedGuard } from "./repeated-guard.ts";
import { rethrowOnlyCatch } from "./rethrow-only-catch.ts";
import { trailingReturn } from "./trailing-return.ts";
import { unreachableCode } from "./unreachable-code.ts";
import { unusedCatchBinding } from "./unused-catch-binding.ts";
import { unusedFunction } from "./unused-function.ts";
import { unusedImport } from "./unused-import.ts";
import { unusedLocal } from "./unused-local.ts";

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
];

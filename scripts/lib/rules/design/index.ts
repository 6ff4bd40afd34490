import type { Rule } from "../rule.ts";
import { constantArgument } from "./constant-argument.ts";
import { deepInheritance } from "./deep-inheritance.ts";
import { featureEnvy } from "./feature-envy.ts";
import { flagArgument } from "./flag-argument.ts";
import { forwardingWrapper } from "./forwarding-wrapper.ts";
import { halfDoneRename } from "./half-done-rename.ts";
import { hardWiredDependency } from "./hard-wired-dependency.ts";
import { identicalBranches } from "./identical-branches.ts";
import { inheritanceForReuse } from "./inheritance-for-reuse.ts";
import { ioInCalculation } from "./io-in-calculation.ts";
import { lookupChain } from "./lookup-chain.ts";
import { magicNumber } from "./magic-number.ts";
import { mutableDefault } from "./mutable-default.ts";
import { needlessShim } from "./needless-shim.ts";
import { pureAlias } from "./pure-alias.ts";
import { queryWithEffect } from "./query-with-effect.ts";
import { sharedState } from "./shared-state.ts";
import { unreadOption } from "./unread-option.ts";
import { unreadParameter } from "./unread-parameter.ts";
import { vagueName } from "./vague-name.ts";

/** Rules that read a file's symbols, and so serve every language that has scopes. */
export const designRules: Rule[] = [
  constantArgument,
  deepInheritance,
  featureEnvy,
  flagArgument,
  forwardingWrapper,
  halfDoneRename,
  hardWiredDependency,
  identicalBranches,
  inheritanceForReuse,
  ioInCalculation,
  magicNumber,
  mutableDefault,
  needlessShim,
  pureAlias,
  queryWithEffect,
  sharedState,
  unreadOption,
  unreadParameter,
  vagueName,
  lookupChain,
];

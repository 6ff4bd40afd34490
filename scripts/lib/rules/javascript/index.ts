import type { Rule } from "../rule.ts";

export const javaScriptRules: Rule[] = [];

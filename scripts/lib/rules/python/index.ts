import type { Rule } from "../rule.ts";

export const pythonRules: Rule[] = [];

import type { Operator } from "../operator.ts";

export const javascript: Operator = {};

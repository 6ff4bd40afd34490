import type { Operator } from "../operator.ts";

export const python: Operator = {};

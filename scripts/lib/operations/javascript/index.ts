import type { Operator } from "../operator.ts";
import { extract } from "./extract/extract.ts";

export const javascript: Operator = { extract };

import { jsonIn } from "../../../../reports/browser/embedded.ts";
import type { Embedded } from "../../page/data.ts";

export const embedded = jsonIn<Embedded>("data");

export const highlighterSource = (): string => jsonIn("highlighter");

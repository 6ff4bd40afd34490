import { jsonIn } from "../../common/embedded.ts";
import type { Embedded } from "../../review-shared/data.ts";

export const embedded = jsonIn<Embedded>("data");

export const highlighterSource = (): string => jsonIn("highlighter");

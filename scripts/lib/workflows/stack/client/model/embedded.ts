import type { Embedded } from "../../page/data.ts";

const jsonIn = <Value>(id: string): Value => JSON.parse(document.getElementById(id)?.textContent ?? "");

export const embedded = jsonIn<Embedded>("data");

export const highlighterSource = (): string => jsonIn("highlighter");

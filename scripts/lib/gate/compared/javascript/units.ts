import type { Comparer } from "../comparer.ts";

export const javaScriptUnits: Comparer = () => [];

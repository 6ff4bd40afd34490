import type { Comparer } from "../comparer.ts";

export const pythonUnits: Comparer = () => [];

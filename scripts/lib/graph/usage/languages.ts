import { posix } from "node:path";
import type { ByFamily } from "../../languages/language.ts";
import { forFamilyOf } from "../../languages/registry.ts";
import type { FactKind } from "../../workspace/index/cross-file.ts";
import { javaScriptConventions } from "../javascript/conventions.ts";
import { pythonConventions } from "../python/conventions.ts";
import type { Conventions } from "./conventions.ts";
import type { UsageFacts } from "./facts.ts";

const CONVENTIONS = {
  javascript: javaScriptConventions,
  python: pythonConventions,
} satisfies ByFamily<Conventions>;

export const conventionsOf = (path: string): Conventions | undefined => forFamilyOf(path, CONVENTIONS);

/** Undefined for a file that lists no dependencies. */
export const conventionsOfManifest = (path: string): Conventions | undefined =>
  Object.values(CONVENTIONS).find(({ manifests }) => manifests.test(posix.basename(path)));

export const usageFacts: FactKind<UsageFacts | null> = {
  name: "usage",
  extract: (source) => conventionsOf(source.path)?.factsOf(source) ?? null,
};

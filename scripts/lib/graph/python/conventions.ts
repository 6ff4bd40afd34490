import { moduleNameOf } from "../../languages/python/named-in-text.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import type { Conventions } from "../usage/conventions.ts";
import { MANIFESTS, unlistedPackageOf, unusedDependenciesIn } from "./dependencies.ts";
import { hasKnownStart, roleByMention, roleOf } from "./entry-points.ts";
import { usageFactsOf } from "./usage-facts.ts";

export const pythonConventions: Conventions = {
  factsOf: (source) => usageFactsOf(source as PythonSource),
  roleOf,
  roleByMention,
  scriptRole: "program",
  hasKnownStart,
  stemOf: moduleNameOf,
  isLeftToFileRules: (name, hasBases) => name.startsWith("_") && !hasBases,
  manifests: MANIFESTS,
  unusedDependenciesIn,
  unlistedPackageOf,
};

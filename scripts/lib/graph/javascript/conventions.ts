import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import type { Conventions } from "../usage/conventions.ts";
import { unlistedPackageOf, unusedDependenciesIn } from "./dependencies.ts";
import { hasKnownStart, roleByMention, roleOf, stemOf } from "./entry-points.ts";
import { usageFactsOf } from "./usage/facts.ts";

export const javaScriptConventions: Conventions = {
  factsOf: (source) => usageFactsOf(source as JavaScriptSource),
  roleOf,
  roleByMention,
  // Whoever exports from a script means that for its host.
  scriptRole: "hosted",
  hasKnownStart,
  stemOf,
  isLeftToFileRules: () => false,
  manifests: /^package\.json$/,
  unusedDependenciesIn,
  unlistedPackageOf,
};

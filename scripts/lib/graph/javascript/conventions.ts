import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { isNamedAsTest } from "../../workspace/paths.ts";
import type { Conventions } from "../usage/conventions.ts";
import { dependenciesIn, isDependencyUsed, unlistedPackageOf } from "./dependencies.ts";
import { hasKnownStart, roleByMention, roleOf, stemOf } from "./entry-points.ts";
import { javaScriptModules } from "./module-system.ts";
import { usageFactsOf } from "./usage/facts.ts";

const READ_BY_RUNNERS = /^(default|(global)?([sS]etup|[tT]eardown)|mocha\w+)$/;

export const javaScriptConventions: Conventions = {
  factsOf: (source) => usageFactsOf(source as JavaScriptSource),
  roleOf,
  roleByMention,
  // Whoever exports from a script means that for its host.
  scriptRole: "hosted",
  hasKnownStart,
  isImportedElsewhere: javaScriptModules.isInLibrary,
  stemOf,
  isLeftToFileRules: () => false,
  isReadByRunner: (path, name) =>
    isNamedAsTest(path) || path.includes("__mocks__/") || READ_BY_RUNNERS.test(name),
  manifests: /^package\.json$/,
  dependenciesIn,
  isDependencyUsed,
  unlistedPackageOf,
};

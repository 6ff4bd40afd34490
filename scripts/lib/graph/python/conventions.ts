import { moduleNameOf } from "../../languages/python/named-in-text.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import type { Conventions } from "../usage/conventions.ts";
import { dependenciesIn, isDependencyUsed, MANIFESTS, unlistedPackageOf } from "./dependencies.ts";
import { hasKnownStart, roleByMention, roleOf } from "./entry-points.ts";
import { audienceOf, isInLibrary } from "./packages.ts";
import { usageFactsOf } from "./usage-facts.ts";

const READ_BY_RUNNERS =
  /^(test|Test|set_?[uU]p|tear_?[dD]own|load_tests|collect_ignore|(before|after)_)|(Tests?(Case)?|[sS]uite)$/;

export const pythonConventions: Conventions = {
  factsOf: (source) => usageFactsOf(source as PythonSource),
  roleOf,
  roleByMention,
  scriptRole: "program",
  hasKnownStart,
  isImportedElsewhere: (index, path) => isInLibrary(index, path) && audienceOf(index, path) !== "users",
  stemOf: moduleNameOf,
  isLeftToFileRules: (name, hasBases) => name.startsWith("_") && !hasBases,
  isReadByRunner: (_, name) => READ_BY_RUNNERS.test(name),
  manifests: MANIFESTS,
  dependenciesIn,
  isDependencyUsed,
  unlistedPackageOf,
};

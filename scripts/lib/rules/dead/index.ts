import type { ProjectRule } from "../rule.ts";
import { importCycle } from "./import-cycle.ts";
import { needlessExport } from "./needless-export.ts";
import { unlistedDependency } from "./unlisted-dependency.ts";
import { unusedAttribute } from "./unused-attribute.ts";
import { unusedDependency } from "./unused-dependency.ts";
import { unusedExport } from "./unused-export.ts";
import { unusedFile } from "./unused-file.ts";
import { unusedMethod } from "./unused-method.ts";

export const projectRules: ProjectRule[] = [
  importCycle,
  needlessExport,
  unlistedDependency,
  unusedAttribute,
  unusedDependency,
  unusedExport,
  unusedFile,
  unusedMethod,
];

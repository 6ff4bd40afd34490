import { PythonSource } from "../../../languages/python/source.ts";
import { haveSameTree } from "../../../languages/source.ts";
import { lostName } from "./python-names.ts";
import { changeForTypeCheckers } from "./python-types.ts";
import type { HostRail } from "./rail.ts";

export const pythonHostRail: HostRail = (project, { before, after }, excuses, others) => {
  if (!(before instanceof PythonSource && after instanceof PythonSource)) return undefined;
  if (haveSameTree(before, after)) return undefined;
  return changeForTypeCheckers(before, after) ?? lostName(project, before, after, excuses, others);
};

import { PythonSource } from "../../../languages/python/source.ts";
import { lostName } from "./python-names.ts";
import { changeForTypeCheckers } from "./python-types.ts";
import type { HostRail } from "./rail.ts";

export const pythonHostRail: HostRail = (project, { before, after }, excuses, others) => {
  if (!(before instanceof PythonSource && after instanceof PythonSource)) return undefined;
  if (before.fingerprint() === after.fingerprint()) return undefined;
  return changeForTypeCheckers(before, after) ?? lostName(project, before, after, excuses, others);
};

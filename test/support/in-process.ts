// Tidyline's commands as calls, for tests with too many cases to start a process for each.
import { DEFAULT_MIN_EVIDENCE } from "../../schemas/primitives.ts";
import { enumerate } from "../../scripts/lib/stages/enumerate.ts";
import { reviewWave } from "../../scripts/lib/stages/review-wave.ts";
import { clean } from "../../scripts/lib/workflows/clean/clean.ts";
import { openProject } from "../../scripts/lib/workspace/project.ts";
import { ENV } from "./project.ts";

/** Opens a test's project as a command would, with nothing of the user's in the environment. */
export function open({ root }) {
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, ENV);
  process.chdir(root);
  return openProject({ cache: false });
}

/** `enumerate | review-wave`, in the scope of this kind. */
export async function reviewIn(folder, kind) {
  const project = await open(folder);
  const files = await enumerate({ scope: { kind }, paths: [] }, project);
  return reviewWave(files, { project, concurrency: 1, builtin: true });
}

/** `clean --all`. The mode is `write` or `dry-run`. */
export const cleanIn = async (folder, mode, settings = {}) =>
  clean(
    {
      scope: { kind: "all" },
      paths: [],
      mode,
      builtin: true,
      maxIterations: 3,
      minEvidence: DEFAULT_MIN_EVIDENCE,
      ...settings,
    },
    await open(folder),
  );

import { posix } from "node:path";
import { anyOf, clip } from "../../../system/words.ts";
import { isCode, whyNeverInScope } from "../../../workspace/paths.ts";
import { PAGE_FILE, SLICES_FILE } from "../files.ts";
import type { Check, Found, SliceFile } from "./subject.ts";

const RUNTIME_FILE = anyOf(
  "",
  /\.(log|pid|sock|sqlite3?|db|db-(wal|shm|journal)|pyc|tmp|bak|orig|rej|sw[op]|tsbuildinfo|cpuprofile|heapsnapshot)$/,
  /~$|^(\.DS_Store|Thumbs\.db|nohup\.out|\.coverage|\.env(\.local)?)$/,
);
const RUNTIME_FOLDER =
  /(^|\/)(node_modules|__pycache__|\.(cache|pytest_cache|nyc_output|venv))\/|^(coverage|logs?|tmp|\.agents\/local)\//;
const DATA_FOLDER = /(^|\/)(logs|tmp|runtime)\//;
const IGNORE_RULES = /^\.\w*ignore$/;
const PLAN_NOTE =
  /(^|[-_. ])(plans?|todos?|notes|scratch(pad)?|handoff|progress|worklog)\.(md|txt)$|^(plan|todo)([-_.].*)?\.(md|txt)$|^TODO$|[-_]summary\.md$/i;
const PLAN_FOLDER = /(^|\/)\.?(plans|scratch)\//;

function whyStray(path: string): string | undefined {
  const name = posix.basename(path);
  if (whyNeverInScope(path) === "a test fixture") return undefined;
  if (RUNTIME_FILE.test(name) || RUNTIME_FOLDER.test(path) || (DATA_FOLDER.test(path) && !isCode(path)))
    return "runtime data";
  if (/^release[-_]notes/i.test(name) || isCode(path)) return undefined;
  if (PLAN_NOTE.test(name) || PLAN_FOLDER.test(path)) return "a plan note";
  return [PAGE_FILE, SLICES_FILE].includes(path) ? "a file of this review" : undefined;
}

function straysIn({ slice, path, before, added }: SliceFile): Found[] {
  if (IGNORE_RULES.test(posix.basename(path)))
    return added
      .filter(({ text }) => /^\s*[^#\s]/.test(text))
      .map(({ number, text }) => ({
        slice,
        path,
        line: number,
        message: `a new ignore rule: ${clip(text, 60)}`,
      }));
  const why = !before && whyStray(path);
  return why ? [{ slice, path, message: `looks like ${why}` }] : [];
}

export const checkStrayFiles: Check = ({ files }) => files.flatMap(straysIn);

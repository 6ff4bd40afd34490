import { type StackCheck, stackChecks } from "../../../../../schemas/config.ts";
import type { MetaSlice } from "../../../../../schemas/stack.ts";
import { isOutlineOnly } from "../../../languages/registry.ts";
import { Skipped } from "../../../languages/source.ts";
import { compareText } from "../../../system/collections.ts";
import { listSome } from "../../../system/words.ts";
import type { Remark } from "../../../web/review-shared/data.ts";
import { CONFIG_FILE } from "../../../workspace/config/config.ts";
import { isCode } from "../../../workspace/paths.ts";
import type { History } from "../git/history.ts";
import { checkDeclaredChanges } from "./declared-changes.ts";
import { checkDocComments } from "./doc-comments.ts";
import { checkNames } from "./names.ts";
import { checkStrayFiles } from "./stray-files.ts";
import { type Check, readSubject, type Subject } from "./subject.ts";
import { checkUndoing } from "./undoing.ts";
import { checkUnreadCode } from "./unread-code.ts";

const CHECKS: Record<StackCheck, { check: Check; parses?: boolean }> = {
  names: { check: checkNames, parses: true },
  "doc-comments": { check: checkDocComments, parses: true },
  "unread-code": { check: checkUnreadCode, parses: true },
  "stray-files": { check: checkStrayFiles },
  undoing: { check: checkUndoing },
  "declared-changes": { check: checkDeclaredChanges },
};

export interface SelfReview {
  remarks: Remark[];
  skipped: { check: StackCheck; why: string }[];
  /** Code that the checks which parse could not read. */
  unread: string[];
  /** The changes to existing files, for a person to look over. */
  rewritten: { slice: string; path: string }[];
  line: string;
}

function parsing({ files }: Subject): { unread: string[]; whyNone: string | undefined } {
  const code = files.filter(({ path, added }) => isCode(path) && added.length > 0);
  const unread = code
    .filter(({ path, view }) => isOutlineOnly(path) || view.tree.source(path) instanceof Skipped)
    .map(({ path }) => path);
  const verb = unread.some(isOutlineOnly) ? "cannot check" : "cannot parse";
  return {
    unread,
    whyNone: code.length > 0 && unread.length === code.length ? `${verb} ${listSome(unread)}` : undefined,
  };
}

export async function selfReview(
  history: History,
  slices: readonly MetaSlice[],
  slicesFile: string,
): Promise<SelfReview> {
  const subject = await readSubject(history, slices, slicesFile);
  const { config } = history.project;
  const { unread, whyNone } = parsing(subject);
  const remarks: Remark[] = [];
  const skipped: SelfReview["skipped"] = [];
  for (const name of stackChecks) {
    const { check, parses } = CHECKS[name];
    const why = config.stackChecks?.[name] === "off" ? `turned off in ${CONFIG_FILE}` : parses && whyNone;
    const result = why ? { skipped: why } : await check(subject);
    if ("skipped" in result) skipped.push({ check: name, why: result.skipped });
    else {
      result.sort((a, b) => compareText(a.path, b.path) || (a.line ?? 0) - (b.line ?? 0));
      remarks.push(...result.map((found) => ({ check: name, ...found })));
    }
  }
  const tally = `self-review: ${stackChecks.length - skipped.length}/${stackChecks.length} checked, ${remarks.length} found`;
  return {
    remarks,
    skipped,
    unread,
    rewritten: subject.files
      .filter(({ before, after }) => before && after)
      .map(({ slice, path }) => ({ slice, path })),
    line: [tally, ...skipped.map(({ check, why }) => `skipped ${check}: ${why}`)].join("; "),
  };
}

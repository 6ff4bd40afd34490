import { doubtBesidesCode } from "../../gate/grade.ts";
import { checkHostsAt } from "../../gate/rails/hosts/check.ts";
import { checkSurfaces } from "../../gate/rails/surfaces.ts";
import { otherLanguageOf } from "../../languages/others.ts";
import { languageOf, loadParserFor } from "../../languages/registry.ts";
import { Skipped, type Source } from "../../languages/source.ts";
import { missingFrom } from "../../system/collections.ts";
import { git } from "../../system/git.ts";
import { clip } from "../../system/words.ts";
import { type Document, whyNotHandWritten } from "../../workspace/document.ts";
import { type GitChange, isRegular, SUBMODULE } from "../../workspace/git/changes.ts";
import type { Project } from "../../workspace/project.ts";
import { CodeChange, type Progress } from "./code.ts";
import { changedExports, type Diff } from "./diff.ts";
import { type Entry, merged, same, unknown, WHOLE_FILE } from "./entries.ts";
import { placeOfFirstChange, shortName } from "./places.ts";

/** A changed file. If it was moved, `before` is the entry that it had at `from`. */
export interface FileChange extends GitChange {
  from: string;
}

/** What is known of a file before it is read. */
export interface Circumstances {
  /** Why it is not to be read. */
  excluded: string | undefined;
  isTypesOnly: boolean;
  progress: Progress;
}

interface Version {
  document: Document;
  source: Source;
}

const BROKEN_SHEBANG = /^#!.*\r\n/;

const doubt = (reason: string): Entry => unknown(WHOLE_FILE, reason);

/** What git's entries alone show to be beyond judging. */
function whyNoTwoVersions({ before, after }: GitChange): string | undefined {
  if (before?.mode === SUBMODULE || after?.mode === SUBMODULE) return "it is a submodule";
  if (!before) return "it is a new file";
  if (!after) return "it was deleted";
  return isRegular(before) && isRegular(after) ? undefined : "it is a symbolic link";
}

function whyNotCode(path: string): string | undefined {
  if (languageOf(path)) return undefined;
  const language = otherLanguageOf(path);
  return language ? `Tidyline does not read ${language}` : "it is not code, but a program may read it";
}

/** Reads a file with line feeds, since git may have converted them at one end and no parser tells them apart. */
function versionIn({ tree }: Project, path: string, parsedAs: string): Version | string {
  const document = tree.read(path) ?? new Skipped("not in the working tree");
  if (document instanceof Skipped) return `it is ${document.reason}`;
  if (!document.isUtf8) return "it is not UTF-8";
  const madeBy = whyNotHandWritten(path, document, true);
  if (madeBy) return `it is ${madeBy}`;
  const source = tree.parse(parsedAs, document.withText(document.text.replaceAll("\r\n", "\n")));
  return source instanceof Skipped ? `it was not read: ${source.reason}` : { document, source };
}

/** Whether the `#!` line gained or lost a carriage return, other than by git's conversion on checkout. */
function changesShebang(root: string, { after }: GitChange, old: Document, current: Document): boolean {
  if (BROKEN_SHEBANG.test(old.text) === BROKEN_SHEBANG.test(current.text)) return false;
  return git(root, ["hash-object", "--stdin"], { input: current.bytes() }).toString().trim() === after?.id;
}

function doubtsAboutExports(before: Source, after: Source): Entry[] {
  const [old, current] = [before.surface.exports(), after.surface.exports()];
  return changedExports(before, after).map((name) => {
    const source = current.has(name) ? after : before;
    const definition = source
      .outline()
      .constructs.find((one) => one.name === shortName(name) && one.kind !== "call");
    const line = source.lines.lineAt(definition?.head?.start ?? definition?.start ?? 0);
    if (!old.has(name)) return unknown({ name, line }, "it is a new export");
    return unknown({ name, line }, current.has(name) ? "its signature changed" : "it is no longer exported");
  });
}

/** What speaks against a change even if each function behaves the same. */
async function doubtsBesidesCode(
  diff: Diff,
  change: GitChange,
  old: Version,
  current: Version,
): Promise<Entry[]> {
  const [before, after] = [old.source, current.source];
  const [error] = missingFrom(before.errors(), after.errors());
  const excuses = (surface: string): boolean => surface === "export";
  const reasons = [
    old.document.hasBom !== current.document.hasBom && "its byte order mark changed",
    changesShebang(diff.current.root, change, old.document, current.document) &&
      "the ending of its `#!` line changed",
    error && `it has a new error: ${clip(error, 80)}`,
    checkSurfaces({ path: change.path, before, after, isBuiltIn: false, excuses })?.reason,
    (await checkHostsAt([diff.old, diff.current], { path: change.path, before, after }))?.reason,
    doubtBesidesCode(before, after, diff.ends[1]),
  ];
  return reasons.flatMap((reason) => (reason ? doubt(reason) : []));
}

async function judgeContents(
  diff: Diff,
  change: FileChange,
  { isTypesOnly, progress }: Circumstances,
): Promise<Entry[]> {
  const { path, from } = change;
  const notCode = whyNotCode(path);
  if (notCode) return [doubt(notCode)];
  await loadParserFor(path);
  const current = versionIn(diff.current, path, path);
  if (typeof current === "string") return [doubt(current)];
  const old = versionIn(diff.old, from, path);
  if (typeof old === "string") return [doubt(`in the old version, ${old}`)];
  const code = new CodeChange(diff, old.source, current.source);
  // The type checker has compared the exports' types, however they are written.
  const entries = isTypesOnly
    ? code.allSame("inert")
    : merged(await code.judge(progress), doubtsAboutExports(old.source, current.source));
  const all = merged(entries, await doubtsBesidesCode(diff, change, old, current));
  return all.length > 0 ? all : [same(placeOfFirstChange(old.source, current.source), "inert")];
}

/** At least one entry for a changed file. */
export async function judgeFile(
  diff: Diff,
  change: FileChange,
  circumstances: Circumstances,
): Promise<Entry[]> {
  const { path, from, before, after } = change;
  const { excluded } = circumstances;
  const unread = whyNoTwoVersions(change) ?? (excluded && `it is ${excluded}`);
  if (unread) return [doubt(unread)];
  const doubts = [
    ...(from === path ? [] : [doubt(`it was moved from ${from}`)]),
    ...(before?.mode === after?.mode ? [] : [doubt("its executable bit changed")]),
  ];
  return merged(before?.id === after?.id ? [] : await judgeContents(diff, change, circumstances), doubts);
}

import { relative } from "node:path";
import type { Slice, StackRecord } from "../../../../schemas/stack.ts";
import { groupBy } from "../../system/collections.ts";
import { painterFor, print, printable, type Style } from "../../system/terminal.ts";
import { clip, count, listSome } from "../../system/words.ts";
import type { SelfReview } from "./check/check.ts";
import { short } from "./git/refs.ts";
import type { Status } from "./loop/status.ts";
import type { Sweep, Work } from "./sweep.ts";

const TEST_MARKS: Record<string, [Style, string]> = {
  passed: ["green", "✓"],
  failed: ["red", "✗"],
  none: ["dim", "–"],
};

const paint = (style: Style, text: string): string => painterFor(process.stdout)(style, printable(text));

const placeOf = (path: string, line: number | null | undefined): string => (line ? `${path}:${line}` : path);

export const shownPath = (path: string): string =>
  printable(relative(process.cwd(), path).startsWith("..") ? path : relative(process.cwd(), path));

/** Prints a result as JSON or for a person. */
export function report(isJson: boolean | undefined, result: object, lines: () => string[]): void {
  print(isJson ? JSON.stringify(result) : lines().join("\n"));
}

const describeWork = ({ kind, name, detail }: Work): string =>
  `${kind.padEnd(8)}  ${paint("bold", name)}  ${printable(detail)}`;

export function sweepLines({ target, missing, deferred, invoker }: Sweep): string[] {
  const what =
    missing.length > 0
      ? count(missing.length, "piece of work is", "pieces of work are")
      : `nothing${deferred.length > 0 ? " else" : ""} is`;
  return [
    ...missing.map(describeWork),
    ...deferred.map(({ name, deferred: why }) => paint("dim", `deferred  ${name}  ${why}`)),
    ...(invoker ? [printable(`Invoker: ${invoker}`)] : []),
    printable(`sweep: ${what} missing from ${target}`),
  ];
}

export const cutLines = (slices: readonly Slice[]): string[] =>
  slices.map(({ slug, title, globs, removals }, index) => {
    const files = count(globs.length + removals.length, "file");
    return `${String(index + 1).padStart(2)}  ${paint("bold", title)}  ${paint("dim", `${slug}, ${files}`)}`;
  });

export function buildLines({ slices }: StackRecord, deleted: readonly string[]): string[] {
  const width = Math.max(...slices.map(({ branch }) => branch.length));
  return [
    ...slices.flatMap(({ branch, commit, test, deferred }) => {
      const [style, mark] = TEST_MARKS[test.status] ?? ["dim", ""];
      const summary = test.status === "failed" ? `failed, ${test.summary}` : test.summary;
      return [
        `${paint(style, mark)} ${branch.padEnd(width)}  ${paint("dim", short(commit))}  ${paint(style, summary)}`,
        ...(deferred ? [paint("yellow", `    deferred: ${deferred}`)] : []),
        ...test.lastLines.map((line) => paint("dim", `    ${line}`)),
      ];
    }),
    ...(deleted.length > 0 ? [`Deleted from the earlier cut: ${listSome(deleted, 10)}.`] : []),
  ];
}

export function checkLines(
  { remarks, unread, rewritten, line }: SelfReview,
  listsRewritten = false,
): string[] {
  return [
    ...[...groupBy(remarks, ({ check }) => check)].flatMap(([check, found]) => [
      paint("bold", check),
      ...found.map(
        ({ path, line, message, slice }) =>
          `  ${paint("cyan", placeOf(path, line))}  ${printable(message)}  ${paint("dim", `(${slice})`)}`,
      ),
    ]),
    ...[...groupBy(listsRewritten ? rewritten : [], ({ slice }) => slice)].map(([slice, files]) =>
      paint(
        "dim",
        `${slice} rewrites ${listSome(
          files.map(({ path }) => path),
          8,
        )}`,
      ),
    ),
    ...(unread.length > 0 ? [printable(`Not checked as code: ${listSome(unread)}.`)] : []),
    printable(line),
  ];
}

export function statusLines(status: Status): string[] {
  const { prefix, source, version, live, gaps, server, failing, open, resolved, safety, deferred } = status;
  return [
    ...(prefix
      ? [
          printable(
            `${prefix}${source ? `, cut from ${source}` : ""}${version ? `, page version ${version}` : ""}`,
          ),
        ]
      : []),
    live ? paint("green", "The loop is live.") : paint("yellow", "The loop is not live:"),
    ...gaps.map((gap) => `  ${printable(gap)}`),
    ...(server
      ? [
          `${server.url}  (${count(server.browsers, "browser")}${server.acknowledges ? ", automatic acknowledgements on" : ""})`,
        ]
      : []),
    ...(failing.length > 0 ? [paint("red", `Failing: ${listSome(failing, 10)}`)] : []),
    ...(prefix ? [`${count(open.length, "open thread")}, ${resolved} resolved`] : []),
    ...open.map(({ id, slice, file, line, text, awaits_answer, outdated }) => {
      const marks = [awaits_answer && "unanswered", outdated && "outdated"].filter(Boolean).join(", ");
      return `  ${id}  ${paint("cyan", placeOf(file ?? slice, line))}  ${printable(clip(text, 60))}${marks && paint("yellow", `  (${marks})`)}`;
    }),
    ...safety.map(({ slice, text, confirmed }) =>
      printable(`safety of ${slice}, ${confirmed ? "confirmed" : "not confirmed yet"}: ${clip(text, 60)}`),
    ),
    ...deferred.map(({ name, why }) => printable(`deferred: ${name}: ${why}`)),
  ];
}

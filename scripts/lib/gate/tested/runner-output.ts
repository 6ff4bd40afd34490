import { stripVTControlCharacters } from "node:util";
import { excerptOf, withoutSecrets } from "../../system/secrets.ts";
import { kindOf } from "../../workspace/paths.ts";

const LINES_KEPT = 12;
const LONGEST_LINE = 2000;
const LONGEST_SHOWN = 200;

/** It is tape's too. */
const SUMMARY_OF_NODE = /^[#ℹ] pass +(\d+)$/;
/** Summary lines. The group is how many tests passed; a line without it says that none did. */
const SUMMARIES = [
  SUMMARY_OF_NODE,
  // Jest and Vitest
  /^ *Tests:? +(?=\d+ (?:passed|failed|skipped|todo)|no tests)(?:.*?(\d+) passed)?/,
  /^No (?:tests|test files) found/,
  // Mocha
  /^ +(\d+) passing \(/,
  // pytest
  /^(?:=+ )?(?=no tests ran|\d+ (?:passed|failed|skipped|deselected|xfailed|error|warning))(?:.*?(\d+) passed)?.* in [\d.]+s/,
  // unittest, which counts the skipped ones too
  /^Ran (\d+) tests? in [\d.]+s$/,
];
/** node:test reports a file that holds no test as one test that passed, under the file's path. */
const PASSED_FILE = /^(?:ok \d+ -|✔) (\/.+\.[cm]?[jt]sx?|\S+\.[cm]?[jt]sx?)(?: \([\d.]+ms\))?$/;
/** A suite may be named after a file too. Only a suite has a heading, or a count of what it holds. */
const MARK_OF_SUITE = /^(?:▶ | {4}1\.\.\d+$)/;
const END_OF_TEST = /^(?:(?:not )?ok \d+|[✔✖﹣]) /;
const SKIPPED_BY_UNITTEST = /^(?:OK|FAILED) \(.*skipped=(\d+)/;
const FAILED_TEST =
  /^ *(?:not ok \d+(?: -)?|✖|●|×|FAILED(?! \()|FAIL:|ERROR:) (?!Console$)(.+?)(?: \(?[\d.]+ ?ms\)?)?$/;

/** Reads a test runner's output as it comes, for the little that the exit code does not say. */
export class RunnerOutput {
  readonly #unfinished = { stdout: "", stderr: "" };
  readonly #lastLines: string[] = [];
  #passed: number | undefined;
  #failedTest: string | undefined;
  #emptyFiles = 0;
  #isInSuite = false;

  add(text: string, stream: "stdout" | "stderr"): void {
    const lines = (this.#unfinished[stream] + text).split("\n").map((line) => line.slice(0, LONGEST_LINE));
    this.#unfinished[stream] = lines.pop() ?? "";
    for (const line of lines) this.#read(line);
  }

  finish(): { passed: number | undefined; failedTest: string | undefined; lastLines: string[] } {
    for (const line of Object.values(this.#unfinished)) this.#read(line);
    const shown = withoutSecrets(this.#lastLines.join("\n")).split("\n").filter(Boolean);
    const lastLines = shown.map((line) => line.slice(0, LONGEST_SHOWN));
    return { passed: this.#passed, failedTest: this.#failedTest, lastLines };
  }

  #read(raw: string): void {
    const line = stripVTControlCharacters(raw).trimEnd();
    if (line === "") return;
    if (this.#lastLines.push(line) > LINES_KEPT) this.#lastLines.shift();
    const summary = SUMMARIES.map((pattern) => pattern.exec(line)).find(Boolean);
    if (summary) this.#passed = (this.#passed ?? 0) + Number(summary[1] ?? 0);
    this.#discountEmptyFiles(line);
    const skipped = SKIPPED_BY_UNITTEST.exec(line)?.[1];
    if (skipped) this.#passed = Math.max(0, (this.#passed ?? 0) - Number(skipped));
    const failed = FAILED_TEST.exec(line)?.[1];
    if (failed) this.#failedTest ??= excerptOf(failed, 80);
  }

  #discountEmptyFiles(line: string): void {
    const file = this.#isInSuite ? undefined : PASSED_FILE.exec(line)?.[1];
    if (file && (file.startsWith("/") || kindOf(file) === "test")) this.#emptyFiles += 1;
    if (MARK_OF_SUITE.test(line)) this.#isInSuite = true;
    else if (END_OF_TEST.test(line)) this.#isInSuite = false;
    if (!SUMMARY_OF_NODE.test(line)) return;
    this.#passed = Math.max(0, (this.#passed ?? 0) - this.#emptyFiles);
    this.#emptyFiles = 0;
  }
}

import { join, relative } from "node:path";
import type { Gap } from "../../../../schemas/hook.ts";
import { quoted, tidylineCommand } from "../../diagnostics/command-line.ts";
import { ruleOf } from "../../diagnostics/diagnostic.ts";
import { groupBy, once } from "../../system/collections.ts";
import { printable } from "../../system/terminal.ts";
import { clip, count, figure, listSome } from "../../system/words.ts";
import { headOrEmpty } from "../../workspace/git/bases.ts";
import type { Project } from "../../workspace/project.ts";
import type { Check } from "./check.ts";
import type { Issue } from "./issue.ts";

/** Agents cut a longer reason, or hand the model a file's name in its place. */
const MAX_CHARACTERS = 8900;
const MAX_ISSUES = 40;
const MESSAGE_WIDTH = 400;
const GAPS_SHOWN = 4;
const ISSUES_IN_NOTICE = 3;
/** The baseline of a repository that had no commit yet, in SHA-1 and SHA-256. */
const EMPTY_TREE = /^(4b825dc642cb|6ef19b41225c)/;

/** A check in words, with paths as they are typed from the reader's folder. */
export class Wording {
  readonly #project: Project;
  readonly #check: Check;
  readonly #folder: string;
  readonly #head = once(() => headOrEmpty(this.#project.root));

  constructor(project: Project, check: Check, folder: string) {
    this.#project = project;
    this.#check = check;
    this.#folder = folder;
  }

  /** Sends the agent back with as many of the issues as fit. */
  reason(issues: readonly Issue[]): { text: string; shown: Issue[] } {
    const [problems, them] = [count(issues.length, "new problem"), issues.length === 1 ? "it" : "them"];
    const heading = `Tidyline found ${problems} from your changes. Fix ${them} before you stop; if one should stay, say why.`;
    for (let size = Math.min(issues.length, MAX_ISSUES); ; size -= 1) {
      const [shown, rest] = [issues.slice(0, size), issues.slice(size)];
      const files = count(new Set(rest.map(({ file }) => file)).size, "file");
      const more = rest.length > 0 ? [`And ${figure(rest.length)} more in ${files}.`] : [];
      const text = [heading, ...this.listing(shown), ...more, ...this.gaps(GAPS_SHOWN)].join("\n\n");
      if (text.length <= MAX_CHARACTERS || size <= 1)
        return { text: text.slice(0, MAX_CHARACTERS).toWellFormed(), shown };
    }
  }

  /** What the user should know when the agent is let go. */
  notice(): string | undefined {
    const { issues } = this.#check;
    const left =
      issues.length > 0
        ? [`Tidyline let the agent stop with ${count(issues.length, "new problem")} left:`]
        : [];
    const more =
      issues.length > ISSUES_IN_NOTICE ? [`And ${figure(issues.length - ISSUES_IN_NOTICE)} more.`] : [];
    const gaps = this.gaps(GAPS_SHOWN).map((text) => (issues.length > 0 ? text : `Tidyline: ${text}`));
    const lines = [
      ...left,
      ...issues.slice(0, ISSUES_IN_NOTICE).map((issue) => this.#line(issue)),
      ...more,
      ...gaps,
    ];
    return lines.join("\n").slice(0, MAX_CHARACTERS).toWellFormed() || undefined;
  }

  /** A paragraph for each file, and one for the command that fixes some. */
  listing(issues: readonly Issue[]): string[] {
    const paragraphs = [...groupBy(issues, ({ file }) => file)].map(([file, own]) => {
      const note = own[0]?.inImporter ? [`${this.#path(file)} is unchanged, but imports what changed:`] : [];
      return [...note, ...own.map((issue) => this.#line(issue))].join("\n");
    });
    const commands = this.#cleanCommands([
      ...new Set(issues.flatMap(({ fixable, file }) => (fixable ? file : []))),
    ]);
    return commands.length > 0
      ? [...paragraphs, `This fixes those marked [fixable]:\n${commands.join("\n")}`]
      : paragraphs;
  }

  gaps(most = Number.POSITIVE_INFINITY): string[] {
    const { gaps } = this.#check;
    const lines = gaps.slice(0, most).map((gap) => describeGap(gap, (file) => this.#path(file)));
    if (gaps.length > most)
      lines.push(`${figure(gaps.length - most)} more were not checked; \`tidyline hook status\` lists them.`);
    return lines.length > 0 ? [lines.join("\n")] : [];
  }

  #path(file: string): string {
    return printable(relative(this.#folder, join(this.#project.root, file)));
  }

  #line(issue: Issue): string {
    const { file, line, column, severity, message, fixable } = issue;
    const words = printable(`${clip(message, MESSAGE_WIDTH)} (${clip(ruleOf(issue), 80)})`);
    return `${this.#path(file)}:${line}:${column} ${severity}: ${words}${fixable ? " [fixable]" : ""}`;
  }

  /** Work that has been committed since the baseline needs `--base`, which leaves out untracked files. */
  #cleanCommands(files: readonly string[]): string[] {
    if (files.length === 0) return [];
    const { tree } = this.#project;
    const { commit } = this.#check;
    const scopeOf = (file: string): string => {
      if (commit === undefined) return " --all";
      if (commit === this.#head() || tree.snapshot.listing().untracked.has(file)) return "";
      return EMPTY_TREE.test(commit) ? " --all" : ` --base ${commit.slice(0, 12)}`;
    };
    const typed = (file: string): string => quoted(this.#path(file).replace(/^-/, "./-"));
    return [...groupBy(files, scopeOf)].map(
      ([scope, own]) => `${tidylineCommand()} clean${scope} ${own.map(typed).join(" ")}`,
    );
  }
}

export const describeGap = ({ source, files, reason }: Gap, pathOf = (file: string) => file): string =>
  printable(
    `${listSome(files.map(pathOf))} ${files.length === 1 ? "was" : "were"} not checked by ${source}: ${clip(reason, 300).replace(/\.$/, "")}.`,
  );

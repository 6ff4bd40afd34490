import { diffLines } from "diff";
import type { Replacement } from "../languages/text.ts";
import { type Document, MAX_SOURCE_BYTES } from "../project/document.ts";
import type { Project } from "../project/project.ts";
import { type Change, draftOf } from "../project/tree.ts";
import { groupBy } from "../system/collections.ts";
import { runShell } from "../system/shell.ts";
import { showProgress, warn } from "../system/terminal.ts";
import { clip, listSome } from "../system/words.ts";
import type { Gate } from "./gate.ts";

const SECONDS = 60;
const PATH_PLACEHOLDER = /(["']?)\{\}\1/g;

type Formatted = { text: string } | { failure: string };

/** Line by line, so that a place in the file can still be traced to the original. */
function replacementsBetween(before: string, after: string): Replacement[] {
  const replacements: Replacement[] = [];
  let start = 0;
  for (const { value, added, removed } of diffLines(before, after)) {
    const end = added ? start : start + value.length;
    if (added || removed) replacements.push({ start, end, text: added ? value : "" });
    start = end;
  }
  return replacements;
}

/** The user's formatter. Its output is an edit like any other, and has to pass the gate. */
export class Formatter {
  readonly #project: Project;
  readonly #command: string;
  readonly #results = new Map<string, Formatted>();
  #unformatted: { path: string; why: string }[] = [];

  constructor(project: Project, command: string) {
    this.#project = project;
    this.#command = command.replace(PATH_PLACEHOLDER, () => '"$1"');
  }

  async formatChanges(gate: Gate): Promise<void> {
    const changes = this.#project.tree.changes();
    this.#unformatted = [];
    for (const [index, change] of changes.entries()) {
      const why = await this.#formatChange(change, gate);
      if (why) this.#unformatted.push({ path: change.path, why });
      showProgress("Formatting", index + 1, changes.length);
    }
  }

  warnOfUnformatted(): void {
    for (const [why, files] of groupBy(this.#unformatted, (file) => file.why))
      warn(`did not format ${listSome(files.map(({ path }) => path))}: ${why}.`);
  }

  /** Says why, if the file stays unformatted. */
  async #formatChange({ path, before, after }: Change, gate: Gate): Promise<string | undefined> {
    if (!after) return undefined;
    if (before) {
      const original = await this.#format(path, before);
      if ("failure" in original) return original.failure;
      if (original.text !== before.text) return "not formatted before the edits either";
    }
    const edited = await this.#format(path, after);
    if ("failure" in edited) return edited.failure;
    if (edited.text === after.text) return undefined;
    const hold = await gate.reformat(draftOf(path, after, replacementsBetween(after.text, edited.text)));
    return hold && `the gate held the formatter's output, as ${hold.reason}`;
  }

  async #format(path: string, document: Document): Promise<Formatted> {
    const key = `${document.hash()} ${path}`;
    const result = this.#results.get(key) ?? (await this.#run(path, document.text));
    this.#results.set(key, result);
    return result;
  }

  async #run(path: string, input: string): Promise<Formatted> {
    const output = { stdout: "", stderr: "" };
    const { exitCode, timedOut } = await runShell(this.#command, {
      cwd: this.#project.root,
      parameters: [path.startsWith("-") ? `./${path}` : path],
      input,
      seconds: SECONDS,
      onOutput(text, stream) {
        if (output[stream].length <= MAX_SOURCE_BYTES) output[stream] += text;
      },
    });
    const said = output.stderr.trim() && ` (${clip(output.stderr, 120)})`;
    if (timedOut) return { failure: `the formatter took more than ${SECONDS} s` };
    if (exitCode !== 0) return { failure: `the formatter failed${said}` };
    if (output.stdout === "" && input.trim() !== "")
      return { failure: "the formatter printed nothing; it has to read stdin and write to stdout" };
    return { text: output.stdout };
  }
}

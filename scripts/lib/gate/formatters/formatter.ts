import { replacementsBetween } from "../../languages/line-diff.ts";
import { groupBy, memoize } from "../../system/collections.ts";
import { showProgress, warn } from "../../system/terminal.ts";
import { listSome } from "../../system/words.ts";
import type { Document } from "../../workspace/document.ts";
import type { Project } from "../../workspace/project.ts";
import { draftOf, type TextChange } from "../../workspace/tree.ts";
import type { Gate } from "../gate.ts";
import { stylesFor } from "./choose.ts";
import { CannotFormat, type Style } from "./style.ts";

/** Each pass of the gate formats the same texts again. */
const resultsOf = memoize((_: Style) => new Map<string, Promise<string>>());

function formatted(style: Style, document: Document): Promise<string> {
  const result = resultsOf(style).get(document.hash()) ?? style(document.text);
  resultsOf(style).set(document.hash(), result);
  return result;
}

/**
 * Keeps an edited file formatted if it was before, by the user's command or else by a shipped formatter that the
 * project uses. The output is an edit like any other, and has to pass the gate.
 */
export class Formatter {
  readonly #project: Project;
  readonly #command: string | undefined;
  readonly #styles = new Map<string, Promise<Style | undefined>>();
  #unformatted: { path: string; why: string }[] = [];

  constructor(project: Project, command: string | undefined) {
    this.#project = project;
    this.#command = command;
  }

  async formatChanges(gate: Gate): Promise<void> {
    const changes = this.#project.tree.changes();
    this.#unformatted = [];
    for (const [index, change] of changes.entries()) {
      const why = await this.#formatChange(change, gate).catch((error: unknown) => {
        if (error instanceof CannotFormat) return error.message;
        throw error;
      });
      if (why) this.#unformatted.push({ path: change.path, why });
      showProgress("Formatting", index + 1, changes.length);
    }
  }

  warnOfUnformatted(): void {
    for (const [why, files] of groupBy(this.#unformatted, (file) => file.why))
      warn(`did not format ${listSome(files.map(({ path }) => path))}: ${why}.`);
  }

  /** Says why, if the file stays unformatted and the user would not expect that. */
  async #formatChange({ path, before, after }: TextChange, gate: Gate): Promise<string | undefined> {
    if (!after) return undefined;
    if (!this.#styles.has(path)) this.#styles.set(path, this.#styleOf(path, before));
    const style = await this.#styles.get(path);
    if (!style) return this.#command && "not formatted before the edits either";
    const text = await formatted(style, after);
    if (text === after.text) return undefined;
    const hold = await gate.reformat(draftOf(path, after, replacementsBetween(after.text, text)));
    return hold && `the formatter's output was rejected, because ${hold.reason}`;
  }

  /** The first style that leaves the original as it is. That also shows that its version and settings fit. */
  async #styleOf(path: string, original: Document | undefined): Promise<Style | undefined> {
    const { root, tree } = this.#project;
    const styles = this.#command
      ? [(await import("./command.ts")).commandStyle(this.#command, root, path)]
      : await stylesFor(tree, path);
    for (const style of styles) if (!original || (await style(original.text)) === original.text) return style;
    return undefined;
  }
}

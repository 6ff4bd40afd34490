import { type Paint, printable } from "../../system/terminal.ts";
import { count } from "../../system/words.ts";

const WIDEST = 110;
const NARROWEST = 50;
export const LABEL_WIDTH = 12;

/** `-12 lines` */
export const signedLines = (amount: number): string =>
  `${["-", "±", "+"][Math.sign(amount) + 1]}${count(Math.abs(amount), "line")}`;

function wrap(text: string, width: number): string[] {
  const lines = [""];
  for (const word of printable(text.replace(/\s+/g, " ").trim()).split(" ")) {
    const line = lines.pop() ?? "";
    if (line && line.length + 1 + word.length > width) lines.push(line, word);
    else lines.push(line ? `${line} ${word}` : word);
  }
  return lines;
}

/** Text for a terminal: labels in the margin, and what they label wrapped beside them. */
export class Page {
  readonly paint: Paint;
  readonly #width: number;
  readonly #lines: string[] = [];

  constructor(paint: Paint, width?: number) {
    this.paint = paint;
    this.#width = Math.max(NARROWEST, Math.min(width || WIDEST, WIDEST));
  }

  /** Takes the line as it is, so any user's text in it must be printable already. */
  raw(line: string): this {
    this.#lines.push(line);
    return this;
  }

  gap(): this {
    return this.#lines.at(-1) ? this.raw("") : this;
  }

  hanging(label: string, margin: number, text: string, style: Parameters<Paint>[0] = "bold"): this {
    for (const [index, line] of wrap(text, this.#width - margin).entries())
      this.raw(
        index === 0 && label
          ? this.paint(style, label) + " ".repeat(margin - label.length) + line
          : " ".repeat(margin) + line,
      );
    return this;
  }

  /** Leaves out the label when there is nothing to say. */
  field(
    label: string,
    texts: readonly (string | false | null | undefined)[],
    style?: Parameters<Paint>[0],
  ): this {
    for (const [index, text] of texts.filter((one) => one).entries())
      this.hanging(index === 0 ? label : "", LABEL_WIDTH, text as string, style);
    return this;
  }

  toString(): string {
    return this.#lines.join("\n").trimEnd();
  }
}

import { literalPattern } from "../../system/words.ts";
import type { Span } from "../text.ts";

export interface Tag {
  name: string;
  attributes: Map<string, string>;
  isSelfClosing: boolean;
}

/** An element at the top level of a component. The span is its content. */
export interface Block extends Span {
  tag: Tag;
}

/** The markup ends in the middle of something that starts at `offset`. */
export class Unclosed extends Error {
  readonly offset: number;

  constructor(what: string, offset: number) {
    super(`${what} is never closed`);
    this.offset = offset;
  }
}

const PLAIN_VALUE = /"([^"]*)"|'([^']*)'|([^\s>]*?)(?=\s|\/?>|$)/y;

/** A place in a component's markup, with the steps that Vue's syntax and Svelte's have in common. */
export class Cursor {
  readonly text: string;
  offset = 0;

  constructor(text: string) {
    this.text = text;
  }

  /** Moves past a match: one that starts here if the pattern is sticky, and else the next. */
  take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.offset;
    const match = pattern.exec(this.text);
    if (match) this.offset = pattern.lastIndex;
    return match;
  }

  /** Moves past the end of something, and gives the offset at which that end starts. */
  close(what: string, end: RegExp): number {
    const match = this.take(end);
    if (!match) throw new Unclosed(what, this.offset);
    return match.index;
  }

  skipComment(): void {
    this.close("a comment", /-->/g);
  }

  /** The rest of a tag, after its name. `skipCode` moves past any code that starts here, and says if it did. */
  readTag(name: string, skipCode: () => boolean = () => false): Tag {
    const start = this.offset;
    const attributes = new Map<string, string>();
    while (this.offset < this.text.length) {
      const end = this.take(/\s*(\/?>)?/y)?.[1];
      if (end) return { name, attributes, isSelfClosing: end === "/>" };
      if (skipCode()) continue;
      const key = this.take(/[^\s=/>]+|./y)?.[0] ?? "";
      const value = this.take(/\s*=\s*/y) && !skipCode() ? this.take(PLAIN_VALUE) : null;
      attributes.set(key, value?.[1] ?? value?.[2] ?? value?.[3] ?? "");
    }
    throw new Unclosed(`the tag <${name}>`, start);
  }

  /** Content that is not markup, and so ends at the first closing tag, even one in a string. */
  readRaw(tag: Tag): Block {
    const start = this.offset;
    if (tag.isSelfClosing) return { tag, start, end: start };
    const name = literalPattern(tag.name);
    return { tag, start, end: this.close(`<${tag.name}>`, new RegExp(`</${name}(?=[\\s/>])`, "gi")) };
  }
}

/** Pug and the like. */
export const isInOtherSyntax = ({ attributes }: Tag): boolean =>
  (attributes.get("lang") || "html") !== "html";

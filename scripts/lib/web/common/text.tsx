import type { ComponentChildren } from "preact";

/** Characters that draw nothing, or that reorder their neighbours, could make code read as what it is not. */
const INVISIBLE = /(?!\t)[\p{Cc}\p{Default_Ignorable_Code_Point}\u2028\u2029]/u;
/** The selector and the joiner that an emoji is made with. */
const OF_AN_EMOJI =
  /(?<=\p{Extended_Pictographic})\ufe0f|(?<=\p{Extended_Pictographic}(?:\ufe0f|\p{Emoji_Modifier})?)\u200d(?=\p{Extended_Pictographic})/u;
const UNSEEN = new RegExp(`((?!${OF_AN_EMOJI.source})${INVISIBLE.source})`, "u");

const nameOf = (character: string): string =>
  character === "\r" ? "CR" : `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;

/** One line of code, or a path. */
export const literally = (text: string): ComponentChildren =>
  UNSEEN.test(text)
    ? text.split(UNSEEN).map((part, index) => (index % 2 ? <span class="unseen">{nameOf(part)}</span> : part))
    : text;

export function Path({ path }: { path: string }) {
  const cut = path.lastIndexOf("/") + 1;
  return (
    <span class="path">
      <span class="muted">{literally(path.slice(0, cut))}</span>
      <wbr />
      {literally(path.slice(cut))}
    </span>
  );
}

import type { ComponentChildren } from "preact";

/** Characters that draw nothing, or that reorder their neighbours, could make code read as what it is not. */
const UNSEEN = /((?!\t)[\p{Cc}\p{Bidi_Control}\u00ad\u200b\u2028\u2029\u2060\ufeff])/u;

const nameOf = (character: string): string =>
  character === "\r" ? "CR" : `U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`;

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
      {literally(path.slice(cut))}
    </span>
  );
}

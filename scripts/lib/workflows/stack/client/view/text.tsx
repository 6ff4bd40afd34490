import type { ComponentChildren } from "preact";
import type { FileDiff } from "../../page/data.ts";

/** Characters that draw nothing, or that reorder their neighbours, could make code read as what it is not. */
const UNSEEN = /((?!\t)[\p{Cc}\p{Bidi_Control}\u00ad\u200b\u2028\u2029\u2060\ufeff])/u;
const CODE = /```\w*\n(.*?)\n```\n?|`([^`\n]+)`/s;

export const classes = (...names: unknown[]): string => names.filter(Boolean).join(" ");

const nameOf = (character: string): string =>
  character === "\r" ? "CR" : `U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`;

/** One line of code, or a path. */
export const literally = (text: string): ComponentChildren =>
  UNSEEN.test(text)
    ? text.split(UNSEEN).map((part, index) => (index % 2 ? <span class="unseen">{nameOf(part)}</span> : part))
    : text;

/** What a person wrote. Backticks set code apart, and nothing else is markup. */
export const Written = ({ text }: { text: string }) => (
  <div class="written">
    {text.split(CODE).map((part, index) => part && [part, <pre>{part}</pre>, <code>{part}</code>][index % 3])}
  </div>
);

export function Path({ path }: { path: string }) {
  const cut = path.lastIndexOf("/") + 1;
  return (
    <span class="path">
      <span class="muted">{literally(path.slice(0, cut))}</span>
      {literally(path.slice(cut))}
    </span>
  );
}

export function Stat({ files }: { files: readonly FileDiff[] }) {
  const sum = (side: "added" | "removed"): number => files.reduce((total, file) => total + file[side], 0);
  return (
    <span class="stat">
      {sum("added") > 0 && <span class="good">+{sum("added").toLocaleString("en")}</span>}
      {sum("removed") > 0 && <span class="bad">−{sum("removed").toLocaleString("en")}</span>}
    </span>
  );
}

export const Time = ({ at }: { at: string }) => (
  <time class="muted" dateTime={at}>
    {new Date(at).toLocaleString([], { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" })}
  </time>
);

export const CommitId = ({ id }: { id: string }) => <code title={id}>{id.slice(0, 8)}</code>;

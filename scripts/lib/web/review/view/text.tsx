import type { FileDiff } from "../../review-shared/data.ts";

const CODE = /```\w*\n(.*?)\n```\n?|`([^`\n]+)`/s;

export const classes = (...names: unknown[]): string => names.filter(Boolean).join(" ");

/** What a person wrote. Backticks set code apart, and nothing else is markup. */
export const Written = ({ text }: { text: string }) => (
  <div class="written">
    {text.split(CODE).map((part, index) => part && [part, <pre>{part}</pre>, <code>{part}</code>][index % 3])}
  </div>
);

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

/** `12,345`. Not toLocaleString, whose first call takes longer than a stage does. */
export const figure = (amount: number): string => String(amount).replace(/\B(?=(\d{3})+$)/g, ",");

export const count = (amount: number, noun: string, plural = `${noun}s`): string =>
  `${figure(amount)} ${amount === 1 ? noun : plural}`;

/** One line of at most `width` characters. */
export function clip(text: string, width: number): string {
  const line = text.trim().replace(/\s+/g, " ");
  return line.length <= width ? line : `${line.slice(0, width - 1).toWellFormed()}…`;
}

/** `a, b and 3 more` */
export function listSome(items: readonly string[], most = 3): string {
  const shown = items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : [...items];
  const last = shown.pop() ?? "";
  return shown.length > 0 ? `${shown.join(", ")} and ${last}` : last;
}

/** A regular expression's source that matches just this text, with or without the `u` flag. */
export const literalPattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** One regular expression from several lines of alternatives. Their own flags do not count. */
export const anyOf = (flags: string, ...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"), flags);

/** A long pattern, written as its consecutive parts. */
export const inSequence = (flags: string, ...parts: RegExp[]): RegExp =>
  new RegExp(parts.map(({ source }) => source).join(""), flags);

/** A path from the root as a word for a shell, which no command can take for a flag. */
export const pathArgument = (path: string): string =>
  /^\w[\w./:@-]*$/.test(path) ? path : `'./${path.replaceAll("'", "'\\''")}'`;

/** `2025-03-09`, by the local clock. */
export function today(): string {
  const now = new Date();
  return [now.getFullYear(), now.getMonth() + 1, now.getDate()]
    .map((part) => String(part).padStart(2, "0"))
    .join("-");
}

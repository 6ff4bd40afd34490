import { secretlintFinds } from "./secretlint.ts";
import { anyOf, clip } from "./words.ts";

const HIDDEN = "[secret]";

/** Kinds that secretlint lacks, or knows only at their exact length. */
const MORE_TOKENS = anyOf(
  "g",
  /\b(?:(?:AKIA|ASIA)[0-9A-Z]{16}\b|sk-(?:ant|proj|svcacct|admin|or)-[\w-]{24,}|sk-[A-Za-z0-9]{32,})/,
  /\b(?:[sr]k_(?:live|test)_\w{24,}|whsec_\w{32,}|pypi-AgE[\w-]{50,}|SG\.[\w-]{22}\.[\w-]{43})/,
  /\b(?:gh[pousr]_\w{36,}|github_pat_\w{40,}|xox[abpr]-[\w-]{20,}|AIza[\w-]{35,}|GOCSPX-[\w-]{28})/,
  /(?<![\w-])eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{20,}/,
);
const ASSIGNED =
  /(?:(?:api|access|secret|private)[_-]?key|token|secret|password)["']?\s{0,9}[:=]\s{0,9}["'`]([\w+/=.-]{20,})["'`]/gi;
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(.{0,10000}?)(?:-----END|$)/gs;
const KEY_LINE = /(?<!\\)[A-Za-z0-9+/]{12,}/g;
const FULL_KEY_LINE = 40;
const LOGIN = /:\/\/([^\s:/]+:[^\s@/]+@)/;

const SECRET_VARIABLE = /((API|ACCESS|SECRET|PRIVATE)_?KEY|TOKEN|SECRET|PASSWORD)$/i;
/** Anything shorter, such as `dummy`, would match ordinary text. */
const SHORTEST_PIECE = 12;

export const secretsInEnvironment = (): string[] =>
  Object.entries(process.env).flatMap(([name, value = ""]) =>
    SECRET_VARIABLE.test(name) && value.length >= SHORTEST_PIECE ? value : [],
  );

/** Words and placeholders have no long run in which letters and digits alternate. */
const looksRandom = (value: string): boolean =>
  value.split(/[_.-]/).some((run) => run.length >= 16 && (run.match(/\d[a-z]/gi)?.length ?? 0) >= 2);

function privateKeyLines(text: string): string[] {
  return [...text.matchAll(PRIVATE_KEY)].flatMap(([, body = ""]) => {
    const lines = body.match(KEY_LINE) ?? [];
    return lines.some(({ length }) => length >= FULL_KEY_LINE) ? lines : [];
  });
}

/** The tokens, keys and logins that a text holds, told by their look. */
export const credentialsIn = (text: string): string[] => [
  ...secretlintFinds(text)
    .filter((found) => !found.startsWith("-----"))
    .map((found) => LOGIN.exec(found)?.[1] ?? found),
  ...(text.match(MORE_TOKENS) ?? []),
  ...[...text.matchAll(ASSIGNED)].map(([, value = ""]) => value).filter(looksRandom),
  ...privateKeyLines(text),
];

/** Those, and the values of this process's secret variables. */
export function secretsIn(texts: readonly string[], credentials = texts.flatMap(credentialsIn)): string[] {
  const fromEnvironment = secretsInEnvironment().filter((value) =>
    texts.some((text) => text.includes(value)),
  );
  return [...credentials, ...fromEnvironment];
}

/** Keeps every offset, which `toLowerCase` alone does not. */
const folded = (text: string): string => text.replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase());

/**
 * The secrets of some texts, to be hidden in others. A message may cut a token short, and a counterexample
 * change its case, so that no scanner would know it. Any twelve characters of one are therefore hidden.
 */
export class Secrets {
  readonly #pieces = new Set<string>();
  readonly #lengths = new Set<number>();

  constructor(texts: readonly string[], credentials?: string[]) {
    for (const secret of new Set(secretsIn(texts, credentials).map(folded))) {
      const length = Math.min(secret.length, SHORTEST_PIECE);
      this.#lengths.add(length);
      for (let at = 0; at + length <= secret.length; at += 1) this.#pieces.add(secret.slice(at, at + length));
    }
  }

  get isEmpty(): boolean {
    return this.#pieces.size === 0;
  }

  /** What is left of a text around its secrets. */
  partsOf(text: string): string[] {
    if (this.isEmpty) return [text];
    const lower = folded(text);
    const parts: string[] = [];
    let shownFrom = 0;
    for (let at = 0; at < text.length; at += 1) {
      for (const length of this.#lengths) {
        if (!this.#pieces.has(lower.slice(at, at + length))) continue;
        if (at > shownFrom || parts.length === 0) parts.push(text.slice(shownFrom, at));
        shownFrom = Math.max(shownFrom, at + length);
      }
    }
    return [...parts, text.slice(shownFrom)];
  }

  areIn(text: string): boolean {
    return this.partsOf(text).length > 1;
  }

  hide(text: string): string {
    return this.partsOf(text).join(HIDDEN);
  }

  /** Hides them in every string of a JSON value. */
  hideIn<Value>(value: Value): Value {
    if (this.isEmpty) return value;
    return JSON.parse(JSON.stringify(value), (_, part) =>
      typeof part === "string" ? this.hide(part) : part,
    );
  }
}

export const withoutSecrets = (text: string): string => new Secrets([text]).hide(text);

/** Another program's output, shortened for a message. A token is hidden first, since no scanner knows half of one. */
export const excerptOf = (output: string, width: number): string => clip(withoutSecrets(output), width);

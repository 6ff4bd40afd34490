import { rules } from "@secretlint/secretlint-rule-preset-recommend";

type Rule = (typeof rules)[number];
type Context = Parameters<Rule["create"]>[0];
type Source = Parameters<NonNullable<ReturnType<Rule["create"]>["file"]>>[0];

interface Found {
  message: Record<string, unknown> | undefined;
  range: readonly [start: number, end: number];
}

/** That rule obeys `secretlint-disable` comments, and a token that is allowed in git is still one. */
const SCANNERS = rules.filter(({ meta }) => !meta.id.endsWith("filter-comments"));

/** Each rule looks for a long unbroken run, or a login in an address. Their patterns are slow to compile. */
const MAY_HOLD_TOKEN = /\w[\w+/=.-]{19}|:\/\/|_auth/;

/**
 * The tokens that secretlint's recommended rules find. They are called directly: its engine is
 * asynchronous, and keeps a profile that makes each file slower than the last.
 */
export function secretlintFinds(content: string): string[] {
  if (!MAY_HOLD_TOKEN.test(content)) return [];
  const tokens: string[] = [];
  const context = {
    createTranslator: () => (_: string, values?: Record<string, unknown>) => values,
    // Some rules give the token's length from the start of its label, and the token itself in the message.
    report({ message = {}, range: [start, end] }: Found): void {
      const named = Object.values(message).filter((value) => typeof value === "string");
      tokens.push(named.find(({ length }) => length === end - start) ?? content.slice(start, end));
    },
  };
  for (const rule of SCANNERS)
    void rule.create(context as unknown as Context, {}).file?.({ content, ext: "" } as Source);
  return tokens;
}

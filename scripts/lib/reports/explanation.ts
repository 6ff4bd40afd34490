import { extname } from "node:path";
import { commonRules } from "../rules/common/index.ts";
import { categories, severityOf } from "../rules/rubric.ts";
import type { Example, Rule } from "../rules/rule.ts";
import { NO_CONFIG } from "../workspace/config/config.ts";
import { blocks, codeBlock } from "./markup.ts";

const LINE_WIDTH = 100;
const EXAMPLE_LINES = 16;
const FAMILY_NAMES: Record<string, string> = {
  javascript: "JavaScript and TypeScript",
  python: "Python",
  go: "Go",
  rust: "Rust",
  java: "Java",
};
const FULLY_READ = "JavaScript, TypeScript and Python";

export const wrap = (paragraph: string): string =>
  paragraph
    .trim()
    .replace(/\s+/g, " ")
    .replace(new RegExp(`(.{1,${LINE_WIDTH}})(?: |$)`, "g"), "$1\n")
    .trimEnd();

function listing(file: string, text: string): string {
  const lines = text.trimEnd().split("\n");
  const shown =
    lines.length > EXAMPLE_LINES ? [...lines.slice(0, 4), `… ${lines.length - 4} more lines`] : lines;
  return codeBlock(shown.join("\n"), extname(file).slice(1));
}

function describeExample({ file, was, before, after, beside = {} }: Example): string {
  return blocks(
    Object.entries(beside).flatMap(([other, text]) => [`With \`${other}\`:`, listing(other, text)]),
    was !== undefined && ["At the last commit:", listing(file, was)],
    `In \`${file}\`:`,
    listing(file, before),
    after !== undefined && ["becomes:", listing(file, after)],
  );
}

function languagesOf(variants: readonly Rule[]): string {
  if (variants.some((rule) => commonRules.includes(rule))) return "every language";
  return variants.map(({ family }) => FAMILY_NAMES[family ?? ""] ?? FULLY_READ).join(", and ");
}

function describeFix(variants: readonly Rule[]): string {
  const fixing = variants.filter(({ fixes }) => fixes);
  if (fixing.length === 0) return "Reports only.";
  return fixing.length === variants.length ? "Has a fix." : `Has a fix for ${languagesOf(fixing)}.`;
}

/** The manual page of a rule, from the file of each language that has it. */
export function explanationOf(variants: readonly [Rule, ...Rule[]], headingLevel = 1): string {
  const [{ name, cat, summary, threshold }] = variants;
  const severity = severityOf({ cat, rule: name }, NO_CONFIG);
  const languages = languagesOf(variants);
  const facts = [
    `${summary}.`,
    `Category: ${cat} ${categories()[cat]?.name}. Severity: ${threshold ? "up to " : ""}${severity}. For ${languages}.`,
    describeFix(variants),
    threshold && `Threshold: ${threshold.value} (${threshold.meaning}).`,
  ];
  return blocks(
    `${"#".repeat(headingLevel)} ${name}`,
    wrap(facts.filter(Boolean).join(" ")),
    variants.flatMap(({ explanation, examples, family, aliases }) => [
      variants.length > 1
        ? `${"#".repeat(headingLevel + 1)} ${FAMILY_NAMES[family ?? ""] ?? FULLY_READ}`
        : "",
      ...explanation.split(/\n\s*\n/).map(wrap),
      aliases ? wrap(`In other linters: ${aliases.map((alias) => `\`${alias}\``).join(", ")}.`) : "",
      ...examples.map(describeExample),
    ]),
  );
}

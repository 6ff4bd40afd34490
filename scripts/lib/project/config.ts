import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { applyEdits, modify, type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { ConfigFile, keysNeedingTrust } from "../../../schemas/config.ts";
import { describeProblem, type Severity } from "../../../schemas/primitives.ts";
import { Lines } from "../languages/text.ts";
import { Problem } from "../system/errors.ts";
import { statIfPresent, writeAtomically } from "../system/files.ts";

export const CONFIG_FILE = "tidyline.json";
const BOM = "\ufeff";

export interface RuleSettings {
  isOff?: boolean;
  severity?: Severity | undefined;
  threshold?: number | undefined;
}

export interface Config {
  ignore: string[];
  /** By rule name or category. */
  rules: Record<string, RuleSettings>;
  dismissed: string[];
  /** Keys that are in the file, and that a cloned repository may not set. */
  untrusted: string[];
}

function parseConfig(text: string): ConfigFile {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [syntax] = errors;
  if (syntax) {
    const line = new Lines(text).lineAt(syntax.offset);
    throw new Problem(
      `${CONFIG_FILE} line ${line}: not valid JSON (${printParseErrorCode(syntax.error)}). Correct it.`,
    );
  }
  const { data, error } = ConfigFile.safeParse(value ?? {});
  if (error) throw new Problem(`${CONFIG_FILE}: ${describeProblem(error)}. Correct it.`);
  return data;
}

function readConfigText(root: string): { text: string; bom: string } {
  const path = join(root, CONFIG_FILE);
  const whole = existsSync(path) ? readFileSync(path, "utf8") : "";
  const bom = whole.startsWith(BOM) ? BOM : "";
  return { text: whole.slice(bom.length), bom };
}

export function loadConfig(root: string): Config {
  const file = parseConfig(readConfigText(root).text);
  const rules = Object.entries(file.rules ?? {}).map(([name, setting]): [string, RuleSettings] => {
    if (setting === "off") return [name, { isOff: true }];
    return [name, typeof setting === "string" ? { severity: setting } : setting];
  });
  return {
    ignore: file.ignore ?? [],
    rules: Object.fromEntries(rules),
    dismissed: (file.dismissed ?? []).map((entry) => (typeof entry === "string" ? entry : entry.id)),
    untrusted: keysNeedingTrust.filter((key) => key in file),
  };
}

/** A rule's own entry overrides its category's. */
export function settingsFor({ rules }: Config, cat: string, rule: string | undefined): RuleSettings {
  const own = rule !== undefined && Object.hasOwn(rules, rule) ? rules[rule] : undefined;
  return own ? { severity: rules[cat]?.severity, ...own } : (rules[cat] ?? {});
}

/** Adds to `dismissed`, keeping the file's comments and layout. */
export function addDismissal(root: string, id: string, why: string): void {
  const path = join(root, CONFIG_FILE);
  const stats = statIfPresent(path);
  if (stats?.isSymbolicLink())
    throw new Problem(`${CONFIG_FILE} is a symbolic link. Add ${id} to it by hand.`);
  const { text, bom } = readConfigText(root);
  parseConfig(text);
  const start = text.trim() === "" ? "{}\n" : text;
  const indent = /^[ \t]+(?=")/m.exec(start)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length };
  const edited = applyEdits(start, modify(start, ["dismissed", -1], { id, why }, { formattingOptions }));
  writeAtomically(path, bom + edited, { mode: stats && stats.mode & 0o7777, owner: stats });
}

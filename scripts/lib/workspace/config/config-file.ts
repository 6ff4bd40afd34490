import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { applyEdits, modify, type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import picomatch from "picomatch";
import { ConfigFile, TrustedSettings } from "../../../../schemas/config.ts";
import { TOO_DEEP, validate } from "../../../../schemas/primitives.ts";
import { Trust } from "../../../../state/trust.ts";
import { Lines } from "../../languages/text.ts";
import { Problem } from "../../system/errors.ts";
import { statIfPresent, writeAtomically } from "../../system/files.ts";
import { encodingOf, textOf } from "../../system/input.ts";
import { warn } from "../../system/terminal.ts";
import { CONFIG_FILE, type Config, type RuleSettings } from "./config.ts";

const BOM = "\ufeff";

function parseConfig(text: string): ConfigFile {
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch (error) {
    throw error instanceof RangeError ? new Problem(`${CONFIG_FILE}: ${TOO_DEEP}. Correct it.`) : error;
  }
  const [syntax] = errors;
  if (syntax) {
    const line = new Lines(text).lineAt(syntax.offset);
    throw new Problem(
      `${CONFIG_FILE} line ${line}: not valid JSON (${printParseErrorCode(syntax.error)}). Correct it.`,
    );
  }
  const { data, problem } = validate(ConfigFile, value ?? {});
  if (problem !== undefined) throw new Problem(`${CONFIG_FILE}: ${problem}. Correct it.`);
  return data;
}

function readConfigText(root: string): { text: string; bom: string; bytes: Buffer } {
  const path = join(root, CONFIG_FILE);
  const bytes = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
  const decoded = new TextDecoder(encodingOf(bytes), { ignoreBOM: true }).decode(bytes);
  if (decoded.includes("\0"))
    throw new Problem(`${CONFIG_FILE} is not UTF-8, nor UTF-16 with a byte order mark. Save it as UTF-8.`);
  const bom = decoded.startsWith(BOM) ? BOM : "";
  return { text: decoded.slice(bom.length), bom, bytes };
}

/** As in .gitignore: a name without a slash matches at any depth, and a folder takes all that is in it. */
function globsFor(pattern: string): string[] {
  const trimmed = pattern.replace(/\/$/, "");
  const glob = trimmed.includes("/") ? trimmed.replace(/^\.?\//, "") : `**/${trimmed}`;
  return [glob, `${glob}/**`];
}

/** The last pattern that matches decides, and one that starts with `!` takes a path back. Accents match however they are composed. */
export function ignoreMatcher(patterns: readonly string[]): (path: string) => boolean {
  const matchers = patterns.map((pattern) => ({
    ignores: !pattern.startsWith("!"),
    matches: picomatch(globsFor(pattern.replace(/^!/, "").normalize()), { dot: true, nonegate: true }),
  }));
  return (path) => matchers.findLast(({ matches }) => matches(path.normalize()))?.ignores ?? false;
}

export const readSettingsNeedingTrust = (root: string): TrustedSettings =>
  TrustedSettings.parse(parseConfig(readConfigText(root).text));

function splitByTrust(root: string, file: ConfigFile): Pick<Config, "trusted" | "untrusted"> {
  const settings = TrustedSettings.parse(file);
  const keys = Object.keys(settings);
  const status = keys.length > 0 ? new Trust(root).statusOf(settings) : "trusted";
  if (status === "trusted") return { trusted: settings };
  return { trusted: {}, untrusted: { keys, haveChanged: status === "changed" } };
}

export function readConfigFile(root: string): Config {
  const { text, bytes } = readConfigText(root);
  const file = parseConfig(text);
  if (textOf(bytes) === undefined)
    warn(`${CONFIG_FILE} is not UTF-8, so a pattern with non-ASCII characters matches nothing`);
  const rules = Object.entries(file.rules ?? {}).map(([name, setting]): [string, RuleSettings] => {
    if (setting === "off") return [name, { isOff: true }];
    return [name, typeof setting === "string" ? { severity: setting } : setting];
  });
  return {
    isIgnored: ignoreMatcher(file.ignore ?? []),
    rules: Object.fromEntries(rules),
    dismissed: (file.dismissed ?? []).map((entry) => (typeof entry === "string" ? entry : entry.id)),
    testTimeout: file.testTimeout,
    stackChecks: file.stackChecks,
    ...splitByTrust(root, file),
  };
}

/** Adds to `dismissed`, keeping the file's comments and layout. */
export function addDismissal(root: string, id: string, why: string): void {
  const path = join(root, CONFIG_FILE);
  const stats = statIfPresent(path);
  if (stats?.isSymbolicLink())
    throw new Problem(`${CONFIG_FILE} is a symbolic link. Add ${id} to it by hand.`);
  const { text, bom, bytes } = readConfigText(root);
  if (!isUtf8(bytes))
    throw new Problem(`${CONFIG_FILE} is not UTF-8. Convert it, or add ${id} to it by hand.`);
  parseConfig(text);
  const start = text.trim() === "" ? "{}\n" : text;
  const indent = /^[ \t]+(?=")/m.exec(start)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length };
  const edited = applyEdits(start, modify(start, ["dismissed", -1], { id, why }, { formattingOptions }));
  writeAtomically(path, bom + edited, { mode: stats && stats.mode & 0o7777, owner: stats });
}

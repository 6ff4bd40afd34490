import { posix } from "node:path";
import picomatch from "picomatch";
import { type SettingsFile, UnreadableSettings } from "./style.ts";

async function parse({ path, text }: SettingsFile): Promise<unknown> {
  if (path.endsWith(".toml")) return (await import("smol-toml")).parse(text);
  if (/\.([cm]?[jt]s|json5)$/.test(path))
    return (await import("./exported-literal.ts")).exportedLiteral(path, text);
  const errors: never[] = [];
  const json: unknown = (await import("jsonc-parser")).parse(text, errors, { allowTrailingComma: true });
  return errors.length === 0 ? json : (await import("yaml")).default.parse(text, { logLevel: "error" });
}

const valuesByText = new Map<string, Promise<unknown>>();

/** What a file of settings says, in whichever format its name gives. Nothing in it is run. */
export function readValue(file: SettingsFile): Promise<unknown> {
  const key = `${file.path}\0${file.text}`;
  const value =
    valuesByText.get(key) ?? parse(file).catch(() => Promise.reject(new UnreadableSettings(file.path)));
  valuesByText.set(key, value);
  return value;
}

/** Whether a pattern in a file of settings takes in a path. One with no slash matches a name at any depth. */
export function matches({ folder }: SettingsFile, pattern: string, path: string): boolean {
  const trimmed = pattern.replace(/\/$/, "").replace(/\*\*(?=[^/])/g, "**/*");
  const glob = trimmed.includes("/") ? trimmed.replace(/^\.?\//, "") : `**/${trimmed}`;
  const options = { dot: true, nonegate: true };
  return trimmed !== "" && picomatch.isMatch(posix.relative(folder, path), [glob, `${glob}/**`], options);
}

/** As in .gitignore, the last pattern that matches decides, and one that starts with `!` says no. */
export const isListed = (file: SettingsFile, patterns: readonly string[], path: string): boolean =>
  patterns.findLast((pattern) => matches(file, pattern.replace(/^!+/, ""), path))?.startsWith("!") === false;

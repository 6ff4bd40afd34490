import { languageOf } from "../../languages/registry.ts";
import { Skipped } from "../../languages/source.ts";
import { missingFrom } from "../../system/collections.ts";
import { MAX_SOURCE_BYTES } from "../../workspace/document.ts";
import type { Draft, Tree } from "../../workspace/tree.ts";
import { Hold } from "../hold.ts";

const FRONT_MATTER = /^---[ \t]*\r?\n(.*?\r?\n)??(?:---|\.\.\.)[ \t]*(\r?\n|$)/s;
/** The system takes the carriage return for part of the interpreter's name. */
const SHEBANG_WITH_CR = /^#![^\n]*\r\n/;

async function isYaml(text: string): Promise<boolean> {
  const { default: yaml } = await import("yaml");
  return yaml.parseAllDocuments(text).every(({ errors }) => errors.length === 0);
}

async function isJson(text: string): Promise<boolean> {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

async function isJsonWithComments(text: string): Promise<boolean> {
  const { visit } = await import("jsonc-parser");
  let isValid = true;
  try {
    visit(text, { onError: () => (isValid = false) }, { allowTrailingComma: true });
  } catch (error) {
    // Nested more deeply than the parser survives.
    if (error instanceof RangeError) return false;
    throw error;
  }
  return isValid;
}

async function hasFrontMatter(text: string): Promise<boolean> {
  const match = FRONT_MATTER.exec(text);
  return match !== null && isYaml(match[1] ?? "");
}

const DATA_FORMATS = [
  { name: "JSON", files: /\.json$/, isValid: isJson },
  { name: "JSON", files: /\.jsonc?$/, isValid: isJsonWithComments },
  { name: "YAML", files: /\.ya?ml$/, isValid: isYaml },
];

async function checkText({ path, before }: Draft, text: string): Promise<Hold | undefined> {
  const breaks = async (isValid: (text: string) => Promise<boolean>): Promise<boolean> =>
    !(await isValid(text)) && (!before || (await isValid(before.text)));
  for (const { name, files, isValid } of DATA_FORMATS) {
    if (files.test(path) && (await breaks(isValid)))
      return new Hold("invalid", `${path} would not be valid ${name}`);
  }
  if (before && !/\.ya?ml$/.test(path) && (await breaks(hasFrontMatter))) {
    return new Hold("front-matter", `the front matter of ${path} would be broken`);
  }
  return undefined;
}

/** The third rail: the file is as valid after the edit as it was before. */
export async function checkValidity(tree: Tree, draft: Draft): Promise<Hold | undefined> {
  const { path, before, after } = draft;
  if (!after) return undefined;
  const { text } = after;
  if (!text.isWellFormed() || text.includes("\0") || Buffer.byteLength(text) > MAX_SOURCE_BYTES) {
    return new Hold("invalid", `${path} would no longer be a text file of at most 2 MB`);
  }
  if (SHEBANG_WITH_CR.test(text) && before && !SHEBANG_WITH_CR.test(before.text))
    return new Hold("invalid", `${path} would no longer start: its #! line would end in a carriage return`);
  if (!languageOf(path)) return checkText(draft, text);

  const source = tree.parse(path, after);
  if (source instanceof Skipped) return new Hold("invalid", `after the edit, ${path} ${source.reason}`);
  if (source.errors().length === 0) return undefined;
  const earlier = before && tree.parse(path, before);
  const [newError] = missingFrom(
    !earlier || earlier instanceof Skipped ? [] : earlier.errors(),
    source.errors(),
  );
  return newError ? new Hold("invalid", `the edit would break ${path}: ${newError}`) : undefined;
}

import { extname } from "node:path";
import type { ByFamily, Family, Language } from "./language.ts";
import type { Parse } from "./source.ts";
import type { Adapter } from "./tree-sitter/adapter.ts";

const loadJavaScript = async (): Promise<Parse> =>
  (await import("./components/source.ts")).parseScriptOrComponent;
const loadPython = async (): Promise<Parse> => (await import("./python/source.ts")).loadPython();

const adapted = (name: Family, extension: string, loadAdapter: () => Promise<Adapter>): Language => ({
  name,
  family: name,
  extensions: [extension],
  isOutlineOnly: true,
  load: async () => (await import("./tree-sitter/source.ts")).parserOf(await loadAdapter()),
});

const LANGUAGES: Language[] = [
  {
    name: "javascript",
    family: "javascript",
    extensions: [".js", ".jsx", ".mjs", ".cjs"],
    load: loadJavaScript,
  },
  {
    name: "typescript",
    family: "javascript",
    extensions: [".ts", ".tsx", ".mts", ".cts"],
    load: loadJavaScript,
  },
  { name: "vue", family: "javascript", extensions: [".vue"], load: loadJavaScript },
  { name: "svelte", family: "javascript", extensions: [".svelte"], load: loadJavaScript },
  {
    name: "python",
    family: "python",
    extensions: [".py", ".pyi"],
    hasDocstrings: true,
    load: loadPython,
    firstSyntaxError: async (text) => (await import("./python/validity.ts")).firstSyntaxError(text),
  },
  adapted("go", ".go", async () => (await import("./go/adapter.ts")).go),
  adapted("rust", ".rs", async () => (await import("./rust/adapter.ts")).rust),
  adapted("java", ".java", async () => (await import("./java/adapter.ts")).java),
];

const BY_EXTENSION = new Map(
  LANGUAGES.flatMap((language) => language.extensions.map((end) => [end, language])),
);

const loading = new Map<Family, Promise<Parse>>();
const parsers = new Map<Family, Parse>();

export const languageOf = (path: string): Language | undefined => BY_EXTENSION.get(extname(path));

export function forFamilyOf<Implementation>(
  path: string,
  table: ByFamily<Implementation>,
): Implementation | undefined {
  const family = languageOf(path)?.family;
  return family && table[family];
}

export const areOfOneFamily = (a: string, b: string): boolean =>
  languageOf(a)?.family === languageOf(b)?.family;

export const isOutlineOnly = (path: string): boolean => languageOf(path)?.isOutlineOnly === true;

/** Whether a file's scopes and imports are understood. */
export const isFullyRead = (path: string): boolean => languageOf(path) !== undefined && !isOutlineOnly(path);

/** Loads the parser that a file needs. After this, parsing its family is synchronous. */
export async function loadParserFor(path: string): Promise<void> {
  const language = languageOf(path);
  if (!language || parsers.has(language.family)) return;
  const parser = loading.get(language.family) ?? language.load();
  loading.set(language.family, parser);
  parsers.set(language.family, await parser);
}

export function parserFor(path: string): Parse | undefined {
  const family = languageOf(path)?.family;
  if (family && !parsers.has(family)) throw new Error(`the ${family} parser is not loaded`);
  return family ? parsers.get(family) : undefined;
}

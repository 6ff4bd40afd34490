import { extname } from "node:path";
import type { Parse } from "./source.ts";
import type { Adapter } from "./tree-sitter/adapter.ts";

interface Language {
  name: string;
  /** Languages of one family share a parser, and import each other. */
  family: string;
  extensions: string[];
  /** It has no scopes, imports or probes, and so gets only what an outline can give. */
  isOutlineOnly?: boolean;
  load(): Promise<Parse>;
}

const loadJavaScript = async (): Promise<Parse> =>
  (await import("./components/source.ts")).parseScriptOrComponent;
const loadPython = async (): Promise<Parse> => (await import("./python/source.ts")).loadPython();

const adapted = (name: string, extension: string, loadAdapter: () => Promise<Adapter>): Language => ({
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
  { name: "python", family: "python", extensions: [".py", ".pyi"], load: loadPython },
  adapted("go", ".go", async () => (await import("./go/adapter.ts")).go),
  adapted("rust", ".rs", async () => (await import("./rust/adapter.ts")).rust),
  adapted("java", ".java", async () => (await import("./java/adapter.ts")).java),
];

const BY_EXTENSION = new Map(
  LANGUAGES.flatMap((language) => language.extensions.map((end) => [end, language])),
);

const loading = new Map<string, Promise<Parse>>();
const parsers = new Map<string, Parse>();

export const languageOf = (path: string): Language | undefined => BY_EXTENSION.get(extname(path));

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

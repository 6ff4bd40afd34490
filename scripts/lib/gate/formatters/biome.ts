// Biome lays code out as Prettier does, with rare exceptions, so Prettier stands in for it.
import { posix } from "node:path";
import type { Tree } from "../../workspace/tree.ts";
import { editorConfigOptions } from "./editorconfig.ts";
import { prettierStyle } from "./prettier.ts";
import { isListed, matches, readValue } from "./settings.ts";
import {
  asSettings,
  filesAbove,
  listOf,
  type Settings,
  type SettingsFile,
  type Style,
  settingsFileAt,
  textsOf,
  UnreadableSettings,
} from "./style.ts";

const MOST_EXTENSIONS = 5;

/** Settings, with the file that their patterns start from. */
type Layer = [file: SettingsFile, settings: Settings];

/** A file's settings, after those that it extends. `//` names the repository's own. */
async function layersOf(tree: Tree, file: SettingsFile, depth = 0): Promise<Layer[]> {
  const settings = asSettings(await readValue(file));
  const layers: Layer[] = [];
  for (const name of textsOf(settings.extends)) {
    const base =
      name === "//"
        ? filesAbove(tree, file.path, ["biome.json", "biome.jsonc"]).at(-1)
        : settingsFileAt(tree, posix.join(file.folder, name));
    if (!base || depth > MOST_EXTENSIONS) throw new UnreadableSettings(file.path);
    layers.push(...(await layersOf(tree, base, depth + 1)));
  }
  return [...layers, [file, settings]];
}

/** Biome 1 has `include` and `ignore`, and Biome 2 has `includes`, with `!` for exceptions. */
function covers(
  file: SettingsFile,
  { include, includes = include, ignore }: Settings,
  path: string,
): boolean {
  if (textsOf(ignore).some((pattern) => matches(file, pattern, path))) return false;
  return includes === undefined || isListed(file, textsOf(includes), path);
}

function toPrettier(biome: Settings, editorConfig: Settings): Settings {
  return {
    useTabs: biome.indentStyle ? biome.indentStyle === "tab" : (editorConfig.useTabs ?? true),
    tabWidth: biome.indentWidth ?? editorConfig.tabWidth,
    printWidth: biome.lineWidth ?? editorConfig.printWidth,
    endOfLine: biome.lineEnding ?? editorConfig.endOfLine,
    singleQuote: biome.quoteStyle === "single",
    jsxSingleQuote: biome.jsxQuoteStyle === "single",
    quoteProps: biome.quoteProperties === "preserve" ? "preserve" : "as-needed",
    trailingComma: biome.trailingCommas ?? biome.trailingComma,
    semi: biome.semicolons !== "asNeeded",
    arrowParens: biome.arrowParentheses === "asNeeded" ? "avoid" : "always",
    bracketSpacing: biome.bracketSpacing,
    bracketSameLine: biome.bracketSameLine,
    singleAttributePerLine: biome.attributePosition === "multiline",
    objectWrap: biome.expand === "never" ? "collapse" : "preserve",
    experimentalOperatorPosition: biome.operatorLinebreak === "before" ? "start" : "end",
    embeddedLanguageFormatting: "off",
  };
}

export async function biomeStyles(tree: Tree, path: string, nearest: SettingsFile): Promise<Style[]> {
  const layers = await layersOf(tree, nearest);
  const isCovered = layers.every(([file, { files, formatter }]) =>
    [files, formatter].every((part) => covers(file, asSettings(part), path)),
  );
  const overrides = layers.flatMap(([file, settings]) =>
    listOf(settings.overrides)
      .map(asSettings)
      .filter((override) => covers(file, override, path)),
  );
  const parts = [...layers.map(([, settings]) => settings), ...overrides];
  const biome: Settings = Object.assign(
    {},
    ...parts.map(({ formatter }) => asSettings(formatter)),
    ...parts.map(({ javascript }) => asSettings(asSettings(javascript).formatter)),
  );
  if (!isCovered || biome.enabled === false) return [];
  const editorConfig = biome.useEditorconfig === false ? {} : editorConfigOptions(tree, path);
  const options = [editorConfig, ...(biome.useEditorconfig === undefined ? [{}] : [])];
  // Releases differ in whether they read .editorconfig unasked.
  return options.map((base) => prettierStyle(path, toPrettier(biome, base)));
}

import { extname } from "node:path";
import type { Plugin } from "prettier";
import type * as Prettier from "prettier/standalone";
import { requireExternal } from "../../system/installation.ts";
import { isTypeScriptFile } from "../../workspace/paths.ts";
import { pick, type Settings, type Style, shippedStyle } from "./style.ts";

/** Only those that choose a layout. `plugins` and `parser` would name code to load. */
const OPTIONS =
  `printWidth tabWidth useTabs semi singleQuote quoteProps jsxSingleQuote trailingComma bracketSpacing
  bracketSameLine objectWrap arrowParens proseWrap htmlWhitespaceSensitivity vueIndentScriptAndStyle endOfLine
  embeddedLanguageFormatting singleAttributePerLine experimentalTernaries experimentalOperatorPosition
  requirePragma checkIgnorePragma`.split(/\s+/);

const FOR_SCRIPTS = ["estree", "babel"];
const FOR_EMBEDDED = ["postcss", "html", "graphql", "markdown"];
const ALL = [...FOR_SCRIPTS, ...FOR_EMBEDDED, "typescript", "yaml"];
const EMBEDS = /(\b(css|html|gql|graphql|md|markdown|styled\b.*|keyframes|createGlobalStyle)|\*\/ ?|\{)`/;

/** Each takes tens of milliseconds to load. */
function pluginsFor(path: string, text: string): string[] {
  const extension = extname(path);
  const embedded = EMBEDS.test(text) ? FOR_EMBEDDED : [];
  if (/^\.([cm]?js|jsx|jsonc?)$/.test(extension)) return [...FOR_SCRIPTS, ...embedded];
  return isTypeScriptFile(path) ? ["estree", "typescript", ...embedded] : ALL;
}

/** The standalone build reads no file and loads no plugin by itself. */
export const prettierStyle = (path: string, options: Settings): Style =>
  shippedStyle("Prettier", (text) => {
    const prettier: typeof Prettier = requireExternal("prettier/standalone");
    const plugins = pluginsFor(path, text).map((name): Plugin => requireExternal(`prettier/plugins/${name}`));
    return prettier.format(text, { ...pick(options, OPTIONS), filepath: path, plugins });
  });

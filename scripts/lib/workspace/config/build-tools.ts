import { posix } from "node:path";
import { groupBy, memoize } from "../../system/collections.ts";
import { anyOf, inSequence } from "../../system/words.ts";
import type { Document } from "../document.ts";
import type { Listing } from "../listing.ts";
import { foldersFromRoot, isLockfile } from "../paths.ts";
import type { Tree } from "../tree.ts";

/** What a project's build files say. They are searched as text, since most are code and none may be run. */
export interface ToolSettings {
  /** The names that some tool compiles JSX to calls of. */
  jsxNames: string[];
  /** Some tool runs TypeScript with its types blanked out, or is told to keep unused imports. */
  keepsImports: boolean;
  /** The year of the oldest edition of JavaScript that a linter is told the code is in, or else infinity. */
  edition: number;
}

const BUILD_FILE = anyOf(
  "i",
  /^\.[\w-]*rc(\.\w+)?$|[.-](config|conf)\b|^([jt]sconfig|package|deno|project|bunfig|nodemon)\b.*\.(jsonc?|toml)$/,
  /^(babel|webpack|rspack|rollup|vite|esbuild|swc|build|bundle|gulpfile|gruntfile)\b/,
  /^(makefile|justfile|procfile|dockerfile)\b|\.(sh|ya?ml|service)$/,
);
/** Folders whose build files speak for the folder above. */
const TOOL_FOLDER = /(^|\/)(\.?configs?|scripts|build|tools|webpack|\.storybook|\.github\/workflows)$/;

const JSX_OPTION_NAME = anyOf(
  "",
  /(?:pragma(?:Frag)?|jsx[-_]?(?:factory|fragment(?:[-_]?factory)?|pragma(?:Frag)?)|reactNamespace)\\?["']?\s*[:= ]/,
  /(?:factory|fragment)["']?:(?=\s*["'])/,
);
const JSX_OPTION = inSequence("gi", new RegExp(`\\b(?:${JSX_OPTION_NAME.source})`), /\s*\\?["'`]?([\w$]+)/);
const STRING_CONSTANT = /(?<![\w$])([\w$]+)\s*=\s*["'`]([\w$]+)/g;
const CLASSIC_JSX = /runtime\W+classic\b/i;
/** These call `React.createElement` unless they are told otherwise. */
const CLASSIC_BY_DEFAULT = /preset-react\b|transform-react-jsx\b(?!-)/;

const KEEPS_IMPORTS = anyOf(
  "",
  /\b(onlyRemoveTypeImports|verbatimModuleSyntax|preserveValueImports|keepUnusedImports)\W+true\b/,
  // With no paths, the test runner finds TypeScript files too.
  /\bnode(?: --(?!import|require|loader)[\w=-]+)* --test(?: --(?!import|require|loader)[\w=-]+)* *(?:["'&|;]|\r?\n|$)/,
  /--experimental-(strip|transform)-types|\b(ts-blank-space|amaro)\b/,
  /(?<![-\w./:])node["',]* (?:(?!tsx|ts-node|register|loader|jiti|node_modules)[^&|;\n])*(?<!\.d)\.[cm]?ts\b/,
);

const EDITION = /\b(?:ecmaVersion|esversion)\W+(\d+)\b/g;

/** An edition goes by its number or its year: ES6 is ES2015. */
export const yearOfEdition = (edition: number): number => (edition < 2015 ? edition + 2009 : edition);

/** The folder whose code a build file is about. */
const homeOf = (path: string): string => posix.dirname(path).replace(TOOL_FOLDER, "") || ".";

const buildFilesByHome = memoize(({ paths }: Listing) => {
  const packages = new Set(paths.filter((path) => posix.basename(path) === "package.json").map(homeOf));
  // A build script can have any name.
  const isBuildFile = (path: string): boolean =>
    BUILD_FILE.test(posix.basename(path)) || (/\.[cm]?js$/.test(path) && packages.has(homeOf(path)));
  return groupBy(
    paths.filter((path) => isBuildFile(path) && !isLockfile(path)),
    homeOf,
  );
});

/** An option's value may be a constant of the same file. */
function jsxNamesIn(text: string): string[] {
  const values = [...text.matchAll(JSX_OPTION)].map(([, value = ""]) => value);
  const constants = values.length > 0 ? [...text.matchAll(STRING_CONSTANT)] : [];
  return [
    ...values,
    ...constants.flatMap(([, name = "", value = ""]) => (values.includes(name) ? value : [])),
  ];
}

const settingsIn = memoize((document: Document): ToolSettings => {
  // The tsconfig that `tsc --init` writes lists every option in a comment.
  const text = document.text.replace(/^\s*(\/\/|#).*/gm, "");
  const isClassic = CLASSIC_JSX.test(text) || (CLASSIC_BY_DEFAULT.test(text) && !text.includes("automatic"));
  return {
    jsxNames: [...jsxNamesIn(text), ...(isClassic ? ["React"] : [])],
    keepsImports: KEEPS_IMPORTS.test(text),
    edition: Math.min(...[...text.matchAll(EDITION)].map(([, edition]) => yearOfEdition(Number(edition)))),
  };
});

/** What the build files in the folders around a file say. */
export function toolSettingsFor(tree: Tree, path: string): ToolSettings {
  const byHome = buildFilesByHome(tree.snapshot.listing());
  const all = foldersFromRoot(path)
    .flatMap((folder) => byHome.get(folder) ?? [])
    .flatMap((file) => tree.document(file) ?? [])
    .map((document) => settingsIn(document));
  return {
    jsxNames: [...new Set(all.flatMap(({ jsxNames }) => jsxNames))],
    keepsImports: all.some(({ keepsImports }) => keepsImports),
    edition: Math.min(...all.map(({ edition }) => edition)),
  };
}

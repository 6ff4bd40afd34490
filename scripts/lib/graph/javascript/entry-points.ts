import { posix } from "node:path";
import { frameworkOf } from "../../languages/components/framework.ts";
import { memoize } from "../../system/collections.ts";
import { anyOf, literalPattern } from "../../system/words.ts";
import { asObject, type Json, readJson, stringsIn } from "../../workspace/config/manifests.ts";
import type { CrossFileIndex } from "../../workspace/index/cross-file.ts";
import { foldersAbove, kindOf } from "../../workspace/paths.ts";
import { WORD } from "../mentions.ts";
import type { Role } from "../usage/conventions.ts";
import { linesHaving, type Mention, type Text, textsHaving, tokensAround } from "../usage/texts.ts";
import { isEntryOf, isLibrary, type Package, packageAround, pathIn, versionsIn } from "./packages.ts";
import { filesAt, moduleOf, sourceStemOf, withoutBuildFolders, withoutExtension } from "./paths.ts";

const SCRIPT = /\.[cm]?[jt]sx?$/;
const MAIN = /^((src|source|lib|app)\/)?(index|main|app|server|cli|worker|mod)\.[cm]?[jt]sx?$/i;
const FOUND_BY_NAME = anyOf(
  "",
  /\.(config|conf|setup|stories|story|cy|worker|ios|android|native|web|browser)\.(\w+\.)?\w+$/,
  /(^|\/)([gG]ulpfile|Gruntfile|setup-?[tT]ests?|global-?([sS]etup|[tT]eardown)|sw|service-?[wW]orker)\.\w+$/,
  /^(api|functions|netlify|supabase|cypress|config)\//,
);
/** Ordinary modules have such names too. */
const MAY_BE_FOUND_BY_NAME =
  /(-(config|conf|setup|stories|story|cy|worker|ios|android|native|web|browser)(\.\w+)?|(^|\/)\w+file)\.\w+$/;
/** By the dependency that shows a framework: the files that it loads by their place. */
const FRAMEWORKS: [dependency: RegExp, files: RegExp][] = [
  [
    /^next$/,
    anyOf(
      "",
      /^(src\/)?(pages\/|(middleware|proxy|instrumentation[\w-]*|mdx-components)\.\w+$)/,
      /^(src\/)?app\/(.*\/)?(page|layout|route|loading|(global-)?(error|not-found)|template|default|forbidden|unauthorized)\.\w+$/,
      /^(src\/)?app\/(.*\/)?(sitemap|robots|manifest|(apple-)?icon\d*|(opengraph|twitter)-image)\.\w+$/,
    ),
  ],
  [
    /^(@remix-run\/|@react-router\/|@tanstack\/.*(router|start)|@solidjs\/start|@builder\.io\/qwik)/,
    /(^|\/)(routes[/.]|(root|router|entry[.-]\w+)\.\w+$)/,
  ],
  [/^@sveltejs\/kit$/, /(^|\/)(\+[^/]+|hooks[\w.]*|params\/[^/]+)$/],
  [
    /^(astro|gatsby|vike|vitepress|@docusaurus\/core)$/,
    /(^|\/)(pages\/|theme\/|content[/.]|actions\/|middleware[/.]|gatsby-|sidebars|\+)/,
  ],
  [/^expo-router$/, /^(src\/)?app\//],
  [/^(@oclif\/core|@angular\/core)$/, /(^|\/)(commands|hooks|environments)\/|(^|\/)polyfills\./],
  // These import for the project, or load nearly every file.
  [
    /^(nuxt|nitro(pack)?|unplugin-auto-import|ember-source|@adonisjs\/core|@strapi\/strapi|sails|egg|convex|wxt|plasmo)$/,
    /./,
  ],
];

const RUNS = /\b(node|tsx|ts-node|bun|deno|npx|nodemon)\b[^`]*$/;
const IMPORTS = /\b(from|import|require|(do|un)?[mM]ock)\s*\(?\s*["'`][~#]?$/;
const DEFINES_ALIASES = /(^|\/)(package|[jt]sconfig[\w.-]*)\.json$/;
const PLAIN_IMPORT = /\b(from |(import|require|mock)\()["'][^"']*["'](?! *\+)/g;
const GENERIC_FOLDER = /^(src|source|lib|dist|build|app|apps|packages)$/;
const BUILDS_PATH =
  /__dirname|import\.meta|\b(join|resolve|context|glob\w*|readdir\w*|import|require)\(|\*\./;
const LINTER_SETTINGS = /(lint|prettier)(rc\b|ignore$|\.config\.)|(^|\/)biome\.json/;
const ROUTE = /^\/[^.]*$/;
const CHECKS_FILES = /(lint|test|jest|tailwind)[\w.]*\.config\./;
const LOADS_COMPUTED_NAME =
  /\b(import|require)\((?!\s*["'][^"']*["']\s*[,)])|\brequire\.context\(|\bimport\.meta\.glob|[aA]uto-?[lL]oad|\b(require|import|load)-?([aA]ll|[dD]ir)|\bcommandDir\(/;
const LOADS_SIBLINGS =
  /\b(import|require)\(\s*(`\.\/\$\{|["']\.\/["'] *\+)|\b(readdir\w*|context)\((__dirname|import\.meta\.dirname|["']\.\/?["'])[,)]|glob\w*\(["']\.\/\*/;

const frameworkFilesOf = memoize((manifest: Json): RegExp[] => {
  const names = [...versionsIn(manifest).keys()];
  return FRAMEWORKS.flatMap(([dependency, files]) =>
    names.some((name) => dependency.test(name)) ? files : [],
  );
});

const packageOfFolder = ({ tree }: CrossFileIndex, folder: string): Package | undefined =>
  packageAround(tree, posix.join(folder, "file"));

const homeOf = (index: CrossFileIndex, path: string): Package | undefined =>
  index.remember(packageOfFolder, posix.dirname(path));

/** A manifest's `dist/index.js` may be built from `src/lib/index.ts`, but not when the project starts further up. */
function isInnerIndex({ tree }: CrossFileIndex, home: Package, path: string): boolean {
  const [, outer] = /^(\w+)\/\w+\/index\.\w+$/.exec(pathIn(home, path)) ?? [];
  if (!outer || sourceStemOf(pathIn(home, path)) !== "index") return false;
  if (stringsIn(home.manifest).some((text) => text.endsWith(pathIn(home, path)))) return false;
  const starts = isLibrary(home) ? ["index"] : ["index", "main", "app", "server"];
  return starts.some((name) => filesAt(tree, posix.join(home.folder, outer, name)).length > 0);
}

function declaredRoleOf(index: CrossFileIndex, home: Package, path: string): Role | undefined {
  const own = pathIn(home, path);
  if (isEntryOf(home, path) && !isInnerIndex(index, home, path))
    return isLibrary(home) || home.manifest.exports ? "library" : "hosted";
  // Without `exports`, users may load any file, and those beside the manifest are there for that.
  if (isLibrary(home) && !home.manifest.exports && !own.includes("/")) return "library";
  return MAIN.test(own) || frameworkFilesOf(home.manifest).some((files) => files.test(own))
    ? "hosted"
    : undefined;
}

export function roleOf(index: CrossFileIndex, path: string): Role | undefined {
  const home = homeOf(index, path);
  const declared = home && declaredRoleOf(index, home, path);
  if (declared) return declared;
  // What a component exports are its props and methods, which templates use.
  if (frameworkOf(path) || FOUND_BY_NAME.test(home ? pathIn(home, path) : path)) return "hosted";
  return index.tree.document(path)?.text.startsWith("#!") ? "hosted" : undefined;
}

function hasStart(index: CrossFileIndex, folder: string): boolean {
  const home = packageOfFolder(index, folder) as Package;
  const prefix = folder === "." ? "" : `${folder}/`;
  return index.tree
    .paths()
    .some(
      (path) =>
        path.startsWith(prefix) &&
        SCRIPT.test(path) &&
        declaredRoleOf(index, home, path) &&
        homeOf(index, path)?.folder === folder,
    );
}

export function hasKnownStart(index: CrossFileIndex, path: string): boolean {
  const home = homeOf(index, path);
  return home !== undefined && index.remember(hasStart, home.folder);
}

const comparable = (path: string): string =>
  `/${withoutBuildFolders(withoutExtension(path).replace(/^(\.*\/)+/, ""))}`;

/** A path starts at the root, at its writer or at the package. */
const isExactPathOf = (index: CrossFileIndex, path: string, token: string, writer: string): boolean =>
  [".", posix.dirname(writer), homeOf(index, writer)?.folder ?? "."].some(
    (folder) => comparable(posix.join(folder, token)) === comparable(path),
  );

/** Whether a path that another file writes may be this file, or what it is built to. */
function mayBePathOf(index: CrossFileIndex, path: string, token: string, writer: string): boolean {
  if (!SCRIPT.test(token) && !token.includes("/")) return false;
  // A manifest's paths start in its own folder.
  const isLocal = posix.basename(writer) === "package.json" && !token.includes("..");
  if (isLocal && !path.startsWith(writer.replace(/[^/]+$/, ""))) return false;
  const [own, written] = [comparable(path), comparable(token)];
  // Without an extension, such a path most often names a folder beside its writer.
  if (token.startsWith("./") && !SCRIPT.test(token)) return isExactPathOf(index, path, token, writer);
  if (written === "/index") return own === comparable(posix.join(posix.dirname(writer), token));
  const home = homeOf(index, path);
  const inPackage = comparable(home ? pathIn(home, path) : path);
  return own.endsWith(written) || (token.startsWith("/") && written.endsWith(inPackage));
}

/** An alias only gives a file another name, and the graph follows the imports that use it. */
const withoutAliases = ({ imports: _, compilerOptions, ...rest }: Json): string =>
  stringsIn([rest, { ...asObject(compilerOptions), paths: undefined }]).join("\n");

/** Where another file writes what may be this file's path. */
function mentionsIn(
  index: CrossFileIndex,
  path: string,
  word: string,
  { path: writer, text, kind }: Text,
): Mention[] {
  const isMeant = (token: string, before: string): boolean => {
    if (kind === "prose") return RUNS.test(before);
    if (IMPORTS.test(before) || before.endsWith("<") || token.includes("://")) return false;
    const isImportedAfterBreak = (): boolean =>
      new RegExp(`\\b(import|require)\\(\\s+["']${literalPattern(token)}["']`).test(text);
    return kind !== "code" || (/["'`]/.test(before) && !(/^\s*.$/.test(before) && isImportedAfterBreak()));
  };
  const loading = DEFINES_ALIASES.test(writer) ? withoutAliases(readJson(index.tree, writer)) : text;
  const stem = literalPattern(posix.basename(withoutExtension(path)));
  const asPath = new RegExp(`${stem}(\\.(d\\.)?[cm]?[jt]sx?\\b|(?<=/${stem})(?![\\w$/-]))`);
  return linesHaving(loading, asPath).flatMap((line) =>
    tokensAround(line, word).filter(
      ({ token, before }) => isMeant(token, before) && mayBePathOf(index, path, token, writer),
    ),
  );
}

/** The lines that build paths in a folder, as a loader of plugins, commands or routes does, each with its file's text. */
function pathBuildersOf(index: CrossFileIndex, folder: string): { line: string; text: string }[] {
  const name = posix.basename(folder);
  const [word = name] = name.match(WORD) ?? [];
  const ending = GENERIC_FOLDER.test(name) ? "/\\$\\{" : "(/?[\"'`]|/\\$\\{|/\\*)";
  const named = new RegExp(`["'\`/]${literalPattern(name)}${ending}`);
  const loads = (line: string): boolean => {
    const rest = line.replace(PLAIN_IMPORT, "");
    return named.test(rest) && BUILDS_PATH.test(rest);
  };
  return [...textsHaving(index, "", word)].flatMap(({ path, text }) =>
    SCRIPT.test(path) && kindOf(path) === "app" && !CHECKS_FILES.test(path)
      ? linesHaving(text, named)
          .filter(loads)
          .map((line) => ({ line, text }))
      : [],
  );
}

/** A path in a folder may also be built to copy or to serve it. */
const hasLoader = (index: CrossFileIndex, folder: string): boolean =>
  index
    .remember(pathBuildersOf, folder)
    .some(({ line, text }) => /\*[./]/.test(line) || LOADS_COMPUTED_NAME.test(text));

function loadsSiblings({ tree }: CrossFileIndex, folder: string): boolean {
  const isInside = (path: string): boolean => SCRIPT.test(path) && posix.dirname(path) === folder;
  return tree.paths().some((path) => isInside(path) && LOADS_SIBLINGS.test(tree.document(path)?.text ?? ""));
}

function isInFolder(index: CrossFileIndex, path: string, isLoaded: (folder: string) => boolean): boolean {
  const home = homeOf(index, path)?.folder ?? ".";
  const folders = foldersAbove(path).filter((folder) => home === "." || folder.length > home.length);
  return folders.some(isLoaded) || index.remember(loadsSiblings, posix.dirname(path));
}

/** Whether some code may load a file without naming it. */
export const isInLoadedFolder = (index: CrossFileIndex, path: string): boolean =>
  isInFolder(index, path, (folder) => index.remember(pathBuildersOf, folder).length > 0);

/** A manual only runs a file, a linter only checks it, and a test names what it reads. */
function mayReadExports(
  index: CrossFileIndex,
  path: string,
  { token, before }: Mention,
  writer: Text,
): boolean {
  if (writer.kind === "prose" || kindOf(writer.path) === "test" || LINTER_SETTINGS.test(writer.path))
    return false;
  if (writer.kind === "code") return (token.includes("/") && !ROUTE.test(token)) || BUILDS_PATH.test(before);
  return isExactPathOf(index, path, token, writer.path);
}

export function roleByMention(
  index: CrossFileIndex,
  path: string,
  isExplained: () => boolean,
): Role | undefined {
  if (MAY_BE_FOUND_BY_NAME.test(path) && !isExplained()) return "hosted";
  const isSurelyLoaded = (): boolean =>
    isInFolder(index, path, (folder) => index.remember(hasLoader, folder));
  // A loader takes the files of its folder, or the index of each folder in that.
  const mayBeLoaded = (): boolean =>
    [path, moduleOf(path)].some((one) => index.remember(pathBuildersOf, posix.dirname(one)).length > 0);
  if (isInLoadedFolder(index, path) && (isSurelyLoaded() || (mayBeLoaded() && !isExplained())))
    return "hosted";
  const words = posix.basename(withoutExtension(path)).match(WORD) ?? [];
  const [word] = words.toSorted((a, b) => b.length - a.length);
  if (!word) return "hosted";
  let role: Role | undefined;
  for (const writer of textsHaving(index, path, word)) {
    const mentions = mentionsIn(index, path, word, writer);
    if (mentions.length === 0) continue;
    if (mentions.some((one) => mayReadExports(index, path, one, writer)) || !isExplained()) return "hosted";
    role = "program";
  }
  return role;
}

export const stemOf = (path: string): string => posix.basename(moduleOf(path));

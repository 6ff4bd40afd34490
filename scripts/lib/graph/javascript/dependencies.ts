import { isBuiltin } from "node:module";
import { posix } from "node:path";
import { findNodeAtLocation, parseTree } from "jsonc-parser";
import { languageOf } from "../../languages/registry.ts";
import { anyOf, literalPattern } from "../../system/words.ts";
import { asObject, nearest, readJson, stringsIn } from "../../workspace/config/manifests.ts";
import type { CrossFileIndex } from "../../workspace/index/cross-file.ts";
import { foldersFromRoot } from "../../workspace/paths.ts";
import { isProse, textWithUses } from "../mentions.ts";
import type { Dependency, Unlisted } from "../usage/conventions.ts";
import type { Import } from "../usage/facts.ts";
import { allPaths, linesHaving } from "../usage/texts.ts";
import { aliasTargetsOf } from "./aliases.ts";
import {
  dependenciesOf,
  packageAround,
  packageAt,
  packageNameOf,
  packagesNamed,
  versionsIn,
} from "./packages.ts";

const LISTS = ["dependencies", "devDependencies"];
const NO_SETTING = /ependencies|^(keywords|description|name|overrides|resolutions|pnpm)$/;
/** Another tool loads these, by a short name or by none. */
const LOADED_BY_TOOLS = anyOf(
  "",
  /(^|[/-])(plugins?|presets?|config|loader|reporter|environment|transport|adapter|addon|theme|driver|polyfill)s?($|[/-])/,
  /^@(babel|swc|vitest|jest|typescript-eslint|commitlint|storybook|angular(-devkit)?|emotion|tailwindcss|nx|rollup|esbuild|img)\//,
  /^(typescript|tslib|ts-node|tsx|jiti|core-js|postcss|autoprefixer|tailwindcss|sass(-embedded)?|less|stylus|terser|lightningcss)$/,
  /^(react|react-dom|react-native.*|expo.*|vue|svelte|preact|sharp|jsdom|happy-dom|rxjs|reflect-metadata|zone\.js|webpack.*)$/,
  /^(eslint|prettier|husky|lint-staged|encoding|bufferutil|utf-8-validate|pino-pretty|@types\/(node|bun|jest|mocha|chrome))$/,
);
/** A library for databases loads the driver that its settings name. */
const DRIVER = /^(pg|mysql2?|(better-)?sqlite3|tedious|mssql|oracledb|mariadb|mongodb|ioredis|ejs|pug|hbs)$/;
const LOADS_DRIVERS = /^(knex|typeorm|sequelize|drizzle-(orm|kit)|@mikro-orm\/|@nestjs\/)/;
/** Commands that are not called like their package, for a project whose lockfile does not say. */
const COMMANDS: Record<string, string[]> = {
  "npm-run-all": ["run-p", "run-s"],
  "npm-run-all2": ["run-p", "run-s", "npm-run-all"],
  "@changesets/cli": ["changeset"],
  "@angular/cli": ["ng"],
  "@nestjs/cli": ["nest"],
  "@arethetypeswrong/cli": ["attw"],
  "@typescript/native-preview": ["tsgo"],
  "npm-check-updates": ["ncu"],
  "dependency-cruiser": ["depcruise"],
};
const PEERS_IN_YAML = /^( +)peerDependencies:\r?\n(\1 .*\r?\n)*/gm;
const RUNS_COMMANDS =
  /(^|\/)(\.[^/]+\/|scripts?\/|package\.json$|[^/.]+$|\.[^/]*$)|\.(sh|ya?ml|toml)$|\.config\./;
/** A host or a bundler provides these. */
const PROVIDED =
  /^(vscode|(server|client)-only|electron|bun|k6|atom|meteor|aws-sdk|cloudflare|virtual|@(theme|site|docusaurus|generated)[\w-]*\/.*)$/;

/** What npm's lockfile records of each installed package. */
function lockedAround({ tree }: CrossFileIndex, manifest: string): Record<string, unknown> {
  const lockfile = nearest(tree, manifest, "package-lock.json");
  return lockfile ? asObject(readJson(tree, lockfile).packages) : {};
}

/** Whether another of the package's dependencies needs this one beside it. */
function isPeer(index: CrossFileIndex, manifest: string, name: string): boolean {
  const { tree } = index;
  const own = readJson(tree, manifest);
  const locked = lockedAround(index, manifest);
  const asksFor = (entry: unknown): boolean => name in asObject(asObject(entry).peerDependencies);
  const others = [...versionsIn(own).keys()];
  if (asksFor(own) || others.some((other) => asksFor(locked[`node_modules/${other}`]))) return true;
  if (others.some((other) => packagesNamed(tree, other).some((one) => asksFor(one.manifest)))) return true;
  const lockfile = nearest(tree, manifest, "pnpm-lock.yaml") ?? nearest(tree, manifest, "yarn.lock");
  const lists = (lockfile && tree.document(lockfile)?.text.match(PEERS_IN_YAML)) || [];
  const entry = new RegExp(` ['"]?${literalPattern(name)}['"]?:`);
  return lists.some((list) => entry.test(list));
}

function commandsOf(index: CrossFileIndex, manifest: string, name: string): string[] {
  const locked = asObject(lockedAround(index, manifest)[`node_modules/${name}`]);
  if (locked.version) return Object.keys(asObject(locked.bin));
  const parts = name.split(/[@/-]/).filter((part) => !/^(cli|core|test|node|js|run|react|)$/.test(part));
  return COMMANDS[name] ?? [name.replace(/.*\//, "").replace(/-(cli|bin|tools)$/, ""), ...parts];
}

function pathsUnder(index: CrossFileIndex, manifest: string): string[] {
  const folder = manifest.replace(/package\.json$/, "");
  return allPaths(index).filter((path) => path.startsWith(folder) || path.startsWith(".github/"));
}

/** Whether a file of the package imports a module, names it in a setting, or is that module's settings. */
function isNamed(
  index: CrossFileIndex,
  manifest: string,
  name: string,
  counts: (path: string) => boolean,
): boolean {
  const literal = literalPattern(name);
  const inSettings = new RegExp(`(?<![\\w@.-])${literal}(?![\\w-])`);
  const inCode = new RegExp(`(["'\`!]|node_modules/|(npx|-r|--import|--require) )${literal}["'\`/?! ]`);
  const ownSettings = new RegExp(`(^|/)\\.?${literal}(rc\\b|\\.config\\.|\\.(json|toml|ya?ml))`);
  const mayHave = index.havingWords([name]);
  const hasOwnCopy = (path: string): boolean => {
    const home = packageAround(index.tree, path);
    // A workspace's root often bundles its members, and then needs their dependencies too.
    const isApart = home?.folder !== posix.dirname(manifest) && !readJson(index.tree, manifest).workspaces;
    return home !== undefined && isApart && versionsIn(home.manifest).has(name);
  };
  const names = (path: string): boolean => {
    if (posix.basename(path) === "package.json")
      return Object.entries(readJson(index.tree, path)).some(
        ([key, value]) =>
          key === name || (!NO_SETTING.test(key) && inSettings.test(stringsIn(value).join(" "))),
      );
    const text = textWithUses(index, path);
    if (languageOf(path)?.family === "javascript" || path.endsWith(".mdx"))
      return linesHaving(text, name).some((line) => inCode.test(line));
    return !isProse(path) && !languageOf(path) && inSettings.test(text);
  };
  return pathsUnder(index, manifest).some(
    (path) => ownSettings.test(path) || (mayHave(path) && names(path) && !hasOwnCopy(path) && counts(path)),
  );
}

/** A command is short and may be any word, so it counts only where one can start. */
function isRun(index: CrossFileIndex, manifest: string, command: string): boolean {
  const start = "(^|[\"'`;&|=:(]|\\.bin/|\\b(npx|pnpm|yarn|bunx?|exec|with-env)|--)[ \\t]*(\\w+=\\S* +)*";
  const run = new RegExp(`${start}${literalPattern(command)}( |$)`, "m");
  const scripts = stringsIn(readJson(index.tree, manifest).scripts).join("\n");
  if (scripts.split(/[\s"';&|]+/).includes(command)) return true;
  const mayHave = index.havingWords([command]);
  return pathsUnder(index, manifest).some(
    (path) =>
      !isProse(path) && mayHave(path) && RUNS_COMMANDS.test(path) && run.test(textWithUses(index, path)),
  );
}

export function isDependencyUsed(
  index: CrossFileIndex,
  manifest: string,
  name: string,
  counts: (path: string) => boolean,
): boolean {
  if (LOADED_BY_TOOLS.test(name)) return true;
  const listed = versionsIn(readJson(index.tree, manifest));
  const [, typed] = /^@types\/(.+)/.exec(name) ?? [];
  if (typed) {
    const subject = typed.replace(/(.+)__/, "@$1/");
    // Types with no package of their own describe globals.
    const isPackage = listed.has(subject) || `node_modules/${subject}` in lockedAround(index, manifest);
    return !isPackage || isDependencyUsed(index, manifest, subject, counts);
  }
  return (
    isNamed(index, manifest, name, counts) ||
    (DRIVER.test(name) && [...listed.keys()].some((other) => LOADS_DRIVERS.test(other))) ||
    commandsOf(index, manifest, name).some((command) => isRun(index, manifest, command)) ||
    isPeer(index, manifest, name)
  );
}

export function dependenciesIn(index: CrossFileIndex, manifest: string): Dependency[] {
  const root = parseTree(index.tree.document(manifest)?.text ?? "");
  const entries = LISTS.flatMap((list) => (root && findNodeAtLocation(root, [list])?.children) || []);
  return entries.flatMap(({ type, children: [key] = [] }) =>
    type === "property" && key
      ? { name: String(key.value), start: key.offset, end: key.offset + key.length }
      : [],
  );
}

export function unlistedPackageOf(
  index: CrossFileIndex,
  path: string,
  { specifier, kind }: Import,
): Unlisted | undefined {
  const { tree } = index;
  const name = packageNameOf(specifier);
  if (!name || kind === "optional" || /[:!]/.test(specifier) || isBuiltin(specifier) || PROVIDED.test(name))
    return undefined;
  const listed = index.remember(listedAround, posix.dirname(path));
  // A project that lists nothing is installed in some other way.
  if (listed.size === 0 || listed.has(name)) return undefined;
  if (listed.has(`@types/${name.replace(/^@(.+)\//, "$1__")}`) && kind === "type") return undefined;
  const home = packageAround(tree, path);
  const isOwn = foldersFromRoot(path).some((folder) => packageAt(tree, folder).manifest.name === name);
  const isAliased = aliasTargetsOf(index, path, specifier)
    .flat()
    .some((target) => !target.endsWith(specifier));
  if (!home || isOwn || isAliased || nearest(tree, path, "deno.json")) return undefined;
  return { name, manifest: posix.join(home.folder, "package.json") };
}

const listedAround = ({ tree }: CrossFileIndex, folder: string): Set<string> =>
  new Set(dependenciesOf(tree, posix.join(folder, "file")));

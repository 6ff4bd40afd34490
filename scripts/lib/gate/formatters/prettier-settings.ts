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

/** Where older releases had other defaults, by major version. */
const OLD_DEFAULTS: Record<string, Settings> = {
  1: { trailingComma: "none", arrowParens: "avoid", endOfLine: "auto" },
  2: { trailingComma: "es5" },
};
const MAJOR_VERSION = /"prettier":\s*"\D{0,2}(\d+)|mirrors-prettier\s+rev:\W*v(\d+)/;
/** Other tools' presets and plugins have Prettier in their names, too. */
const RUNS_PRETTIER = /(?<![-\w/])prettier(?![-\w/])|mirrors-prettier|prettier-vscode/;
const COMMAND = /(?<![-\w/])prettier( [^"&|;\n]*)/g;
const FLAG = / --(no-)?([a-z-]+)(?:[= ](\d+|all|es5|none|avoid|always)(?= |$))?/g;
const RIVALS = ["dprint.json", ".dprint.json", "deno.json", ".oxfmtrc.json"];

/** A string in place of the settings names a file, or a package, that has them. */
async function sharedSettings(tree: Tree, file: SettingsFile, name: string): Promise<unknown> {
  const [manifest] = filesAbove(tree, file.path, [`node_modules/${name}/package.json`]);
  const main = manifest && (textsOf(asSettings(await readValue(manifest)).main)[0] ?? "index.js");
  const shared = settingsFileAt(tree, posix.join((manifest ?? file).folder, main ?? name));
  const value = shared && (await readValue(shared));
  if (typeof value !== "object") throw new UnreadableSettings(file.path);
  return value;
}

/** The nearest file of settings decides alone. */
async function configured(
  tree: Tree,
  path: string,
  files: readonly SettingsFile[],
): Promise<Settings | undefined> {
  for (const file of files) {
    const name = posix.basename(file.path);
    if (!/^(package\.json$|\.prettierrc|prettier\.config)/.test(name)) continue;
    const whole = await readValue(file);
    const value = name === "package.json" ? asSettings(whole).prettier : (whole ?? {});
    if (value === undefined) continue;
    const settings = asSettings(typeof value === "string" ? await sharedSettings(tree, file, value) : value);
    const hasPath = (patterns: unknown): boolean => textsOf(patterns).some((one) => matches(file, one, path));
    const overrides = listOf(settings.overrides)
      .map(asSettings)
      .filter(({ files: included, excludeFiles }) => hasPath(included) && !hasPath(excludeFiles));
    return Object.assign({}, settings, ...overrides.map(({ options }) => asSettings(options)));
  }
  return undefined;
}

/** Flags such as `--single-quote` in a script that runs Prettier. */
function flagsIn(files: readonly SettingsFile[]): Settings {
  const commands = files.flatMap(({ text }) => [...text.matchAll(COMMAND)].map(([, rest = ""]) => rest));
  return Object.fromEntries(
    [...commands.join("").matchAll(FLAG)].map(([, negation, name = "", value]) => [
      name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase()),
      value === undefined ? !negation : Number(value) || value,
    ]),
  );
}

const isIgnored = (tree: Tree, path: string): boolean =>
  filesAbove(tree, path, [".prettierignore"]).some((file) =>
    isListed(
      file,
      file.text
        .split("\n")
        .map((line) => line.trim())
        .filter((line) => !line.startsWith("#")),
      path,
    ),
  );

/** `mentions` are the files that name Prettier, nearest first. */
export async function prettierStylesFor(
  tree: Tree,
  path: string,
  mentions: readonly SettingsFile[],
  hasRival: boolean,
): Promise<Style[]> {
  if (isIgnored(tree, path)) return [];
  const settings = await configured(tree, path, mentions);
  const isRun = mentions.some(
    (file) => file.path.endsWith(".prettierignore") || RUNS_PRETTIER.test(file.text),
  );
  if (!settings && (!isRun || hasRival || filesAbove(tree, path, RIVALS).length > 0)) return [];
  const major = mentions.map(({ text }) => MAJOR_VERSION.exec(text)?.findLast(Boolean)).find(Boolean);
  const layers = [OLD_DEFAULTS[major ?? ""], editorConfigOptions(tree, path), settings, flagsIn(mentions)];
  const given = layers
    .flatMap((layer) => Object.entries(layer ?? {}))
    .filter(([, value]) => value !== undefined);
  return [prettierStyle(path, Object.fromEntries(given))];
}

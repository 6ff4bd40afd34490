// Which formatters a project uses for a file. This much runs after every edit, so it only looks for names, and
// leaves reading the settings to modules that most runs never load.
import { extname } from "node:path";
import type { Tree } from "../../workspace/tree.ts";
import { filesAbove, type Style, taskFiles } from "./style.ts";

const SCRIPT_ENDINGS = ["js", "cjs", "mjs", "ts", "cts", "mts"];
const PRETTIER_FILES = [
  "package.json",
  ".prettierrc",
  ...["json", "yaml", "yml", "json5", "toml", ...SCRIPT_ENDINGS].map((end) => `.prettierrc.${end}`),
  ...SCRIPT_ENDINGS.map((end) => `prettier.config.${end}`),
];
const BIOME_FILES = ["biome.json", "biome.jsonc"];
const PYTHON_FILES = [".ruff.toml", "ruff.toml", "pyproject.toml"];
const PYTHON_TOOL_LISTS = [
  "tox.ini",
  "setup.cfg",
  "setup.py",
  "noxfile.py",
  "Pipfile",
  "requirements/dev.txt",
].concat(
  ["", "-dev", "_dev", "-test", "-lint"].map((part) => `requirements${part}.txt`),
  "dev-requirements.txt",
);

const FOR_BIOME = /^\.([cm]?[jt]s|[jt]sx)$/;
const FOR_PRETTIER = /^\.([cm]?[jt]s|[jt]sx|vue|jsonc?|md|ya?ml|s?css|less)$/;
const NAMES_PRETTIER = /\bprettier\b/;
const NAMES_RUFF_OR_BLACK = /\b(ruff|black)\b/;

async function pythonStyles(tree: Tree, path: string): Promise<Style[]> {
  const files = filesAbove(tree, path, PYTHON_FILES);
  const all = [...files, ...filesAbove(tree, path, PYTHON_TOOL_LISTS), ...taskFiles(tree, path)];
  const mentions = all.filter(
    (file) => NAMES_RUFF_OR_BLACK.test(file.text) || file.path.endsWith("ruff.toml"),
  );
  return mentions.length > 0 ? (await import("./ruff.ts")).ruffStyles(tree, path, files, mentions) : [];
}

async function prettierStyles(tree: Tree, path: string): Promise<Style[]> {
  const [biome] = FOR_BIOME.test(extname(path)) ? filesAbove(tree, path, BIOME_FILES) : [];
  const ofBiome = biome ? await (await import("./biome.ts")).biomeStyles(tree, path, biome) : [];
  const files = filesAbove(tree, path, [...PRETTIER_FILES, ".prettierignore"]);
  const mentions = [...files, ...taskFiles(tree, path)].filter(
    (file) => file.path.includes("prettier") || NAMES_PRETTIER.test(file.text),
  );
  if (mentions.length === 0) return ofBiome;
  const { prettierStylesFor } = await import("./prettier-settings.ts");
  return [...ofBiome, ...(await prettierStylesFor(tree, path, mentions, ofBiome.length > 0))];
}

/** The styles that the project may hold a file to, likeliest first. */
export async function stylesFor(tree: Tree, path: string): Promise<Style[]> {
  if (extname(path) === ".py") return pythonStyles(tree, path);
  return FOR_PRETTIER.test(extname(path)) ? prettierStyles(tree, path) : [];
}

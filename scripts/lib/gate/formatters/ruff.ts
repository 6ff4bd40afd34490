// Ruff lays code out as Black does, with rare exceptions, so it stands in for Black too.
import { posix } from "node:path";
import type * as Ruff from "@astral-sh/ruff-wasm-nodejs";
import { requireExternal } from "../../system/installation.ts";
import type { Tree } from "../../workspace/tree.ts";
import { matches, readValue } from "./settings.ts";
import {
  asSettings,
  pick,
  type Settings,
  type SettingsFile,
  type Style,
  settingsFileAt,
  shippedStyle,
  textsOf,
  UnreadableSettings,
} from "./style.ts";

const OPTIONS = ["line-length", "indent-width", "target-version", "preview"];
const FORMAT_OPTIONS =
  `quote-style indent-style skip-magic-trailing-comma line-ending preview nested-string-quote-style
  docstring-code-format docstring-code-line-length`.split(/\s+/);
const MOST_EXTENSIONS = 5;

const RUNS_BLACK = /(?<!profile ?= ?["']?)(?<![-\w])black(?![-\w])|black-formatter|black-pre-commit/;
const RUNS_RUFF_FORMAT = /\bruff[-. ]format\b|^\[format\]/m;
const RUNS_RIVAL = /\b(yapf|autopep8|pyink)\b/;
const LENGTH_FLAG =
  /\b(?:black|ruff[- ]format)\b(?:(?!\bid:)[\s\S]){0,120}?(?:--line-length|\s-l|["[]-l)\W{1,4}(\d+)/;
const OLDEST_MINOR_VERSION = /requires-python\s*=\s*["'][^"'\d]*3\.(\d+)/;

const workspaces = new Map<string, Ruff.Workspace>();

const ruffStyle = (settings: Settings): Style =>
  shippedStyle("Ruff", (text) => {
    const ruff: typeof Ruff = requireExternal("@astral-sh/ruff-wasm-nodejs");
    const key = JSON.stringify(settings);
    const workspace = workspaces.get(key) ?? new ruff.Workspace(settings, ruff.PositionEncoding.Utf16);
    workspaces.set(key, workspace);
    return workspace.format(text);
  });

async function tableOf(file: SettingsFile, tool: "ruff" | "black"): Promise<unknown> {
  if (file.path.endsWith("pyproject.toml")) return asSettings(asSettings(await readValue(file)).tool)[tool];
  return tool === "ruff" ? readValue(file) : undefined;
}

async function nearestFor(
  tool: "ruff" | "black",
  files: readonly SettingsFile[],
): Promise<SettingsFile | undefined> {
  for (const file of files) if (await tableOf(file, tool)) return file;
  return undefined;
}

/** A file's settings over those that it extends. Undefined when they leave the path out. */
async function ruffSettings(
  tree: Tree,
  file: SettingsFile,
  path: string,
  depth = 0,
): Promise<Settings | undefined> {
  const own = asSettings(await tableOf(file, "ruff"));
  const format = asSettings(own.format);
  const excluded = [own.exclude, own["extend-exclude"], format.exclude].flatMap(textsOf);
  if (excluded.some((pattern) => matches(file, pattern, path))) return undefined;
  const [extended] = textsOf(own.extend);
  const baseFile =
    extended === undefined ? undefined : settingsFileAt(tree, posix.join(file.folder, extended));
  if (extended !== undefined && (!baseFile || depth > MOST_EXTENSIONS))
    throw new UnreadableSettings(file.path);
  const base = baseFile ? await ruffSettings(tree, baseFile, path, depth + 1) : {};
  return (
    base && {
      ...base,
      ...pick(own, OPTIONS),
      format: { ...asSettings(base.format), ...pick(format, FORMAT_OPTIONS) },
    }
  );
}

function fromBlack(table: Settings, commands: string): Settings {
  const black = Object.fromEntries(
    Object.entries(table).map(([key, value]) => [key.replaceAll("_", "-"), value]),
  );
  const isOn = (name: string): boolean => black[name] === true || commands.includes(`--${name}`);
  return {
    ...pick(black, ["line-length"]),
    format: {
      "quote-style": isOn("skip-string-normalization") ? "preserve" : "double",
      "skip-magic-trailing-comma": isOn("skip-magic-trailing-comma"),
    },
  };
}

/** `files` may hold settings, and `mentions` name Ruff or Black. Both are nearest first. */
export async function ruffStyles(
  tree: Tree,
  path: string,
  files: readonly SettingsFile[],
  mentions: readonly SettingsFile[],
): Promise<Style[]> {
  const said = mentions.map(({ text }) => text).join("\n");
  const [ruffFile, blackFile] = [await nearestFor("ruff", files), await nearestFor("black", files)];
  const usesBlack = blackFile !== undefined || RUNS_BLACK.test(said);
  // Beside another formatter, Ruff is only the linter.
  const hasRival = usesBlack || RUNS_RIVAL.test(said) || settingsFileAt(tree, ".style.yapf") !== undefined;
  const usesRuff =
    RUNS_RUFF_FORMAT.test(said) || (!hasRival && (ruffFile !== undefined || /\bruff\b/.test(said)));
  const candidates = [
    usesRuff && (ruffFile ? await ruffSettings(tree, ruffFile, path) : {}),
    usesBlack && fromBlack(asSettings(blackFile && (await tableOf(blackFile, "black"))), said),
  ];
  const minor = Number(OLDEST_MINOR_VERSION.exec(files.map(({ text }) => text).join("\n"))?.[1]);
  const length = Number(LENGTH_FLAG.exec(said)?.[1]);
  return candidates.flatMap((settings) =>
    settings
      ? ruffStyle({
          ...(minor >= 7 && { "target-version": `py3${minor}` }),
          ...settings,
          ...(length > 0 && { "line-length": length }),
        })
      : [],
  );
}

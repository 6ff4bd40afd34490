import type { Document } from "../../document.ts";
import { asObject, type Json, stringsIn } from "../manifests.ts";
import { tomlOf } from "../toml.ts";
import { everywhere, type Layer, type Linter, selection } from "./layer.ts";

/** One letter for the category, and four digits. Ruff and flake8 have no code like it. */
const PYLINT_CODE = /^[CRWEF]\d{4}$/;

/** The keys in the sections with such a name. A value goes on over the indented lines under it. */
function iniOf({ text }: Document, section: RegExp): Json {
  const bodies = text
    .replace(/[ \t]*#.*|^[ \t]*;.*/gm, "")
    .split(/^\[/m)
    .filter((part) => section.test(part.slice(0, part.indexOf("]"))));
  const entries = [...bodies.join("\n").matchAll(/^([\w-]+)[ \t]*[=:](.*(?:\s*\n[ \t]+.*)*)/gm)];
  return Object.fromEntries(entries.map(([, key = "", value]) => [key.replaceAll("_", "-"), value]));
}

const wordsIn = (...values: unknown[]): string[] =>
  stringsIn(values).flatMap((value) => value.match(/[-\w]+/g) ?? []);

/** `SIM` and `SIM1` select `SIM102`, and `PL` selects `PLR1711`, but `F` does not select `FURB188`. */
const selects = (selector: string, code: string): boolean =>
  code.startsWith(selector) && (selector === "PL" || /\d/.test(code.charAt(selector.length) || "0"));

/** The most specific selector decides. Selecting a whole family says nothing about one rule. */
function codeLayer(covers: Layer["covers"], ignored: string[], selected: string[] = []): Layer {
  const turnsOn = (code: string): boolean | undefined => {
    if (PYLINT_CODE.test(code) || !/^[A-Z]+\d+$/.test(code)) return undefined;
    const longest = (selectors: string[]): number =>
      Math.max(0, ...selectors.filter((one) => selects(one, code)).map(({ length }) => length));
    if (longest(ignored) > 0 && longest(ignored) >= longest(selected)) return false;
    return selected.includes(code) || undefined;
  };
  return { covers, turnsOn };
}

/** In these tools a `*` matches a slash too. */
const perFileLayer = (patterns: string[], codes: unknown): Layer =>
  codeLayer(
    selection(patterns.flatMap((pattern) => [pattern, pattern.replace(/\/\*(?!\*)/, "/**/*")])),
    wordsIn(codes),
  );

const codeLayerOf = (table: Json): Layer =>
  codeLayer(
    everywhere,
    wordsIn(table.ignore, table["extend-ignore"]),
    wordsIn(table.select, table["extend-select"]),
  );

const toolTable = (document: Document, tool: string): unknown =>
  document.text.includes(tool) ? asObject(tomlOf(document).tool)[tool] : undefined;

const ruffTable = (document: Document, name: string): unknown =>
  name.endsWith("pyproject.toml") ? toolTable(document, "ruff") : tomlOf(document);

const ruff: Linter = {
  files: [".ruff.toml", "ruff.toml", "pyproject.toml"],
  layersIn(document, name) {
    const table = ruffTable(document, name);
    if (!table) return [];
    const lint = { ...asObject(table), ...asObject(asObject(table).lint) };
    const perFile = [lint["per-file-ignores"], lint["extend-per-file-ignores"]].flatMap((ignores) =>
      Object.entries(asObject(ignores)),
    );
    return [codeLayerOf(lint), ...perFile.map(([pattern, codes]) => perFileLayer([pattern], codes))];
  },
  basesOf: (document, name) => stringsIn(asObject(ruffTable(document, name)).extend),
};

/** `a.py,b/*: E1, E2`, up to the next pattern. */
const FILES_AND_CODES = /([^\s:]+)[ \t]*:\s*((?:[A-Z]+\d*(?![^\s,])[\s,]*)+)/g;

const flake8: Linter = {
  files: [".flake8", "setup.cfg", "tox.ini"],
  layersIn(document) {
    const table = iniOf(document, /^flake8$/);
    if (Object.keys(table).length === 0) return [];
    const perFile = [...String(table["per-file-ignores"]).matchAll(FILES_AND_CODES)];
    return [
      codeLayerOf(table),
      ...perFile.map(([, files = "", codes]) => perFileLayer(files.split(","), codes)),
    ];
  },
};

const pylint: Linter = {
  files: ["pylintrc", ".pylintrc", "pyproject.toml", "setup.cfg", "tox.ini"],
  layersIn(document, name) {
    const own = asObject(name.endsWith(".toml") && toolTable(document, "pylint"));
    const tables = name.endsWith(".toml")
      ? [own, ...Object.values(own).map(asObject)]
      : [iniOf(document, name.endsWith("rc") ? /./ : /^pylint\b/)];
    const disabled = wordsIn(tables.map(({ disable }) => disable));
    const enabled = wordsIn(tables.map(({ enable }) => enable));
    const turnsOn = (rule: string): boolean | undefined => {
      // A letter alone is a whole category, and also the name of a family in Ruff.
      if (rule.length === 1) return undefined;
      if (enabled.includes(rule)) return true;
      const category = PYLINT_CODE.test(rule) ? rule.charAt(0) : rule;
      return disabled.includes(rule) || disabled.includes(category) ? false : undefined;
    };
    return disabled.length > 0 ? [{ covers: everywhere, turnsOn }] : [];
  },
};

export const pythonLinters: Linter[] = [ruff, flake8, pylint];

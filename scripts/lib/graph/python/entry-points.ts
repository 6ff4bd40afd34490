import { posix } from "node:path";
import { moduleNameOf } from "../../languages/python/named-in-text.ts";
import { anyOf, literalPattern } from "../../system/words.ts";
import type { CrossFileIndex } from "../../workspace/index/cross-file.ts";
import { foldersAbove, foldersFromRoot, kindOf } from "../../workspace/paths.ts";
import type { Role } from "../usage/conventions.ts";
import { linesHaving, type Text, textsHaving, tokensAround } from "../usage/texts.ts";
import {
  type Audience,
  audienceOf,
  entriesAround,
  moduleOf,
  standsInForStandard,
  topPackageOf,
} from "./packages.ts";
import { LOADS_COMPUTED_NAME } from "./scanners.ts";

const STARTS_PROJECT = [
  "pyproject.toml",
  "setup.py",
  "setup.cfg",
  "requirements.txt",
  "Pipfile",
  "manage.py",
];
const MAIN = /(^|\/)(__main__|main|app|server|manage|run|setup)\.py$/;
const RUNS_ITSELF = /^#!|^if __name__ *== *["']__main__["']/m;
/** A framework reads every name of these. */
const FOUND_BY_NAME = anyOf(
  "",
  /(^|\/)(([\w.-]*[._])?(settings|conf)(_\w+)?|\w+rc|(gunicorn|jupyter\w*|ipython\w*)[._]config|[aw]sgi|urls|admin|apps|celery|dodo)\.py$/,
  /(^|\/)((nox|locust|fab|conan)file|\w*_(hooks|plugin|steps)|lambda_function|function_app|\w+customize|hatch_build|_version)\.py$/,
  /(^|\/)(settings|dags|steps|spiders|pages|templatetags|management\/commands|versions)\//,
);
/** Ordinary modules have these names too. */
const MAY_BE_FOUND_BY_NAME = /(^|\/)(routing|tasks|env)\.py$/;
const FOUND_BY_DJANGO = /(^|\/)(models|signals|checks|context_processors|middleware)(\.py$|\/)/;
/** Code without one of these can only run a file that it names, and not read its names. */
const LOADS_FILE =
  /\b(importlib|runpy|imp|SourceFileLoader|exec|from_pyfile|_?load_?(source|module|script|file|plugin)\w*)\b/;
/** Sphinx and mkdocstrings make the reference of an API from these. */
const DOCUMENTS = /(\.\. +|\{)(auto\w+|(py:)?(current)?module)(::|\}) *$|^\s*::: *$/;
const READS_ALL = /\b(from_pyfile|exec|run_path|getmembers|vars|dir)\(|\.__dict__\b/;
const IMPORTS_BY_NAME = /(import_module|__import__|run_module)\(["']$/;
const PRIVATE_PART = /(^|\/)_(?!_init__)/;
const RUNS = /\b(python[\d.]*|uv run|uvicorn|gunicorn|streamlit run|fastapi \w+)\b[^`]*$/;
const LOADS_SIBLINGS =
  /\b(__path__|__package__)\b|\{__name__\}|__name__ *\+|f["']\.\{|["']\.["'] *\+|__file__.*\b(glob|iterdir)\(|listdir\(.*__file__/;
const NAMES_ITSELF = /\b(getLogger|\w+Error)\(/;

const isModuleOf = (path: string, dotted: string): boolean =>
  `/${moduleOf(path)}`.endsWith(`/${dotted.replaceAll(".", "/")}`);

const hasAbove = (index: CrossFileIndex, folder: string, names: string[]): boolean =>
  foldersFromRoot(`${folder}/file`).some((above) =>
    names.some((name) => index.tree.document(posix.join(above, name))),
  );

const isInProject = (index: CrossFileIndex, folder: string): boolean =>
  hasAbove(index, folder, STARTS_PROJECT);

export const hasKnownStart = (index: CrossFileIndex, path: string): boolean =>
  index.remember(isInProject, posix.dirname(path));

/**
 * A library offers every public module. A package that installs commands offers what their top package does, and if it
 * calls itself a library too, its subpackages and the modules with an `__all__`.
 */
function isApi(index: CrossFileIndex, path: string, audience: Audience): boolean {
  const top = topPackageOf.answer(index, path);
  if (audience === "users") {
    const packages = entriesAround(index, path).map(({ module }) => module.split(".")[0]);
    return path === `${top}/__init__.py` && (packages.length === 0 || packages.includes(moduleNameOf(path)));
  }
  const isRunByHand =
    top === undefined ? /(^|\/)(scripts?|bin|tools)\//.test(path) : /(^|\/)(scripts?|bin)\//.test(`${top}/`);
  if (audience === "nobody" || PRIVATE_PART.test(path) || isRunByHand) return false;
  return (
    audience === "importers" ||
    path.endsWith("__init__.py") ||
    /^__all__\b/m.test(index.tree.document(path)?.text ?? "")
  );
}

export function roleOf(index: CrossFileIndex, path: string): Role | undefined {
  if (standsInForStandard(index, path) || isApi(index, path, audienceOf(index, path))) return "library";
  const entries = entriesAround(index, path).filter(({ module }) => isModuleOf(path, module));
  if (entries.some(({ isWhole }) => isWhole) || FOUND_BY_NAME.test(path)) return "hosted";
  if (FOUND_BY_DJANGO.test(path) && hasAbove(index, posix.dirname(path), ["manage.py"])) return "hosted";
  if (path.endsWith("__init__.py")) return hasKnownStart(index, path) ? "program" : undefined;
  const isRun =
    entries.length > 0 || MAIN.test(path) || RUNS_ITSELF.test(index.tree.document(path)?.text ?? "");
  return isRun ? "program" : undefined;
}

/** A module that is named with one of its attributes is loaded for that one. */
function roleByToken(path: string, token: string, before: string, writer: Text): Role | undefined {
  const isCode = writer.kind === "code";
  if (DOCUMENTS.test(before))
    return [token, token.replace(/\.\w+$/, "")].some((module) => isModuleOf(path, module))
      ? "library"
      : undefined;
  if (
    writer.kind === "prose"
      ? !RUNS.test(before)
      : isCode && (!/["']/.test(before) || /[lL]ogger/.test(before))
  )
    return undefined;
  const whole = isCode && LOADS_FILE.test(writer.text) ? "hosted" : "program";
  if (token.endsWith(".py"))
    return `/${path}`.endsWith(`/${token.replace(/^(\.*\/)+/, "")}`) || token.endsWith(`/${path}`)
      ? whole
      : undefined;
  // A page can only list modules, as a saved report does.
  if (/\.html?$/.test(writer.path)) return undefined;
  const name = moduleNameOf(path);
  const [, module = "", attribute] =
    new RegExp(`^((?:[\\w.]*\\.)?${literalPattern(name)})([.:]\\w.*)?$`).exec(token) ?? [];
  if (!module || !isModuleOf(path, module.replace(/^\.+/, ""))) return undefined;
  // A relative name means nothing without code that loads it, and ".config" is more often a folder.
  if (module.startsWith(".") && !/\b(import_module|__import__|lazy\w*)\b/.test(writer.text)) return undefined;
  if (/ -m +$/.test(before)) return "program";
  const isPlain = module.includes(".") || attribute?.startsWith(":") || IMPORTS_BY_NAME.test(before);
  if (!isPlain || /\b(from|import) +$/.test(before)) return undefined;
  return attribute ? "program" : "hosted";
}

const isLoader = (path: string, text: string): boolean =>
  path.endsWith(".py") && kindOf(path) === "app" && LOADS_COMPUTED_NAME.test(text);

/** Whether some code loads the modules of a package by names that it computes or finds. It may, if it only has the package's name. */
function loadingOf(index: CrossFileIndex, folder: string): "sure" | "possible" | undefined {
  const name = literalPattern(posix.basename(folder));
  const asPrefix = new RegExp(
    `["'./]${name}(\\.["']|[./](\\{|%s|\\*))|\\b${name}\\.__path__|\\b${name}\\.__name__(\\}\\.| *\\+)`,
  );
  const alone = new RegExp(`["'./]${name}/?["']|\\(${name}[,)]|\\b${name}\\.__(name|file)__`);
  const loaders = [...textsHaving(index, "", posix.basename(folder))].filter(({ path, text }) =>
    isLoader(path, text),
  );
  const has = (text: string, pattern: RegExp): boolean => linesHaving(text, pattern).length > 0;
  const naming = loaders.filter(({ text }) => has(text, alone));
  const loadsSiblings = (path: string): boolean => {
    const text = (posix.dirname(path) === folder && index.tree.document(path)?.text) || "";
    return isLoader(path, text) && linesHaving(text, LOADS_SIBLINGS).some((line) => !NAMES_ITSELF.test(line));
  };
  const isSure =
    loaders.some(({ text }) => has(text, asPrefix)) ||
    naming.some(({ text }) => /\b(iter_modules|walk_packages)\(/.test(text)) ||
    index.tree.paths().some(loadsSiblings);
  if (isSure) return "sure";
  return naming.length > 0 ? "possible" : undefined;
}

export function roleByMention(
  index: CrossFileIndex,
  path: string,
  isExplained: () => boolean,
): Role | undefined {
  if (MAY_BE_FOUND_BY_NAME.test(path) && !isExplained()) return "hosted";
  const folders = foldersAbove(moduleOf(path));
  const packages = folders.length > 2 ? folders.slice(-2) : folders.slice(-1);
  const loading = packages.map((folder) => index.remember(loadingOf, folder));
  if (loading.includes("sure") || (loading.includes("possible") && !isExplained())) return "hosted";
  const name = moduleNameOf(path);
  let role: Role | undefined;
  for (const writer of textsHaving(index, path, name))
    for (const line of linesHaving(writer.text, name))
      for (const { token, before } of tokensAround(line, name)) {
        const given = roleByToken(path, token, before, writer);
        const namesWhatItReads =
          kindOf(writer.path) === "test" ||
          (given === "hosted" &&
            isExplained() &&
            (token.endsWith(".py") ? !READS_ALL.test(writer.text) : IMPORTS_BY_NAME.test(before)));
        role = given && namesWhatItReads ? "program" : (given ?? role);
        if (role && role !== "program") return role;
      }
  return role;
}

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
  /(^|\/)(([\w.-]*[._])?(settings|conf)(_\w+)?|\w+rc|(gunicorn|jupyter\w*|ipython\w*)[._]config|[aw]sgi|urls|routing|admin|apps|tasks|celery|env|dodo)\.py$/,
  /(^|\/)((nox|locust|fab|conan)file|\w*_(hooks|plugin|steps)|lambda_function|function_app|\w+customize|hatch_build|_version)\.py$/,
  /(^|\/)(settings|dags|steps|spiders|pages|templatetags|management\/commands|versions|alembic)\//,
);
const FOUND_BY_DJANGO = /(^|\/)(models|signals|checks|context_processors|middleware)(\.py$|\/)/;
/** Code without one of these can only run a file that it names, and not read its names. */
const LOADS_FILE = /\b(importlib|runpy|imp|SourceFileLoader|exec|from_pyfile|load\w*)\b/;
const PRIVATE_PART = /(^|\/)_(?!_init__)/;
const RUNS = /\b(python[\d.]*|uv run|uvicorn|gunicorn|streamlit run|fastapi \w+)\b[^`]*$/;
const LOADS_SIBLINGS =
  /\b(__path__|__package__)\b|\{__name__\}|__name__ *\+|f["']\.\{|["']\.["'] *\+|__file__.*\b(glob|iterdir)\(|listdir\(.*__file__/;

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

/** A library offers every public module. A package that installs commands offers what its top package does. */
function isApi(index: CrossFileIndex, path: string, audience: Audience): boolean {
  const top = topPackageOf.answer(index, path);
  if (audience === "users") return path === `${top}/__init__.py`;
  const isRunByHand =
    top === undefined ? /(^|\/)(scripts?|bin|tools)\//.test(path) : /(^|\/)(scripts?|bin)\//.test(`${top}/`);
  return audience === "importers" && !PRIVATE_PART.test(path) && !isRunByHand;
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
  const name = moduleNameOf(path);
  const [, module = "", attribute] =
    new RegExp(`^((?:[\\w.]*\\.)?${literalPattern(name)})([.:]\\w.*)?$`).exec(token) ?? [];
  if (!module || !isModuleOf(path, module.replace(/^\.+/, ""))) return undefined;
  if (/ -m +$/.test(before)) return "program";
  const isPlain =
    module.includes(".") ||
    attribute?.startsWith(":") ||
    /(import_module|__import__|run_module)\(["']$/.test(before);
  if (!isPlain || /\b(from|import) +$/.test(before)) return undefined;
  return attribute ? "program" : "hosted";
}

/** Whether some code loads the modules of a package by names that it computes or finds. */
function isLoadedWhole(index: CrossFileIndex, folder: string): boolean {
  const name = posix.basename(folder);
  const named = new RegExp(
    `["'./]${literalPattern(name)}([./](\\{|%s|\\*|["'])|["'])|\\b${literalPattern(name)}\\.__(path|name|file)__|\\(${literalPattern(name)}[,)]`,
  );
  const isLoader = (path: string, text: string): boolean =>
    path.endsWith(".py") && kindOf(path) === "app" && LOADS_COMPUTED_NAME.test(text);
  for (const { path, text } of textsHaving(index, "", name))
    if (isLoader(path, text) && linesHaving(text, named).length > 0) return true;
  return index.tree.paths().some((path) => {
    const text = (posix.dirname(path) === folder && index.tree.document(path)?.text) || "";
    return isLoader(path, text) && LOADS_SIBLINGS.test(text);
  });
}

export function roleByMention(index: CrossFileIndex, path: string): Role | undefined {
  const folders = foldersAbove(moduleOf(path));
  const packages = folders.length > 2 ? folders.slice(-2) : folders.slice(-1);
  if (packages.some((folder) => index.remember(isLoadedWhole, folder))) return "hosted";
  const name = moduleNameOf(path);
  let role: Role | undefined;
  for (const writer of textsHaving(index, path, name))
    for (const line of linesHaving(writer.text, name))
      for (const { token, before } of tokensAround(line, name)) {
        role = roleByToken(path, token, before, writer) ?? role;
        if (role === "hosted") return role;
      }
  return role;
}

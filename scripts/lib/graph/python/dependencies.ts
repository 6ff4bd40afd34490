import { posix } from "node:path";
import { isShippedWithPython } from "../../languages/python/standard-library.ts";
import { languageOf } from "../../languages/registry.ts";
import { anyOf, literalPattern } from "../../system/words.ts";
import { asObject, stringsIn } from "../../workspace/config/manifests.ts";
import { tomlOf } from "../../workspace/config/toml.ts";
import type { CrossFileIndex } from "../../workspace/index/cross-file.ts";
import { foldersFromRoot, kindOf } from "../../workspace/paths.ts";
import { isProse, textWithUses } from "../mentions.ts";
import type { Dependency, Unlisted } from "../usage/conventions.ts";
import type { Import } from "../usage/facts.ts";
import { allPaths, linesHaving } from "../usage/texts.ts";
import { topPackageOf } from "./packages.ts";

export const MANIFESTS = /^(pyproject\.toml|requirements\.txt)$/;
const LISTS_REQUIREMENTS =
  /(^|\/)(pyproject\.toml|setup\.(py|cfg)|Pipfile|environment\.ya?ml|[\w-]*requirements[^/]*(\/[^/]+)?\.(txt|in))$/;
const NAME = /^[A-Za-z][\w.-]*(?=\s*($|[[<>=!~;@(#]))/;

/** Packages whose module is not called like them. */
const MODULES: Record<string, string> = {
  beautifulsoup4: "bs4",
  biopython: "bio",
  djangorestframework: "rest_framework",
  django_cors_headers: "corsheaders",
  djangorestframework_simplejwt: "rest_framework_simplejwt",
  dnspython: "dns",
  grpcio: "grpc",
  mysqlclient: "mysqldb",
  opencv_python: "cv2",
  opencv_python_headless: "cv2",
  pillow: "pil",
  protobuf: "google",
  pycryptodome: "crypto",
  pymongo: "pymongo bson gridfs",
  pymupdf: "fitz pymupdf",
  pywin32: "win32api win32com win32con pywintypes",
  scikit_image: "skimage",
  scikit_learn: "sklearn",
  setuptools: "setuptools pkg_resources",
};
/** Servers, drivers, back ends and plugins, which another package or a command loads. */
const LOADED_BY_OTHERS = anyOf(
  "",
  /^(uvicorn|gunicorn|hypercorn|daphne|uvloop|httptools|websockets|greenlet|gevent|eventlet|h2|httpx|socksio|brotli|watchfiles)$/,
  /^(psycopg\w*|asyncpg|aiosqlite|aiomysql|pymysql|mysqlclient|pyodbc|redis|hiredis|s3fs|gcsfs)$/,
  /^(python_multipart|email_validator|itsdangerous|jinja2|python_dotenv|cryptography|bcrypt|argon2_cffi|tzdata|certifi|colorama)$/,
  /^(lxml|html5lib|openpyxl|xlrd|xlsxwriter|pyarrow|tabulate|kaleido|pillow|torch\w*|accelerate|sentencepiece|protobuf|einops)$/,
  /^(setuptools|wheel|pip|build|twine|pytest\w*|coverage|ruff|black|isort|mypy\w*|pyright|flake8\w*|pylint|pre_commit|tox|ipykernel)$/,
  /^(types|sphinx\w*|mkdocs\w*|opentelemetry|nvidia)(_|$)|_(stubs|plugin|binary|bin)$/,
);

const normalised = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, "_");

/** The top-level modules that a package may install, in lower case. */
function modulesOf(requirement: string): string[] {
  const name = normalised(requirement);
  const bare = name.replace(/^(python|py|django|flask)_?|_?(python|py)$|\d+$/g, "");
  const parts = name.split("_").filter((part) => !/^(python|py|client|sdk|api|core|lib)$/.test(part));
  return [
    ...new Set([
      name,
      name.replace(/\d+$/, ""),
      bare,
      bare.replaceAll("_", ""),
      ...parts.slice(0, 1),
      ...(MODULES[name]?.split(" ") ?? []),
    ]),
  ].filter(Boolean);
}

/** What a program needs in order to run. Extras and groups are mostly tools, and are left out. */
function requirementsIn({ tree }: CrossFileIndex, manifest: string): string[] {
  const document = tree.document(manifest);
  if (!document) return [];
  // A frozen list has the dependencies of dependencies too.
  if (manifest.endsWith(".txt"))
    return /^\s*# via\b|^(certifi|idna|six)==/m.test(document.text) ? [] : document.text.split(/\r?\n/);
  const { project, tool } = tomlOf(document);
  const ofPoetry = Object.keys(asObject(asObject(asObject(tool).poetry).dependencies));
  return [...stringsIn(asObject(project).dependencies), ...ofPoetry.filter((name) => name !== "python")];
}

export function isDependencyUsed(
  index: CrossFileIndex,
  manifest: string,
  name: string,
  counts: (path: string) => boolean,
): boolean {
  if (LOADED_BY_OTHERS.test(normalised(name))) return true;
  const prefix = manifest.replace(/[^/]+$/, "");
  const modules = modulesOf(name).map(literalPattern).join("|");
  const inCode = new RegExp(
    `^\\s*(from|import)\\s+([\\w., ]*,\\s*)?(${modules})\\b|["'](${modules}|${literalPattern(name)})["'.: ]`,
    "im",
  );
  const inSettings = new RegExp(`(?<![\\w-])(${literalPattern(name)}|${normalised(name)})(?![\\w-])`, "i");
  return allPaths(index).some((path) => {
    if (!path.startsWith(prefix) || isProse(path)) return false;
    const text = textWithUses(index, path);
    if (path === manifest) return new RegExp(`^\\[tool\\.${literalPattern(name)}\\b`, "im").test(text);
    if (LISTS_REQUIREMENTS.test(path)) return false;
    if (/\.(pyi?|ipynb)$/.test(path))
      return (
        inCode.test(text.replaceAll('"import ', "\nimport ").replaceAll('"from ', "\nfrom ")) && counts(path)
      );
    const isRun = (line: string): boolean => inSettings.test(line) && !/\binstall\b/.test(line);
    return !languageOf(path) && !path.endsWith(".json") && linesHaving(text, name).some(isRun);
  });
}

export function dependenciesIn(index: CrossFileIndex, manifest: string): Dependency[] {
  const text = index.tree.document(manifest)?.text ?? "";
  return requirementsIn(index, manifest).flatMap((requirement) => {
    const [name] = NAME.exec(requirement.trim()) ?? [];
    const place =
      name &&
      new RegExp(
        `(?<=^[ \\t]*|^[^#\\n]*[[,]\\s*["']|^[ \\t]*["'])${literalPattern(requirement.trim())}(?![\\w-])`,
        "m",
      ).exec(text);
    return place ? { name, start: place.index, end: place.index + name.length } : [];
  });
}

/** Every module that any list of requirements may provide, and every name of a file or folder. */
function knownModules(index: CrossFileIndex): Set<string> {
  const paths = allPaths(index);
  const listed = paths
    .filter((path) => LISTS_REQUIREMENTS.test(path))
    .flatMap(
      (path) =>
        textWithUses(index, path)
          .replace(/#.*/g, "")
          .match(/(?<=^[ \t-]*|["'])[A-Za-z][\w.-]*/gm) ?? [],
    );
  const own = paths.flatMap((path) =>
    path
      .toLowerCase()
      .replace(/\.[^/]*$/, "")
      .split("/"),
  );
  return new Set([...listed.flatMap(modulesOf), ...own]);
}

/** Only a package is checked: a loose script may be run with anything. */
export function unlistedPackageOf(
  index: CrossFileIndex,
  path: string,
  { specifier, kind }: Import,
): Unlisted | undefined {
  const [name = ""] = specifier.split(".");
  if (kind !== "eager" || /^(_|$)/.test(name) || isShippedWithPython(name) || kindOf(path) === "test")
    return undefined;
  const manifest = foldersFromRoot(path)
    .flatMap((folder) => ["requirements.txt", "pyproject.toml"].map((file) => posix.join(folder, file)))
    .findLast((file) => requirementsIn(index, file).length > 0);
  if (!manifest || !topPackageOf.answer(index, path)) return undefined;
  return index.remember(knownModules, "").has(name.toLowerCase()) ? undefined : { name, manifest };
}

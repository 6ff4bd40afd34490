import { posix } from "node:path";
import type { FileRecord } from "../../../schemas/records.ts";
import { STATE_PATH } from "../../../state/directory.ts";
import { otherLanguageOf } from "../languages/others.ts";
import { languageOf } from "../languages/registry.ts";
import { anyOf } from "../system/words.ts";

const names = (list: string): Set<string> => new Set(list.split(/\s+/));

const INSTALLED_OR_CACHED = names("node_modules .next .nuxt .venv site-packages __pycache__");
const BUILT_OR_VENDORED = names("dist build target vendor");
const FIXTURES = names(
  "fixtures __fixtures__ fixture testdata test-data test_data __snapshots__ __testfixtures__",
);
const NOT_AUDITED = names(
  "migrations coverage htmlcov venv third_party bower_components _vendor vendored __generated__",
);

const TEST_FOLDER = /(^|\/)(tests?|__tests__|__mocks__|spec|e2e)\//;
const LOCKFILE =
  /^(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go(\.work)?\.sum|bun\.lockb|.*\.lock)$/;
const MANIFEST = anyOf(
  "",
  /^(package\.json|[jt]sconfig.*\.json|deno\.jsonc?)$/,
  /^(pyproject\.toml|setup\.cfg|requirements.*\.txt|Pipfile)$/,
  /^(Cargo\.toml|go\.(mod|work)|pom\.xml|.*\.gradle(\.kts)?|Gemfile|composer\.json|tidyline\.json)$/,
);
const TEST_FILE =
  /[._-](test|spec)(-d)?\.\w+$|^test_.*\.py$|^(conftest|tests?)\.\w+$|(Tests?|[a-z]IT)\.(java|kt|cs)$/;
/** Gradle's source sets for tests, such as `src/integrationTest/java`. */
const TEST_SOURCE_SET = /(^|\/)src\/(\w+Test|testFixtures)\//;
/** Maven and Gradle do not compile these. */
const JAVA_RESOURCE = /(^|\/)src\/\w+\/resources\/.*\.java$/;
const DECLARATIONS = /\.d\.[cm]?ts$|\.pyi$/;

const foldersOf = (path: string): string[] => path.split("/").slice(0, -1);

export const isInstalledOrCached = (folderName: string): boolean => INSTALLED_OR_CACHED.has(folderName);

/** Usually output, copies or test data, but a project may give its own package such a name. */
export const isAmbiguousName = (folderName: string): boolean =>
  BUILT_OR_VENDORED.has(folderName) || /^fixtures?$/.test(folderName);

export const isManifest = (path: string): boolean => MANIFEST.test(posix.basename(path));

export const isLockfile = (path: string): boolean => LOCKFILE.test(posix.basename(path));

export const isCode = (path: string): boolean => (languageOf(path) ?? otherLanguageOf(path)) !== undefined;

export const isNamedAsTest = (path: string): boolean => TEST_FILE.test(posix.basename(path));

export const isTypeScriptFile = (path: string): boolean => /\.([cm]?ts|tsx)$/.test(path);

export const isDeclarationFile = (path: string): boolean => DECLARATIONS.test(path);

/** Why no scope includes a path, judging by its name. `isSourcePackage` settles the folders with ambiguous ones. */
export function whyNeverInScope(
  path: string,
  isSourcePackage: (folder: string) => boolean = () => false,
): string | undefined {
  if (isLockfile(path)) return "a lockfile";
  if (path.startsWith(`${STATE_PATH}/`)) return "Tidyline's own state";
  const folders = foldersOf(path);
  for (const [index, name] of folders.entries()) {
    if (isAmbiguousName(name) && isSourcePackage(folders.slice(0, index + 1).join("/"))) continue;
    if (isInstalledOrCached(name) || BUILT_OR_VENDORED.has(name)) return `under ${name}/`;
    if (FIXTURES.has(name)) return "a test fixture";
  }
  return JAVA_RESOURCE.test(path) ? "a test fixture" : undefined;
}

/** Whether a path may be the project's own, before anything but its name is known. */
export const mayBeInScope = (path: string): boolean => !whyNeverInScope(path, () => true);

/** Why an audit passes over a source file, given relative to the folder that the user named. */
export function whyNotAudited(path: string): string | undefined {
  const folder = foldersOf(path).find((name) => name.startsWith(".") || NOT_AUDITED.has(name));
  if (folder) return `under ${folder}/`;
  return isDeclarationFile(path) ? "only type declarations" : undefined;
}

export const isAudited = (path: string): boolean => isCode(path) && !whyNotAudited(path);

export function kindOf(path: string): FileRecord["kind"] {
  const isTest = isNamedAsTest(path) || TEST_SOURCE_SET.test(path) || TEST_FOLDER.test(path);
  return isTest ? "test" : "app";
}

export function fileRecord(path: string): FileRecord {
  const language = languageOf(path)?.name;
  return { path, kind: kindOf(path), ...(language && { language }) };
}

/** Like a test, a benchmark repeats itself and drops errors on purpose. */
export const isBenchmark = (path: string): boolean => /(^|\/)bench(es|marks?)?\/|\.bench\.\w+$/.test(path);

/** Outermost first, without the root. */
export const foldersAbove = (path: string): string[] =>
  [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));

/** The root, and then each folder on the way down to a file. */
export const foldersFromRoot = (path: string): string[] => [".", ...foldersAbove(path)];

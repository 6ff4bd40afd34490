import { posix } from "node:path";
import { appendTo, once } from "../../system/collections.ts";
import { foldersAbove, isAmbiguousName, isDeclarationFile, kindOf } from "../paths.ts";
import type { Tree } from "../tree.ts";

const MANIFEST =
  /^(package\.json|pyproject\.toml|setup\.py|Cargo\.toml|go\.mod|pom\.xml|build\.gradle(\.kts)?)$/;
const WORKSPACE_FOLDER = /(^|\/)(packages|apps|services|crates|libs|modules|plugins|tools)$/;
const JVM_SOURCE_SET = /(^|\/)src\/\w+\/(java|kotlin|scala|groovy)\//;
/** Output and other people's packages have these in subfolders, never in the folder itself. */
const PACKAGE_MEMBER = /^(__init__\.py|[^/]+\.(go|rs))$/;
const NEVER_EMITTED = /\.([cm]?ts|tsx|vue|svelte)$/;
const SERVED_FOLDER = /(^|\/)(static|public|assets|resources|www(root)?)\//;
const BORROWED_FILE = /(^|\/)(licen[cs]e|copying|(vendor|modules)\.txt$)|\.min\.\w+$|\.(dist|egg)-info\//i;
const BORROWED_HEADER = /copyright|@license|^__(version|author)__/im;
const HEADER_LENGTH = 2000;
const SCRIPT = /\.([cm]?[jt]sx?|vue|svelte)$/;

/** Tells the project's own packages named `build`, `vendor` and the like from output, copies and test data. */
export class SourcePackages {
  readonly #tree: Tree;
  readonly #verdicts = new Map<string, boolean>();
  readonly #listed = once(() => new Set(this.#paths));
  readonly #withManifest = once(
    () => new Set(this.#paths.filter((path) => MANIFEST.test(posix.basename(path))).map(posix.dirname)),
  );
  /** For each folder with such a name, the paths from it to its files. */
  readonly #contents = once(() => {
    const contents = new Map<string, string[]>();
    for (const path of this.#paths)
      for (const folder of foldersAbove(path))
        if (isAmbiguousName(posix.basename(folder)))
          appendTo(contents, folder, path.slice(folder.length + 1));
    return contents;
  });

  constructor(tree: Tree) {
    this.#tree = tree;
  }

  readonly has = (folder: string): boolean => {
    const verdict = this.#verdicts.get(folder) ?? this.#isSource(folder);
    this.#verdicts.set(folder, verdict);
    return verdict;
  };

  get #paths(): string[] {
    return this.#tree.snapshot.listing().paths;
  }

  #isSource(folder: string): boolean {
    const [parent, name] = [posix.dirname(folder), posix.basename(folder)];
    const files = this.#contents().get(folder) ?? [];
    const isFixtures = name.startsWith("fixture");
    if (isFixtures && kindOf(`${folder}/file`) === "test") return false;
    if (JVM_SOURCE_SET.test(folder) || this.#listed().has(`${folder}.rs`))
      return this.#isModule(folder, files);
    const isBesideManifest = this.#withManifest().has(parent);
    if (this.#withManifest().has(folder) && WORKSPACE_FOLDER.test(parent) && !isBesideManifest) return true;
    if (name === "vendor" && this.#looksBorrowed(folder, files)) return false;
    if (files.some((file) => PACKAGE_MEMBER.test(file))) return true;
    if (isFixtures) return this.#isImportedByApplication(folder);

    const isNested = parent !== "." && !isBesideManifest && !SERVED_FOLDER.test(folder);
    const uncompiled = files.filter((file) => NEVER_EMITTED.test(file) && !isDeclarationFile(file));
    if (name === "vendor" || name === "dist") return isNested && uncompiled.length > 0;
    if (!isNested) return uncompiled.some((file) => !file.includes("/"));
    return uncompiled.length > 0 || /(^|\/)src\//.test(folder) || this.#listed().has(`${parent}/__init__.py`);
  }

  /** Cargo's `build.rs` is a script, and says nothing of a `build` folder beside it. */
  #isModule(folder: string, files: readonly string[]): boolean {
    return JVM_SOURCE_SET.test(folder) || files.every((file) => file.endsWith(".rs"));
  }

  #looksBorrowed(folder: string, files: readonly string[]): boolean {
    const headerOf = (path: string): string => this.#tree.document(path)?.text.slice(0, HEADER_LENGTH) ?? "";
    return (
      files.some((file) => BORROWED_FILE.test(file)) ||
      files.some((file) => BORROWED_HEADER.test(headerOf(`${folder}/${file}`)))
    );
  }

  #isImportedByApplication(folder: string): boolean {
    const specifier = new RegExp(
      `\\b(from|import|require)\\s*\\(?["'][^"'\\n]*/${posix.basename(folder)}["'/]`,
    );
    const neighbourhood = folder.slice(0, folder.lastIndexOf("/") + 1);
    return this.#paths.some(
      (path) =>
        path.startsWith(neighbourhood) &&
        !path.startsWith(`${folder}/`) &&
        SCRIPT.test(path) &&
        kindOf(path) === "app" &&
        specifier.test(this.#tree.document(path)?.text ?? ""),
    );
  }
}

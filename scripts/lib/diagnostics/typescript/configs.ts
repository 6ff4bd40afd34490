import { join, posix, relative } from "node:path";
import type { API } from "typescript/async";
import { groupBy, once } from "../../system/collections.ts";
import { readJson } from "../../workspace/config/manifests.ts";
import { Document } from "../../workspace/document.ts";
import { foldersFromRoot, isTypeScriptFile, whyNeverInScope } from "../../workspace/paths.ts";
import type { Project } from "../../workspace/project.ts";
import { FOR_COMPARING, overridesFor } from "./options.ts";

const MAIN_NAMES = ["tsconfig.json", "jsconfig.json"];
const VARIANT = /(^|\/)tsconfig\.[^/]+\.json$/;
/** For files that no tsconfig covers. Only new diagnostics count, so a guess that is too strict costs little. */
const ASSUMED_OPTIONS = {
  strict: true,
  noEmit: true,
  skipLibCheck: true,
  target: "esnext",
  module: "preserve",
  moduleDetection: "force",
  allowImportingTsExtensions: true,
  jsx: "preserve",
  types: ["*"],
};

/** One tsconfig. All paths are from the root. */
export interface Config {
  path: string;
  /** What `files` and `include` name. The program also has what these import. */
  files: ReadonlySet<string>;
  references: string[];
  overrides: Record<string, unknown>;
  emitsDeclarations: boolean;
  /** The text of one that is assumed, and is in no file. */
  assumed?: Document;
}

/** Finds and reads a project's tsconfigs. */
export class Configs {
  readonly #project: Project;
  readonly #api: API;
  readonly #read = new Map<string, Config>();
  readonly #variantsByFolder = once(() =>
    groupBy(
      this.#project.tree.paths().filter((path) => VARIANT.test(path)),
      posix.dirname,
    ),
  );

  readonly #assumed = once(async (): Promise<Config> => {
    const { tree } = this.#project;
    const configs = await this.all();
    const isLeftOut = (path: string): boolean => !configs.some(({ files }) => files.has(path));
    const files = tree
      .paths()
      .filter((path) => !whyNeverInScope(path) && isTypeScriptFile(path) && isLeftOut(path));
    return {
      path: "tsconfig.assumed.json",
      files: new Set(files),
      references: [],
      overrides: FOR_COMPARING,
      emitsDeclarations: false,
      assumed: new Document(JSON.stringify({ compilerOptions: ASSUMED_OPTIONS, files })),
    };
  });

  constructor(project: Project, api: API) {
    this.#project = project;
    this.#api = api;
  }

  /**
   * The configurations that may cover a file: the nearest that names it, or else those that could import it,
   * and last the assumed one.
   */
  async candidatesFor(path: string): Promise<Config[]> {
    const others = new Set<Config>();
    for (const folder of foldersFromRoot(path).reverse()) {
      const main = await this.#withReferences(MAIN_NAMES.map((name) => posix.join(folder, name)));
      const namesIt = ({ files }: Config): boolean => files.has(path);
      const variants = () => this.#withReferences(this.#variantsByFolder().get(folder) ?? []);
      const owner = main.find(namesIt) ?? (await variants()).find(namesIt);
      if (owner) return [owner];
      for (const config of main) others.add(config);
    }
    return isTypeScriptFile(path) ? [...others, await this.#assumed()] : [...others];
  }

  all(): Promise<Config[]> {
    const isMain = (path: string): boolean => MAIN_NAMES.includes(posix.basename(path));
    return this.#withReferences(
      this.#project.tree.paths().filter((path) => isMain(path) && !whyNeverInScope(path)),
    );
  }

  async #withReferences(paths: readonly string[]): Promise<Config[]> {
    const configs: Config[] = [];
    const pending = new Set(paths);
    for (const path of pending) {
      if (!this.#project.tree.document(path)) continue;
      const config = this.#read.get(path) ?? (await this.#parse(path));
      this.#read.set(path, config);
      configs.push(config);
      for (const reference of config.references) pending.add(reference);
    }
    return configs;
  }

  async #parse(path: string): Promise<Config> {
    const { root, tree } = this.#project;
    const parsed = await this.#api.parseJsonConfigFileContent(readJson(tree, path), {
      configFileName: join(root, path),
    });
    const { fileNames, projectReferences = [], options } = parsed;
    return {
      path,
      files: new Set(fileNames.map((name) => relative(root, name))),
      references: projectReferences.map(({ path: target }) =>
        relative(root, target.endsWith(".json") ? target : join(target, "tsconfig.json")),
      ),
      overrides: overridesFor(tree, path, parsed),
      emitsDeclarations: Boolean(options.declaration || options.composite),
    };
  }
}

import { join, relative } from "node:path";
import { parse } from "jsonc-parser";
import type { API, Program, Snapshot } from "typescript/async";
import type { RequestFileSystem, Diagnostic as TypeScriptDiagnostic } from "typescript/proto";
import type { Diagnostic } from "../../../../schemas/hook.ts";
import { Skipped } from "../../languages/source.ts";
import { Document } from "../../workspace/document.ts";
import { isDeclarationFile } from "../../workspace/paths.ts";
import type { Project } from "../../workspace/project.ts";
import type { Contents } from "../../workspace/snapshot.ts";
import { type Config, Configs } from "./configs.ts";
import { isGlobal, type NamedType, typesAt } from "./names.ts";
import { startServer } from "./server.ts";

/** Files that differ from the project's snapshot. */
export type Overlay = ReadonlyMap<string, Contents>;

export interface Declarations {
  /** By path, what a `.d.ts` file would hold. */
  texts: Map<string, string>;
  /** What could not be written down, and is `any` there. */
  problems: Diagnostic[];
}

/** What can be asked of one configuration's program, in one state of the files. */
export interface ProgramView {
  /** The project's own files in it. */
  paths(): Promise<Set<string>>;
  /** Every file in it, those of packages too. */
  fileNames(): Promise<readonly string[]>;
  /** Of these files, or else of all. */
  diagnostics(paths?: readonly string[]): Promise<Diagnostic[]>;
  declarations(paths: readonly string[]): Promise<Declarations>;
  /** The types of the names at these offsets of a file. */
  typesAt(path: string, offsets: readonly number[]): Promise<(NamedType | undefined)[]>;
  /** Whether a name that a file does not declare is a global there. */
  isGlobal(path: string, name: string): Promise<boolean>;
}

/** TypeScript's checker over a project's snapshot, with edits laid over that in memory. Nothing is written. */
export class TypeChecker {
  readonly configs: Configs;
  readonly #project: Project;
  readonly #api: API;
  readonly #opened = new Set<Config>();
  readonly #owners = new Map<string, Config | undefined>();
  #unedited: Snapshot | undefined;

  constructor(project: Project) {
    this.#project = project;
    this.#api = startServer(project.root);
    this.configs = new Configs(project, this.#api);
  }

  /** The configuration that checks a file. The overlay matters only for a file that it creates. */
  async ownerOf(path: string, overlay: Overlay): Promise<Config | undefined> {
    if (!this.#owners.has(path)) this.#owners.set(path, await this.#findOwner(path, overlay));
    return this.#owners.get(path);
  }

  async inspect<Result>(
    config: Config,
    overlay: Overlay,
    ask: (program: ProgramView) => Promise<Result>,
  ): Promise<Result> {
    const unedited = await this.#open(config);
    const { id } = this.#programIn(unedited, config);
    const snapshot =
      overlay.size === 0
        ? unedited
        : await unedited.update({ fileSystem: this.#layerOf(overlay), ensurePrograms: [id] });
    const result = await ask(this.#viewOf(this.#programIn(snapshot, config), overlay));
    if (snapshot !== unedited) await snapshot.dispose();
    return result;
  }

  textOf(path: string, overlay: Overlay): string | undefined {
    const contents = overlay.has(path) ? overlay.get(path) : this.#project.tree.original(path);
    return contents instanceof Document ? contents.text : undefined;
  }

  async close(): Promise<void> {
    // Closing says goodbye first, which fails if the process is gone already.
    await this.#api.close().catch(() => undefined);
  }

  async #findOwner(path: string, overlay: Overlay): Promise<Config | undefined> {
    const state = this.#project.tree.original(path) ? new Map() : overlay;
    for (const config of await this.configs.candidatesFor(path)) {
      if (config.files.has(path)) return config;
      if ((await this.inspect(config, state, (program) => program.paths())).has(path)) return config;
    }
    return undefined;
  }

  async #open(config: Config): Promise<Snapshot> {
    if (this.#unedited && this.#opened.has(config)) return this.#unedited;
    const { root, tree } = this.#project;
    this.#opened.add(config);
    const versions = this.#unedited ? [] : (tree.snapshot.versions ?? []);
    const changes = {
      openProjects: [join(root, config.path)],
      fileSystem: this.#layerOf(
        new Map([...versions, [config.path, config.assumed ?? tree.original(config.path)]]),
      ),
      ensurePrograms: true as const,
    };
    const earlier = this.#unedited;
    this.#unedited = await (earlier ? earlier.update(changes) : this.#api.createSnapshot(changes));
    await earlier?.dispose();
    return this.#unedited;
  }

  #layerOf(overlay: Overlay): RequestFileSystem {
    const files: Record<string, string> = {};
    const removedPaths: string[] = [];
    for (const [path, contents] of overlay) {
      const name = join(this.#project.root, path);
      if (!contents) removedPaths.push(name);
      else if (!(contents instanceof Skipped)) files[name] = this.#withOverrides(path, contents.text);
    }
    return { kind: "layer", files, removedPaths };
  }

  #withOverrides(path: string, text: string): string {
    const config = [...this.#opened].find((opened) => opened.path === path);
    if (!config) return text;
    const json = Object(parse(text));
    return JSON.stringify({ ...json, compilerOptions: { ...json.compilerOptions, ...config.overrides } });
  }

  #programIn(snapshot: Snapshot, { path }: Config): Program {
    const program = snapshot.getConfiguredProject(join(this.#project.root, path))?.program;
    if (!program) throw new Error(`it could not load ${path}`);
    return program;
  }

  #viewOf(program: Program, overlay: Overlay): ProgramView {
    const { root } = this.#project;
    const paths = async (): Promise<Set<string>> =>
      new Set((await program.getSourceFileNames()).map((name) => relative(root, name)).filter(isOwn));
    // An edit can create or delete a file, or remove the one import that brought it in.
    const present = async (wanted?: readonly string[]): Promise<string[]> => {
      const all = await paths();
      return wanted?.filter((path) => all.has(path)) ?? [...all];
    };
    const absolute = (path: string): string => join(root, path);
    const converted = (diagnostics: readonly TypeScriptDiagnostic[]): Diagnostic[] =>
      diagnostics.map((one) => toDiagnostic(root, one)).filter(({ file }) => isOwn(file));
    return {
      paths,
      fileNames: () => program.getSourceFileNames(),
      async diagnostics(wanted) {
        const names = wanted && (await present(wanted)).map(absolute);
        if (names?.length === 0) return [];
        const syntactic = await program.getSyntacticDiagnostics(names);
        return converted([...syntactic, ...(await program.getSemanticDiagnostics(names))]);
      },
      typesAt: (path, offsets) => typesAt(program.getProject().checker, absolute(path), offsets),
      isGlobal: (path, name) => isGlobal(program.getProject().checker, absolute(path), name),
      declarations: async (wanted) => {
        const files = await present(wanted);
        const texts = new Map(
          files.filter(isDeclarationFile).map((path) => [path, this.textOf(path, overlay) ?? ""]),
        );
        const names = files.filter((path) => !texts.has(path)).map(absolute);
        if (names.length === 0) return { texts, problems: [] };
        const { outputFiles, diagnostics } = await program.getDeclarationEmit(names);
        for (const { sourceFileName, text } of outputFiles.values())
          if (sourceFileName) texts.set(relative(root, sourceFileName), text);
        return { texts, problems: converted(diagnostics) };
      },
    };
  }
}

const isOwn = (path: string): boolean => !/^\.\.\/|(^|\/)node_modules\/|^$/.test(path);

function toDiagnostic(
  root: string,
  { fileName, startPosition, code, text }: TypeScriptDiagnostic,
): Diagnostic {
  return {
    file: relative(root, fileName ?? root),
    line: (startPosition?.line ?? 0) + 1,
    column: (startPosition?.character ?? 0) + 1,
    severity: "error",
    source: "ts",
    code: `TS${code}`,
    message: text.replaceAll(`${root}/`, ""),
  };
}

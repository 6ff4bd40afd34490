import type { Diagnostic } from "../../../../../schemas/hook.ts";
import { onlyNew, wordingOf } from "../../../diagnostics/novelty.ts";
import { type Declarations, type Overlay, TypeChecker } from "../../../diagnostics/typescript/checker.ts";
import type { Config } from "../../../diagnostics/typescript/configs.ts";
import { appendTo, groupBy, missingFrom } from "../../../system/collections.ts";
import { hashOf } from "../../../system/hash.ts";
import { clip } from "../../../system/words.ts";
import { Document } from "../../../workspace/document.ts";
import type { Project } from "../../../workspace/project.ts";
import type { Consent } from "../../consent.ts";
import { changedExports } from "./declarations.ts";

const UNEDITED: Overlay = new Map();
const MISSING_GLOBAL = /^TS(258[0-4]|259[1-3])$/;
const MISSING_PACKAGE = /^Cannot find module '[^.]/;
const UNUSED = /^TS(6133|6138|619[2689]|6205)$/;

/** The types of `process` or of a package are not installed. Code that used them before may move, or use them again. */
const isOfMissingTypes = ({ code = "", message }: Diagnostic): boolean =>
  MISSING_GLOBAL.test(code) || MISSING_PACKAGE.test(message);

/** Something that edits did to the types: a new diagnostic, or an export whose type changed. */
export interface Fault {
  path: string;
  config: Config;
  /** Equal for the same fault in another version of the file. */
  id: string;
  reason: string;
  /** A later fix may delete what is unused. */
  isUnused: boolean;
}

/** Equal diagnostics in one file are numbered, so that each can be blamed on an edit of its own. */
function faultsFrom(config: Config, diagnostics: readonly Diagnostic[]): Fault[] {
  const alike = groupBy(diagnostics, (one) => `${one.file} ${one.code} ${wordingOf(one)}`);
  return [...alike].flatMap(([kind, group]) =>
    group.map(({ file, message, code = "" }, index) => ({
      path: file,
      config,
      id: `${kind} ${index}`,
      reason: `the edit adds a type error to ${file}: ${clip(message, 200)} (${code})`,
      isUnused: UNUSED.test(code),
    })),
  );
}

/** Who else must be checked: nobody, the rest of the file's own program, or every program. */
type Reach = "file" | "program" | "project";

interface Output {
  declarations: Declarations;
  diagnostics: Diagnostic[];
  fileNames: readonly string[];
}

interface Examined {
  faults: Fault[];
  reach: Reach;
}

/** Compares states of a project with the unedited one. */
export class FaultFinder {
  readonly #checker: TypeChecker;
  readonly #consent: Consent | undefined;
  readonly #unedited = new Map<string, Output>();
  readonly #examined = new Map<string, Examined>();

  constructor(project: Project, consent?: Consent) {
    this.#checker = new TypeChecker(project);
    this.#consent = consent;
  }

  async covers(path: string, overlay: Overlay): Promise<boolean> {
    const owner = await this.#checker.ownerOf(path, overlay);
    return owner !== undefined && !owner.assumed;
  }

  /**
   * The faults in some edited files and their importers. An importer sees only a file's declarations, so
   * while those and the files of the program stay the same, no other file is checked.
   */
  async faultsOf(overlay: Overlay, edited: Iterable<string>): Promise<Fault[]> {
    const byOwner = new Map<Config, string[]>();
    for (const path of edited) {
      const owner = await this.#checker.ownerOf(path, overlay);
      if (owner) appendTo(byOwner, owner, path);
    }
    const faults: Fault[] = [];
    const wholly = new Set<Config>();
    for (const [config, paths] of byOwner) {
      const { faults: own, reach } = await this.#examine(config, overlay, paths);
      faults.push(...own);
      if (reach !== "file") wholly.add(config);
      if (reach === "project") for (const other of await this.#configsWith(paths)) wholly.add(other);
    }
    for (const config of wholly) {
      const { faults: all } = await this.#examine(config, overlay);
      faults.push(...all.filter(({ path }) => !byOwner.get(config)?.includes(path)));
    }
    return faults;
  }

  /** Whether another state has a fault too. Only the fault's own file is checked. */
  async has(overlay: Overlay, { config, path, id }: Fault): Promise<boolean> {
    const { faults } = await this.#examine(config, overlay, [path]);
    return faults.some((fault) => fault.id === id);
  }

  close(): Promise<void> {
    return this.#checker.close();
  }

  async #configsWith(paths: readonly string[]): Promise<Config[]> {
    const configs: Config[] = [];
    for (const config of await this.#checker.configs.all()) {
      const own = await this.#checker.inspect(config, UNEDITED, (program) => program.paths());
      if (paths.some((path) => own.has(path))) configs.push(config);
    }
    return configs;
  }

  /** Without `paths`, looks for new diagnostics in the whole program. */
  async #examine(config: Config, overlay: Overlay, paths?: readonly string[]): Promise<Examined> {
    const versions = [...overlay].map(([path, contents]) => [
      path,
      contents instanceof Document && contents.hash(),
    ]);
    const key = hashOf([config.path, paths, versions]);
    const examined = this.#examined.get(key) ?? (await this.#compare(config, overlay, paths));
    this.#examined.set(key, examined);
    return examined;
  }

  async #compare(config: Config, overlay: Overlay, paths: readonly string[] | undefined): Promise<Examined> {
    const checker = this.#checker;
    const after = await this.#look(config, overlay, paths ?? [], paths);
    // A file that has no diagnostic now cannot have a new one.
    const movedFrom = after.diagnostics.some(isOfMissingTypes) ? overlay.keys() : [];
    const doubtful = [...new Set([...after.diagnostics.map(({ file }) => file), ...movedFrom])];
    const key = hashOf([config.path, paths, doubtful]);
    const before = this.#unedited.get(key) ?? (await this.#look(config, UNEDITED, paths ?? [], doubtful));
    this.#unedited.set(key, before);
    const missing = new Set(before.diagnostics.filter(isOfMissingTypes).map(wordingOf));
    const added = onlyNew(
      before.diagnostics,
      after.diagnostics.filter((one) => !missing.has(wordingOf(one))),
      {
        textBefore: (path) => checker.textOf(path, UNEDITED) ?? "",
        textNow: (path) => checker.textOf(path, overlay) ?? "",
        originOf: (path) => path,
      },
    );
    const ofExports = (paths ?? []).map((path) =>
      this.#compareExports(config, path, before.declarations, after.declarations),
    );
    const reaches = ofExports.map(({ reach }) => reach);
    // A file that leaves the program takes with it what it added to the globals and to other modules.
    if (missingFrom(after.fileNames, before.fileNames).length > 0) reaches.push("program");
    return {
      faults: [...faultsFrom(config, added), ...ofExports.flatMap(({ faults }) => faults)],
      reach: (["project", "program"] as const).find((reach) => reaches.includes(reach)) ?? "file",
    };
  }

  #look(
    config: Config,
    overlay: Overlay,
    declared: readonly string[],
    checked: readonly string[] | undefined,
  ): Promise<Output> {
    return this.#checker.inspect(config, overlay, async (program) => {
      const declarations = await program.declarations(declared);
      const problems = config.emitsDeclarations ? declarations.problems : [];
      const diagnostics = [...problems, ...(await program.diagnostics(checked))];
      return { declarations, diagnostics, fileNames: await program.fileNames() };
    });
  }

  #compareExports(config: Config, path: string, before: Declarations, after: Declarations): Examined {
    const [old, current] = [before.texts.get(path), after.texts.get(path)];
    if (old === current) {
      const isComplete = old !== undefined && !after.problems.some(({ file }) => file === path);
      return { faults: [], reach: isComplete ? "file" : "program" };
    }
    const consent = this.#consent;
    const excuses = consent?.excuses({ path, before: undefined, after: undefined }, []);
    const changed = old && current ? changedExports(old, current, consent !== undefined) : undefined;
    const faults = (changed ?? [])
      .filter((name) => !excuses?.("export", name))
      .map((name) => ({
        path,
        config,
        id: name,
        reason: `the edit changes the type of the export \`${name}\` of ${path}`,
        isUnused: false,
      }));
    // These edits are held anyway, and the rest are then checked again.
    if (faults.length > 0) return { faults, reach: "file" };
    return { faults, reach: consent || !changed ? "project" : "program" };
  }
}

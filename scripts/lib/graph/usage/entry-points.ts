import { isFullyRead } from "../../languages/registry.ts";
import { memoizeBy } from "../../system/collections.ts";
import type { CrossFileIndex } from "../../workspace/index/cross-file.ts";
import { isBenchmark, isDeclarationFile, kindOf } from "../../workspace/paths.ts";
import { importsNaming, mayMean, type ScannedRow } from "../importers.ts";
import { isProse, textWithUses } from "../mentions.ts";
import { moduleSystemOf } from "../resolution.ts";
import type { Role } from "./conventions.ts";
import { conventionsOf, usageFacts } from "./languages.ts";

/** Samples and templates are there to be read or copied, and tools find the rest by their folder. */
const FOUND_BY_FOLDER =
  /(^|\/)(\.[^/]+|(examples?|samples?|demos?|docs?|templates?|migrations?|seed(er)?s|public|static|vendor(ed)?|third_party)\/)/;
/** What nothing imports in these is run by hand, if running it does anything. */
const RUN_BY_HAND = /(^|\/)(scripts?|bin|tools|tasks|ci)\//;
/** A task runner loads these for what they export. */
const TASKS = /(^|\/)(tasks|ci)\//;

const MANUAL = /(^|\/)README|^[^.]*\bdocs?\//;
const EXAMPLES = /(`+)[^`][\s\S]*?\1/g;

export const isFoundByFolder = (path: string): boolean => FOUND_BY_FOLDER.test(path);

/** Where a project starts, and which files can be reached from there. Importers are found in the text, with no parse. */
export class EntryPoints {
  readonly #index: CrossFileIndex;
  readonly #roleOfUnimported: Role;
  readonly #reached = new Map<string, boolean>();

  constructor(index: CrossFileIndex, roleOfUnimported: Role) {
    this.#index = index;
    this.#roleOfUnimported = roleOfUnimported;
  }

  /** The imports that have a file's name. Resolving them is slow, and is left to whoever needs one. */
  readonly suspectsOf = memoizeBy((path: string): ScannedRow[] =>
    importsNaming(this.#index, path).filter((row) => !isProse(row.path) || this.#isRunInProse(row, path)),
  );

  /** A saved report only speaks of imports. An example in a manual shows a use by others, if the project has any. */
  #isRunInProse({ path, specifier = "" }: ScannedRow, target: string): boolean {
    const text = textWithUses(this.#index, path);
    const showsApi =
      text !== "" && MANUAL.test(path) && conventionsOf(target)?.isImportedElsewhere(this.#index, target);
    return showsApi || text.replace(EXAMPLES, "").includes(specifier);
  }

  *importersOf(path: string): Generator<string> {
    for (const row of this.suspectsOf(path)) if (mayMean(this.#index, row, path)) yield row.path;
  }

  readonly plainRoleOf = memoizeBy((path: string): Role | undefined => {
    const index = this.#index;
    const conventions = conventionsOf(path);
    if (kindOf(path) === "test" || isBenchmark(path)) return "program";
    if (!conventions || isDeclarationFile(path) || index.eligibility.whyIneligible(path)) return "hosted";
    const declared = conventions.roleOf(index, path);
    if (declared && declared !== "program") return declared;
    if (isFoundByFolder(path)) return "hosted";
    if (declared) return declared;
    if (!conventions.hasKnownStart(index, path))
      return this.#isImportedByApp(path) && !this.#isOutermostIndex(path)
        ? undefined
        : this.#roleOfUnimported;
    if (!RUN_BY_HAND.test(path) || this.#isImportedByApp(path)) return undefined;
    const mayRun = moduleSystemOf(path).exposesAllNames || TASKS.test(path) || this.#roleAsScript(path);
    return mayRun ? conventions.scriptRole : undefined;
  });

  /** This searches the whole repository, so it is asked last. */
  readonly roleOf = memoizeBy((path: string): Role | undefined => {
    const index = this.#index;
    const [plain, conventions] = [this.plainRoleOf(path), conventionsOf(path)];
    if (!conventions || kindOf(path) === "test" || (plain && plain !== "program")) return plain;
    const isExplained = (): boolean => plain !== undefined || this.#isImportedByApp(path);
    const role = conventions.roleByMention(index, path, isExplained) ?? plain;
    return role || this.#isImportedByApp(path) ? role : this.#roleAsScript(path);
  });

  /** Undefined for a file that only offers its exports. */
  #roleAsScript(path: string): Role | undefined {
    const facts = isFullyRead(path) ? this.#index.facts(usageFacts, path) : null;
    if (!facts) return "hosted";
    const exportsNothing =
      !facts.definitions.some(({ exportedAs }) => exportedAs.length > 0) &&
      !facts.imports.some(({ takes }) => takes.some(({ exportedAs }) => exportedAs));
    return facts.acts || exportsNothing ? conventionsOf(path)?.scriptRole : undefined;
  }

  #isImportedByApp(path: string): boolean {
    return this.suspectsOf(path).some((row) => kindOf(row.path) === "app" && mayMean(this.#index, row, path));
  }

  /** An index that only its own folder imports, and only by a package's name, is there for others. */
  #isOutermostIndex(path: string): boolean {
    const folder = path.replace(/[^/]+$/, "");
    const isOwnExample = (row: ScannedRow): boolean =>
      row.path.startsWith(folder) && !row.specifier?.startsWith(".");
    return (
      /(^|\/)index\.\w+$/.test(path) &&
      this.suspectsOf(path).every((row) => isOwnExample(row) || !mayMean(this.#index, row, path))
    );
  }

  #isPlainlyReached(path: string): boolean {
    return (
      this.#reached.get(path) ??
      (!conventionsOf(path)?.hasKnownStart(this.#index, path) || this.plainRoleOf(path) !== undefined)
    );
  }

  /** Whether a chain of imports leads to a file from an entry point. */
  isReached(path: string): boolean {
    const known = this.#reached.get(path);
    if (known !== undefined) return known;
    /** Each file that leads here, with the next one on the way. */
    const next = new Map<string, string | undefined>([[path, undefined]]);
    const start = this.#searchBack(next) ?? [...next.keys()].find((file) => this.roleOf(file));
    if (start === undefined) for (const file of next.keys()) this.#reached.set(file, false);
    for (let file = start; file !== undefined; file = next.get(file)) this.#reached.set(file, true);
    return start !== undefined;
  }

  #searchBack(next: Map<string, string | undefined>): string | undefined {
    for (const file of next.keys()) {
      if (this.#isPlainlyReached(file)) return file;
      for (const importer of this.importersOf(file)) {
        if (next.has(importer)) continue;
        next.set(importer, file);
        if (this.#isPlainlyReached(importer)) return importer;
      }
    }
    return undefined;
  }
}

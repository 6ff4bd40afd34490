import type { Source } from "../../languages/source.ts";
import type { Span } from "../../languages/text.ts";
import type { CrossFileIndex } from "../../workspace/index/cross-file.ts";
import type { Import, UsageFacts } from "./facts.ts";

/**
 * How a file is used other than by an import. A `library` offers its exports to other projects, a framework or a tool
 * reads those of a `hosted` file, and a `program` is only run.
 */
export type Role = "library" | "hosted" | "program";

/** A package that a manifest asks for. The span is that of its name. */
export interface Dependency extends Span {
  name: string;
}

/** A package that a file imports, and the manifest that should list it. */
export interface Unlisted {
  name: string;
  manifest: string;
}

/** How one family of languages is started, loaded and packaged. */
export interface Conventions {
  factsOf(source: Source): UsageFacts;

  /** What a manifest, the file's name or its first lines say. It is asked of every file, and must be quick. */
  roleOf(index: CrossFileIndex, path: string): Role | undefined;
  /**
   * The role that a string, a command or a setting in another file gives a file. A vague mention, such as the name of
   * its folder, only counts when nothing else explains why the file is there.
   */
  roleByMention(index: CrossFileIndex, path: string, isExplained: () => boolean): Role | undefined;
  /** The role of a file that is there to be run. */
  scriptRole: Role;
  /** Whether it is known where the project around a file starts. If not, any file that nothing imports may be that. */
  hasKnownStart(index: CrossFileIndex, path: string): boolean;
  /** Whether other projects import the package around a file, so that a name in its manual may be API. */
  isImportedElsewhere(index: CrossFileIndex, path: string): boolean;
  /** The name by which a string or a setting would refer to the file's module. */
  stemOf(path: string): string;
  /** Whether a rule that can remove it reports this unused member or top-level name. */
  isLeftToFileRules(name: string, hasBases: boolean): boolean;
  /** Whether a test runner may read this top-level name of a test file. */
  isReadByRunner(path: string, name: string): boolean;

  /** The names of the files that list dependencies. */
  manifests: RegExp;
  dependenciesIn(index: CrossFileIndex, manifest: string): Dependency[];
  /** Only the files that `counts` are searched. */
  isDependencyUsed(
    index: CrossFileIndex,
    manifest: string,
    name: string,
    counts: (path: string) => boolean,
  ): boolean;
  /** For an import that means no file of the repository. */
  unlistedPackageOf(index: CrossFileIndex, path: string, imported: Import): Unlisted | undefined;
}

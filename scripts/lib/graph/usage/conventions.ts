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
  /** The role that a string, a command or a setting in another file gives a file. */
  roleByMention(index: CrossFileIndex, path: string): Role | undefined;
  /** The role of a file that is there to be run. */
  scriptRole: Role;
  /** Whether it is known where the project around a file starts. If not, any file that nothing imports may be that. */
  hasKnownStart(index: CrossFileIndex, path: string): boolean;
  /** The name by which a string or a setting would refer to the file's module. */
  stemOf(path: string): string;
  /** Whether a rule that can remove it reports this unused member or top-level name. */
  isLeftToFileRules(name: string, hasBases: boolean): boolean;

  /** The names of the files that list dependencies. */
  manifests: RegExp;
  unusedDependenciesIn(
    index: CrossFileIndex,
    manifest: string,
    isWanted: (span: Span) => boolean,
  ): Dependency[];
  /** For an import that means no file of the repository. */
  unlistedPackageOf(index: CrossFileIndex, path: string, imported: Import): Unlisted | undefined;
}

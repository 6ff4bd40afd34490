import type { Rename } from "../../../../schemas/operations.ts";
import type { Link, Linkage, Module, Statement } from "../../gate/proven/linked/module.ts";
import { LINE_WIDTH } from "../../languages/layout.ts";
import type { Source } from "../../languages/source.ts";
import type { Replacement, Span } from "../../languages/text.ts";
import type { CrossFileIndex } from "../../workspace/index/cross-file.ts";
import type { Project } from "../../workspace/project.ts";

/** One name to import or to pass on, or with no name a module to load. */
export interface Wanted extends Pick<Link, "local" | "exported" | "isType" | "bindsPackage"> {
  specifier: string;
  member: string | undefined;
  attributes?: string;
}

/** How one language writes imports and exports. `style` is the file whose habits the text follows. */
export interface ModuleSyntax<Parsed extends Source = Source> {
  /** How many blank lines stand around a function or class. */
  blankLines: number;
  /** How a file would name another. `like` is how it names a third. */
  specifierFor(
    index: CrossFileIndex,
    style: Parsed,
    file: string,
    like?: { specifier: string; file: string },
  ): string | undefined;
  /** The specifier that means from `to` what this one means from `from`. */
  rebase(specifier: string, from: string, to: string): string;
  /** The lines that import from one module. */
  importLines(style: Parsed, wanted: readonly Wanted[], isMultiline?: boolean): string[];
  /** Whether custom puts a blank line between the imports of two modules. */
  areApart?(first: string, second: string): boolean;
  /** The lines that keep a module loading once nothing in the file uses its names. */
  loadLines(style: Parsed, linkage: Linkage): string[];
  /** Puts imports that are only for types where the language wants them. */
  typeSection?(lines: readonly string[], style: Parsed): string[];
  /** The one such section of a file. */
  typeSectionIn?(source: Parsed): Span | undefined;
  /** The import that such a section needs. */
  typeGuard?: Wanted;
  /** What a new file must start with for code from this one to mean the same in it. */
  headerOf(source: Parsed): string[];
  /** Where a file's first import would go. */
  topOf(source: Parsed): number;
  /** A statement with its comments, as its new file has it. */
  textOf(source: Parsed, statement: Statement, isExported: boolean): string;
  /** The text of a definition that another file repeats. */
  copyOf(index: CrossFileIndex, source: Parsed, statement: Statement): string;
  /** The import by which a file that has lost a definition gets it back, to use it or to offer it under some names. */
  reimport(module: Module, wanted: Wanted, isUsed: boolean, offeredAs: readonly string[]): Wanted[];
  /** What makes a file export more of its own names. Those that have `moved` in are exported by `textOf` if it can. */
  exportEdits(module: Module, own: readonly string[], moved: readonly string[], style: Parsed): Replacement[];
  /** What changes in its own file when a top-level name does. Refuses a name that is invalid or taken. */
  renameIn(project: Project, source: Parsed, request: Rename): Replacement[];
  /** One item of an import or an export list, for a `member` that the file binds or offers as `name`. */
  itemText(source: Parsed, link: Link, member: string, name: string): string;
  /** The statement by which a file offers a definition under its old name too. */
  aliasLine(source: Parsed, name: string, oldName: string, isType: boolean): string;
  /** Whether moved code belongs above this item, at the end of a file. */
  isFooter(module: Module, item: Module["items"][number]): boolean;
}

export const wantedFor = (
  { specifier = "", member, local, exported, isType, bindsPackage = false }: Link,
  attributes = "",
): Wanted => ({
  specifier,
  member: member?.name,
  local,
  exported,
  isType,
  bindsPackage,
  attributes,
});

/** How long a line may be: as most formatters have it, unless the file's own imports are longer. */
export const widthOf = (source: Source): number =>
  Math.max(
    LINE_WIDTH,
    ...source
      .imports()
      .map(({ start }) => Math.min(120, source.lines.textOf(source.lines.lineAt(start)).length)),
  );

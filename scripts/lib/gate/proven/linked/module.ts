import type { Source } from "../../../languages/source.ts";
import type { Span } from "../../../languages/text.ts";
import type { CrossFileIndex } from "../../../workspace/index/cross-file.ts";

// A file's top level, in the same terms for every language.

export interface Name extends Span {
  name: string;
}

/** A use of something that is not local to the code. */
export interface Use {
  /** A top-level or global name, and the properties that are then read from it. */
  path: Name[];
  /** Set for an import inside a statement. Then `path` starts in that module, and is empty for all of it. */
  specifier?: string;
  /** It is evaluated when the file loads, and not only when a function is called. */
  isEager: boolean;
  /** It is erased before the program runs. */
  isType?: boolean;
  /** The last name of `path` is assigned. */
  isWrite?: boolean;
  /** It does not hand the value to code that could ask for its name. */
  hidesName?: boolean;
  /** The last name of `path` is also the key of an object that is being made. */
  isShorthand?: boolean;
  /** It only binds a local variable, each use of which is listed too. */
  isBinding?: boolean;
}

/** What running a statement may do. One that `reads` depends on earlier effects, and has none of its own. */
export type Effect = "none" | "reads" | "acts";

export const strongest = (effects: readonly Effect[]): Effect =>
  (["acts", "reads"] as const).find((effect) => effects.includes(effect)) ?? "none";

/** What keeps code in its file or in its folder. `why` follows the code's name. */
export interface Tie {
  to: "file" | "folder";
  why: string;
}

/** Any top-level statement but an import or a list of exports. Its span has no `export` keyword. */
export interface Statement extends Span {
  kind: "statement";
  /** With its keywords and comments. */
  extent: Span;
  defines: string[];
  /** The syntax tree, with a blank for each name that it defines or uses. */
  shape(): string;
  uses: Use[];
  effect: Effect;
  /** Less than `effect` where it only fills in what its own file defines or exports. */
  outwardEffect?: Effect | undefined;
  /** The modules that it loads while its own file loads. */
  loads: string[];
  /** Classes that it extends, whose code may run when it does. */
  bases: Use[];
  /** It is a class whose code runs when another extends it. */
  watchesSubclasses?: boolean;
  tie: Tie | undefined;
  /** For a definition that any file may repeat, such as a logger: the value that it certainly has. */
  value: string | undefined;
  /** It only gives a second name to this one, and neither is ever assigned again. */
  aliasOf?: string | undefined;
  sort: "function" | "class" | "type" | "other";
  /** Its names have their values before the file's first line runs. */
  isHoisted: boolean;
}

/** One item of an import or export statement. */
export interface Link extends Span {
  /** Undefined for an export of one of the file's own names. */
  specifier: string | undefined;
  /** What is taken. Undefined for the module as one value, and for a star. */
  member: Name | undefined;
  /** The name that it binds in this file. */
  local: string | undefined;
  /** The name under which it is meant to be imported from this file. */
  exported: string | undefined;
  /** It takes every name, each as itself. */
  isStar?: boolean;
  /** As `import a.b` does, it binds the package that the specifier starts with. */
  bindsPackage?: boolean;
  isType: boolean;
}

/** An import, or a list of exports. Python's `import a, b` is two with one span. */
export interface Linkage extends Span {
  kind: "linkage";
  specifier: string | undefined;
  links: Link[];
  /** `perhaps` where a compiler's settings decide whether it is erased. */
  runs: "always" | "perhaps" | "never";
  /** Text that changes how the module is read, as in `with { type: "json" }`. */
  attributes: string;
}

export type Item = Statement | Linkage;

export interface Module {
  source: Source;
  /** In the order in which they run. */
  items: Item[];
  /** Code means the same only in files of one dialect. It follows "is". */
  dialect: string;
  /** Why its top-level names may have uses that `items` lacks. It follows the file's name. */
  obstacle: string | undefined;
  /** The names that its definitions export, with the top-level name of each. */
  declaredExports: Map<string, string>;
  /** Its exports are made by code that cannot be followed. */
  isOpaque: boolean;
  /** The names that a star takes from it, where the file lists them. */
  starNames: string[] | undefined;
  /** The top-level names that may have more than one value. */
  reassigned: Set<string>;
  /** Importing a name copies its value, which later assignments do not reach. */
  copiesImports: boolean;
}

/** What the proof needs from one language. */
export interface Linker<Parsed extends Source = Source> {
  read(index: CrossFileIndex, source: Parsed): Module;
  /** Whether loading a module from outside the repository certainly does nothing. */
  isQuiet(specifier: string): boolean;
  /** Whether extending something from outside the repository, given by its full name, only makes a class. */
  isPlainBase?(name: string): boolean;
  /** Why something besides an import may rely on where a statement is. */
  whyLocated(index: CrossFileIndex, path: string, statement: Statement): string | undefined;
  /** Why something besides an import may rely on what a top-level name is called. */
  whyNamed(index: CrossFileIndex, path: string, name: string): string | undefined;
  /** Why a new file would disturb others by being there. */
  whyUnwelcome(index: CrossFileIndex, path: string): string | undefined;
  /** Whether something may fetch a name from a file with no import, and without spelling the file's name. */
  mayBeFetched?(index: CrossFileIndex, path: string, name: string, sort?: Statement["sort"]): boolean;
}

export const statementsOf = ({ items }: Module): Statement[] =>
  items.filter((item) => item.kind === "statement");

export const linkagesOf = ({ items }: Module): Linkage[] => items.filter((item) => item.kind === "linkage");

export const linksOf = (module: Module): Link[] => linkagesOf(module).flatMap(({ links }) => links);

/** The top-level name that a use starts from, unless it is part of an import inside a statement. */
export const rootOf = ({ path, specifier }: Use): string | undefined =>
  specifier === undefined ? path[0]?.name : undefined;

export const namesUsedBy = (statements: readonly Statement[]): Set<string> =>
  new Set(statements.flatMap(({ uses }) => uses.flatMap((use) => rootOf(use) ?? [])));

export const describe = ({ source }: Module, { defines: [name], start }: Statement): string =>
  name ? `\`${name}\`` : `line ${source.lines.lineAt(start)} of ${source.path}`;

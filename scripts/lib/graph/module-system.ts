import type { CrossFileIndex } from "../workspace/index/cross-file.ts";

/** What a specifier means among the files of the tree. */
export interface Resolution {
  /** The file that the language's rules and the project's settings lead to, if they lead to one. */
  file: string | undefined;
  /** Whatever runs the code loads that file. A deletion or a proof may rest on nothing less. */
  isCertain: boolean;
  /** Every file that some tool or platform may take it for, declaration files too. */
  candidates: string[];
}

export const UNRESOLVED: Resolution = { file: undefined, isCertain: false, candidates: [] };

/** Text that looks like an import. It may be in a comment, a string or a file that does not parse. */
export interface ScannedImport {
  /** The last name in it: `cart` for `../shop/cart.js`. */
  name: string;
  /** Undefined where only names are compared. */
  specifier: string | undefined;
  /** `whole` is the module as one value, or all its names at once. */
  takes: "names" | "whole" | "nothing";
}

/** How the files of one family of languages load each other. Everything is read through the tree. */
export interface ModuleSystem {
  resolve(index: CrossFileIndex, from: string, specifier: string): Resolution;
  /** Source files, such as a bundler's configuration, can change what a specifier means. */
  hasSettingsInCode?: true;
  /** For a specifier that does not resolve: the files that settings which are not read could make it mean. */
  guess(index: CrossFileIndex, from: string, specifier: string): string[];
  /** The specifier of the module that taking a name may load, as `a.b` for `from a import b`. */
  submoduleOf?(specifier: string, name: string): string;
  /** The files that run on the way to a module. */
  parentsOf?(index: CrossFileIndex, path: string): string[];

  /** Finds at least the imports that the parser does, at a small part of its cost. */
  scan(path: string, text: string): ScannedImport[];
  /** Each `name` that a scanned import of this file can have. */
  namesOf(index: CrossFileIndex, path: string): string[];
  /** Whether importing this file may give what it imports. */
  mayReexport(path: string, text: string): boolean;

  /** Whether the file belongs to a package that is made for others to import. */
  isInLibrary(index: CrossFileIndex, path: string): boolean;
  /** Whether a manifest or a framework lets code outside the repository load the file. */
  isEntryPoint(index: CrossFileIndex, path: string): boolean;
  /** Whether its path says that the file is no part of the API. */
  isPrivate?(path: string): boolean;
  /** Any top-level name can be imported, even one that is private or is itself only imported. */
  exposesAllNames?: true;
  /** Whether the names that a file only imports are meant as part of its API. */
  offersImports?(path: string): boolean;
  /** The folder that is surely shipped with the file. */
  shippedFolderOf(index: CrossFileIndex, path: string): string;
}

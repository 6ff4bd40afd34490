import type { Span } from "./text.ts";

/** Something that an import takes out of a module. */
export interface Member {
  name: string;
  /** False for `*`, and for a default import, whose names are the importer's own. */
  isNamed: boolean;
  isType: boolean;
}

/** One place where a file loads a module. Its span is that of the module's name. */
export interface ImportSite extends Span {
  specifier: string;
  members: Member[];
  /** It is erased before the program runs. */
  isType: boolean;
  /** The constructs around it, which decide whether it runs. Empty for a declaration, which always does. */
  place(): string;
}

export const WHOLE_MODULE: Member = { name: "*", isNamed: false, isType: false };

export const namedMember = (name: string, isType = false): Member => ({ name, isNamed: true, isType });

import type { Parse } from "./source.ts";

/** The languages of one family share a parser, and import each other. */
export type Family = "javascript" | "python" | "go" | "rust" | "java";

export interface SyntaxProblem {
  line: number;
  message: string;
}

/** What is known of a language before any file is parsed. What depends on a file's text is asked of its `Source`. */
export interface Language {
  name: string;
  family: Family;
  extensions: string[];
  /** It has no scopes, imports or probes, and so gets only what an outline can give. */
  isOutlineOnly?: boolean;
  hasDocstrings?: boolean;
  load(): Promise<Parse>;
  /** For a language whose grammar accepts more than its compiler does: a stricter reading of the text. */
  firstSyntaxError?(text: string): Promise<SyntaxProblem | undefined>;
}

/** A higher layer's own code for each family that has some. `forFamilyOf` picks from it. */
export type ByFamily<Implementation> = Partial<Record<Family, Implementation>>;

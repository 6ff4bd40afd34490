// What the report hands to its client. Types only, so that the client takes nothing of Node from here.
import type { Severity } from "../../../../schemas/primitives.ts";

/** Plain text, or text and the class that colours it. */
export type Piece = string | [text: string, scope: string];
export type Code = Piece[];

export interface Row {
  kind: "same" | "cited" | "removed" | "added" | "gap";
  /** In the file as it is now. */
  line?: number;
  code: Code;
}

export interface Listing {
  role: "code" | "edit" | "related";
  path: string;
  line?: number;
  rows: Row[];
}

/** `ready` has passed the gate; `held` has not, or has not been put to it; `rejected` was shown to be wrong. */
export type FixState = "applied" | "ready" | "held" | "rejected" | "none";

export interface Entry {
  path: string;
  line: number;
  severity: Severity;
  rule: string;
  category: string;
  smell: string;
  principle: string;
  refactoring: string;
  suggested: string;
  fix: FixState;
  evidence: string | undefined;
  counterexample: string | undefined;
  id: string | undefined;
  source: string | undefined;
  listings: Listing[];
}

export interface ReportData {
  project: string;
  /** Worst first. */
  entries: Entry[];
  /** Of the files with findings that could be read. */
  lineCounts: [path: string, lines: number][];
  filesReviewed: number | undefined;
  gaps: { path: string; reason: string }[];
  /** Those gaps that are in languages with no grammar, in a few words. */
  otherLanguages: string | undefined;
}

// What the report hands to its client. Types only, so that the client takes nothing of Node from here.
import type { Severity } from "../../../../schemas/primitives.ts";

/** Plain text, or text and the class that colours it. */
export type Piece = string | [text: string, scope: string];
export type Code = Piece[];

export interface Row {
  /** `differs` is a line of a clone that the other copy does not have. */
  kind: "same" | "cited" | "differs" | "removed" | "added" | "gap";
  /** In the file on disk. For a fix that has been written, in the file as it was. */
  line?: number;
  code: Code;
}

export interface Listing {
  role: "code" | "edit" | "copy" | "related";
  path: string;
  line?: number;
  rows: Row[];
}

/** `ready` has passed the gate; `held` has not, or has not been put to it; `rejected` was shown to be wrong. */
export type FixState = "applied" | "ready" | "held" | "rejected" | "none";

export interface Entry {
  /** Names it in the page's address. */
  key: string;
  path: string;
  line: number;
  severity: Severity;
  /** What it adds to the rank of its file. */
  weight: number;
  /** Its own, then those of the findings that were merged into it. */
  rules: string[];
  category: string;
  smell: string;
  principle: string;
  refactoring: string;
  suggested: string;
  fix: FixState;
  /** A sentence with the command that makes the fix, or starts on one. */
  howToFix: string | undefined;
  dismissCommand: string | undefined;
  evidence: string | undefined;
  counterexample: string | undefined;
  id: string | undefined;
  source: string | undefined;
  listings: Listing[];
}

/** One of the pieces of work most worth doing. */
export interface TopChange {
  title: string;
  /** Of its findings, the one that leads first. */
  keys: string[];
  /** Of a change that is in many places, the command that makes it. */
  command?: string;
}

export interface ReportData {
  project: string;
  /** What was reviewed, at which commit, and when. */
  origin: { scope: string; commit: string; date: string };
  /** What to say when there is no finding. */
  whyEmpty: string;
  top: TopChange[];
  /** Worst first. */
  entries: Entry[];
  /** Of the files with findings that could be read. */
  lineCounts: [path: string, lines: number][];
  filesReviewed: number | undefined;
  gaps: { path: string; reason: string }[];
  /** Those gaps that are in languages with no grammar, in a few words. */
  otherLanguages: string | undefined;
}

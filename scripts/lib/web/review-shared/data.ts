// What the page is given. The page's own code imports this file, so it uses nothing of Node's.
import type { ComparedChange } from "../../../../schemas/compare.ts";
import type { Anchor, Prose, ReviewEvent, TestResult } from "../../../../schemas/stack.ts";

/** A run of changed lines. Its places count from 0. */
export interface Edit {
  oldAt: number;
  removed: number;
  newAt: number;
  added: number;
}

export interface FileSide {
  id: string;
  mode: string;
  bytes: number;
}

/** What `compare` says of a changed function, or of other code that changed. */
export interface Behaviour extends Omit<ComparedChange, "file"> {
  /** The lines of a function that both versions have, if no other change shares them. */
  lines?: Record<Anchor["side"], { start: number; end: number }> | undefined;
}

export interface FileDiff {
  path: string;
  before?: FileSide | undefined;
  after?: FileSide | undefined;
  /** Why there are no lines to show. */
  opaque?: "binary" | "large" | undefined;
  edits: Edit[];
  added: number;
  removed: number;
  /** Why it starts folded. */
  fold?: { label: "inert" | "proven" | "moved" | "generated"; why: string } | undefined;
  behaviour?: Behaviour[] | undefined;
}

export interface PageCommit {
  id: string;
  subject: string;
  body: string;
  author: string;
  date: string;
}

export interface Remark {
  check: string;
  slice: string;
  path: string;
  line?: number | undefined;
  message: string;
}

export interface PageSlice {
  slug: string;
  label: string;
  branch: string;
  prose: Prose;
  test: TestResult;
  /** Why it is put off. */
  deferred?: string | undefined;
  /** Those between its base and its head. */
  commits: PageCommit[];
  /** Those of the source branch that touched its files. */
  origins: PageCommit[];
  files: FileDiff[];
}

export interface Comparison {
  version: number;
  files: FileDiff[];
  /** Present if the branch has been rebased since, with the files in which that met a conflict. */
  rebase?: { conflicts: string[] } | undefined;
}

/** How a file of an earlier version became a file of this one. */
export interface Trace {
  /** The last version that had the file as `from` gives it. */
  version: number;
  side: Anchor["side"];
  from: { path: string; blob: string };
  to: { path: string; blob: string };
  edits: Edit[];
}

export interface PageData {
  format: number;
  /** Tells this stack from others in the browser's storage. */
  key: string;
  prefix: string;
  title: string;
  version: number;
  baseName: string;
  source: string | undefined;
  tip: string;
  slices: PageSlice[];
  selfReview: { line: string; remarks: Remark[] };
  /** What has changed since each recent version, newest first. */
  since: Comparison[];
  /** Newest first. Absent in a page that an earlier release published. */
  traces?: Trace[];
  /** By object id. */
  texts: Record<string, string>;
  /** Data URLs, by object id. */
  images: Record<string, string>;
}

export interface Embedded {
  page: PageData;
  events: ReviewEvent[];
  isServed: boolean;
}

/** What the server sends whenever any of it changes. */
export interface Update {
  version: number;
  events: ReviewEvent[];
  hasListener: boolean;
}

/** Without their line feeds. */
export function linesOf(text: string): string[] {
  const lines = text.split("\n");
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

import { isUtf8 } from "node:buffer";
import { type GitCall, git } from "../../system/git.ts";

export const SUBMODULE = "160000";
const ABSENT = "000000";
const RAW = ["-r", "-z", "--raw", "--no-abbrev", "--no-renames", "--ignore-submodules=none"];

export interface Entry {
  mode: string;
  id: string;
}

export interface GitChange {
  /** A byte that is not UTF-8 is spelled `\xe9`. */
  path: string;
  /** The path as git has it, a character for each byte. */
  rawPath: string;
  before: Entry | undefined;
  after: Entry | undefined;
}

export interface Commit {
  id: string;
  /** `Name <address> seconds zone`, as in a commit object. */
  identity: string;
  author: string;
  date: string;
  subject: string;
  body: string;
  changes: GitChange[];
}

export const isRegular = (entry: Entry | undefined): entry is Entry => entry?.mode.startsWith("100") === true;

const fromRaw = (raw: string): string => Buffer.from(raw, "latin1").toString();

const spelled = (byte: string): string => `\\x${byte.charCodeAt(0).toString(16)}`;

/** Name by name, so that a folder reads the same in every path, and no two paths read alike. */
export const readablePath = (raw: string): string =>
  raw
    .replace(/\\(?=x[0-9a-f]{2})/g, spelled)
    .replace(/[^/]+/g, (name) =>
      isUtf8(Buffer.from(name, "latin1")) ? fromRaw(name) : name.replace(/[\x80-\xff]/g, spelled),
    );

/** Takes the changes that are next in git's output. `fields` is reversed, so that each is popped. */
function takeChanges(fields: string[]): GitChange[] {
  const changes: GitChange[] = [];
  const entry = (mode = ABSENT, id = ""): Entry | undefined => (mode === ABSENT ? undefined : { mode, id });
  while (/^\n?:/.test(fields.at(-1) ?? "")) {
    const [oldMode, newMode, oldId, newId] = (fields.pop() ?? "").trim().slice(1).split(" ");
    const rawPath = fields.pop() ?? "";
    changes.push({
      path: readablePath(rawPath),
      rawPath,
      before: entry(oldMode, oldId),
      after: entry(newMode, newId),
    });
  }
  return changes;
}

const reversedFields = (output: Buffer): string[] =>
  output.toString("latin1").split("\0").slice(0, -1).reverse();

export const changesBetween = (root: string, from: string, to: string): GitChange[] =>
  takeChanges(reversedFields(git(root, ["diff-tree", ...RAW, from, to, "--"])));

/** From a commit or a tree to the index that `call` names. */
export const changesInIndex = (root: string, from: string, call: GitCall): GitChange[] =>
  takeChanges(reversedFields(git(root, ["diff-index", "--cached", ...RAW, from, "--"], call)));

/** The commits that `git log` selects, oldest first. A merge has no changes. */
export function commitsIn(root: string, ...selection: string[]): Commit[] {
  const format = "--format=%H%x00%an <%ae> %ad%x00%an%x00%aI%x00%s%x00%b";
  const plain = [
    "--date=raw",
    "--encoding=UTF-8",
    "--no-show-signature",
    "--no-notes",
    "--no-color",
    "--root",
  ];
  const fields = reversedFields(
    git(root, ["log", "--reverse", "--topo-order", format, ...plain, ...RAW, ...selection, "--"]),
  );
  const next = (): string => fromRaw(fields.pop() ?? "").trim();
  const commits: Commit[] = [];
  while (fields.length > 0) {
    const header = {
      id: next(),
      identity: next(),
      author: next(),
      date: next(),
      subject: next(),
      body: next(),
    };
    commits.push({ ...header, changes: takeChanges(fields) });
  }
  return commits;
}

export function commitsTouching(commits: readonly Commit[], changes: readonly GitChange[]): Commit[] {
  const paths = new Set(changes.map(({ path }) => path));
  return commits.filter((commit) => commit.changes.some(({ path }) => paths.has(path)));
}

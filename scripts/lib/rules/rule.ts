import type { FileRecord, Related } from "../../../schemas/records.ts";
import type { Graph } from "../graph/usage/graph.ts";
import type { Source } from "../languages/source.ts";
import type { Replacement, Span } from "../languages/text.ts";
import type { Past } from "../workspace/git/history.ts";
import type { Ask } from "../workspace/index/cross-file.ts";

export interface Fix {
  replacements: Replacement[];
  /**
   * The code that the fix's preconditions rest on. Fixes whose footprints do not overlap are made in one
   * pass. By default it is the function around the fix, or else the whole file.
   */
  footprint?: Span;
  /** It deletes dead code, whose comments go with it. Any other fix that drops a comment is withheld. */
  deletesComments?: boolean;
  /** Why the edit, though likely right, could not be shown to keep behaviour. */
  doubt?: string | undefined;
  /**
   * The rule only matched a shape inside one function. The gate writes the fix if both versions of that function
   * agree in lockstep, and otherwise holds it at any `--min-evidence`.
   */
  needsProof?: boolean;
}

export interface Match {
  /** The code in question. A diff brings the match into scope by touching it. */
  span: Span;
  /** The offset to cite, when that is not the start of the span. */
  at?: number | undefined;
  /** What is wrong, with the code in it. */
  message: string;
  /** What to do about it. */
  advice: string;
  facts?: Record<string, number | boolean | string>;
  related?: Related[];
  /** The diff brought it about, so it is in scope wherever it lies. */
  isCausedByDiff?: boolean;
  fix?: Fix | undefined;
}

export interface ProjectContext {
  /** Only a project rule may read this, since a cached result would not know that it did. */
  graph: Graph;
  file: FileRecord;
  /** In order, the diff's lines, when no match elsewhere is wanted. A rule may spare costly questions about the rest. */
  focus: readonly Span[] | undefined;
}

export interface RuleContext<Parsed extends Source = Source> extends ProjectContext {
  source: Parsed;
  /** The rule's threshold, as configured. */
  threshold: number;
  /**
   * True when a person will read the result. False when the gate wants a normal form: then a rule
   * offers every fix that keeps behaviour, however it reads.
   */
  skipUglyFixes: boolean;
  /** The only way to learn about other files, so that a cached result knows what it rests on. */
  ask: Ask;
  sourceOf(path: string): Source | undefined;
  /** The number that a message gives for a line. In a dry run, that is its place on the disk. */
  cite(path: string, line: number): number;
  /** The code before the diff in scope. Undefined when the scope is not a diff. */
  past(): Past | undefined;
}

export interface Example {
  /** A file name, which gives the language. */
  file: string;
  before: string;
  /** The file at the last commit, for a rule that reads a diff. */
  was?: string;
  /** The file after `clean`, for a rule with a fix. */
  after?: string;
  /** Other files that the example needs. */
  beside?: Record<string, string>;
}

export interface Rule<Parsed extends Source = Source> {
  name: string;
  cat: string;
  /** What its fix changes. A comment can only go when the diff in scope added it. */
  fixes?: "comments" | "code";
  /**
   * It judges only what a diff adds to application code, and only reports. New code is cheap to change, so such a
   * rule may speak of things that would be noise across a whole repository.
   */
  onlyInDiff?: true;
  /** The language family that it reads. When absent, all of them for a rule in `common/`, and else all that have scopes. */
  family?: string;
  /** Other linters' names for it. Where a comment or a linter's settings turn one of those off, this rule is off too. */
  aliases?: string[];
  summary: string;
  /** The manual page: why it matters, and what the rule leaves alone. */
  explanation: string;
  /** The name of the technique that resolves it. */
  refactoring: string;
  threshold?: { value: number; meaning: string };
  examples: Example[];
  check(context: RuleContext<Parsed>): Match[];
}

/** A rule that reads the graph and no syntax tree. It only reports. An audit runs it once every file's facts are known. */
export interface ProjectRule extends Rule {
  check(context: ProjectContext): Match[];
}

/** Source text for an example, written indented in a template. */
export function code({ raw }: TemplateStringsArray): string {
  const [, ...lines] = raw.join("").trimEnd().split("\n");
  const margin = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return `${lines.map((line) => line.slice(margin)).join("\n")}\n`;
}

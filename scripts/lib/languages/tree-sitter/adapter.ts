import type { ConstructDetails, ConstructKind } from "../outline.ts";
import type { Comment } from "../source.ts";
import type { Span } from "../text.ts";
import type { Node } from "./node.ts";
import type { Grammar } from "./parser.ts";
import type { AdaptedSource } from "./source.ts";

/** A tool acts on a directive, and documentation is published. Either is part of the syntax tree. */
export type CommentRole = "directive" | "documentation";

export type Export = [name: string, signature: string];

/** The tokens on either side of some comments, and the innermost node that holds both. */
export interface Gap {
  before: Node | undefined;
  after: Node | undefined;
  holder: Node;
}

/** All that Tidyline needs to know of a language that has an outline and no more. Strings name types of node. */
export interface Adapter {
  grammar: Grammar;
  /** Separated by spaces. */
  keywords: string;
  /** Strings and characters. */
  literals: string[];
  /** Compared as written, with their layout and comments. */
  verbatim?: string[];
  /** A comma before the closing bracket of these changes nothing. */
  lists: string[];
  /** Where a comment can go without a formatter wanting to close up the code around it. */
  bodies: string[];
  /** What the grammar accepts at the top of a file, and the compiler does not. */
  notAtTopLevel: RegExp;

  kinds: Record<string, ConstructKind>;
  isStatement(node: Node): boolean;
  /** For a node whose type does not say enough. A name, a body and parameters are found by their fields. */
  describe(node: Node, source: AdaptedSource): ConstructDetails | undefined;
  /** One name for each value that a caller must pass. */
  parametersIn(parameter: Node): Node[];
  /** Where a construct starts, when that is before its node. */
  startOf?(node: Node): number;

  /** Matched against a comment with its markers. */
  directives: RegExp;
  /** For a comment whose place gives it a role. */
  roleOf?(comment: Comment, source: AdaptedSource): CommentRole | undefined;
  /** Whether the language's formatter would lay out the code differently without these comments. */
  shapesLayout?(comments: Span, gap: Gap, source: AdaptedSource): boolean;
  /** What the compiler reads between two tokens, in a language where layout can mean something. */
  impliedBetween?(token: Node, next: Node | undefined, source: AdaptedSource): string | undefined;

  exports(source: AdaptedSource): Export[];
  /** For each assertion, the nodes that make it up. */
  assertions(source: AdaptedSource): Node[][];
  /** Tests inside a file that is not a test file. */
  testCode?(source: AdaptedSource): Span[];
  errors?(source: AdaptedSource): string[];
  /** Why the compiler would not see the code that the grammar does. */
  whyMisread?(source: AdaptedSource): string | undefined;
}

/** Reads `//` and block comments. `doc` matches those that the language takes for documentation. */
export const slashComments =
  (doc?: RegExp): Grammar["readComment"] =>
  (raw) => {
    const isDoc = doc?.test(raw) === true;
    const inner = raw.slice(isDoc ? 3 : 2);
    if (raw.startsWith("//")) return { style: isDoc ? "doc" : "line", body: inner };
    const body = inner.slice(0, -2);
    return isDoc ? { style: "doc", body: body.replace(/^[ \t]*\* ?/gm, "") } : { style: "block", body };
  };

import { memoize } from "../../system/collections.ts";
import { anyOf } from "../../system/words.ts";
import type { Comment } from "../source.ts";
import { contains, overlapping, type Span } from "../text.ts";
import type { CommentRole, Gap } from "../tree-sitter/adapter.ts";
import { closest, field, is, type Node } from "../tree-sitter/node.ts";
import type { AdaptedSource } from "../tree-sitter/source.ts";

export const DIRECTIVES = anyOf(
  "",
  // Go's own form for any tool's directive, as in `//go:embed` and `//lint:ignore`.
  /^\/\/[a-z0-9-]+:[a-zA-Z0-9]/,
  /^\/[/*](line|export|extern|sys|sysnb)\s|^\/\/\s*(nolint|#nosec|revive:|gocyclo:|skipcq|swagger:|Code generated )/,
  // `go generate` reads lines, and does not know that one is in a block comment.
  /\n\/\/go:generate\s/,
  // Build constraints, and the markers of Kubernetes' and swag's generators.
  /^\/\/\s*[+@][a-zA-Z]/,
  /^\/[/*]\s*(import "|Deprecated:|BUG\(|(GC_|GCCGO_)?ERROR(x|AUTO)? |want (\w+:)?["`])/,
);

const EXPECTED_OUTPUT = /^\s*(unordered )?output:/i;
const DOCUMENTED = [
  "import_declaration",
  "import_spec",
  "function_declaration",
  "method_declaration",
  "type_declaration",
  "type_spec",
  "type_alias",
  "const_declaration",
  "const_spec",
  "var_declaration",
  "var_spec",
  "field_declaration",
  "method_elem",
  "type_elem",
];

const functionsNamed = (source: AdaptedSource, name: RegExp): Node[] =>
  source.nodes("function_declaration").filter((node) => name.test(source.textOf(field(node, "name"))));

/** The comments that end on the lines just above a node, with no blank line between. */
function commentsAbove(source: AdaptedSource, node: Node): Comment[] {
  const { before } = source.gapAround({ start: node.start, end: node.start });
  const comments = overlapping(source.comments, { start: before?.end ?? 0, end: node.start });
  const isApart = (comment: Comment): boolean =>
    !source.isAttached(comment) ||
    (before !== undefined && source.lines.lastLineOf(before) === source.lines.lineAt(comment.start));
  return comments.slice(comments.findLastIndex(isApart) + 1);
}

/** Those that end a declaration's line are published with it, and `stringer` can make names of them. */
function commentsBeside(source: AdaptedSource, node: Node): Comment[] {
  const { lines } = source;
  return overlapping(source.comments, { start: node.end, end: lines.startOf(lines.lastLineOf(node) + 1) });
}

const rolesByPlace = memoize((source: AdaptedSource): Map<Comment, CommentRole> => {
  const roles = new Map<Comment, CommentRole>();
  const give = (role: CommentRole, comments: readonly Comment[]): void => {
    for (const comment of comments) roles.set(comment, role);
  };
  const within = (span: Span): Comment[] => overlapping(source.comments, span);

  give("documentation", within({ start: 0, end: source.tokens()[0]?.start ?? source.text.length }));
  for (const node of source.nodes(...DOCUMENTED))
    if (!closest(node, "block"))
      give("documentation", [...commentsAbove(source, node), ...commentsBeside(source, node)]);

  const examples = source.path.endsWith("_test.go") ? functionsNamed(source, /^Example/) : [];
  // A file with one example and no tests is shown whole.
  if (examples.length === 1 && functionsNamed(source, /^(Test|Benchmark|Fuzz)/).length === 0)
    give("documentation", source.comments);
  for (const comments of examples.map(within)) {
    give("documentation", comments);
    const output = comments.findIndex(({ body }) => EXPECTED_OUTPUT.test(body));
    if (output >= 0) give("directive", comments.slice(output));
  }

  // cgo compiles the comment above `import "C"`.
  for (const spec of source
    .nodes("import_spec")
    .filter((one) => /^.C.$/.test(source.textOf(field(one, "path")))))
    for (const node of [spec, closest(spec, "import_declaration") ?? spec])
      give("directive", commentsAbove(source, node));
  return roles;
});

export const roleOf = (comment: Comment, source: AdaptedSource): CommentRole | undefined =>
  rolesByPlace(source).get(comment);

/** gofmt lines up the comments that end neighbouring lines. */
export function separatesAlignedLines(
  comments: Span,
  { before, after }: Gap,
  source: AdaptedSource,
): boolean {
  const { lines } = source;
  const endsInComment = (token: Node | undefined): boolean =>
    token !== undefined &&
    overlapping(source.comments, lines.around(token)).some((comment) => !contains(comments, comment));
  // A blank line at the edge of a block goes with the comments.
  const staysApart =
    (lines.isBlank(lines.lineAt(comments.start) - 1) && !is(after, "}")) ||
    (lines.isBlank(lines.lastLineOf(comments) + 1) && !is(before, "{", ":"));
  return !staysApart && endsInComment(before) && endsInComment(after);
}

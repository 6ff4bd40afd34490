import { isDirective } from "../../languages/directives.ts";
import { type Construct, constructAround, enclosing } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import { overlapping, type Span } from "../../languages/text.ts";
import { wordsOf } from "../comments/vocabulary.ts";
import type { Match } from "../rule.ts";

/** What the rule's variants for each language have in common. */
export const SILENT_FAILURE = {
  name: "silent-failure",
  cat: "tc-05",
  summary: "A handler that swallows every error without saying why",
  refactoring: "Handle, narrow or explain the error",
};

/** "Ignore errors" says that the error is dropped, and not why that is safe. */
const SAYS_NOTHING =
  /^(\W|ignored?|ignoring|silent(ly)?|swallow|fail(ures?|s)?|errors?|exceptions?|the|any|all|do|nothing|no-?op|empty|pass|skip|and|continue|just|on)*$/i;
const SENSITIVE = new Set(
  `auth authenticate authentication authorize authorization login logout password credential credentials
  oauth jwt payment payments billing checkout charge refund invoice`.split(/\s+/),
);

/** A reason may stand in the handler, at the end of its last line, or just above the statement that may fail. */
function isExplained(source: Source, handler: Span, statement: Span): boolean {
  const { lines } = source;
  const inside = overlapping(source.comments, lines.around(handler));
  const above = overlapping(
    source.comments,
    lines.spanOf(lines.lineAt(statement.start) - 2, lines.lineAt(statement.start) - 1),
  );
  const isAboutFailing =
    /fail|error|exception|throw|raise|panic|reject|ignor|best.effort|fall.?back|optional|may |might /i;
  return [
    ...inside,
    ...above.filter((comment) => isAboutFailing.test(comment.body) && !isDirective(source, comment)),
  ].some(({ body }) => !SAYS_NOTHING.test(body));
}

function whereIs(construct: Construct): string {
  const owner = enclosing(construct, "function");
  if (!owner) return "";
  return owner.name ? ` in \`${owner.name}\`` : whereIs(owner);
}

function isSensitive(source: Source, handler: Construct): boolean {
  const names = [source.path, enclosing(handler, "function")?.name, enclosing(handler, "class")?.name];
  return wordsOf(names.join(" ")).some((word) => SENSITIVE.has(word));
}

export interface Swallowing {
  handler: Span;
  /** What may fail. */
  statement: Span;
  /** The message is these two, with the function's name between them. */
  subject: string;
  fault: string;
  advice: string;
}

/** Nothing, when a comment gives a reason. */
export function report(source: Source, { handler, statement, subject, fault, advice }: Swallowing): Match[] {
  if (isExplained(source, handler, statement)) return [];
  const construct = constructAround(source.outline(), handler);
  return [
    {
      span: { start: handler.start, end: handler.end },
      facts: { sensitive: isSensitive(source, construct) },
      message: `${subject}${whereIs(construct)} ${fault}`,
      advice: `${advice}, or say in a comment why it is safe to drop.`,
    },
  ];
}

import { isDirective } from "../../languages/directives.ts";
import { type Construct, constructsIn, enclosing, ofKind, statementsOf } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import { overlapping, type Span } from "../../languages/text.ts";
import { tokensIn } from "../../languages/tokens.ts";
import { wordsOf } from "../comments/vocabulary.ts";
import { code, type Rule } from "../rule.ts";

/** "Ignore errors" says that the error is dropped, and not why that is safe. */
const SAYS_NOTHING =
  /^(\W|ignored?|ignoring|silent(ly)?|swallow|fail(ures?|s)?|errors?|exceptions?|the|any|all|do|nothing|no-?op|empty|pass|skip|and|continue|just|on)*$/i;
const EMPTY_RESULT = /^(return)?(null|undefined|None|false|False|0|\[\]|\{\}|""|''|continue|pass|\.\.\.)?;?$/;
const SENSITIVE = new Set(
  "auth authenticate authentication authorize authorization login logout password credential credentials oauth jwt payment payments billing checkout charge refund invoice".split(
    " ",
  ),
);
/** A short `try` that ends in a default is a probe, such as "is this valid JSON?". */
const MAX_PROBE_STATEMENTS = 4;
const CLOSES = /\.(close|quit|destroy|disconnect)([A-Z_]\w*)?\([^()]*\);?$/;
const FINALIZER = /^(__del__|_*finali[sz]e)/;
const PREDICATE = /^_?(is|has|can)[A-Z_]/;

function bodyText(source: Source, body: Span): string {
  const text = tokensIn(source, body)
    .map((token) => token.text)
    .join("");
  // The body of `() => ({})` is a value, and not an empty block.
  return text.startsWith("{") && source.text[body.start - 1] !== "(" ? text.slice(1, -1) : text;
}

/** A reason may stand in the handler, at the end of its last line, or just above the `try`. */
function isExplained(source: Source, handler: Construct): boolean {
  const { lines } = source;
  const statement =
    handler.parent?.kind === "try" ? handler.parent : (enclosing(handler, "expression") ?? handler);
  const inside = overlapping(source.comments, lines.around(handler));
  const above = overlapping(
    source.comments,
    lines.spanOf(lines.lineAt(statement.start) - 2, lines.lineAt(statement.start) - 1),
  );
  const isAboutFailing =
    /fail|error|exception|throw|raise|reject|ignor|best.effort|fall.?back|optional|may |might /i;
  return [
    ...inside,
    ...above.filter((comment) => isAboutFailing.test(comment.body) && !isDirective(source, comment)),
  ].some(({ body }) => !SAYS_NOTHING.test(body));
}

function guardedStatements(source: Source, { parent }: Construct): Construct[] {
  const direct = parent?.kind === "try" ? statementsOf(parent) : [];
  return direct
    .flatMap((statement) => constructsIn(source.outline(), statement))
    .filter(({ isStatement }) => isStatement);
}

/** `value = parse(value)`, which keeps the value as it was when that fails. */
function triesToConvert(source: Source, [only, ...others]: Construct[]): boolean {
  if (only?.kind !== "assignment" || !only.name || others.length > 0) return false;
  return source.text
    .slice(only.start, only.end)
    .replace(/ as [^)]*/, "")
    .includes(`(${only.name})`);
}

/** `let size = 0; try { size = measure(); } catch {}`, or Python's `else` for when there is a value. */
function triesToFillIn(handler: Construct, guarded: Construct[]): boolean {
  const attempt = handler.parent;
  const onlyAssigns = guarded.every(({ kind }) => kind === "assignment" || kind === "declaration");
  if (!attempt?.parent || !onlyAssigns || guarded.length > MAX_PROBE_STATEMENTS) return false;
  const siblings = statementsOf(attempt.parent);
  const defaults = siblings
    .slice(0, siblings.indexOf(attempt))
    .slice(-guarded.length)
    .filter(({ kind }) => kind === "assignment" || kind === "declaration");
  return (
    attempt.children.some(({ kind }) => kind === "else") ||
    defaults.some(({ name }) => name !== undefined && guarded.some((one) => one.name === name))
  );
}

/** Closing something, or a last try while another error is on its way, has nobody left to tell. */
function isLastEffort(source: Source, handler: Construct, guarded: Construct[]): boolean {
  const around = enclosing(handler, "catch", "finally", "function");
  if (around?.kind !== "function") return around !== undefined && guarded.length <= 1;
  const [only, ...others] = guarded;
  const closes = only && others.length === 0 && CLOSES.test(source.text.slice(only.start, only.end));
  return closes || FINALIZER.test(around.name ?? "");
}

/** What the handler does in place of dealing with the error. */
function describeSwallowing(source: Source, handler: Construct): string | undefined {
  if (!handler.catchesAll || !handler.body || statementsOf(handler).length > 1) return undefined;
  const text = bodyText(source, handler.body);
  if (!EMPTY_RESULT.test(text)) return undefined;
  const guarded = guardedStatements(source, handler);
  if (/^(pass|\.\.\.|;)?$/.test(text)) {
    const triesOneWay =
      guarded.length <= MAX_PROBE_STATEMENTS && guarded.some(({ kind }) => kind === "return");
    const isProbe = triesOneWay || triesToConvert(source, guarded) || triesToFillIn(handler, guarded);
    return isProbe || isLastEffort(source, handler, guarded) ? undefined : "does nothing";
  }
  const answersNo = /false/i.test(text) && PREDICATE.test(enclosing(handler, "function")?.name ?? "");
  return guarded.length > MAX_PROBE_STATEMENTS && !answersNo
    ? `only does \`${text.replace(/^return(?=[^;])/, "return ").replace(/;$/, "")}\``
    : undefined;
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

export const silentFailure: Rule = {
  name: "silent-failure",
  cat: "tc-05",
  summary: "A handler that swallows every error without saying why",
  explanation: `A handler that takes any error and drops it also hides the bugs that nobody expected.

    A handler is left alone when it names the error that it expects, or has a comment with a reason: "ignore
    errors" is not one. So is a probe, where a short \`try\` returns its answer or falls back on a default,
    a predicate for which failing means no, and one last attempt to close something or to clean up after
    another error.`,
  refactoring: "Handle, narrow or explain the error",
  examples: [
    {
      file: "save.js",
      before: code`
        export async function save(order, store) {
          try {
            await store.write(order);
          } catch {}
        }`,
    },
  ],
  check: ({ source }) =>
    ofKind(source.outline(), "catch").flatMap((handler) => {
      const swallowing = describeSwallowing(source, handler);
      if (!swallowing || isExplained(source, handler)) return [];
      return {
        span: handler,
        facts: { sensitive: isSensitive(source, handler) },
        message: `A handler${whereIs(handler)} takes every error and ${swallowing}`,
        advice:
          "Catch only the error that you expect, or report it, or say in a comment why it is safe to drop.",
      };
    }),
};

import { type Construct, constructsIn, enclosing, statementsOf } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import type { Span } from "../../languages/text.ts";
import { tokensIn } from "../../languages/tokens.ts";

const EMPTY_RESULT = /^(return)?(null|undefined|None|false|False|0|\[\]|\{\}|""|''|continue|pass|\.\.\.)?;?$/;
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
export function describeSwallowing(source: Source, handler: Construct): string | undefined {
  if (!handler.body || statementsOf(handler).length > 1) return undefined;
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

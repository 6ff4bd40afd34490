import { mayBeProperty, mayOverride } from "../../graph/python/overrides.ts";
import { filePickingMethods, type Inspection, inspectingFile } from "../../graph/python/reach.ts";
import { commentsIn } from "../../languages/layout.ts";
import { ancestor, descendants, field, is, type Node, withParentheses } from "../../languages/python/ast.ts";
import { endOf } from "../../languages/python/block-edits.ts";
import { isCertainlyDictionary } from "../../languages/python/dictionaries.ts";
import { replaceExpression } from "../../languages/python/expression-edits.ts";
import { isSpelledOut } from "../../languages/python/named-in-text.ts";
import { commentsAbove } from "../../languages/python/removal.ts";
import type { Scope } from "../../languages/python/scopes.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import type { Comment } from "../../languages/source.ts";
import type { Replacement, Span } from "../../languages/text.ts";
import { memoize, tabulate } from "../../system/collections.ts";
import { anyOf, clip } from "../../system/words.ts";
import { oldestPython } from "../../workspace/config/python-version.ts";
import { checkEachNode } from "../each-node.ts";
import type { Fix, Rule, RuleContext } from "../rule.ts";

export type PythonRule = Rule<PythonSource>;
export type Context = RuleContext<PythonSource>;
/** What it takes to ask who may read a name, which the gate asks too. */
export type Surroundings = Pick<Context, "source" | "file" | "ask" | "sourceOf">;

const ON_PURPOSE = anyOf(
  "i",
  /\b(todo|fixme|xxx|hack|keep|kept|do not|don't|unused|not used)\b/,
  /\b(compat\w*|deprecated|legacy|used by|needed|required|expos\w+|export\w*)\b/,
  /\b(side.effects?|reserved|debug\w*|enable|uncomment|for \w*test(s|ing)?)\b/,
);

/** Some code, to put in a message. */
export const quoted = (source: PythonSource, span: Span | undefined): string =>
  `\`${clip(source.textOf(span), 60)}\``;

/** The advice for a name that looks unused, when something out of sight may read it. */
export const checkFirst = (reader: string): string => `Remove it, unless ${reader} reads it.`;

/** A fix made of these replacements, if each of them could be worked out. */
export function fixOf(
  replacements: (Replacement | undefined)[] | undefined,
  details: Omit<Fix, "replacements"> = {},
): Fix | undefined {
  if (!replacements?.every((replacement) => replacement !== undefined)) return undefined;
  return { replacements, ...details };
}

/** Whether a comment is in a statement or clause, or ends its last line. */
export const hasComments = (source: PythonSource, node: Node): boolean =>
  commentsIn(source, { start: node.start, end: endOf(source, node) }).length > 0;

/** For each statement, the first of those that stand above it with no blank line or comment between. */
const paragraphHeads = memoize(({ lines }: PythonSource) =>
  tabulate(({ children }: Node): Map<Node, Node> => {
    const heads = new Map<Node, Node>();
    for (const [index, statement] of children.entries()) {
      const above = children[index - 1];
      const continues = above && lines.lastLineOf(above) + 1 >= lines.lineAt(statement.start);
      heads.set(statement, (continues && heads.get(above)) || statement);
    }
    return heads;
  }),
);

/** In a function, a comment speaks for the whole paragraph under it. */
function commentsOver(source: PythonSource, statement: Node): Comment[] {
  const block = ancestor(statement, "function_definition") && statement.parent;
  return commentsAbove(source, (block && paragraphHeads(source)(block).get(statement)) ?? statement);
}

/** Whether a comment on or above a statement says that it is there on purpose, dead as it looks. */
export const isKeptOnPurpose = (source: PythonSource, statement: Node, marked: Span = statement): boolean =>
  [...commentsOver(source, statement), ...commentsIn(source, source.lines.around(marked))].some(({ body }) =>
    ON_PURPOSE.test(body),
  );

/** `_name` and `__name`, but not `_`, `__special__` or `_reserved_`. */
export const isPrivate = (name: string): boolean => name.startsWith("_") && !name.endsWith("_");

const INSPECTIONS: Partial<Record<Scope["kind"], Inspection>> = { module: "globals", class: "members" };

/** Why a name may be missed although nothing spells it: a helper in another file looks at frames, or lists members. */
export function doubtFromAfar({ source, ask }: Context, { kind }: Scope): string | undefined {
  const inspection = INSPECTIONS[kind] ?? "locals";
  const other =
    ask(inspectingFile, source.path, inspection) ??
    (kind === "class" ? ask(filePickingMethods, source.path) : null);
  return other === null ? undefined : `${other} looks up ${inspection} without naming them`;
}

export const atEach = checkEachNode<PythonSource, string, Node>;

/** The fix that writes one expression over another. None where the text itself is a value. */
export const rewriteOf = (
  source: PythonSource,
  node: Node,
  text: string,
  details: Omit<Fix, "replacements"> = {},
): Fix | undefined =>
  isSpelledOut(node) ? undefined : fixOf([replaceExpression(source, node, text)], details);

/**
 * What speaks against taking these methods for the standard ones. The prover assumes no such thing, so for its
 * normal form there is always a doubt.
 */
export function doubtAboutMethods({ ask, skipUglyFixes }: Context, methods: string[]): string | undefined {
  const isStandard = methods.length === 0 || (skipUglyFixes && !ask(mayOverride, methods));
  return isStandard ? undefined : `a class may have its own \`${[...new Set(methods)].join("` or `")}\``;
}

/** There `print` is a statement, `keys` and `items` make copies, and `IOError` is a class of its own. */
export const mayRunOnPython2 = ({ source, ask }: Context): boolean =>
  /^#!.*\bpython2/.test(source.text) || ask(oldestPython, source.path) === 0;

export const doubtAboutDictionary = (source: PythonSource, value: Node): string | undefined =>
  isCertainlyDictionary(source, value) ? undefined : `${quoted(source, value)} may not be a \`dict\``;

/** Whether only the truth of an expression is used. */
export function isOnlyTested(expression: Node): boolean {
  const node = withParentheses(expression);
  const { parent } = node;
  if (is(parent, "boolean_operator")) return isOnlyTested(parent as Node);
  const isTestOfChoice = is(parent, "conditional_expression") && parent?.children[1] === node;
  return node.field === "condition" || isTestOfChoice || is(parent, "not_operator", "if_clause");
}

/** Whether some code may read a property, which runs code as a call does. */
export const readsProperty = ({ source, ask }: Context, code: Node): boolean =>
  ask(
    mayBeProperty,
    descendants(code, "attribute").map((read) => source.textOf(field(read, "attribute"))),
  );

import { commentsIn, indentAt, isOneLine, reindent } from "../../languages/layout.ts";
import {
  ancestor,
  bodyOf,
  descendants,
  field,
  is,
  type Node,
  plainAssignment,
  siblingOf,
  statementOf,
} from "../../languages/python/ast.ts";
import { fitsLine, hasOwnLines, innerIndent, linesAt } from "../../languages/python/block-edits.ts";
import { isPlainRead, methodCalled, onlyArgumentOf } from "../../languages/python/calls.ts";
import { negated, textAt } from "../../languages/python/expression-edits.ts";
import { mayBeUsedByName } from "../../languages/python/reflection.ts";
import { commentsAbove, removeStatements } from "../../languages/python/removal.ts";
import { type Binding, type Occurrence, scopesOf } from "../../languages/python/scopes.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { contains, spanOf } from "../../languages/text.ts";
import { code, type Match } from "../rule.ts";
import { canBeClause, clauseOf, doubtAboutClause } from "./loops.ts";
import {
  atEach,
  type Context,
  fixOf,
  hasComments,
  type PythonRule,
  quoted,
  readsProperty,
} from "./shared.ts";

const KINDS = {
  list: { empty: "[]", brackets: "[]" },
  set: { empty: "set()", brackets: "{}" },
  dictionary: { empty: "{}", brackets: "{}" },
};

/** An item that is longer hides the `for` that comes after it. */
const MOST_ITEM_LINES = 8;

/** These go on after code in them was cut short by an error, a `break` or a `continue`. */
const RESUMES = ["try_statement", "with_statement", "for_statement", "while_statement"];

/** A statement that puts one item in a collection. A dictionary's item has two parts. */
interface Addition {
  kind: keyof typeof KINDS;
  collection: Node;
  parts: Node[];
}

function additionIn(source: PythonSource, statement: Node): Addition | undefined {
  const { target, value } = plainAssignment(statement) ?? {};
  if (target && value) {
    const [collection, key, second] = is(target, "subscript") ? target.children : [];
    const isOneEntry =
      !second &&
      !is(key, "slice") &&
      !is(value, "expression_list") &&
      !target.parts.some((part) => is(part, ","));
    return collection && key && isOneEntry
      ? { kind: "dictionary", collection, parts: [key, value] }
      : undefined;
  }
  const [call, other] = is(statement, "expression_statement") ? statement.children : [];
  const { receiver, method } = methodCalled(source, call) ?? {};
  const item = call && !other && (method === "append" || method === "add") ? onlyArgumentOf(call) : undefined;
  return receiver && item && { kind: method === "add" ? "set" : "list", collection: receiver, parts: [item] };
}

/** The one statement that a loop runs, and the test that it runs under or skips the rest by. */
function stepOf(source: PythonSource, loop: Node): { statement: Node; filter?: string } | undefined {
  const [first, second, third] = bodyOf(loop);
  if (!first || third) return undefined;
  if (!is(first, "if_statement")) return second ? undefined : { statement: first };
  const [only, other] = bodyOf(first);
  const test = field(first, "condition") as Node;
  if (!only || other || field(first, "alternative")) return undefined;
  if (!second) return { statement: only, filter: textAt(source, test, "or") };
  const filter = is(only, "continue_statement") ? negated(source, test) : undefined;
  // `not (a == b)` reads worse than the guard, and `a != b` may mean something else.
  return filter && !filter.startsWith("not (") ? { statement: second, filter } : undefined;
}

/** The statement beside the loop that makes the collection empty, when nothing from there on uses it but the addition. */
function startOf(source: PythonSource, loop: Node, binding: Binding, { kind }: Addition): Node | undefined {
  const site = binding.sites.findLast(({ identifier }) => identifier.start < loop.end);
  const statement = site?.kind === "assignment" ? statementOf(site.identifier) : undefined;
  if (!site || !statement || statement.parent !== loop.parent || site.identifier.parent?.parent !== statement)
    return undefined;
  const uses = binding.references.filter(({ identifier }) => contains(spanOf(statement, loop), identifier));
  const isEmpty = source.textOf(field(site.identifier.parent, "right")) === KINDS[kind].empty;
  return isEmpty && uses.length === 1 && hasOwnLines(source, statement) ? statement : undefined;
}

/** On one line if it fits, and otherwise as Black lays it out. Undefined when it would read worse than the loop. */
function layOut(
  source: PythonSource,
  loop: Node,
  head: string,
  { kind, parts }: Addition,
  clauses: string[],
): string | undefined {
  const [open, close] = KINDS[kind].brackets;
  const inner = innerIndent(source, loop);
  const moved = (part: Node): string => reindent(source, part, indentAt(source, part.start), inner);
  const item = parts.map(moved).join(": ");
  const line = [item, ...clauses].join(" ");
  if (fitsLine(source, loop.start, `${head}${open}${line}${close}`)) return `${head}${open}${line}${close}`;
  const step = inner.slice(indentAt(source, loop.start).length);
  const fits = (text: string): boolean => fitsLine(source, loop.start, step + text);
  const isBlock = /[([{]\r?\n/.test(item) && item.split("\n").length <= MOST_ITEM_LINES;
  if (!clauses.every(fits) || !(isBlock || parts.every((part) => isOneLine(source, part)))) return undefined;
  const lines = fits(line) ? [line] : [item, ...clauses];
  return linesAt(source, loop.start, [head + open, ...lines.map((text) => step + text), `${close}`]);
}

/** A lookup by a variable key may add that key, as a `defaultdict` that hands out numbers does. */
const mayAddKey = (read: Node): boolean =>
  descendants(read, "subscript").some(({ children: [, key] }) => !is(key, "integer", "string"));

/**
 * The prover takes `set()` for a call like any other. It also refuses to swap two plain reads, as a dictionary's loop works out
 * the value first and its comprehension the key. Both are safe when nothing can see the half-built collection,
 * nor an earlier one that the variable held.
 */
function isSafeUnseen(context: Context, loop: Node, binding: Binding, { kind, parts }: Addition): boolean {
  const { source } = context;
  const isPlain = (part: Node): boolean => isPlainRead(part) && !readsProperty(context, part);
  const isOwn = ({ scope }: Occurrence): boolean => scope === binding.scope || scope.kind === "comprehension";
  return (
    (kind === "set"
      ? scopesOf(source).isBuiltin("set", loop)
      : kind === "dictionary" && parts.every(isPlain) && !parts.every(mayAddKey)) &&
    ancestor(loop, ...RESUMES, "function_definition") === binding.scope.node &&
    binding.references.every(({ identifier }) => identifier.start > loop.start) &&
    [...binding.sites, ...binding.references].every(isOwn) &&
    !mayBeUsedByName(source, binding)
  );
}

function matchAt(context: Context, loop: Node): Match | undefined {
  const { source, skipUglyFixes } = context;
  const step = skipUglyFixes ? stepOf(source, loop) : undefined;
  const addition = step && additionIn(source, step.statement);
  const binding = addition && scopesOf(source).bindingOf(addition.collection);
  if (!step || !addition || binding?.scope !== scopesOf(source).around(loop)) return undefined;
  const start = startOf(source, loop, binding, addition);
  if (!start || !canBeClause(source, loop) || hasComments(source, loop)) return undefined;
  const found = { span: spanOf(loop), message: `The loop only fills ${quoted(source, addition.collection)}` };
  const [item] = addition.parts;
  if (
    !step.filter &&
    addition.kind !== "dictionary" &&
    source.textOf(item) === source.textOf(field(loop, "left"))
  )
    return { ...found, advice: `Write \`${addition.kind}(${source.textOf(field(loop, "right"))})\`.` };
  // A comprehension inside another is harder to read than the loop.
  if (descendants(field(loop, "body") as Node, "for_in_clause").length > 0) return undefined;

  const head = source.text.slice(start.start, start.end - KINDS[addition.kind].empty.length);
  const clauses = [clauseOf(source, loop), ...(step.filter ? [`if ${step.filter}`] : [])];
  const text = layOut(source, loop, head, addition, clauses);
  if (text === undefined || hasComments(source, start)) return undefined;
  const isAdjacent = siblingOf(loop, -1) === start;
  const isJoined = isAdjacent && commentsIn(source, spanOf(start, loop)).length === 0;
  // The comment would be left above other code.
  if (!isAdjacent && commentsAbove(source, start).length > 0)
    return { ...found, advice: "Use a comprehension." };
  return {
    ...found,
    advice: "Use a comprehension.",
    fix: fixOf(
      isJoined
        ? [{ ...spanOf(start, loop), text }]
        : [removeStatements(source, [start]), { ...spanOf(loop), text }],
      {
        needsProof: !isSafeUnseen(context, loop, binding, addition),
        doubt: doubtAboutClause(context, loop),
      },
    ),
  };
}

export const collectingLoop: PythonRule = {
  name: "collecting-loop",
  cat: "tc-23",
  family: "python",
  fixes: "code",
  aliases: ["PERF401", "PERF402", "PERF403", "FURB138"],
  summary: "A loop that only fills a new collection",
  explanation: `A comprehension shows at once what the list, set or dictionary holds. The loop may have one
    \`if\`, or one guard with \`continue\`. The fix is [made only if it is proven](proofs.md#built-in-fixes).

    A loop is kept if it reads the collection, has comments, is outside a function, or sets a variable that
    later code uses. So is one whose item is long or contains a comprehension.`,
  refactoring: "Replace loop with pipeline",
  examples: [
    {
      file: "users.py",
      before: code`
        def notify(users):
            emails = []
            for user in users:
                if user.active:
                    emails.append(user.email)
            send(emails)`,
      after: code`
        def notify(users):
            emails = [user.email for user in users if user.active]
            send(emails)`,
    },
  ],
  check: atEach(["for_statement"], matchAt),
};

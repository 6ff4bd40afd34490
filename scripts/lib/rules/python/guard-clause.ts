import { commentsIn } from "../../languages/layout.ts";
import {
  armsOf,
  bodyOf,
  descendants,
  field,
  is,
  isStringStatement,
  type Node,
  returnedBy,
  siblingOf,
} from "../../languages/python/ast.ts";
import {
  blockText,
  clauseSpan,
  endOf,
  fitsLine,
  hasOwnLines,
  headerComments,
  headerOf,
  innerIndent,
  liftedText,
  linesAt,
} from "../../languages/python/block-edits.ts";
import { negated } from "../../languages/python/expression-edits.ts";
import {
  blocksOf,
  bodyCompletes,
  endedBy,
  isJump,
  isLoop,
  returnsValue,
  sizeOf,
} from "../../languages/python/flow.ts";
import { isPure } from "../../languages/python/purity.ts";
import { isOpenToReflection } from "../../languages/python/reflection.ts";
import { scopesOf } from "../../languages/python/scopes.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { hasStaticArm, promisesValue } from "../../languages/python/type-checks.ts";
import { code, type Match } from "../rule.ts";
import { type Context, type PythonRule, quoted } from "./shared.ts";

/** What happens when the test fails. */
interface Exit {
  text: string | undefined;
  /** The code that says so now, which the guard takes over. */
  node?: Node;
}

const LONGEST_EXIT = 2;
const LONGEST_GUARD = 3;
/** A double negative, or a comparison under `not` where a reader expects the opposite one. */
const CLUMSY = /\bnot \(.*([<>]|[!=]=|\b(not|is|in)\b)/;

const depthOf = (statements: Node[]): number =>
  statements.flatMap(blocksOf).reduce((deepest, block) => Math.max(deepest, 1 + depthOf(block.children)), 0);

function exitOf(source: PythonSource, statement: Node): Exit | undefined {
  const [, otherwise] = armsOf(statement);
  if (otherwise) {
    const isShortExit =
      is(otherwise, "else_clause") && !bodyCompletes(otherwise) && sizeOf(bodyOf(otherwise)) <= LONGEST_EXIT;
    const isShorter = sizeOf(bodyOf(otherwise)) < sizeOf(bodyOf(statement));
    return isShortExit && isShorter
      ? { node: otherwise, text: blockText(source, otherwise, innerIndent(source, statement)) }
      : undefined;
  }
  const next = siblingOf(statement, 1);
  if (next) {
    const isOnlyWayOut =
      isJump(next) && !siblingOf(next, 1) && !bodyCompletes(statement) && sizeOf(bodyOf(statement)) > 1;
    return isOnlyWayOut && hasOwnLines(source, next) ? { node: next, text: source.textOf(next) } : undefined;
  }
  const ended = endedBy(statement);
  if (!ended) return undefined;
  if (isLoop(ended)) return { text: "continue" };
  return { text: returnsValue(ended) || promisesValue(source, ended) ? "return None" : "return" };
}

const isPlainIf = (node: Node | undefined): boolean =>
  is(node, "if_statement") && !field(node, "alternative");

/** A longer one is a case of its own, and so is the `if` after it. */
const isGuard = (node: Node): boolean =>
  isPlainIf(node) && !bodyCompletes(node) && sizeOf(bodyOf(node)) <= LONGEST_GUARD;

/** Whether an `if` holds the main work of its function or loop, and enough of it to be worth a guard. */
function isMainPath(statement: Node, guard: string): boolean {
  const owner = statement.parent?.parent;
  const body = bodyOf(statement);
  // A loop whose `if` ends by leaving is a search, and reads best as "if found".
  if (isLoop(owner) ? !bodyCompletes(statement) : !is(owner, "function_definition")) return false;
  const [size, depth] = [sizeOf(body), depthOf(body)];
  const before = bodyOf(owner).filter((other) => other.start < statement.start && !isStringStatement(other));
  const setup = before.filter((other) => !isGuard(other));
  if (setup.some((other) => blocksOf(other).length > 0) || setup.length >= size) return false;
  const isDeep = depth >= 2 && size >= 4;
  // `not (a and b)` is only worth it to take a pyramid apart.
  if (guard.startsWith("if not (")) return isDeep && body.some(isPlainIf);
  if (isDeep) return true;
  const continuesGuards = before.length > setup.length && is(body.at(-1), "if_statement");
  if (continuesGuards) return size >= 3;
  return size >= 6 - Number(depth >= 1) - Number(setup.length === 0);
}

/** A failing test must only give up. An exit that computes its own answer is the other half of a choice. */
function givesUp(source: PythonSource, statement: Node, { node }: Exit): boolean {
  const answer = returnedBy(is(node, "else_clause") ? bodyOf(node).at(-1) : node);
  const isFollowed = is(node, "else_clause") && siblingOf(statement, 1) !== undefined;
  const isPlain = !answer || is(answer, "identifier", "attribute") || isPure(source, answer);
  return !isFollowed && isPlain && source.textOf(answer) !== "NotImplemented";
}

/** A comment on the test, or before the exit, is about the case that it stands by. */
function isExplained(source: PythonSource, statement: Node, { node }: Exit): boolean {
  if (headerComments(source, statement).length > 0) return true;
  if (!node) return false;
  const { end } = source.lines.around(headerOf(node));
  return commentsIn(source, { start: clauseSpan(source, statement).end, end }).length > 0;
}

function readsBetter(source: PythonSource, statement: Node, exit: Exit, guard: string): boolean {
  return (
    fitsLine(source, statement.start, guard) &&
    !CLUMSY.test(guard) &&
    givesUp(source, statement, exit) &&
    !isExplained(source, statement, exit) &&
    isMainPath(statement, guard)
  );
}

/** An exit moves above the body. A name must not be used above its `global`, and `locals()` shows the order of names. */
const canSwap = (source: PythonSource, statement: Node): boolean =>
  descendants(statement, "global_statement", "nonlocal_statement").length === 0 &&
  !isOpenToReflection(source, scopesOf(source).around(statement));

function invert({ source, skipUglyFixes }: Context, statement: Node): Match | undefined {
  const body = bodyOf(statement);
  const doesNothing =
    body.length === 1 &&
    (is(body[0], "pass_statement", "continue_statement") || source.textOf(body[0]) === "return");
  const exit = doesNothing ? undefined : exitOf(source, statement);
  if (exit?.text === undefined || hasStaticArm(source, statement)) return undefined;
  if (exit.node && !canSwap(source, statement)) return undefined;
  const test = field(statement, "condition") as Node;
  const guard = `if ${negated(source, test)}:`;
  if (skipUglyFixes && !readsBetter(source, statement, exit, guard)) return undefined;
  const lifted = liftedText(source, statement, [statement]);
  if (lifted === undefined) return undefined;
  const exitLine = source.lines.breakAt(statement.start) + innerIndent(source, statement) + exit.text;
  const text = linesAt(source, statement.start, [guard + exitLine, lifted]);
  return {
    span: headerOf(statement),
    message: `${quoted(source, headerOf(statement))} indents all the work that is left`,
    advice: `Leave early with \`${guard}\`, and dedent the rest.`,
    fix: { replacements: [{ start: statement.start, end: endOf(source, exit.node ?? statement), text }] },
  };
}

export const guardClause: PythonRule = {
  name: "guard-clause",
  cat: "tc-03",
  family: "python",
  fixes: "code",
  summary: "An `if` that wraps the rest of a function or loop",
  explanation: `Returning early puts the special case first, and saves a level of indentation. Only \`is\`,
    \`in\` and integer comparisons are inverted. Other conditions get a \`not\`, because NaN, sets and
    overloaded operators have no exact opposite.

    The rule ignores a short body, an \`if\` that is the last of several steps, and a condition with a
    comment. It never writes a double negative, or a negated comparison such as \`not (a > b)\`.`,
  refactoring: "Replace nested conditional with guard clauses",
  examples: [
    {
      file: "digest.py",
      before: code`
        def send_digest(user):
            if user is not None:
                stories = user.unread()
                for story in stories:
                    user.mail(story)
                user.mark_read(stories)`,
      after: code`
        def send_digest(user):
            if user is None:
                return
            stories = user.unread()
            for story in stories:
                user.mail(story)
            user.mark_read(stories)`,
    },
  ],
  check: (context) =>
    context.source.nodes("if_statement").flatMap((statement) => invert(context, statement) ?? []),
};

import { is, type Node, type NodeOf, siblingsOf, statementsIn } from "../../languages/javascript/ast.ts";
import type { Binding } from "../../languages/javascript/bindings.ts";
import { canComplete } from "../../languages/javascript/flow.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import { canEndOpenAt } from "../../languages/javascript/seams.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { routineAround } from "../../languages/javascript/stability.ts";
import { contains, type Span } from "../../languages/text.ts";
import { code, type Match } from "../rule.ts";
import { atEach, type Context, fixOf, type JavaScriptRule, quoted } from "./support/matching.ts";
import { isTypeChecked } from "./support/types.ts";

const isMentionedIn = (span: Span, { references }: Binding): boolean =>
  references.some(({ identifier }) => contains(span, identifier));

/** Whether every path through these statements assigns the variable before it uses it, or leaves. */
function overwrites(statements: Node[], binding: Binding): boolean {
  const first = statements.find((statement) => isMentionedIn(statement, binding));
  if (!first) return !statements.every(canComplete);
  if (is(first, "IfStatement")) {
    const { test, consequent, alternate } = first;
    return (
      !!alternate &&
      !isMentionedIn(test, binding) &&
      [consequent, alternate].every((arm) => overwrites(statementsIn(arm), binding))
    );
  }
  const assignment = is(first, "ExpressionStatement") ? first.expression : undefined;
  return (
    is(assignment, "AssignmentExpression") &&
    assignment.operator === "=" &&
    is(assignment.left, "Identifier") &&
    !isMentionedIn(assignment.right, binding)
  );
}

const isPlaceholder = (source: JavaScriptSource, value: Node): boolean =>
  is(value, "Literal") || (value.end - value.start === 2 && /\[\]|\{\}/.test(source.textOf(value)));

function matchAt(context: Context, declaration: NodeOf<"VariableDeclaration">): Match | undefined {
  const { source } = context;
  const [declarator, other] = declaration.kind === "let" ? declaration.declarations : [];
  const { id, init } = declarator ?? {};
  if (!declarator || other || !is(id, "Identifier") || !init || !isPlaceholder(source, init))
    return undefined;
  const binding = scopesOf(source).bindingOf(id);
  const later = siblingsOf(declaration)?.filter(({ start }) => start > declaration.start) ?? [];
  if (!binding?.references.some(({ isRead }) => isRead) || !overwrites(later, binding)) return undefined;
  const owner = routineAround(declaration);
  if (!owner || binding.references.some(({ identifier }) => routineAround(identifier) !== owner))
    return undefined;
  // Without an annotation, the first value is what gives the variable its type.
  if (!id.typeAnnotation && isTypeChecked(context)) return undefined;
  return {
    span: declaration,
    message: `${quoted(source, declarator)} is overwritten before anything reads it`,
    advice: "Declare it without a value.",
    fix: canEndOpenAt(source, declarator.end)
      ? fixOf({ start: id.end, end: declarator.end, text: "" }, { needsProof: true })
      : undefined,
  };
}

export const overwrittenValue: JavaScriptRule = {
  name: "overwritten-value",
  cat: "tc-23",
  fixes: "code",
  family: "javascript",
  aliases: ["no-useless-assignment"],
  summary: "An initial value that is always overwritten",
  explanation: `An initial value suggests that it is sometimes used. It never is if the next statement to
    mention the variable assigns it, or is an \`if\` that assigns it in every branch. The fix is [made only if
    it is proven](proofs.md#built-in-fixes).

    The value is kept if a closure uses the variable, or TypeScript infers the variable's type from it.`,
  refactoring: "Remove dead code",
  examples: [
    {
      file: "search.js",
      before: code`
        export function search(store, query) {
          let rows = [];
          if (query) rows = store.find(query);
          else rows = store.recent();
          show(rows);
        }`,
      after: code`
        export function search(store, query) {
          let rows;
          if (query) rows = store.find(query);
          else rows = store.recent();
          show(rows);
        }`,
    },
  ],
  check: atEach(["VariableDeclaration"], matchAt),
};

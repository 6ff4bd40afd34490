import { writesOf } from "../../../languages/javascript/assignments.ts";
import {
  is,
  isCallee,
  isFunction,
  type Node,
  type NodeOf,
  neighbourOf,
  withoutTypes,
} from "../../../languages/javascript/ast.ts";
import type { Binding } from "../../../languages/javascript/bindings.ts";
import { thisOwnerOf } from "../../../languages/javascript/receiver.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { routineAround } from "../../../languages/javascript/stability.ts";
import { movedTo } from "../../../languages/javascript/statements.ts";
import { indentAt } from "../../../languages/layout.ts";
import { contains, type Replacement } from "../../../languages/text.ts";
import { count } from "../../../system/words.ts";
import { refuse } from "../../operator.ts";
import { carryComments, commentsAbove, commentsBeside, removeDeclaration } from "../removal.ts";
import { lineOf } from "../source.ts";
import { plainestAt, substitute } from "../substitution.ts";
import {
  checkNamesAt,
  effectBetween,
  hasEffect,
  makesObject,
  quoted,
  runsOnceIn,
  usesReceiver,
} from "./effects.ts";

/** A value with an effect must still be worked out once, and before all that came after it. */
function checkOrder(source: JavaScriptSource, declarator: Node, value: Node, uses: Node[]): void {
  const [use, other] = uses as [Node, ...Node[]];
  const isEffect = hasEffect(value);
  if (other && (isEffect || makesObject(value)))
    refuse(
      `its value would be ${isEffect ? "worked out" : "made"} ${count(uses.length, "time")} instead of once`,
    );
  if (!isEffect) return;
  const block = declarator.parent?.parent as Node;
  if (!runsOnceIn(block, use))
    refuse(
      `its value is worked out once, and its use on ${lineOf(source, use)} may run later, more often or never`,
    );
  const between = effectBetween(block, { start: declarator.end, end: use.start });
  if (between)
    refuse(`its value would be worked out after ${quoted(source, between)}, and either may affect the other`);
}

function checkUse(source: JavaScriptSource, value: Node, use: Node): void {
  const where = lineOf(source, use);
  if (use.start < value.end) refuse(`${where} uses it before its declaration`);
  if (!isFunction(routineAround(use)))
    refuse(`${where} uses it outside any function, where the gate cannot prove this`);
  if (isCallee(use) && is(withoutTypes(value), "MemberExpression"))
    refuse(`the call on ${where} would become that of a method, with another \`this\``);
  if (usesReceiver(value) && thisOwnerOf(use) !== thisOwnerOf(value))
    refuse(`\`this\` and \`arguments\` mean something else on ${where}`);
  checkNamesAt(source, value, use);
  for (const { binding } of scopesOf(source).referencesIn(value)) {
    const write = binding && writesOf(binding).find(({ start }) => value.end <= start && start < use.start);
    const isAssignedAfter = is(write?.parent, "AssignmentExpression") && contains(write.parent, use);
    if (write && !isAssignedAfter)
      refuse(`\`${binding.name}\` changes on ${lineOf(source, write)}, before the use on ${where}`);
  }
}

export function inlineVariable(
  source: JavaScriptSource,
  { references }: Binding,
  declarator: NodeOf<"VariableDeclarator">,
  value: Node,
): Replacement[] {
  const uses: Node[] = references.map(({ identifier }) => identifier);
  const [first] = uses as [Node];
  const statement = declarator.parent as NodeOf<"VariableDeclaration">;
  if (is(statement.parent, "ForStatement")) refuse("it is declared in the head of a loop");
  if (statement.kind.endsWith("using")) refuse("`using` disposes of its value");
  if (isFunction(withoutTypes(value)))
    refuse("the function would lose the `name` that the variable gives it");
  if (!isFunction(routineAround(declarator)) && !is(value, "Literal", "TemplateLiteral"))
    refuse("its value is worked out once, when the module loads");
  checkOrder(source, declarator, value, uses);
  for (const use of uses) checkUse(source, value, use);

  // A comment above a local usually heads a paragraph, and stays.
  const next = neighbourOf(statement, 1);
  const isAlone =
    !next || source.lines.isBlank(source.lines.lastLineOf(statement) + 1) || is(statement.parent, "Program");
  const above = isAlone ? commentsAbove(source, statement) : [];
  const comments = statement.declarations.length > 1 ? [] : [...above, ...commentsBeside(source, statement)];
  return [
    removeDeclaration(source, declarator, comments),
    ...carryComments(source, comments, first),
    ...uses.map((use) => {
      const root = plainestAt(source, use, value);
      return substitute(source, use, { text: movedTo(source, root, indentAt(source, use.start)), root });
    }),
  ];
}

import { is, type Node, type NodeOf, withoutTypes } from "../../../languages/javascript/ast.ts";
import { canComplete, implicitExitAfter, targetOf } from "../../../languages/javascript/flow.ts";
import { contains } from "../../../languages/text.ts";
import { listSome } from "../../../system/words.ts";
import { refuse } from "../../operator.ts";
import { lineOf } from "../source.ts";
import { ownNodes, type Passage } from "./passage.ts";
import { refuseWait } from "./timing.ts";
import type { Variables } from "./variables.ts";

export type Exit = NodeOf<"ReturnStatement" | "BreakStatement" | "ContinueStatement">;

/** How the caller learns which way a passage ended. */
export type Ending =
  /** It ends in one way. The call is followed by `jump`, if there is one. */
  | { kind: "one way"; exits: Exit[]; jump?: string | undefined }
  /** The caller returns whatever the new function does. */
  | { kind: "returns"; exits: Exit[] }
  /** All early exits are the same `jump`. The new function gives something falsy for it. */
  | { kind: "guard"; exits: Exit[]; jump: string }
  /** The new function gives the value to return, or `undefined` to go on. */
  | { kind: "early value"; exits: Exit[] };

export const returnedBy = (exit: Exit): Node | null => (is(exit, "ReturnStatement") ? exit.argument : null);

function exitsOf(passage: Passage): Exit[] {
  const leaves = (node: Node): boolean =>
    is(node, "ReturnStatement") ||
    (is(node, "BreakStatement", "ContinueStatement") && !contains(passage.code, targetOf(node) as Node));
  return ownNodes(passage, leaves) as Exit[];
}

/** The one statement that all the exits are, if it can be written anywhere. */
function commonJump({ source }: Passage, exits: Exit[]): string | undefined {
  const isFixed = (value: Node | null): boolean =>
    !value || is(value, "Literal") || /^(undefined|-1|\[\]|\{\})$/.test(source.textOf(value));
  const [jump, other] = new Set(exits.map((exit) => source.textOf(exit).replace(/\s*;$/, "")));
  return other === undefined && exits.every((exit) => isFixed(returnedBy(exit))) ? jump : undefined;
}

/** Whether an expression shows by its form that it gives neither `undefined` nor a promise. */
export const isPlainResult = (value: Node): boolean =>
  is(
    withoutTypes(value),
    "Literal",
    "TemplateLiteral",
    "ObjectExpression",
    "ArrayExpression",
    "BinaryExpression",
    "JSXElement",
    "JSXFragment",
  );

const isNeverUndefined = (value: Node | null): boolean =>
  value !== null && (isPlainResult(value) || is(withoutTypes(value), "NewExpression"));

export function endingOf(passage: Passage, { results, declared }: Variables): Ending {
  const { source, nodes, last, wait } = passage;
  const exits = exitsOf(passage);
  if (exits.length === 0) return { kind: "one way", exits };
  const early = exits.find((exit) => exit !== last);
  if (wait && early)
    refuseWait(source, wait, `Leave out ${lineOf(source, early)}, which leaves without waiting`);
  const jump = commonJump(passage, exits);
  const [onlyReturns, implicit] = [
    exits.every((exit) => is(exit, "ReturnStatement")),
    implicitExitAfter(last),
  ];
  const completes = nodes.every(canComplete);
  const places = listSome(exits.map((exit) => lineOf(source, exit)));
  const [needed] = onlyReturns ? declared : results;
  if (
    needed &&
    (!completes || !onlyReturns) &&
    (!completes || !declared.includes(needed) || results.length > declared.length)
  )
    refuse(`the lines jump away (${places}), and also set \`${needed.name}\` for other code`);
  const isLast = !completes || (onlyReturns ? implicit === "return" : implicit === jump);
  if (isLast && jump && exits.every((exit) => !returnedBy(exit)) && !needed)
    return { kind: "one way", exits, jump: implicit === jump ? undefined : jump };
  if (isLast && onlyReturns && !needed) return { kind: "returns", exits };
  if (jump) return { kind: "guard", exits, jump };
  if (!onlyReturns || results.length > 0 || !exits.every((exit) => isNeverUndefined(returnedBy(exit))))
    refuse(
      `the lines may exit early (${places}), and one return value could not tell the caller whether they did`,
    );
  return { kind: "early value", exits };
}

import { commentsIn, indentAt } from "../../../languages/layout.ts";
import { ancestor, descendants, is, type Node, statementOf } from "../../../languages/python/ast.ts";
import {
  endOf,
  hasOwnLines,
  isDocstringLike,
  isDocstringPlace,
  isIndentedPlainly,
} from "../../../languages/python/block-edits.ts";
import { isSpelledOut } from "../../../languages/python/named-in-text.ts";
import { roleOf } from "../../../languages/python/roles.ts";
import { scopesOf } from "../../../languages/python/scopes.ts";
import type { PythonSource } from "../../../languages/python/source.ts";
import { contains, overlapping, type Span, spanOf } from "../../../languages/text.ts";
import { refuse } from "../../operator.ts";

/** The code to extract. Its span takes in the comments that go with it. */
export interface Passage extends Span {
  source: PythonSource;
  /** Statements of one block, or one expression. */
  nodes: [Node, ...Node[]];
  isExpression: boolean;
  /** The function that it is in. */
  owner: Node;
}

const WORTH_A_NAME = new Set(
  `call await boolean_operator not_operator comparison_operator binary_operator conditional_expression subscript list
  tuple set dictionary list_comprehension set_comprehension dictionary_comprehension string concatenated_string
  parenthesized_expression`.split(/\s+/),
);

/** The largest nodes that lie wholly within some lines. */
const nodesWithin = (node: Node, lines: Span): Node[] =>
  overlapping(node.children, lines).flatMap((child) =>
    contains(lines, child) && !is(child, "block") ? child : nodesWithin(child, lines),
  );

const isStatement = (node: Node): boolean => is(node.parent, "block", "module") && !is(node, "case_clause");

function valuesIn(node: Node): Node[] {
  const isTarget = descendants(node, "identifier").some((one) =>
    /^(unpacking|loop|with|delete)$/.test(roleOf(one)),
  );
  const isPlace = node.field === "left" && is(node.parent, "assignment", "augmented_assignment");
  if (isPlace || is(node, "block", "type", "parameters", "case_pattern", "decorator")) return [];
  if (node.field === "function" || is(node.parent, "concatenated_string")) return [];
  return WORTH_A_NAME.has(node.type) && (!isTarget || !is(node, "tuple", "list"))
    ? [node]
    : node.children.flatMap(valuesIn);
}

function ownerOf(source: PythonSource, node: Node): Node {
  const { kind, node: owner } = scopesOf(source).around(node);
  if (kind === "function") return owner;
  return refuse(
    ancestor(node, "function_definition") && kind !== "class"
      ? "the code is part of a lambda or a comprehension. Extract the whole of that"
      : "the lines are not inside the body of a function",
  );
}

function statementsAt(source: PythonSource, lines: Span, nodes: [Node, ...Node[]]): Passage {
  const [first, last] = [nodes[0], nodes.at(-1) as Node];
  const owner = ownerOf(source, first);
  if (isDocstringPlace(first) && isDocstringLike(first))
    refuse("the lines include the function's docstring. Start after it");
  if (!hasOwnLines(source, { ...first, end: last.end }))
    refuse("the statements share a line with other code");
  if (!nodes.every((node) => isIndentedPlainly(source, node, indentAt(source, first.start))))
    refuse("the lines mix tabs and spaces in their indentation");
  const isAligned = ({ start }: Span): boolean => indentAt(source, start) === indentAt(source, first.start);
  const heading = commentsIn(source, { start: lines.start, end: first.start }).find(isAligned);
  return {
    source,
    nodes,
    isExpression: false,
    owner,
    start: (heading ?? first).start,
    end: endOf(source, last),
  };
}

export function passageAt(source: PythonSource, lines: Span): Passage {
  const nodes = nodesWithin(source.root, lines);
  const [first, ...others] = nodes;
  if (!first) return refuse("the lines hold no whole statement or expression");
  if (nodes.every((node) => isStatement(node) && node.parent === first.parent)) {
    const rest = source.text.slice(lines.start, first.start).replace(/#.*/g, "");
    if (rest.trim() === "") return statementsAt(source, lines, [first, ...others]);
  }
  const [value, other] = nodes.some(isStatement) ? [] : nodes.flatMap(valuesIn);
  if (!value || other || isSpelledOut(value) || ancestor(value, "string")) {
    const { start, end } = spanOf(statementOf(first), statementOf(nodes.at(-1) as Node));
    const whole = `${source.lines.lineAt(start)}-${source.lines.lastLineOf({ start, end })}`;
    refuse(
      `the lines are neither whole statements of one block nor one expression. Their statements span ${whole}`,
    );
  }
  return { source, nodes: [value], isExpression: true, owner: ownerOf(source, value), ...spanOf(value) };
}

export const within = ({ nodes }: Passage, ...types: string[]): Node[] =>
  nodes.flatMap((node) => descendants(node, ...types));

/** The nodes of these types that belong to the passage's own function, and not to one that it defines. */
export const ownedBy = (passage: Passage, ...types: string[]): Node[] =>
  within(passage, ...types).filter(
    (node) => ancestor(node, "function_definition", "lambda") === passage.owner,
  );

export const awaits = (passage: Passage): boolean =>
  ownedBy(passage, "await", "for_statement", "with_statement", "for_in_clause").some(
    (node) => is(node, "await") || is(node.parts[0], "async"),
  );

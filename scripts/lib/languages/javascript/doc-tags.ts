import { memoize } from "../../system/collections.ts";
import { PARAMETER_TAG } from "../directives.ts";
import type { Comment } from "../source.ts";
import { overlapping, type Span } from "../text.ts";
import { type FunctionNode, is, type Node } from "./ast.ts";
import type { Binding } from "./bindings.ts";
import { scopesOf } from "./scopes.ts";
import type { JavaScriptSource } from "./source.ts";

/** The name in `@param {type} name`. */
export interface ParameterTag extends Span {
  name: string;
  comment: Comment;
  /** Undefined when the function under the comment has no such parameter. */
  parameter: Binding | undefined;
}

/** The statement, member or property that defines a function, and above which its doc comment stands. */
export function definitionOf(node: Node): Node {
  const { parent } = node;
  const isPartOfParent =
    is(parent, "MethodDefinition", "PropertyDefinition", "Property", "VariableDeclarator") ||
    is(parent, "VariableDeclaration", "ExportNamedDeclaration", "ExportDefaultDeclaration") ||
    is(parent, "AssignmentExpression", "ExpressionStatement");
  return isPartOfParent ? definitionOf(parent) : node;
}

export function docCommentOf({ comments, text }: JavaScriptSource, owner: FunctionNode): Comment | undefined {
  const { start } = definitionOf(owner);
  let end = start;
  while (/\s/.test(text.charAt(end - 1))) end -= 1;
  return overlapping(comments, { start: end - 1, end }).find(({ style }) => style === "doc");
}

export const parameterTagsOf = memoize((source: JavaScriptSource): ParameterTag[] => {
  if (!source.text.includes("@param")) return [];
  const functions = source.nodes("FunctionDeclaration", "FunctionExpression", "ArrowFunctionExpression");
  const owners = new Map(functions.toReversed().map((one) => [docCommentOf(source, one), one]));
  return source.comments.flatMap((comment) =>
    [...source.textOf(comment).matchAll(PARAMETER_TAG)].map(({ index, 1: opening = "", 2: name = "" }) => {
      const owner = owners.get(comment);
      const binding = owner && scopesOf(source).scopeAt(owner).bindings.get(name);
      const start = comment.start + index + opening.length;
      const parameter = binding?.kind === "parameter" ? binding : undefined;
      return { start, end: start + name.length, name, comment, parameter };
    }),
  );
});

import { is, type NodeOf, namesIn } from "../../languages/javascript/ast.ts";
import { type Binding, isConstant } from "../../languages/javascript/bindings.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { routineAround } from "../../languages/javascript/stability.ts";
import { spanOf } from "../../languages/text.ts";
import { code } from "../rule.ts";
import { atEach, fixOf, type JavaScriptRule } from "./support/matching.ts";
import { isTypeChecked, mayHaveLiteralType, noticesLiteralType } from "./support/types.ts";
import { mayBeReachedFromOutside } from "./support/unused.ts";

function isInitialisedOnce(node: NodeOf<"VariableDeclaration">): boolean {
  const { parent, declarations } = node;
  const isLoopVariable = is(parent, "ForInStatement", "ForOfStatement") && parent.left === node;
  return isLoopVariable || declarations.every(({ init }) => init);
}

/** A function sees the declared union of a top-level `let`, but of a `const` only the member that it was given. */
const wouldNarrowInClosure = ({ references, identifiers: [id] }: Binding): boolean =>
  !routineAround(id) &&
  references.some(({ identifier }) =>
    is(routineAround(identifier), "ArrowFunctionExpression", "FunctionExpression"),
  );

/** `let mode = "a"` is a string, and `const mode = "a"` cannot be compared with `"b"`. */
function wouldNarrowType(source: JavaScriptSource, binding: Binding): boolean {
  const [declarator] = binding.declarations;
  if (!is(declarator, "VariableDeclarator") || !declarator.init) return false;
  const type = declarator.id.typeAnnotation?.typeAnnotation;
  if (type) {
    const mayBeUnion =
      is(type, "TSUnionType", "TSBooleanKeyword") || (is(type, "TSTypeReference") && !type.typeArguments);
    return mayBeUnion && wouldNarrowInClosure(binding);
  }
  const isUnion = is(declarator.init, "ConditionalExpression", "LogicalExpression");
  return mayHaveLiteralType(source, declarator.init) && noticesLiteralType(binding, isUnion);
}

export const preferConst: JavaScriptRule = {
  name: "prefer-const",
  cat: "tc-08",
  fixes: "code",
  family: "javascript",
  aliases: ["prefer-const", "useConst"],
  summary: "A `let` that is never assigned again",
  explanation: `\`const\` tells the reader that the name keeps its value. Exported names stay as they are, and so do those that
    another script or an \`eval\` could assign, and those whose inferred type would become too narrow.`,
  refactoring: "Declare it const",
  examples: [
    {
      file: "words.js",
      before: code`
        export function wordCount(text) {
          let words = text.split(" ");
          return words.length + 1;
        }`,
      after: code`
        export function wordCount(text) {
          const words = text.split(" ");
          return words.length + 1;
        }`,
    },
  ],
  check: atEach(["VariableDeclaration"], (context, node) => {
    const { source } = context;
    if (node.kind !== "let" || !isInitialisedOnce(node)) return undefined;
    const names = node.declarations.flatMap(({ id }) => namesIn(id));
    const bindings = names.flatMap((name) => scopesOf(source).bindingOf(name) ?? []);
    if (!bindings.every((binding) => isConstant(binding) && !binding.isExported)) return undefined;
    if (context.mindsStyle && bindings.every(({ references }) => references.length === 0)) return undefined;
    if (bindings.some((binding) => mayBeReachedFromOutside(context, binding))) return undefined;
    if (bindings.some((binding) => wouldNarrowType(source, binding)) && isTypeChecked(context))
      return undefined;

    const keyword = { start: node.start, end: node.start + "let".length };
    return {
      span: spanOf(node, names.at(-1)),
      message: `\`${names.map(({ name }) => name).join("`, `")}\` ${names.length > 1 ? "are" : "is"} never assigned again`,
      advice: "Use `const`.",
      fix: fixOf({ ...keyword, text: "const" }, { claim: keyword }),
    };
  }),
};

import {
  dottedName,
  hasNode,
  is,
  isFunction,
  isTypeAssertion,
  type Node,
  type NodeOf,
} from "../../../../languages/javascript/ast.ts";
import { isConstant } from "../../../../languages/javascript/bindings.ts";
import { isPure } from "../../../../languages/javascript/purity.ts";
import { scopesOf } from "../../../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../../../languages/javascript/source.ts";
import { builtInNameOf, globalNameOf, isScalar } from "../../../../languages/javascript/values.ts";
import { anyOf } from "../../../../system/words.ts";
import { type Effect, strongest } from "../module.ts";

/** Built-in functions that only compute a value from their arguments. */
const COMPUTES = anyOf(
  "",
  /^(String|Number|Boolean|BigInt|RegExp|URL|Symbol(\.for)?|parseInt|parseFloat|(Weak)?(Map|Set))$/,
  /^(Object\.(keys|values|entries|fromEntries)|JSON\.stringify|Math\.(?!random)\w+|Text(En|De)coder)$/,
  /^(path\.(join|dirname|basename)|os\.platform|util\.promisify)$/,
);
/** Those that also read the clock, the environment or the working directory. */
const READS_STATE = /^(Date(\.now)?|path\.resolve|os\.(homedir|tmpdir)|process\.cwd)$/;

/** The full name of what an expression takes from one of Node's modules, such as `path.join`. */
export type NameInNode = (expression: Node) => string | undefined;

export const isDecorated = (source: JavaScriptSource, node: Node): boolean =>
  source.nodes("Decorator").length > 0 && hasNode(node, (part) => is(part, "Decorator"));

/** The value that a statement puts in its file's exports, or on the prototype of one of the file's plain functions. */
export function fillingIn(source: JavaScriptSource, statement: Node): Node | undefined {
  const assignment = is(statement, "ExpressionStatement") ? statement.expression : undefined;
  if (!is(assignment, "AssignmentExpression") || assignment.operator !== "=") return undefined;
  const { left, right } = assignment;
  const [, owner = ""] = /^([\w$]+)\.prototype\.[\w$]+$/.exec(dottedName(left) ?? "") ?? [];
  const isOwn = is(scopesOf(source).top.bindings.get(owner)?.declarations[0], "FunctionDeclaration");
  return isOwn || /^(module\.exports|(module\.)?exports\.[\w$]+)$/.test(globalNameOf(source, left) ?? "")
    ? right
    : undefined;
}

/** What a top-level statement does when its file loads. Whether its names are bound by then is asked elsewhere. */
export function effectOf(source: JavaScriptSource, statement: Node, nameInNode: NameInNode): Effect {
  const ofAll = (nodes: readonly (Node | null | undefined)[], atLeast: Effect = "none"): Effect =>
    strongest([atLeast, ...nodes.map((node) => (node ? of(node) : "none"))]);
  const ofOperands = (nodes: Node[]): Effect =>
    ofAll(nodes, nodes.every((node) => isScalar(source, node)) ? "none" : "reads");

  function ofCall(call: NodeOf<"CallExpression" | "NewExpression">): Effect {
    const name = nameInNode(call.callee) ?? builtInNameOf(source, call.callee);
    if (READS_STATE.test(name)) return ofAll(call.arguments, "reads");
    if (isPure(source, call)) return ofAll(call.arguments);
    if (name === "Object.freeze" && is(call.arguments[0], "ObjectExpression", "ArrayExpression"))
      return ofAll(call.arguments);
    return COMPUTES.test(name) ? ofOperands(call.arguments) : "acts";
  }

  function ofMember(member: Node): Effect {
    if (!("key" in member)) return is(member, "StaticBlock") ? "acts" : "none";
    const isStatic = "static" in member && member.static && "value" in member;
    return ofAll([
      "computed" in member && member.computed ? member.key : null,
      isStatic ? member.value : null,
    ]);
  }

  function of(node: Node): Effect {
    if (is(node, "TSDeclareFunction", "TSEmptyBodyFunctionExpression") || isFunction(node)) return "none";
    if (isTypeAssertion(node)) return of(node.expression);
    switch (node.type) {
      case "Literal":
      case "EmptyStatement":
      case "TSInterfaceDeclaration":
      case "TSTypeAliasDeclaration":
        return "none";
      case "Identifier": {
        const binding = scopesOf(source).bindingOf(node);
        return (binding ? isConstant(binding) : isPure(source, node)) ? "none" : "reads";
      }
      case "VariableDeclaration":
        if (node.kind.includes("using")) return "acts";
        return strongest(
          node.declarations.map(({ id, init }) => (is(id, "Identifier") ? ofAll([init]) : "acts")),
        );
      case "TSEnumDeclaration":
        return ofAll(node.body.members.map(({ initializer }) => initializer));
      case "ClassDeclaration":
      case "ClassExpression":
        if (isDecorated(source, node)) return "acts";
        return strongest([ofAll([node.superClass]), ...node.body.body.map(ofMember)]);
      case "ArrayExpression":
        return ofAll(node.elements);
      case "ObjectExpression":
        return ofAll(node.properties);
      case "Property":
        return ofAll([node.computed ? node.key : null, node.value]);
      case "SpreadElement":
        return ofAll([node.argument], "reads");
      case "ChainExpression":
        return of(node.expression);
      case "MemberExpression":
        return isPure(source, node)
          ? "none"
          : ofAll([node.object, node.computed ? node.property : null], "reads");
      case "TemplateLiteral":
        return ofOperands(node.expressions);
      case "UnaryExpression":
        return node.operator === "delete" ? "acts" : ofOperands([node.argument]);
      case "BinaryExpression":
        return ofOperands([node.left, node.right]);
      case "LogicalExpression":
        return ofAll([node.left, node.right]);
      case "ConditionalExpression":
        return ofAll([node.test, node.consequent, node.alternate]);
      case "CallExpression":
      case "NewExpression":
        return ofCall(node);
      default:
        return "acts";
    }
  }
  return of(statement);
}

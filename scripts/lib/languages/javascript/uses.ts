import { ANY_MEMBER, SELF, type Use, type Value, type Variable } from "../symbols.ts";
import { byStart } from "../text.ts";
import {
  ancestorOf,
  dottedName,
  is,
  isFunction,
  isTypeAssertion,
  keyName,
  type Node,
  stringValue,
} from "./ast.ts";
import type { Binding } from "./bindings.ts";
import { type Scopes, scopesOf } from "./scopes.ts";
import type { JavaScriptSource } from "./source.ts";

const COLLECTION = /^(Array|Map|Set|Object\.create)$/;
const EXPORTS = /^(?:module\.)?exports(?:\.([^.]+))?$/;

const isTransparent = (node: Node | null | undefined) =>
  isTypeAssertion(node) || node?.type === "ChainExpression";

const outermost = (node: Node): Node =>
  node.parent && isTransparent(node.parent) ? outermost(node.parent) : node;

function innermost(node: Node): Node {
  if (node.type === "AwaitExpression") return innermost(node.argument);
  return isTransparent(node) && "expression" in node ? innermost(node.expression as Node) : node;
}

/** What is done with a whole chain: the action, the node that does it, and the values that it takes. */
function actionOn(chain: Node): [Use["action"], Node, Node[]] {
  const { parent } = chain;
  switch (parent?.type) {
    case "CallExpression":
    case "NewExpression":
      if (parent.callee === chain) return ["call", parent, parent.arguments];
      break;
    case "AssignmentExpression":
      if (parent.left === chain)
        return [parent.operator === "=" ? "write" : "update", parent, [parent.right]];
      break;
    case "UpdateExpression":
      return ["update", parent, []];
    case "UnaryExpression":
      if (parent.operator === "delete") return ["write", parent, []];
  }
  return ["read", chain, []];
}

function standsAsStatement(node: Node): boolean {
  const { parent } = outermost(node);
  return parent?.type === "AwaitExpression"
    ? standsAsStatement(parent)
    : parent?.type === "ExpressionStatement";
}

/** The name under which this mention of a variable exports it. */
function exportMadeBy(identifier: Node): string | undefined {
  const { parent } = identifier;
  switch (parent?.type) {
    case "ExportSpecifier":
      return keyName(parent.exported);
    case "ExportDefaultDeclaration":
    case "TSExportAssignment":
      return "default";
    case "AssignmentExpression": {
      const target = parent.right === identifier && EXPORTS.exec(dottedName(parent.left) ?? "");
      return target ? (target[1] ?? "default") : undefined;
    }
    case "Property":
      return parent.parent &&
        exportMadeBy(parent.parent) === "default" &&
        !is(parent.parent.parent, "ExportDefaultDeclaration")
        ? keyName(parent.key, parent.computed)
        : undefined;
    default:
      return undefined;
  }
}

/** The pattern that an identifier is, with its default. */
const withDefault = (identifier: Node): Node =>
  is(identifier.parent, "AssignmentPattern") && identifier.parent.left === identifier
    ? identifier.parent
    : identifier;

function parameterKind(identifier: Node): Variable["kind"] {
  const { parent } = withDefault(identifier);
  if (isFunction(parent)) return "parameter";
  if (is(parent, "RestElement")) return "rest";
  const pattern = is(parent, "Property") ? parent.parent : undefined;
  const leavesOut = is(pattern, "ObjectPattern") && is(pattern.properties.at(-1), "RestElement");
  return pattern && !leavesOut ? "option" : "other";
}

function originOf({ identifiers: [identifier], declarations: [declaration] }: Binding): Variable["origin"] {
  if (is(declaration.parent, "ImportDeclaration")) {
    const named = is(declaration, "ImportSpecifier") ? keyName(declaration.imported) : "default";
    const member = is(declaration, "ImportNamespaceSpecifier") ? undefined : named;
    return { module: declaration.parent.source.value, member };
  }
  const value = is(declaration, "VariableDeclarator") ? declaration.init : undefined;
  const call = is(value, "MemberExpression") ? value.object : value;
  const module =
    is(call, "CallExpression") && dottedName(call.callee) === "require" && stringValue(call.arguments[0]);
  if (!module) return undefined;
  if (is(identifier.parent, "Property")) return { module, member: keyName(identifier.parent.key) };
  return { module, member: is(value, "MemberExpression") ? keyName(value.property) : undefined };
}

function kindOf({ kind, identifiers: [identifier] }: Binding): Variable["kind"] {
  if (kind === "parameter") return parameterKind(identifier);
  if (kind === "function" || kind === "class") return kind;
  if (kind === "catch") return "part";
  if (kind !== "var" && kind !== "let" && kind !== "const") return "other";
  const { parent } = identifier;
  const isLoops = is(parent?.parent?.parent, "ForStatement", "ForInStatement", "ForOfStatement");
  if (!is(parent, "VariableDeclarator") || isLoops) return "part";
  if (is(parent.init, "ClassExpression")) return "class";
  return isFunction(parent.init) ? "function" : "variable";
}

/** A file's variables, and each use of a name in it. */
export class Uses {
  readonly all: Use[] = [];
  readonly variables = new Map<Binding, Variable>();
  readonly #source: JavaScriptSource;
  readonly #scopes: Scopes;
  readonly #byNode = new Map<Node, Use>();
  readonly #taken: [Use, Node[]][] = [];

  constructor(source: JavaScriptSource) {
    this.#source = source;
    this.#scopes = scopesOf(source);
    for (const binding of this.#scopes.bindings) this.variables.set(binding, this.#variableFor(binding));
    for (const { identifier, binding, isWrite, isRead } of this.#scopes.references) {
      const variable = binding && this.variables.get(binding);
      const exported = variable?.isTopLevel ? exportMadeBy(identifier) : undefined;
      if (variable && exported) variable.exportedAs ??= exported;
      else this.#add(identifier, identifier.name, variable, isWrite && !isRead);
    }
    for (const node of source.nodes("ThisExpression")) this.#add(node, SELF);
    for (const node of source.nodes("Super")) this.#add(node, "super");
    this.all.sort(byStart);
    // A value may itself be a use, so values come once every use is known.
    for (const [use, nodes] of this.#taken) use.values = nodes.map((node) => this.valueOf(node));
    for (const [{ identifiers }, variable] of this.variables)
      variable.initial = this.#initialOf(identifiers[0]);
  }

  variableOf(identifier: Node | null | undefined): Variable | undefined {
    const binding = identifier && this.#scopes.bindingOf(identifier);
    return binding ? this.variables.get(binding) : undefined;
  }

  valueOf(expression: Node): Value {
    const node = innermost(expression);
    const use = this.#byNode.get(node);
    return { kind: valueKind(node, use), start: expression.start, end: expression.end, use };
  }

  #initialOf(identifier: Node): Value | undefined {
    const { parent } = identifier;
    if (is(parent, "AssignmentPattern")) return this.valueOf(parent.right);
    return is(parent, "VariableDeclarator") && parent.init ? this.valueOf(parent.init) : undefined;
  }

  #variableFor(binding: Binding): Variable {
    const {
      name,
      scope,
      identifiers: [head],
      declarations: [declaration],
    } = binding;
    const origin = originOf(binding);
    const statement = is(declaration, "VariableDeclarator") ? declaration.parent : declaration;
    const exporter = binding.isExported ? statement?.parent?.type : undefined;
    const annotation = "typeAnnotation" in head ? head.typeAnnotation?.typeAnnotation : undefined;
    const readsArguments = (): boolean =>
      binding.kind === "parameter" &&
      this.#scopes.referencesIn(ancestorOf(head, isFunction) ?? head, "arguments").length > 0;
    return {
      name,
      head,
      kind: origin ? "import" : kindOf(binding),
      isTopLevel: scope === this.#scopes.top,
      exportedAs:
        exporter === "ExportNamedDeclaration"
          ? name
          : exporter === "ExportDefaultDeclaration"
            ? "default"
            : undefined,
      type: annotation && this.#source.textOf(annotation),
      initial: undefined,
      origin,
      uses: [],
      isOpen: () => binding.isDynamic || readsArguments(),
    };
  }

  #add(name: Node, root: string, variable?: Variable, isTarget = false): void {
    const members: string[] = [];
    let [last, chain] = [name, outermost(name)];
    while (chain.parent?.type === "MemberExpression" && chain.parent.object === chain) {
      const { property, computed } = chain.parent;
      members.push((computed ? stringValue(property) : keyName(property)) ?? ANY_MEMBER);
      last = chain.parent;
      chain = outermost(last);
    }
    const [action, node, taken] = actionOn(chain);
    const use: Use = {
      start: node.start,
      end: node.end,
      root,
      variable,
      members,
      action: isTarget ? "write" : action,
      values: [],
      isStatement: standsAsStatement(node),
    };
    this.all.push(use);
    variable?.uses.push(use);
    this.#byNode.set(action === "read" ? last : node, use);
    if (taken.length > 0) this.#taken.push([use, taken]);
  }
}

function valueKind(node: Node, use: Use | undefined): Value["kind"] {
  switch (node.type) {
    case "Literal": {
      const type = typeof node.value;
      if (type === "number" || type === "string" || type === "boolean") return type;
      return node.raw === "null" ? "null" : "other";
    }
    case "TemplateLiteral":
      return "string";
    case "ArrayExpression":
    case "ObjectExpression":
      return "collection";
    case "SpreadElement":
      return "spread";
    default:
      if (use?.action === "call" && COLLECTION.test([use.root, ...use.members].join(".")))
        return "collection";
      return use ? "use" : "other";
  }
}

import type { Program } from "oxc-parser";
import { is, isFunction, type Node, type NodeType, namesIn } from "./ast.ts";
import {
  type Binding,
  type BindingKind,
  type Meaning,
  type Name,
  type Scope,
  scopeChain,
  varScopeOf,
} from "./bindings.ts";
import type { LinkedTree } from "./linked.ts";

export interface Declarations {
  top: Scope;
  scopes: Map<Node, Scope>;
  declared: Map<Node, Binding>;
  /** Every identifier that declares nothing, with the scope in which it stands. */
  others: [Name, Scope][];
}

const OPENS_SCOPE = new Set(
  `BlockStatement StaticBlock SwitchStatement CatchClause ForStatement ForInStatement ForOfStatement WithStatement
  FunctionDeclaration FunctionExpression ArrowFunctionExpression ClassDeclaration ClassExpression
  TSModuleBlock TSEnumDeclaration TSInterfaceDeclaration TSTypeAliasDeclaration TSConditionalType TSMappedType
  TSDeclareFunction TSEmptyBodyFunctionExpression TSFunctionType TSConstructorType TSMethodSignature
  TSCallSignatureDeclaration TSConstructSignatureDeclaration TSIndexSignature`.split(/\s+/),
);

const KIND_BY_DECLARATION: Partial<Record<NodeType, BindingKind>> = {
  ClassDeclaration: "class",
  TSDeclareFunction: "function",
  TSEnumDeclaration: "enum",
  TSEnumMember: "enum-member",
  TSModuleDeclaration: "namespace",
  TSInterfaceDeclaration: "type",
  TSTypeAliasDeclaration: "type",
  TSImportEqualsDeclaration: "import",
};

/** Besides those that open a scope. */
const DECLARES = new Set([
  ...Object.keys(KIND_BY_DECLARATION),
  ..."VariableDeclaration ImportSpecifier ImportDefaultSpecifier ImportNamespaceSpecifier TSTypeParameter".split(
    " ",
  ),
]);

function meaningOf(kind: BindingKind): Meaning {
  if (kind === "type") return "type";
  return ["class", "import", "enum", "namespace"].includes(kind) ? "any" : "value";
}

const saysUseStrict = (node: Node | null): boolean =>
  is(node, "Program", "BlockStatement") &&
  node.body.some((statement) => is(statement, "ExpressionStatement") && statement.directive === "use strict");

function newScope(node: Node, parent: Scope | undefined): Scope {
  const startsStrictCode =
    is(node, "ClassDeclaration", "ClassExpression") ||
    (is(node, "Program") && (node.sourceType === "module" || saysUseStrict(node))) ||
    (isFunction(node) && saysUseStrict(node.body));
  return {
    node,
    parent,
    bindings: new Map(),
    holdsVars:
      is(node, "Program", "StaticBlock", "TSModuleBlock") ||
      (is(node, "BlockStatement") && isFunction(node.parent)),
    isStrict: parent?.isStrict || startsStrictCode,
    isDynamic: false,
  };
}

/** The parts of a scope's node that cannot see its names. */
function standsOutside(child: Node, node: Node): boolean {
  const { type } = node;
  if (type === "SwitchStatement") return child === node.discriminant;
  if (type === "TSMappedType") return child === node.constraint;
  return type === "TSConditionalType" && (child === node.checkType || child === node.falseType);
}

class Declarer implements Declarations {
  readonly top: Scope;
  readonly scopes = new Map<Node, Scope>();
  readonly declared = new Map<Node, Binding>();
  readonly others: [Name, Scope][] = [];

  constructor(program: Program, tree: LinkedTree) {
    this.top = newScope(program, undefined);
    this.scopes.set(program, this.top);
    tree.descend(this.top, (node, type, around) => this.#visit(node, type, around));
  }

  /** Gives the scope of the node's children. */
  #visit(node: Node, type: NodeType, ofParent: Scope): Scope {
    const around = (standsOutside(node, ofParent.node) && ofParent.parent) || ofParent;
    if (type === "Identifier" || type === "JSXIdentifier") {
      if (!this.declared.has(node)) this.others.push([node as Name, around]);
      return around;
    }
    // A parameter's decorator runs outside the function.
    const outer = (type === "Decorator" && "params" in around.node && around.parent) || around;
    const inner = OPENS_SCOPE.has(type) ? newScope(node, outer) : outer;
    if (inner !== outer) this.scopes.set(node, inner);
    if (inner !== outer || DECLARES.has(type)) this.#declareFor(node, outer, inner);
    return inner;
  }

  #declareFor(node: Node, outer: Scope, inner: Scope): void {
    if (inner !== outer && "params" in node)
      for (const parameter of node.params) this.#declare(parameter, "parameter", inner, node);
    const kind = KIND_BY_DECLARATION[node.type];
    if (kind && "id" in node) this.#declare(node.id, kind, outer, node);

    switch (node.type) {
      case "VariableDeclaration":
        for (const declarator of node.declarations) {
          if (node.kind === "var") this.#hoist(declarator.id, "var", outer, declarator);
          else
            this.#declare(
              declarator.id,
              node.kind === "await using" ? "using" : node.kind,
              outer,
              declarator,
            );
        }
        break;
      case "FunctionDeclaration":
        // The function in `if (x) function f() {}` acts as if it had a block around it.
        if (outer.holdsVars && !is(node.parent, "IfStatement")) this.#hoist(node.id, "function", outer, node);
        else this.#declareBlockFunction(node.id, outer, node);
        break;
      case "FunctionExpression":
      case "ClassExpression":
        for (const binding of this.#declare(node.id, "self", inner, node))
          if (node.type === "ClassExpression") binding.meaning = "any";
        break;
      case "CatchClause":
        this.#declare(node.param, "catch", inner, node);
        break;
      case "ImportSpecifier":
      case "ImportDefaultSpecifier":
      case "ImportNamespaceSpecifier":
        this.#declare(node.local, "import", outer, node);
        break;
      case "TSIndexSignature":
        for (const parameter of node.parameters) this.#declare(parameter, "parameter", inner, node);
        break;
      case "TSMappedType":
        this.#declare(node.key, "type", inner, node);
        break;
      case "TSTypeParameter": {
        const conditional = is(node.parent, "TSInferType")
          ? [...scopeChain(outer)].find((scope) => is(scope.node, "TSConditionalType"))
          : undefined;
        this.#declare(node.name, "type", conditional ?? outer, node);
      }
    }
  }

  #declare(pattern: Node | null, kind: BindingKind, scope: Scope, declaration: Node): Binding[] {
    return namesIn(pattern).map((identifier) => {
      const { name } = identifier;
      const meaning = meaningOf(kind);
      const earlier = scope.bindings.get(name);
      const binding: Binding = earlier ?? {
        name,
        kind,
        meaning,
        scope,
        identifiers: [identifier],
        declarations: [declaration],
        references: [],
        isExported: false,
        isDynamic: false,
      };
      earlier?.identifiers.push(identifier);
      earlier?.declarations.push(declaration);
      if (binding.meaning !== meaning) binding.meaning = "any";
      const statement = is(declaration, "VariableDeclarator") ? declaration.parent : declaration;
      binding.isExported ||=
        scope.node !== declaration &&
        is(statement?.parent, "ExportNamedDeclaration", "ExportDefaultDeclaration");
      scope.bindings.set(name, binding);
      this.declared.set(identifier, binding);
      return binding;
    });
  }

  #hoist(pattern: Node | null, kind: BindingKind, from: Scope, declaration: Node): void {
    const body = varScopeOf(from);
    for (const identifier of namesIn(pattern)) {
      const parameter = is(body.node, "BlockStatement")
        ? body.parent?.bindings.get(identifier.name)
        : undefined;
      const home = parameter?.kind === "parameter" ? parameter.scope : body;
      const [binding] = this.#declare(identifier, kind, home, declaration);
      // In `catch (e) { var e = 1; }` the name is declared in one scope and assigned in another.
      for (let scope = from; scope !== body && scope.parent; scope = scope.parent) {
        const passed = scope.bindings.get(identifier.name);
        if (passed && binding) passed.isDynamic = binding.isDynamic = true;
      }
    }
  }

  #declareBlockFunction(id: Node | null, scope: Scope, declaration: Node): void {
    const [binding] = this.#declare(id, "function", scope, declaration);
    if (!binding || scope.isStrict) return;
    binding.isDynamic = true;
    const body = varScopeOf(scope);
    body.blockFunctions = (body.blockFunctions ?? new Set<string>()).add(binding.name);
  }
}

/** Finds a program's scopes and what each declares. */
export const declarationsOf = (program: Program, tree: LinkedTree): Declarations =>
  new Declarer(program, tree);

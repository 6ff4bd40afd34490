import {
  type FunctionNode,
  forEachChild,
  is,
  isFunction,
  isTypeAssertion,
  keyName,
  type Node,
  type NodeOf,
  stringValue,
} from "../../../../languages/javascript/ast.ts";
import { scopesOf } from "../../../../languages/javascript/scopes.ts";
import type { Side } from "../../../sharpness/goals.ts";
import { definitionOf, memberMeantBy } from "../definitions.ts";
import { publicName, STAND_INS } from "../instrument.ts";
import type { Kind } from "../job.ts";
import type { Slice } from "../slice.ts";
import { readCall } from "./calls.ts";
import type { DeclaredTypes } from "./declared-types.ts";
import { literalsIn } from "./literals.ts";
import { readOperation } from "./operators.ts";
import { readPattern } from "./patterns.ts";
import { type Demand, Use } from "./use.ts";

/** The uses that both versions have in common. */
export class SharedUses {
  readonly roots = new Map<string, Use>();
  readonly thrown = new Use();
  /** The names that stand for modules whose functions have no effects. */
  readonly pure = new Set<string>();

  root(name: string): Use {
    const use = this.roots.get(name) ?? new Use();
    this.roots.set(name, use);
    return use.current;
  }
}

interface Signature {
  parameters: Use[];
  returned: Use;
}

/** Follows each value of one version through its code, and notes what is done with it. */
export class UsageReader {
  /** The values that the code looks things up in. */
  readonly indexed: Use[] = [];
  readonly slice: Slice;
  readonly #side: Side;
  readonly shared: SharedUses;
  readonly types: DeclaredTypes;
  readonly #uses = new Map<object, Use>();
  readonly #signatures = new Map<Node, Signature>();
  readonly #returning: Use[] = [];

  constructor(slice: Slice, side: Side, shared: SharedUses, types: DeclaredTypes) {
    this.slice = slice;
    this.#side = side;
    this.shared = shared;
    this.types = types;
    for (const part of slice.parts.toReversed()) this.#useOf(part).merge(this.read(part));
  }

  signatureOf(node: FunctionNode): Signature {
    const signature = this.#signatures.get(node) ?? {
      parameters: node.params.map(() => new Use()),
      returned: new Use(),
    };
    this.#signatures.set(node, signature);
    return signature;
  }

  #useOf(key: object): Use {
    const use = this.#uses.get(key) ?? new Use();
    this.#uses.set(key, use);
    return use.current;
  }

  demand(use: Use, demand: Demand): Use {
    use.current.demands[this.#side].add(demand);
    return use.current;
  }

  tested(node: Node | null): Use {
    const use = this.read(node).current;
    use.isTested = true;
    return use;
  }

  /** Only the old version's types count, or an edit could narrow the inputs that it is judged on. */
  typed(use: Use, typeOf: () => number): Use {
    if (this.#side === "before") use.current.type ||= typeOf();
    return use.current;
  }

  read(node: Node | null | undefined): Use {
    if (!node) return new Use();
    if (isFunction(node)) return this.#function(node);
    if (isTypeAssertion(node)) {
      const use = this.read(node.expression);
      return is(node, "TSAsExpression")
        ? this.typed(use, () => this.types.ofAnnotation(this.slice.source, node.typeAnnotation))
        : use;
    }
    return this.#expression(node) ?? this.#statement(node);
  }

  #expression(node: Node): Use | undefined {
    switch (node.type) {
      case "Identifier":
      case "JSXIdentifier":
        return this.#variable(node);
      case "ThisExpression":
        return this.shared.root("this");
      case "Super":
      case "MetaProperty":
        return this.shared.root(STAND_INS[node.type]);
      case "ImportExpression":
        return this.demand(this.shared.root(STAND_INS[node.type]), "called").link("result");
      case "Literal":
      case "TemplateLiteral":
        return this.#literal(node);
      case "SpreadElement":
        return this.demand(this.read(node.argument), "iterated").link("element");
      case "ChainExpression":
        return this.read(node.expression);
      case "AwaitExpression":
        return this.read(node.argument).link("resolved");
      case "MemberExpression":
        return this.member(node, this.read(node.object), "");
      case "CallExpression":
      case "NewExpression":
        return readCall(this, node);
      case "TaggedTemplateExpression":
        this.read(node.quasi);
        return this.demand(this.read(node.tag), "called").link("result");
      case "ArrayExpression":
        return this.#array(node);
      case "ObjectExpression":
        return this.#object(node);
      case "ConditionalExpression":
        this.tested(node.test);
        return this.read(node.consequent).merge(this.read(node.alternate));
      case "LogicalExpression": {
        const [left, right] = [this.tested(node.left), this.read(node.right)];
        const isCondition = is(node.parent, "IfStatement", "UnaryExpression", "WhileStatement");
        if (isCondition) right.current.isTested = true;
        return node.operator === "&&" || isCondition ? right : left.merge(right);
      }
      case "UnaryExpression":
        if (node.operator === "!") this.tested(node.argument);
        else if ("+-~".includes(node.operator)) this.demand(this.read(node.argument), "counted");
        else this.read(node.argument);
        return this.#folded(node) ?? new Use();
      case "UpdateExpression":
        return this.demand(this.read(node.argument), "counted");
      case "BinaryExpression":
        return this.#folded(node) ?? readOperation(this, node.operator, node.left, node.right);
      case "AssignmentExpression":
        if (!/^(\|\||&&|\?\?)?=$/.test(node.operator))
          return readOperation(this, node.operator, node.left, node.right);
        if (node.operator !== "=") this.tested(node.left);
        return readPattern(this, node.left, this.read(node.right));
      default:
        return undefined;
    }
  }

  #statement(node: Node): Use {
    if (is(node, "VariableDeclarator")) readPattern(this, node.id, this.read(node.init));
    else if (is(node, "ReturnStatement")) this.#returning.at(-1)?.merge(this.read(node.argument));
    else if (is(node, "ForOfStatement", "ForInStatement")) {
      const whole = this.read(node.right);
      const item = is(node, "ForInStatement")
        ? whole.link("key")
        : this.demand(whole, "iterated").link("element");
      readPattern(
        this,
        is(node.left, "VariableDeclaration") ? node.left.declarations[0]?.id : node.left,
        item,
      );
      this.read(node.body);
    } else if (is(node, "SwitchStatement")) {
      const subject = this.read(node.discriminant);
      for (const { test, consequent } of node.cases) {
        subject.merge(this.read(test));
        for (const statement of consequent) this.read(statement);
      }
    } else if (is(node, "CatchClause")) {
      readPattern(this, node.param, this.shared.thrown);
      this.read(node.body);
    } else if (!node.type.startsWith("TS"))
      forEachChild(node, (child) =>
        "test" in node && node.test === child ? this.tested(child) : this.read(child),
      );
    return new Use();
  }

  #variable(node: NodeOf<"Identifier" | "JSXIdentifier">): Use {
    const { source, inputs, helpers } = this.slice;
    const scopes = scopesOf(source);
    const binding = scopes.bindingOf(node);
    if (scopes.referenceOf(node) && inputs.has(node.name) && inputs.get(node.name) === binding)
      return this.shared.root(node.name);
    const helper = helpers.get(node.name);
    const isHelper = helper && definitionOf(source, binding)?.value === helper.value;
    if (isHelper) return this.#useOf(helper.value);
    if (binding) return this.#useOf(binding);
    return new Use();
  }

  #literal(node: NodeOf<"Literal" | "TemplateLiteral">): Use {
    const use = new Use();
    if (is(node, "TemplateLiteral")) for (const part of node.expressions) this.read(part);
    const value = is(node, "Literal") ? node.value : (stringValue(node) ?? "");
    if (/^(string|number|boolean)$/.test(typeof value)) use.hints.add(typeof value as Kind);
    for (const literal of literalsIn(node)) use.literals.add(literal);
    return use;
  }

  /** `5 * 1024` is as much a limit as `5120` is. */
  #folded(node: Node): Use | undefined {
    const [value] = literalsIn(node);
    if (value === undefined) return undefined;
    const use = Use.of("number");
    use.literals.add(value);
    return use;
  }

  member(node: NodeOf<"MemberExpression">, object: Use, suffix: "" | "()"): Use {
    const helper = this.slice.helpers.get(memberMeantBy(this.slice.source, node)?.key ?? "");
    if (helper)
      return isFunction(helper.value) && helper.member?.isGetter
        ? this.signatureOf(helper.value).returned
        : this.#useOf(helper.value);
    if (node.optional) object.current.isTested = true;
    const name = keyName(node.property, node.computed);
    if (name === undefined) {
      this.indexed.push(object);
      object.link("key").merge(this.read(node.property));
      return object.link("element");
    }
    if (name in Object.prototype || /^(call|apply|bind)$/.test(name)) {
      if (!(name in Object.prototype)) this.demand(object, "called");
      return new Use();
    }
    const field = this.demand(object, `.${publicName(name)}${suffix}`).field(publicName(name));
    return name === "0" ? field.merge(object.link("element")) : field;
  }

  #array({ elements, parent }: NodeOf<"ArrayExpression">): Use {
    const array = Use.of("array");
    const isList =
      (elements.length === 1 && !is(parent, "CallExpression")) ||
      elements.every((element) => is(element, "Literal", "SpreadElement")) ||
      elements.some((one) => is(one, "SpreadElement"));
    for (const [index, element] of elements.entries()) {
      (isList ? array.link("element") : array.field(`${index}`)).merge(this.read(element));
    }
    return array;
  }

  #object({ properties }: NodeOf<"ObjectExpression">): Use {
    const object = Use.of("object");
    for (const property of properties) {
      if (is(property, "SpreadElement")) object.merge(this.read(property.argument));
      else {
        const name = keyName(property.key, property.computed);
        if (name === undefined) this.read(property.key);
        else object.current.names.add(name);
        object.field(name ?? "").merge(this.read(property.value));
      }
    }
    return object;
  }

  #function(node: FunctionNode): Use {
    const { parameters, returned } = this.signatureOf(node);
    for (const [index, parameter] of node.params.entries()) {
      const use = readPattern(this, parameter, parameters[index] as Use);
      if (is(parameter, "RestElement")) use.hints.add("array");
    }
    this.#returning.push(returned);
    const body = this.read(node.body);
    this.#returning.pop();
    returned.merge(body);
    return Use.of("function");
  }
}

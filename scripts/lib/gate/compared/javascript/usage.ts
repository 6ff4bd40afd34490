import {
  dottedName,
  type FunctionNode,
  forEachChild,
  is,
  isFunction,
  isTypeAssertion,
  keyName,
  type Node,
  type NodeOf,
  stringValue,
  withoutTypes,
} from "../../../languages/javascript/ast.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import { globalNameOf } from "../../../languages/javascript/values.ts";
import type { Side } from "../../sharpness/goals.ts";
import { type Call, resultOfGlobal, resultOfMethod } from "./built-in-calls.ts";
import type { DeclaredTypes } from "./declared-types.ts";
import { definitionOf, memberMeantBy } from "./definitions.ts";
import { publicName, STAND_INS } from "./instrument.ts";
import type { Kind } from "./job.ts";
import { literalsIn } from "./literals.ts";
import { BUILT_INS } from "./purity.ts";
import type { Slice } from "./slice.ts";
import { type Demand, Use } from "./use.ts";

const ARITHMETIC = /^([-*/%&|^]|\*\*|<<|>>>?)=?$/;
const TYPE_NAMES = /^(string|number|boolean|function|object|bigint|error|date|array|map|set)$/;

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
  readonly #slice: Slice;
  readonly #side: Side;
  readonly #shared: SharedUses;
  readonly #types: DeclaredTypes;
  readonly #uses = new Map<object, Use>();
  readonly #signatures = new Map<Node, Signature>();
  readonly #returning: Use[] = [];

  constructor(slice: Slice, side: Side, shared: SharedUses, types: DeclaredTypes) {
    this.#slice = slice;
    this.#side = side;
    this.#shared = shared;
    this.#types = types;
    for (const part of slice.parts.toReversed()) this.#useOf(part).merge(this.#read(part));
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

  #demand(use: Use, demand: Demand): Use {
    use.current.demands[this.#side].add(demand);
    return use.current;
  }

  #tested(node: Node | null): Use {
    const use = this.#read(node).current;
    use.isTested = true;
    return use;
  }

  /** Only the old version's types count, or an edit could narrow the inputs that it is judged on. */
  #typed(use: Use, typeOf: () => number): Use {
    if (this.#side === "before") use.current.type ||= typeOf();
    return use.current;
  }

  #read(node: Node | null | undefined): Use {
    if (!node) return new Use();
    if (isFunction(node)) return this.#function(node);
    if (isTypeAssertion(node)) {
      const use = this.#read(node.expression);
      return is(node, "TSAsExpression")
        ? this.#typed(use, () => this.#types.ofAnnotation(this.#slice.source, node.typeAnnotation))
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
        return this.#shared.root("this");
      case "Super":
      case "MetaProperty":
        return this.#shared.root(STAND_INS[node.type]);
      case "ImportExpression":
        return this.#demand(this.#shared.root(STAND_INS[node.type]), "called").link("result");
      case "Literal":
      case "TemplateLiteral":
        return this.#literal(node);
      case "ChainExpression":
        return this.#read(node.expression);
      case "AwaitExpression":
        return this.#read(node.argument).link("resolved");
      case "MemberExpression":
        return this.#member(node, this.#read(node.object), "");
      case "CallExpression":
      case "NewExpression":
        return this.#call(node);
      case "TaggedTemplateExpression":
        this.#read(node.quasi);
        return this.#demand(this.#read(node.tag), "called").link("result");
      case "ArrayExpression":
        return this.#array(node);
      case "ObjectExpression":
        return this.#object(node);
      case "ConditionalExpression":
        this.#tested(node.test);
        return this.#read(node.consequent).merge(this.#read(node.alternate));
      case "LogicalExpression": {
        const [left, right] = [this.#tested(node.left), this.#read(node.right)];
        const isCondition = is(node.parent, "IfStatement", "UnaryExpression", "WhileStatement");
        if (isCondition) right.current.isTested = true;
        return node.operator === "&&" || isCondition ? right : left.merge(right);
      }
      case "UnaryExpression":
        if (node.operator === "!") this.#tested(node.argument);
        else if ("+-~".includes(node.operator)) this.#demand(this.#read(node.argument), "counted");
        else this.#read(node.argument);
        return this.#folded(node) ?? new Use();
      case "UpdateExpression":
        return this.#demand(this.#read(node.argument), "counted");
      case "BinaryExpression":
        return this.#folded(node) ?? this.#operation(node.operator, node.left, node.right);
      case "AssignmentExpression":
        if (!/^(\|\||&&|\?\?)?=$/.test(node.operator))
          return this.#operation(node.operator, node.left, node.right);
        if (node.operator !== "=") this.#tested(node.left);
        return this.#bind(node.left, this.#read(node.right));
      default:
        return undefined;
    }
  }

  #statement(node: Node): Use {
    if (is(node, "VariableDeclarator")) this.#bind(node.id, this.#read(node.init));
    else if (is(node, "ReturnStatement")) this.#returning.at(-1)?.merge(this.#read(node.argument));
    else if (is(node, "ForOfStatement", "ForInStatement")) {
      const whole = this.#read(node.right);
      const item = is(node, "ForInStatement")
        ? whole.link("key")
        : this.#demand(whole, "iterated").link("element");
      this.#bind(is(node.left, "VariableDeclaration") ? node.left.declarations[0]?.id : node.left, item);
      this.#read(node.body);
    } else if (is(node, "SwitchStatement")) {
      const subject = this.#read(node.discriminant);
      for (const { test, consequent } of node.cases) {
        subject.merge(this.#read(test));
        for (const statement of consequent) this.#read(statement);
      }
    } else if (is(node, "CatchClause")) {
      this.#bind(node.param, this.#shared.thrown);
      this.#read(node.body);
    } else if (is(node, "SpreadElement")) this.#demand(this.#read(node.argument), "iterated");
    else if (!node.type.startsWith("TS"))
      forEachChild(node, (child) =>
        "test" in node && node.test === child ? this.#tested(child) : this.#read(child),
      );
    return new Use();
  }

  #variable(node: NodeOf<"Identifier" | "JSXIdentifier">): Use {
    const { source, inputs, helpers } = this.#slice;
    const scopes = scopesOf(source);
    const binding = scopes.bindingOf(node);
    if (scopes.referenceOf(node) && inputs.has(node.name) && inputs.get(node.name) === binding)
      return this.#shared.root(node.name);
    const helper = helpers.get(node.name);
    const isHelper = helper && definitionOf(source, binding)?.value === helper.value;
    return isHelper ? this.#useOf(helper.value) : binding ? this.#useOf(binding) : new Use();
  }

  #literal(node: NodeOf<"Literal" | "TemplateLiteral">): Use {
    const use = new Use();
    if (is(node, "TemplateLiteral")) for (const part of node.expressions) this.#read(part);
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

  #operation(operator: string, leftNode: Node, rightNode: Node): Use {
    const isQuestion = is(leftNode, "UnaryExpression") && leftNode.operator === "typeof";
    const [left, right] = [
      this.#read(isQuestion ? leftNode.argument : leftNode).current,
      this.#read(rightNode).current,
    ];
    const asked = (
      isQuestion ? stringValue(rightNode) : operator === "instanceof" ? dottedName(rightNode) : undefined
    )?.toLowerCase();
    if (asked !== undefined) {
      left.variants.add(TYPE_NAMES.test(asked) ? (asked as Kind) : "object");
      left.isTested ||= isQuestion;
    } else if (operator === "in") {
      const name = stringValue(leftNode);
      if (name === undefined) right.link("key").merge(left);
      else this.#demand(right, `.${name}`).field(name).isTested = true;
    } else if (/^(null|undefined)$/.test(this.#slice.source.textOf(rightNode))) left.isTested = true;
    else if (ARITHMETIC.test(operator)) {
      for (const operand of [left, right]) this.#demand(operand, "counted");
      return Use.of("number");
    } else if (/^\+=?$/.test(operator)) return this.#sum(left, right);
    else if (/^[<>]/.test(operator) && !right.hints.has("string")) this.#demand(left.merge(right), "counted");
    else left.merge(right);
    return new Use();
  }

  #sum(left: Use, right: Use): Use {
    const kind = [left, right].some(({ hints }) => hints.has("string")) ? "string" : "number";
    for (const { hints } of [left, right]) if (hints.size === 0) hints.add(kind);
    return Use.of(kind);
  }

  #member(node: NodeOf<"MemberExpression">, object: Use, suffix: "" | "()"): Use {
    const helper = this.#slice.helpers.get(memberMeantBy(this.#slice.source, node)?.key ?? "");
    if (helper)
      return isFunction(helper.value) && helper.member?.isGetter
        ? this.signatureOf(helper.value).returned
        : this.#useOf(helper.value);
    if (node.optional) object.current.isTested = true;
    const name = keyName(node.property, node.computed);
    if (name === undefined) {
      this.indexed.push(object);
      object.link("key").merge(this.#read(node.property));
      return object.link("element");
    }
    if (name in Object.prototype || /^(call|apply|bind)$/.test(name)) {
      if (!(name in Object.prototype)) this.#demand(object, "called");
      return new Use();
    }
    const field = this.#demand(object, `.${publicName(name)}${suffix}`).field(publicName(name));
    return name === "0" ? field.merge(object.link("element")) : field;
  }

  #array({ elements }: NodeOf<"ArrayExpression">): Use {
    const array = Use.of("array");
    const isList =
      elements.every((element) => is(element, "Literal", "SpreadElement")) ||
      elements.some((one) => is(one, "SpreadElement"));
    for (const [index, element] of elements.entries()) {
      const isSpread = is(element, "SpreadElement");
      const item = isSpread
        ? this.#demand(this.#read(element.argument), "iterated").link("element")
        : this.#read(element);
      (isList ? array.link("element") : array.field(`${index}`)).merge(item);
    }
    return array;
  }

  #object({ properties }: NodeOf<"ObjectExpression">): Use {
    const object = Use.of("object");
    for (const property of properties) {
      if (is(property, "SpreadElement")) object.merge(this.#read(property.argument));
      else {
        const name = keyName(property.key, property.computed);
        if (name === undefined) this.#read(property.key);
        else object.current.names.add(name);
        object.field(name ?? "").merge(this.#read(property.value));
      }
    }
    return object;
  }

  #bind(pattern: Node | null | undefined, value: Use): Use {
    if (!pattern) return value;
    this.#typed(value, () => this.#types.ofDeclared(this.#slice.source, pattern));
    if (is(pattern, "TSParameterProperty")) return this.#bind(pattern.parameter, value);
    if (is(pattern, "RestElement")) return this.#bind(pattern.argument, value);
    if (is(pattern, "AssignmentPattern")) {
      value.current.isTested = true;
      return this.#bind(pattern.left, value.merge(this.#read(pattern.right)));
    }
    if (is(pattern, "ArrayPattern")) {
      this.#demand(value, "iterated");
      for (const [index, element] of pattern.elements.entries())
        this.#bind(
          element,
          is(element, "RestElement") ? value : this.#demand(value, `.${index}`).field(`${index}`),
        );
    } else if (is(pattern, "ObjectPattern")) {
      value.current.hints.add("object");
      for (const property of pattern.properties) {
        const name = is(property, "Property") ? keyName(property.key, property.computed) : undefined;
        const part = name === undefined ? value : this.#demand(value, `.${name}`).field(name);
        this.#bind(
          is(property, "Property") ? property.value : property,
          is(property, "Property") && name === undefined ? new Use() : part,
        );
      }
    } else value.merge(this.#read(pattern));
    return value.current;
  }

  #function(node: FunctionNode): Use {
    const { parameters, returned } = this.signatureOf(node);
    for (const [index, parameter] of node.params.entries()) {
      const use = this.#bind(parameter, parameters[index] as Use);
      if (is(parameter, "RestElement")) use.hints.add("array");
    }
    this.#returning.push(returned);
    const body = this.#read(node.body);
    this.#returning.pop();
    returned.merge(body);
    return Use.of("function");
  }

  /** The function of the code's own that an expression certainly is. */
  #functionAt(expression: Node | undefined): FunctionNode | undefined {
    const { source, parts } = this.#slice;
    const node = expression && withoutTypes(expression);
    if (!node || isFunction(node)) return node;
    const meant = is(node, "MemberExpression")
      ? memberMeantBy(source, node)
      : definitionOf(source, scopesOf(source).bindingOf(node));
    const value = meant?.member?.isGetter ? undefined : meant?.value;
    const isMockedSelf = value === parts[0] && !is(value, "FunctionDeclaration");
    return isFunction(value) &&
      !isMockedSelf &&
      parts.some(({ start, end }) => start <= value.start && value.end <= end)
      ? value
      : undefined;
  }

  #invoke(node: FunctionNode | undefined, values: readonly Use[]): Use | undefined {
    if (!node) return undefined;
    const { parameters, returned } = this.signatureOf(node);
    for (const [index, value] of values.entries())
      if (!is(node.params[index], "RestElement")) parameters[index]?.merge(value);
    if (!node.async) return returned;
    const promise = new Use();
    promise.link("resolved").merge(returned);
    return promise;
  }

  #call(node: NodeOf<"CallExpression" | "NewExpression">): Use {
    const callee = withoutTypes(node.callee);
    const receiver = is(callee, "MemberExpression") ? this.#read(callee.object) : undefined;
    const called =
      receiver && is(callee, "MemberExpression") ? this.#member(callee, receiver, "()") : this.#read(callee);
    const values = node.arguments.map((value) => this.#read(value));
    const call: Call = {
      values,
      callback: (position, ...parameters) =>
        this.#invoke(this.#functionAt(node.arguments[position]), parameters),
      demand: (use, demand) => this.#demand(use, demand),
      mayTakeFunction:
        isFunction(node.arguments[0]) ||
        (is(node.arguments[0], "Identifier", "MemberExpression") &&
          values.length <= 2 &&
          !isFunction(node.arguments[1]) &&
          !is(node.parent, "AwaitExpression")),
    };
    const global = globalNameOf(this.#slice.source, callee) ?? "";
    if (BUILT_INS.has(global.split(".")[0] as string)) return resultOfGlobal(global, call);
    const own = this.#invoke(this.#functionAt(callee), values);
    if (own) return own;
    this.#demand(called, "called").isTested ||= is(node, "CallExpression") && node.optional;
    const result = (): Use =>
      is(node.parent, "ExpressionStatement") && is(node, "CallExpression")
        ? new Use()
        : called.link("result");
    if (!receiver || !is(callee, "MemberExpression")) return result();
    const method = keyName(callee.property, callee.computed) ?? "";
    if (method === "catch") call.callback(0, this.#shared.thrown);
    const isAwaited = is(node.parent, "AwaitExpression") && !/^(then|catch|finally)$/.test(method);
    if (isAwaited) this.#demand(receiver, "service");
    const isModule =
      is(callee.object, "ThisExpression") || this.#shared.pure.has(dottedName(callee.object) ?? "");
    return (isAwaited || isModule ? undefined : resultOfMethod(method, receiver, call)) ?? result();
  }
}

// A `#` method cannot be called on a proxy of its object, and Vue, MobX and others wrap what they are handed in one.

import { dottedName, is, keyName, type Node, type NodeOf } from "../../languages/javascript/ast.ts";
import { classOf, memberAround } from "../../languages/javascript/receiver.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { literalPattern } from "../../system/words.ts";
import type { CrossFileIndex } from "../../workspace/index/cross-file.ts";
import { filesMentioning, isProse, textWithUses } from "../mentions.ts";
import { mayRunDetached, REBINDS } from "./reflection.ts";

const GLOBAL = /^(?:window|globalThis)\.([\w$]+)$/;
/** Through these, code can make another object with the same methods, or get the instance back. */
const LEADS_TO_INSTANCE = /^(constructor|__proto__|valueOf)$/;
const MAY_HOLD_SCRIPT = /\.([cm]?[jt]sx?|html?|vue|svelte|astro|ejs|hbs|jinja2?|j2|php|erb)$/;
/** Alpine wraps the value of `x-data` in a proxy. */
const BEFORE_VALUE = /[(,=:[>{?]|\|\||&&|\b(return|await|default)|\bx-data=["']/;
const GLOBAL_OBJECT = /(window|globalThis|global|self|parent|top)(\??\.|\[["'])/;
const AFTER_VALUE = /[,);\]}:!"']|\|\||\?\?|\bas\b|\/[/*]|$/;

const readsName = (node: Node | null | undefined): boolean =>
  is(node, "MemberExpression") && keyName(node.property, node.computed) === "name";

/** Follows an instance through the variables and globals that hold it. */
class Instances {
  readonly #index: CrossFileIndex;
  readonly #source: JavaScriptSource;
  readonly #followed = new Set<unknown>();

  constructor(index: CrossFileIndex, source: JavaScriptSource) {
    this.#index = index;
    this.#source = source;
  }

  /** Whether an expression's value is only used through its members, bound to a method, tested or logged. */
  readonly isKept = (node: Node): boolean => {
    const { parent } = node;
    if (is(parent, "MemberExpression")) return parent.object === node && this.#isPlainMember(parent);
    if (is(parent, "CallExpression")) {
      const { callee } = parent;
      return this.#bindsOwnMethod(parent, node) || /^console\./.test(dottedName(callee) ?? "");
    }
    if (is(parent, "VariableDeclarator")) return this.#isKeptIn(parent.id);
    if (is(parent, "AssignmentExpression"))
      return (
        parent.left === node || (is(parent.parent, "ExpressionStatement") && this.#isKeptIn(parent.left))
      );
    return is(parent, "ExpressionStatement", "IfStatement", "UnaryExpression");
  };

  /** As in `a.m.bind(a)` and `a[key].call(a)`. Any other function could hand its `this` on. */
  #bindsOwnMethod({ callee, arguments: [receiver] }: NodeOf<"CallExpression">, instance: Node): boolean {
    if (receiver !== instance || !is(callee, "MemberExpression") || !is(callee.object, "MemberExpression"))
      return false;
    return (
      REBINDS.test(keyName(callee.property, callee.computed) ?? "") &&
      this.#source.textOf(callee.object.object) === this.#source.textOf(instance)
    );
  }

  /** Whether a member gives no way to run a method on another object, as `this[key].call(other)` does. */
  #isPlainMember(member: NodeOf<"MemberExpression">): boolean {
    const key = keyName(member.property, member.computed);
    if (key === undefined) return !mayRunDetached(this.#source, member);
    return !LEADS_TO_INSTANCE.test(key) || (key === "constructor" && readsName(member.parent));
  }

  #isKeptIn(holder: Node): boolean {
    const binding = is(holder, "Identifier") ? scopesOf(this.#source).bindingOf(holder) : undefined;
    const name = binding?.name ?? GLOBAL.exec(dottedName(holder) ?? "")?.[1];
    if (name === undefined || binding?.isExported) return false;
    if (this.#followed.has(binding ?? name)) return true;
    this.#followed.add(binding ?? name);
    if (binding?.scope.parent) return binding.references.every(({ identifier }) => this.isKept(identifier));
    const uses = [
      ...scopesOf(this.#source)
        .referencesIn(this.#source.program, name)
        .map(({ identifier }) => identifier),
      ...this.#source
        .nodes("MemberExpression")
        .filter((one) => GLOBAL.exec(dottedName(one) ?? "")?.[1] === name),
    ];
    return uses.every(this.isKept) && !this.#isHandedOnElsewhere(name);
  }

  /** Any other script can see a global. Their text is searched for the name as an argument or a value. */
  #isHandedOnElsewhere(name: string): boolean {
    const asValue = new RegExp(
      `(${BEFORE_VALUE.source})\\s*(${GLOBAL_OBJECT.source})?${literalPattern(name)}(["']\\])?\\s*(${AFTER_VALUE.source})`,
      "m",
    );
    return this.#index.tree
      .paths()
      .some(
        (path) =>
          path !== this.#source.path &&
          MAY_HOLD_SCRIPT.test(path) &&
          asValue.test(textWithUses(this.#index, path)),
      );
  }
}

/** Whether only this file makes instances of a class, and no code hands one to a function that could wrap it. */
export function keepsItsInstances(
  index: CrossFileIndex,
  source: JavaScriptSource,
  owner: NodeOf<"ClassDeclaration">,
): boolean {
  const binding =
    is(owner, "ClassDeclaration") && owner.id ? scopesOf(source).bindingOf(owner.id) : undefined;
  if (!binding || binding.isExported || owner.superClass || owner.decorators.length > 0) return false;
  const { isKept } = new Instances(index, source);
  const isPlainUse = (name: Node): boolean => {
    const { parent } = name;
    if (is(parent, "NewExpression")) return parent.callee === name && isKept(parent);
    return is(parent, "MemberExpression") && !parent.computed && keyName(parent.property) !== "prototype";
  };
  // A function outside any class becomes a method once it is stored on an instance.
  const mayBeInstance = (node: Node): boolean => {
    const member = memberAround(node);
    return member === undefined || classOf(member) === owner;
  };
  return (
    scopesOf(source)
      .referencesIn(source.program, binding.name)
      .every(({ identifier }) => isPlainUse(identifier)) &&
    source.nodes("ThisExpression").filter(mayBeInstance).every(isKept) &&
    (index.ask(filesMentioning, source.path, [binding.name])?.every(isProse) ?? false)
  );
}

export const hasHiddenMembers = ({ body }: NodeOf<"ClassDeclaration" | "ClassExpression">): boolean =>
  body.body.some(
    (one) =>
      is(one, "MethodDefinition", "PropertyDefinition") && !one.static && is(one.key, "PrivateIdentifier"),
  );

/** Whether an edit gives a class its first `#` member, though a proxy or a copy may stand in for an instance. */
export function mayBreakStandIns(
  index: CrossFileIndex,
  before: JavaScriptSource,
  after: JavaScriptSource,
): boolean {
  const classesIn = (source: JavaScriptSource) =>
    source.nodes("ClassDeclaration", "ClassExpression").filter(hasHiddenMembers);
  const earlier = classesIn(before).map(({ id }) => id?.name);
  return classesIn(after).some(
    (owner) => !earlier.includes(owner.id?.name) && !keepsItsInstances(index, after, owner),
  );
}

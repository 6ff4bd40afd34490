// Code that reaches a class's methods without naming them, or runs one on an object of another class.

import { posix } from "node:path";
import {
  ancestorOf,
  dottedName,
  is,
  isCallee,
  isFunction,
  keyName,
  type Node,
  type NodeOf,
  stringValue,
  withoutTypes,
} from "../../languages/javascript/ast.ts";
import { constantValueOf } from "../../languages/javascript/initialisation.ts";
import { hasComputedMembers, withTypes } from "../../languages/javascript/private-members.ts";
import { type ClassMember, classOf } from "../../languages/javascript/receiver.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { isWritten } from "../../languages/javascript/usage.ts";
import { globalNameOf } from "../../languages/javascript/values.ts";
import { memoize } from "../../system/collections.ts";
import { literalPattern } from "../../system/words.ts";
import type { CrossFileIndex } from "../../workspace/index/cross-file.ts";
import { ANY_NAME, type ComputedName, isWhollyUnknown, pointsTo } from "../computed-names.ts";
import { hasWord } from "../mentions.ts";
import { fileAround } from "../neighbours.ts";

const LISTS_PROPERTIES = /\b(getOwnProperty(Names|Descriptors)|ownKeys)\b/;
export const REBINDS = /^(call|apply|bind)$/;
const MAKES_PROXY = /\bnew Proxy\b|\b(shallowR|r)eactive\(/;
/** Calls that take a prototype or a method, and neither list nor borrow anything. */
const ONLY_OBSERVES = /(^|\.)(spyOn|spy|stub|method|expect|mocked|assert\w*|create|setPrototypeOf)$/;
/** An object that gets a prototype without its constructor has none of the class's `#` methods. */
const SKIPS_CONSTRUCTOR =
  /Object\.create\((Object\.getPrototypeOf\(|[\w$.]+\.(constructor\.prototype|__proto__))|\b__proto__: (?!null)/;
const HAS_COMPUTED_KEY = /[\w)\]!.]\[(?![\d\]])|\bReflect\.get\(/;

const classNameOf = (member: ClassMember): string => {
  const owner = classOf(member);
  return owner.id?.name ?? (is(owner.parent, "VariableDeclarator") ? dottedName(owner.parent.id) : "") ?? "";
};

const resolved = (source: JavaScriptSource, node: Node): Node =>
  withoutTypes(constantValueOf(source, withoutTypes(node)) ?? node);

/** Undefined for a key that is a number or a constant. A search for the name finds a constant's text. */
function computedNameOf(source: JavaScriptSource, key: Node): ComputedName | undefined {
  const node = resolved(source, key);
  if (is(node, "ConditionalExpression"))
    return (computedNameOf(source, node.consequent) ?? computedNameOf(source, node.alternate)) && ANY_NAME;
  if (is(node, "TemplateLiteral"))
    return { start: node.quasis[0]?.value.raw ?? "", end: node.quasis.at(-1)?.value.raw ?? "" };
  if (is(node, "BinaryExpression")) {
    let first: Node = node;
    while (is(first, "BinaryExpression")) first = first.left;
    const isText = node.operator === "+" && !(is(node.right, "Literal") && !stringValue(node.right));
    return isText ? { start: stringValue(first) ?? "", end: stringValue(node.right) ?? "" } : undefined;
  }
  const binding = scopesOf(source).bindingOf(withoutTypes(key));
  const [declaration] = binding?.declarations ?? [];
  const isCounter =
    is(declaration, "VariableDeclarator") && /^\d+$/.test(source.textOf(declaration.init ?? key));
  const isImported = binding?.kind === "import" || /\brequire\(/.test(source.textOf(declaration ?? key));
  const isFixed = is(node, "Literal", "UpdateExpression") || /^Symbol\b/.test(source.textOf(node));
  return isCounter || isImported || isFixed ? undefined : ANY_NAME;
}

/** Whether an expression is a table, a list or a global, and so no instance of the repository's classes. */
function isPlainData(source: JavaScriptSource, object: Node): boolean {
  const node = resolved(source, object);
  if (is(node, "ObjectExpression", "ArrayExpression") || isFunction(node)) return true;
  if (is(node, "Identifier") && globalNameOf(source, node)) return true;
  const name = is(node, "MemberExpression") ? keyName(node.property, node.computed) : dottedName(node);
  const declared = String.raw`\??(: *([{[]|Record<|\w+\[\])| = ([{[]|Object\.create\(null))`;
  return name !== undefined && new RegExp(`${literalPattern(name)}${declared}`).test(source.text);
}

/** At once, through `call` and the like, or from a variable. */
function getsCalled(source: JavaScriptSource, value: Node): boolean {
  const node = withTypes(value);
  const { parent } = node;
  if (is(parent, "ChainExpression", "LogicalExpression")) return getsCalled(source, parent);
  if (is(parent, "MemberExpression")) return REBINDS.test(keyName(parent.property, parent.computed) ?? "");
  if (!is(parent, "VariableDeclarator")) return isCallee(node);
  const uses = scopesOf(source).bindingOf(parent.id)?.references ?? [];
  return uses.some(({ identifier }) => identifier.start >= parent.end && getsCalled(source, identifier));
}

/** Each place where a file gets, sets or tests a property by a computed key. */
const keyedUsesIn = memoize((source: JavaScriptSource): { node: Node; object: Node; key: Node }[] =>
  source.nodes("MemberExpression", "BinaryExpression", "CallExpression").flatMap((node) => {
    if (is(node, "MemberExpression"))
      return node.computed ? { node, object: node.object, key: node.property } : [];
    if (is(node, "BinaryExpression"))
      return node.operator === "in" ? { node, object: node.right, key: node.left } : [];
    const [object, key] = node.arguments;
    return object && key && /^Reflect\.(get|set|has)$/.test(dottedName(node.callee) ?? "")
      ? { node, object, key }
      : [];
  }),
);

function listsMethods(source: JavaScriptSource, member: ClassMember, home: string): boolean {
  const owner = classNameOf(member);
  return source.nodes("CallExpression").some(({ callee, arguments: [target] }) => {
    if (!target || !LISTS_PROPERTIES.test(dottedName(callee) ?? "")) return false;
    const text = source.textOf(resolved(source, target));
    if (/^[A-Z][\w$]*(\.prototype)?$/.test(text))
      return hasWord(source.text, owner) || source.text.includes(`/${posix.parse(home).name}`);
    if (isPlainData(source, target)) return false;
    return (
      member.static || /prototype|__proto__/i.test(source.textOf(ancestorOf(target, isFunction) ?? target))
    );
  });
}

/** `Cart.prototype` as a whole, from which any method can be taken. */
const handsOutPrototype = (source: JavaScriptSource, owner: string): boolean =>
  source.text.includes(`Reflect.construct(${owner},`) ||
  source.nodes("MemberExpression").some((node) => {
    if (dottedName(node) !== `${owner}.prototype`) return false;
    const { parent } = withTypes(node);
    if (is(parent, "MemberExpression")) return parent.computed;
    return !is(parent, "CallExpression") || !ONLY_OBSERVES.test(dottedName(parent.callee) ?? "");
  });

const proxiesInstance = (source: JavaScriptSource): boolean =>
  source.nodes("NewExpression", "CallExpression").some(({ start, arguments: [target] }) => {
    const isProxy = target && MAKES_PROXY.test(source.text.slice(start, target.start));
    return isProxy && !isPlainData(source, target);
  });

/** A file that may list the methods of a member's class, or find one called `name` by a computed key. */
export function fileFindingMethod(
  index: CrossFileIndex,
  source: JavaScriptSource,
  member: ClassMember,
  name: string,
): string | undefined {
  const owner = classNameOf(member);
  const mayHoldInstance = (other: JavaScriptSource, object: Node): boolean => {
    if (!is(withoutTypes(object), "ThisExpression")) return !isPlainData(other, object);
    const isHeir = new RegExp(`\\bextends\\b.*\\b${literalPattern(owner)}\\b`).test(other.text);
    const base = dottedName(classOf(member).superClass)?.split(".").at(-1) ?? "";
    return isHeir || other.nodes("ClassDeclaration").some(({ id }) => id?.name === base);
  };
  const picks =
    (isMatch: (key: ComputedName, isCalled: () => boolean) => boolean) =>
    (other: JavaScriptSource): boolean =>
      keyedUsesIn(other).some(({ node, object, key }) => {
        const computed = computedNameOf(other, key);
        return computed && isMatch(computed, () => getsCalled(other, node)) && mayHoldInstance(other, object);
      });
  const picksByPart = picks((key) => pointsTo(key, name));
  const callsAny = picks((key, isCalled) => isWhollyUnknown(key) && isCalled());
  // The text must have a string that starts or ends as the name does.
  const [first, last] = [literalPattern(name.slice(0, 1)), literalPattern(name.slice(-1))];
  const hasPart = new RegExp(`["'\`]${first}[\\w$]*?(["'] ?\\+|\\$\\{)|(\\}|\\+ ?["'])[\\w$]*${last}["'\`]`);
  if (hasComputedMembers(source)) return source.path;
  return (
    fileAround(index, source, "far", LISTS_PROPERTIES, (other) => listsMethods(other, member, source.path)) ??
    fileAround(index, source, "far", hasPart, picksByPart) ??
    fileAround(index, source, "near", HAS_COMPUTED_KEY, callsAny) ??
    fileAround(index, source, "near", MAKES_PROXY, proxiesInstance)
  );
}

/** Whether a read of a method parts it from its object. A call, a test and `a.m.bind(a)` do not. */
function detaches(source: JavaScriptSource, read: NodeOf<"MemberExpression">): boolean {
  const node = withTypes(is(read.parent, "ChainExpression") ? read.parent : read);
  const { parent } = node;
  if (isCallee(node) || isWritten(read) || isPlainData(source, read.object)) return false;
  if (is(parent, "MemberExpression")) {
    const receiver = is(parent.parent, "CallExpression") ? parent.parent.arguments[0] : undefined;
    const isOwn =
      receiver && (is(read.object, "Super") || source.textOf(receiver) === source.textOf(read.object));
    return REBINDS.test(keyName(parent.property, parent.computed) ?? "") && !isOwn;
  }
  if (is(parent, "CallExpression")) return !ONLY_OBSERVES.test(dottedName(parent.callee) ?? "");
  if (is(parent, "LogicalExpression") && parent.operator === "&&" && parent.left === node) return false;
  return !is(parent, "UnaryExpression", "BinaryExpression", "IfStatement", "TemplateLiteral");
}

/** Whether what a member holds is called, and perhaps on another object. */
export const mayRunDetached = (source: JavaScriptSource, read: NodeOf<"MemberExpression">): boolean =>
  getsCalled(source, read) && detaches(source, read);

/** A file that may run a member with a `this` that is no instance of its class, and so has no new method. */
export function fileBorrowing(
  index: CrossFileIndex,
  source: JavaScriptSource,
  member: ClassMember,
): string | undefined {
  const [owner, name] = [classNameOf(member), keyName(member.key, member.computed) ?? ""];
  const code = source.textOf(classOf(member));
  if (/setPrototypeOf\(this, (?!new\.target)/.test(code) && !code.includes(`(this, ${owner}.prototype)`))
    return source.path;
  const rebindsByKey = (node: NodeOf<"MemberExpression">): boolean =>
    node.computed && is(node.parent, "MemberExpression") && mayRunDetached(source, node);
  if (source.nodes("MemberExpression").some(rebindsByKey)) return source.path;
  const isBound = code.includes(`this.${name} = this.${name}.bind(this)`);
  const isQuoted = new RegExp(`[[,]\\s*["']${literalPattern(name)}["']\\s*[,\\]]`);
  const takesMethod = (other: JavaScriptSource): boolean =>
    other.nodes("MemberExpression").some((node) => {
      // As in `for (const key of ["show"]) view[key] = tag[key]`.
      const isCopied = node.computed && is(node.parent, "AssignmentExpression") && isQuoted.test(other.text);
      if (keyName(node.property, node.computed) !== name && !isCopied) return false;
      const isOthersOwn =
        other !== source && is(node.object, "ThisExpression") && !hasWord(other.text, owner);
      const isFromPrototype = other.textOf(node.object).endsWith(".prototype");
      return !isOthersOwn && (!isBound || isFromPrototype) && detaches(other, node);
    }) ||
    (!isBound &&
      other
        .nodes("Property")
        .some(({ key, computed, parent }) => is(parent, "ObjectPattern") && keyName(key, computed) === name));
  const isMethod = is(member, "MethodDefinition") && member.kind === "method" && name !== "";
  const isUncalled = new RegExp(`${literalPattern(name)}\\b(?!\\()`);
  return (
    (isMethod ? fileAround(index, source, "far", isUncalled, takesMethod) : undefined) ??
    fileAround(index, source, "importers", /\.prototype\b|Reflect\.construct/, (other) =>
      handsOutPrototype(other, owner),
    ) ??
    fileAround(index, source, "near", SKIPS_CONSTRUCTOR, () => /(^|\s)#[\w$]+/m.test(code)) ??
    fileAround(index, source, "near", MAKES_PROXY, proxiesInstance)
  );
}

/** Why a member cannot safely call a new private method, in words for a user. */
export function whyNoNewMethod(
  index: CrossFileIndex,
  source: JavaScriptSource,
  member: ClassMember,
  name: string,
): string | undefined {
  const borrower = fileBorrowing(index, source, member);
  if (borrower)
    return `${borrower} may run \`${source.textOf(member.key)}\` on another object, which would not have the new method`;
  const finder = name.startsWith("#") ? undefined : fileFindingMethod(index, source, member, name);
  return (
    finder &&
    `${finder} may list the class's methods or pick one by a computed name, and would find the new one`
  );
}

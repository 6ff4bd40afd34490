import {
  dottedName,
  is,
  isFunction,
  keyName,
  type Node,
  type NodeOf,
  stringValue,
} from "../../../languages/javascript/ast.ts";
import { quoteOf } from "../../../languages/javascript/habits.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { type Replacement, spanOf } from "../../../languages/text.ts";
import { groupBy } from "../../../system/collections.ts";
import { refuse } from "../../operator.ts";
import { asShorthand, freeName, isVariableName, replaceName, variableNamed } from "../names.ts";
import { removeDeclaration } from "../removal.ts";
import { lineOf } from "../source.ts";
import type { Difference } from "./differences.ts";

/** A parameter of the shared function that stands for something in which the functions differ. */
export interface Variation {
  name: string;
  type: string;
  /** What each function passes. */
  values: string[];
  /** In the first function's body. */
  replacements: Replacement[];
}

/** One difference: what each function has there, and how the first is written with a parameter in that place. */
interface Slot extends Difference {
  values: string[];
  /** What the text around it calls it. */
  hint?: string | undefined;
  write(name: string): Replacement;
}

const WORDS = /[A-Z]+(?![a-z])|[A-Z]?[a-z\d]+/g;
/** As in `tier-high`, `sort=name` and `Status: open`. */
const WORD_BEFORE_VALUE = /([A-Za-z]{2,})(?:[-_=]|: )["']?$/;
/** As in `getElementById`, `querySelector` and `setHeader`, whose first argument is that thing. */
const NAMES_ARGUMENT =
  /^(?:\w+By|query|get|set|has|add|remove)([A-Z][a-z]+)(?:All|Listener)?$|^(status|code)$/;
const TAKES_MESSAGE = /(Error|Exception|\b(log|info|warn|error|debug|trace))$/;

const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** The part of a template's text that differs, in whole words. */
function textSlot(source: JavaScriptSource, difference: Difference): Slot {
  const pieces = difference.nodes as NodeOf<"TemplateElement">[];
  const words = pieces.map(({ value }) => value.raw.match(/\\.|\w+|[\s\S]/gu) ?? []);
  const [first = []] = words;
  const shortest = Math.min(...words.map(({ length }) => length));
  let [head, tail] = [0, 0];
  while (head < shortest && words.every((own) => own[head] === first[head])) head += 1;
  while (head + tail < shortest && words.every((own) => own.at(-1 - tail) === first.at(-1 - tail))) tail += 1;
  const middles = words.map((own) => own.slice(head, own.length - tail).join(""));
  const [piece] = difference.nodes;
  if (middles.some((text) => /[\r\n]/.test(text)))
    refuse(`the templates on ${lineOf(source, piece)} differ over several lines`);
  const quote = quoteOf(source);
  const start = source.text.indexOf(first.join(""), piece.start) + first.slice(0, head).join("").length;
  // Parsers differ on whether a piece starts at its delimiter.
  const at = first.length > 0 ? start : piece.start + Number(source.isTypeScript);
  return {
    ...difference,
    values: middles.map(
      (text) => quote + text.replace(/\\.|["']/g, (one) => (one === quote ? `\\${one}` : one)) + quote,
    ),
    hint: WORD_BEFORE_VALUE.exec(first.slice(0, head).join(""))?.[1]?.toLowerCase(),
    write: (name) => ({ start: at, end: at + (middles[0]?.length ?? 0), text: `\${${name}}` }),
  };
}

function slotOf(source: JavaScriptSource, difference: Difference): Slot {
  const { kind, nodes } = difference;
  const [first] = nodes;
  if (kind === "text") return textSlot(source, difference);
  if (kind === "key") {
    const { optional } = first.parent as NodeOf<"MemberExpression">;
    const start = optional ? first.start : source.text.lastIndexOf(".", first.start);
    const values = nodes.map((node) => quoteOf(source) + source.textOf(node) + quoteOf(source));
    return { ...difference, values, write: (name) => ({ start, end: first.end, text: `[${name}]` }) };
  }
  const isAttribute = is(first.parent, "JSXAttribute");
  return {
    ...difference,
    values: nodes.map((node) => source.textOf(node)),
    write: (name) =>
      is(first, "Identifier")
        ? replaceName(first, name)
        : (asShorthand(first, name) ?? { ...spanOf(first), text: isAttribute ? `{${name}}` : name }),
  };
}

/** The name of what a value is stored in, compared with or passed as. */
function nameFromUse(source: JavaScriptSource, node: Node): string | undefined {
  const { parent } = node;
  const lastName = (other: Node): string | undefined =>
    dottedName(other)
      ?.split(".")
      .at(-1)
      ?.replace(/^[#_]+/, "");
  if (is(parent, "Property")) return keyName(parent.key, parent.computed);
  if (is(parent, "JSXAttribute")) return source.textOf(parent.name);
  if (is(parent, "VariableDeclarator")) return keyName(parent.id);
  if (is(parent, "AssignmentExpression")) return lastName(parent.left);
  if (is(parent, "MemberExpression")) return parent.property === node ? "key" : undefined;
  if (is(parent, "BinaryExpression") && /^[<>]=?$/.test(parent.operator)) return "limit";
  if (is(parent, "BinaryExpression") && /^[=!]==?$/.test(parent.operator)) {
    const other = parent.left === node ? parent.right : parent.left;
    return is(other, "UnaryExpression") && other.operator === "typeof" ? "type" : lastName(other);
  }
  if (is(parent, "LogicalExpression") && parent.right === node) return "fallback";
  if (!is(parent, "CallExpression", "NewExpression")) return undefined;
  if (parent.callee === node) return is(parent, "NewExpression") ? "Kind" : "action";
  const [declaration] = scopesOf(source).bindingOf(parent.callee)?.declarations ?? [];
  const callee = is(declaration, "VariableDeclarator") ? declaration.init : declaration;
  const parameter = isFunction(callee)
    ? callee.params[(parent.arguments as Node[]).indexOf(node)]
    : undefined;
  if (parameter) return keyName(is(parameter, "AssignmentPattern") ? parameter.left : parameter);
  const method = lastName(parent.callee) ?? "";
  if (TAKES_MESSAGE.test(method) && stringValue(node) !== undefined) return "message";
  const [, word, whole] = (parent.arguments[0] === node && NAMES_ARGUMENT.exec(method)) || [];
  return word?.toLowerCase() ?? whole;
}

/** `userSchema` and `postSchema` are both a `schema`, and `MAX_USERS` and `MAX_POSTS` a `max`. */
function sharedWord({ kind, values, nodes: [first] }: Slot): string | undefined {
  if (kind !== "constant") return undefined;
  const words = values.map((value) => value.match(WORDS)?.map((word) => word.toLowerCase()) ?? []);
  const word = [-1, 0]
    .map((at) => new Set(words.map((own) => own.at(at))))
    .find(({ size }) => size === 1)
    ?.values()
    .next().value;
  return word && is(first.parent, "NewExpression") && first.parent.callee === first
    ? `${capitalised(word)}Class`
    : word;
}

function nameFromValues(type: string, values: string[]): string {
  const areAll = (pattern: RegExp): boolean => values.every((value) => pattern.test(value));
  if (type !== "string") return type === "boolean" ? "flag" : "value";
  if (areAll(/^.https?:/)) return "url";
  if (areAll(/^.\.{0,2}\//)) return "path";
  return areAll(/\w \w+ \w/) ? "message" : "label";
}

function typeOf({ kind, nodes, values }: Slot): string {
  const typeOfNode = (node: Node): string => {
    if (is(node, "Identifier")) return node.name === "undefined" ? node.name : `typeof ${node.name}`;
    if (!is(node, "Literal")) return "string";
    return node.value === null ? "null" : typeof node.value;
  };
  return [...new Set(kind === "key" ? values : nodes.map(typeOfNode))].join(" | ");
}

/** A `const` that only holds the difference becomes the parameter. */
function constantFor(
  source: JavaScriptSource,
  body: Node,
  [only, other]: Slot[],
): NodeOf<"VariableDeclarator"> | undefined {
  const declarator = only?.nodes[0].parent;
  if (other || !is(declarator, "VariableDeclarator") || !is(declarator.id, "Identifier")) return undefined;
  const binding = scopesOf(source).bindingOf(declarator.id);
  const isUnique = !variableNamed(
    source,
    spanOf(body.parent as Node, { start: 0, end: body.start }),
    declarator.id.name,
  );
  return binding?.kind === "const" && binding.scope.node === body && isUnique ? declarator : undefined;
}

/** One parameter for each set of values, however many places have it. */
export function variationsOf(
  source: JavaScriptSource,
  first: Node & { body: Node | null },
  differences: Difference[],
): Variation[] {
  const slots = differences.map((one) => slotOf(source, one));
  const taken = new Set<string>();
  const isTaken = (name: string): boolean =>
    !isVariableName(name) || taken.has(name) || variableNamed(source, first, name) !== undefined;
  return [...groupBy(slots, ({ values }) => values.join("\n").replace(/["'`]/g, '"')).values()].map(
    (group) => {
      const slot = group.find(({ kind }) => kind === "key") ?? (group[0] as Slot);
      const [type, { values }] = [typeOf(slot), slot];
      const declarator = constantFor(source, first.body as Node, group);
      if (declarator) {
        const written = declarator.id.typeAnnotation?.typeAnnotation;
        const replacements = [removeDeclaration(source, declarator, [])];
        return {
          name: keyName(declarator.id) as string,
          type: written ? source.textOf(written) : type,
          values,
          replacements,
        };
      }
      const hints = group
        .flatMap((one) => one.hint ?? sharedWord(one) ?? nameFromUse(source, one.nodes[0]) ?? [])
        .filter(isVariableName);
      const isCompared = is(slot.nodes[0].parent, "BinaryExpression");
      const expected = isCompared ? hints.map((hint) => `expected${capitalised(hint)}`) : [];
      const [best = nameFromValues(type, values), ...others] = [...hints, ...expected];
      const name = freeName(isTaken, best, ...others);
      taken.add(name);
      return { name, type, values, replacements: group.map((one) => one.write(name)) };
    },
  );
}

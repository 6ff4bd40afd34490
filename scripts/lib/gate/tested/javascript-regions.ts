import { isLazy } from "../../languages/components/compiled-names.ts";
import { Component } from "../../languages/components/source.ts";
import {
  ancestorOf,
  forEachChild,
  is,
  isAnonymousDefinition,
  isFunction,
  isLoop,
  type Node,
  siblingsOf,
} from "../../languages/javascript/ast.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import type { Span } from "../../languages/text.ts";
import type { Decision } from "../sharpness/goals.ts";
import { type Instrumentation, type Probe, probeAt, type Region, type Wrapping } from "./regions.ts";

const HIT = "__tidylineHit";
const UNCHECKED = "/* eslint-disable */ // @ts-nocheck\n";

/** Declarations, so that they are there before the file's first line runs, in any kind of module. */
const recorderFor = (hitsFile: string): string => `
;function ${HIT}(probe, way) {
  var hit = probe + ":" + way;
  if (${HIT}[hit]) return;
  try {
    var host = globalThis.process;
    var fs = host && host.getBuiltinModule ? host.getBuiltinModule("fs") : require("f" + "s");
    fs.appendFileSync(${JSON.stringify(hitsFile)}, hit + "\\n");
    ${HIT}[hit] = true;
  } catch (unrecorded) {}
}
function ${HIT}_truth(probe, value) {
  ${HIT}(probe, value ? 1 : 0);
  return value;
}
function ${HIT}_presence(probe, value) {
  ${HIT}(probe, value == null ? 0 : value ? 1 : 2);
  if (value && (typeof value === "object" || typeof value === "function")) ${HIT}(probe, 2);
  return value;
}
function ${HIT}_extreme(probe, sign, values) {
  values.forEach(function (value, way) {
    var wins = values.every(function (other, index) { return index === way || sign * value > sign * other; });
    if (wins) ${HIT}(probe, way);
  });
  return values;
}
`;

function watch({ kind, start, end }: Decision, probe: number): Wrapping {
  if (kind !== "least" && kind !== "greatest")
    return { start, end, open: ` ${HIT}_${kind}(${probe}, (`, close: "))" };
  const open = `...${HIT}_extreme(${probe}, ${kind === "least" ? -1 : 1}, [`;
  return { start, end, open, close: "])" };
}

const TYPE_ONLY =
  /^TS(TypeAnnotation|TypeParameter\w+|(Interface|TypeAlias)Declaration|DeclareFunction|ClassImplements|IndexSignature|Abstract\w+)$/;

function isErased(node: Node): boolean {
  if (is(node, "ExportNamedDeclaration")) return node.exportKind === "type";
  if (is(node, "ImportDeclaration", "ImportSpecifier")) return node.importKind === "type";
  return TYPE_ONLY.test(node.type) || ("declare" in node && node.declare === true);
}

const isDirective = (node: Node): boolean => is(node, "ExpressionStatement") && Boolean(node.directive);

const aroundExpression = ({ start, end }: Span): Probe => ({
  start,
  end,
  open: (call) => `(${call}, `,
  close: ")",
});

/** Before the first statement of a list, but after directives, which only count at the top. */
const atEntry = (statements: Node[], end: number): Probe =>
  probeAt(statements.find((statement) => !isDirective(statement))?.start ?? end, (call) => `;${call};`);

const intoBody = (body: Node): Probe =>
  is(body, "BlockStatement") ? atEntry(body.body, body.end - 1) : aroundExpression(body);

function isInOptionalChain(node: Node): boolean {
  const isLink = (link: Node): boolean =>
    is(link, "CallExpression", "MemberExpression", "TSNonNullExpression");
  return is(
    ancestorOf(node, (outer): outer is Node => !isLink(outer)),
    "ChainExpression",
  );
}

/** Whether an expression can be passed over while the one around it is evaluated. */
function isConditional(node: Node, parent: Node): boolean {
  if (is(parent, "ConditionalExpression")) return node !== parent.test;
  if (is(parent, "LogicalExpression", "AssignmentPattern")) return node === parent.right;
  if (is(parent, "AssignmentExpression"))
    return node === parent.right && /^(&&|\|\||\?\?)=/.test(parent.operator);
  if (is(parent, "PropertyDefinition", "AccessorProperty")) return node === parent.value;
  if (is(parent, "ForStatement")) return node === parent.update;
  if (is(parent, "DoWhileStatement")) return node === parent.test;
  if (is(parent, "MemberExpression"))
    return parent.computed && node === parent.property && isInOptionalChain(node);
  if (is(parent, "SpreadElement")) return isConditional(parent, parent.parent as Node);
  return is(parent, "CallExpression") && node !== parent.callee && isInOptionalChain(node);
}

function isBareBody(node: Node, parent: Node): boolean {
  if (is(parent, "IfStatement")) return node !== parent.test;
  return (isLoop(parent) || is(parent, "WithStatement")) && "body" in parent && node === parent.body;
}

function probeFor(source: JavaScriptSource, node: Node, parent: Node): Probe | undefined {
  const { start, end } = node;
  // Defining a function runs none of it, not even its parameters.
  if (isFunction(node)) return node.body ? intoBody(node.body) : undefined;
  if (is(node, "CatchClause")) return intoBody(node.body);
  if (is(node, "BlockStatement")) return isFunction(parent) ? undefined : intoBody(node);
  if (is(node, "SwitchCase")) return atEntry(node.consequent, end);
  if (isBareBody(node, parent)) return { start, end, open: (call) => `{${call};`, close: "}" };
  const isInList =
    siblingsOf(node) && !is(parent, "ClassBody") && !(is(parent, "SwitchCase") && node === parent.test);
  if (isInList) return isDirective(node) ? undefined : probeAt(start, (call) => `${call};`);
  const canWrap = !is(node, "SpreadElement") && !isAnonymousDefinition(node);
  const mayNotRun = isConditional(node, parent) || (source instanceof Component && isLazy(source, node));
  return canWrap && mayNotRun ? aroundExpression(node) : undefined;
}

/** The name of a method belongs with its function. */
function extentOf(node: Node, parent: Node): Span {
  const isMethod =
    is(parent, "MethodDefinition") || (is(parent, "Property") && (parent.method || parent.kind !== "init"));
  const { start, end } = isFunction(node) && isMethod && node === parent.value ? parent : node;
  return { start, end };
}

export function javaScriptInstrumentation(source: JavaScriptSource): Instrumentation {
  const { program, text } = source;
  const scripts = source instanceof Component ? source.scripts : [{ start: 0, end: text.length }];
  const afterCode = probeAt(text.length, (call) => `\n;${call};`);
  const entry = program.body.every(isDirective) ? afterCode : atEntry(program.body, text.length);
  const regions: Region[] = [{ start: 0, end: text.length, probe: entry }];
  const neverRun: Span[] = [];
  const visit = (parent: Node): void =>
    forEachChild(parent, (node) => {
      if (isErased(node)) {
        neverRun.push(node);
        return;
      }
      if (is(node, "TSAsExpression", "TSSatisfiesExpression"))
        neverRun.push({ start: node.expression.end, end: node.end });
      const probe = probeFor(source, node, parent);
      if (probe) regions.push({ ...extentOf(node, parent), probe });
      visit(node);
    });
  visit(program);
  return {
    regions,
    neverRun,
    recorder: (hitsFile) =>
      scripts.flatMap(({ start, end }) => [
        { offset: /^#!.*\r?\n/.exec(text)?.[0].length ?? start, text: UNCHECKED },
        { offset: end, text: recorderFor(hitsFile) },
      ]),
    callTo: (probe) => `${HIT}(${probe}, 0)`,
    watch,
    crash: "null.crash",
  };
}

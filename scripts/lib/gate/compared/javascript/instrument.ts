import type * as Oxc from "oxc-transform";
import { is, isFunction, keyName, type Node } from "../../../languages/javascript/ast.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import { applyReplacements, contains, type Replacement, type Span } from "../../../languages/text.ts";
import { requireExternal } from "../../../system/installation.ts";
import type { Decision, Goals, Mutant } from "../../sharpness/goals.ts";
import { PROBES } from "./job.ts";
import type { Slice } from "./slice.ts";

/** Text to put around a span. */
interface Wrap extends Span {
  open: string;
  close: string;
}

/** Syntax that works only in a class or a module, and the input that stands in for it. */
export const STAND_INS = { Super: "__super", ImportExpression: "__import", MetaProperty: "__meta" } as const;

/** A private name works only on a real instance, and `this` is an input. */
export const publicName = (name: string): string => name.replace(/^#/, "__private_");

export const functionsOf = (slice: Slice) =>
  slice.nodes("FunctionDeclaration", "FunctionExpression", "ArrowFunctionExpression");

const SEARCHES = /^(has|get|includes|indexOf|startsWith|endsWith)$/;

const at = (offset: number, open: string): Wrap => ({ start: offset, end: offset, open, close: "" });

function aroundDecision({ text }: Slice["source"], { start, end, kind }: Decision, number: number): Wrap {
  if (kind === "least" || kind === "greatest")
    return { start, end, open: `...${PROBES}.${kind}(${number}, [`, close: "])" };
  if (kind !== "reach") return { start, end, open: `${PROBES}.${kind}(${number}, (`, close: "))" };
  const isDeclaration = /^(const|let|var|using|await using)\b/.test(text.slice(start, end));
  return {
    start,
    end,
    open: `${isDeclaration ? ";" : "{"}${PROBES}.reach(${number});`,
    close: isDeclaration ? "" : "}",
  };
}

/** Each mutant lies beside the code that it replaces, and a probe switches it on. */
function aroundMutant({ start, end, text }: Mutant, number: number): Wrap {
  const isOn = `${PROBES}.mutant(${number})`;
  if (text === ";") return { start, end, open: `{if (!${isOn}) `, close: "}" };
  const code = text.replace(/\.#/g, `.${publicName("#")}`).replace(/\bsuper\b/g, STAND_INS.Super);
  return { start, end, open: `${PROBES}.value(${isOn} ? ${code} : (`, close: "))" };
}

/** Probes that count calls and turns of loops, so that every run ends, and that see what the code catches. */
function bookkeeping(slice: Slice): Wrap[] {
  const entries = functionsOf(slice).flatMap(({ body }, number): Wrap | [] => {
    const call = `${PROBES}.enter(${number})`;
    if (!body) return [];
    return is(body, "BlockStatement")
      ? at(body.start + 1, `${call};`)
      : { start: body.start, end: body.end, open: `(${call}, `, close: ")" };
  });
  const turns = slice.loops.map(({ body: { start, end } }) => ({
    start,
    end,
    open: `{${PROBES}.enter();`,
    close: "}",
  }));
  const catches = slice.nodes("CatchClause").flatMap(({ param, body }) => {
    const report = (name: string): Wrap => at(body.start + 1, `${PROBES}.caught(${name});`);
    if (!param) return [at(body.start, "(__error)"), report("__error")];
    return is(param, "Identifier") ? report(param.name) : [];
  });
  return [...entries, ...turns, ...catches];
}

/** Probes that tell the search which values the code is looking for. */
function searches(slice: Slice): Wrap[] {
  const operands = slice
    .nodes("BinaryExpression")
    .flatMap(({ operator, left, right }) => (/^([=!]=|[<>]=?$|in$)/.test(operator) ? [left, right] : []));
  const keys = slice
    .nodes("MemberExpression")
    .flatMap(({ computed, property }) => (computed ? property : []));
  const needles = slice
    .nodes("CallExpression")
    .flatMap(({ callee, arguments: [needle] }) =>
      needle && is(callee, "MemberExpression") && SEARCHES.test(keyName(callee.property) ?? "") ? needle : [],
    );
  return [...operands, ...keys, ...needles]
    .filter((node) => !is(node, "SpreadElement", "PrivateIdentifier", "UnaryExpression"))
    .map(({ start, end }) => ({ start, end, open: `${PROBES}.seek((`, close: "))" }));
}

function standIns(slice: Slice): Replacement[] {
  const replace = ({ start, end }: Span, text: string): Replacement => ({ start, end, text });
  return [
    ...slice.nodes("PrivateIdentifier").map((node) => {
      const name = publicName(`#${node.name}`);
      return replace(node, is(node.parent, "BinaryExpression") ? JSON.stringify(name) : name);
    }),
    ...slice.nodes("Super", "MetaProperty").map((node) => replace(node, STAND_INS[node.type])),
    ...slice
      .nodes("ImportExpression")
      .map(({ start }) => replace({ start, end: start + "import".length }, STAND_INS.ImportExpression)),
    ...slice
      .nodes("TSParameterProperty")
      .map(({ start, parameter }) => replace({ start, end: parameter.start }, "")),
  ];
}

/** Of two wraps with the same span, the earlier goes outside. */
function render(
  text: string,
  part: Span,
  wraps: readonly Wrap[],
  replacements: readonly Replacement[],
): string {
  const isPoint = ({ start, end }: Span): number => Number(start === end);
  const own = wraps
    .filter((wrap) => contains(part, wrap))
    .sort((a, b) => a.start - b.start || isPoint(b) - isPoint(a) || b.end - a.end);
  const edits = [
    ...own.toReversed().map(({ end, close }) => ({ start: end, end, text: close })),
    ...own.map(({ start, open }) => ({ start, end: start, text: open })),
    ...replacements.filter((replacement) => contains(part, replacement)),
  ];
  return applyReplacements(text.slice(0, part.end), edits).slice(part.start);
}

/** A method's node starts at its parameters. */
function keywordsOf(node: Node): string {
  const { parent } = node;
  const isMethod =
    is(parent, "MethodDefinition") || (is(parent, "Property") && (parent.method || parent.kind !== "init"));
  return isMethod && isFunction(node)
    ? `${node.async ? "async " : ""}function${node.generator ? "*" : ""} `
    : "";
}

export function inputNamesOf(slice: Slice): string[] {
  const standing = slice
    .nodes("Super", "ImportExpression", "MetaProperty")
    .map(({ type }) => STAND_INS[type]);
  return [...new Set([...slice.inputs.keys(), ...standing])].sort();
}

function declareInput(slice: Slice, name: string): string {
  const quoted = JSON.stringify(name);
  const declaration = `let ${name} = ${PROBES}.input(${quoted});`;
  const binding = slice.inputs.get(name);
  const references =
    binding?.references ??
    scopesOf(slice.source)
      .referencesIn(slice.source.program, name)
      .filter((one) => !one.binding);
  if (!references.some(({ isWrite }) => isWrite)) return declaration;
  return `${declaration} ${PROBES}.variable(${quoted}, () => ${name}, (__value) => { ${name} = __value; });`;
}

/** A slice as TypeScript: one function that makes an `Instance`. */
function assemble(slice: Slice, { decisions, mutants }: Goals): string {
  const { source, unit } = slice;
  const wraps = [
    ...bookkeeping(slice),
    ...decisions.map((decision, number) => aroundDecision(source, decision, number)),
    ...searches(slice),
    ...mutants.map(aroundMutant),
  ];
  const replacements = standIns(slice);
  const codeOf = (node: Node): string =>
    `(${keywordsOf(node)}${render(source.text, node, wraps, replacements)})`;
  const helpers = [...slice.helpers.values()].sort(
    (a, b) => Number(isFunction(b.value)) - Number(isFunction(a.value)) || a.value.start - b.value.start,
  );
  const variables = helpers.filter(({ member }) => !member);
  const members = helpers.flatMap(({ name, value, member }) => {
    if (!member) return [];
    const className = member.owner.id?.name ?? "";
    const owners = member.isStatic && slice.inputs.has(className) ? ["this", className] : ["this"];
    return `[[${owners}], ${JSON.stringify(publicName(name))}, ${codeOf(value)}, ${member.isGetter}]`;
  });
  return `(function (${PROBES}) {
    ${scopesOf(source).scopeAt(unit).isStrict ? '"use strict";' : ""}
    const Date = ${PROBES}.builtIn("Date"), TypeError = ${PROBES}.builtIn("TypeError");
    return (function () {
      ${inputNamesOf(slice)
        .map((name) => declareInput(slice, name))
        .join("\n")}
      ${variables.map(({ name, value }) => `const ${name} = ${codeOf(value)};`).join("\n")}
      return {
        unit: ${codeOf(unit)},
        constants: { ${variables.filter(({ value }) => !isFunction(value)).map(({ name }) => name)} },
        members: [${members}],
      };
    }).call(this);
  })`;
}

/** A slice with its probes and mutants, as plain JavaScript. Undefined if it does not compile. */
export function instrument(slice: Slice, goals: Goals): string | undefined {
  const { transformSync }: typeof Oxc = requireExternal("oxc-transform");
  const { code, errors } = transformSync("slice", assemble(slice, goals), {
    lang: slice.source.options.lang ?? "jsx",
    sourceType: "script",
    target: "es2024",
    jsx: { runtime: "classic", pragma: `${PROBES}.jsx`, pragmaFrag: `${PROBES}.fragment` },
  });
  return errors.length === 0 ? code : undefined;
}

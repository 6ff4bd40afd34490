import type { Merge } from "../../../../../schemas/operations.ts";
import type { Edit } from "../../../../../schemas/records.ts";
import {
  type FunctionNode,
  hasNode,
  is,
  isFunction,
  type Node,
  nodesIn,
  returnsOf,
} from "../../../languages/javascript/ast.ts";
import type { Binding } from "../../../languages/javascript/bindings.ts";
import { definitionOf } from "../../../languages/javascript/doc-tags.ts";
import { blockOf, semicolonOf } from "../../../languages/javascript/habits.ts";
import { type ClassMember, thisOwnerOf } from "../../../languages/javascript/receiver.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { indentAt, indentUnit } from "../../../languages/layout.ts";
import { byStart, contains, type Replacement, spanOf } from "../../../languages/text.ts";
import type { Project } from "../../../workspace/project.ts";
import { didYouMean, editsTo } from "../../files.ts";
import { refuse } from "../../operator.ts";
import { type Declaration, declarationsNamed, isMember } from "../declarations.ts";
import { functionHomes, type Home, isVisibleIn, methodHome, nameIn, whyNoMethod } from "../homes.ts";
import { belongsToCall } from "../names.ts";
import { awaitsIn, lineOf, rewritten, scriptToEdit } from "../source.ts";
import { bodyIndentIn, calleeIn, define, listBetween, typed } from "../writing.ts";
import { compareBodies } from "./differences.ts";
import { variationsOf } from "./parameters.ts";
import { typesFor } from "./types.ts";

/** With more differences than this, one function is harder to read than two. */
const MOST_VARIATIONS = 4;

function functionOf(declaration: Declaration): Node | null | undefined {
  if (isMember(declaration)) return declaration.value;
  const node = declaration.declarations.at(-1);
  if (declaration.kind === "parameter") return undefined;
  return is(node, "VariableDeclarator") ? node.init : node;
}

/** Whether `this` means the same at a node as at the top of a function around it. */
const sharesThis = (node: Node, outer: FunctionNode): boolean => contains(thisOwnerOf(node) ?? outer, outer);

function functionNamed(source: JavaScriptSource, name: string): FunctionNode {
  const [only, other] = declarationsNamed(source, name).map(functionOf).filter(isFunction);
  if (other) refuse(`${source.path} has more than one function called \`${name}\``);
  if (!only?.body)
    refuse(`${source.path} has no function or method called \`${name}\`${didYouMean(source, name)}`);
  if (only.generator) refuse(`\`${name}\` is a generator`);
  const [wait] = awaitsIn(only.body);
  if (wait)
    refuse(
      `${lineOf(source, wait)} has an \`await\`, and moving it to a shared function could change the order in which code runs`,
    );
  const [bound] = nodesIn(only.body, (node) => belongsToCall(source, node) && sharesThis(node, only));
  if (bound)
    refuse(
      `\`${source.textOf(bound)}\` on ${lineOf(source, bound)} would mean something else in another function`,
    );
  return only;
}

/** A method if the code uses `this`, and otherwise the outermost place that sees all its outer names. */
function homeFor(project: Project, source: JavaScriptSource, functions: FunctionNode[], name: string): Home {
  const [first, last] = [functions[0], functions.at(-1)] as [FunctionNode, FunctionNode];
  const needsClass = hasNode(
    first.body as Node,
    (node) => is(node, "PrivateIdentifier") || (is(node, "ThisExpression") && sharesThis(node, first)),
  );
  if (needsClass) {
    const members = functions.map(({ parent }) => parent);
    const member = last.parent as ClassMember;
    const isSibling = (one: Node | null | undefined): boolean =>
      is(one, "MethodDefinition", "PropertyDefinition") &&
      one.parent === member.parent &&
      one.static === member.static;
    if (!members.every(isSibling)) refuse("they use `this`, and are not methods of one class");
    const objection = members
      .map((one) => whyNoMethod(project, source, one as ClassMember, name))
      .find(Boolean);
    return objection ? refuse(objection) : methodHome(source, member);
  }
  const outer = scopesOf(source)
    .referencesIn(first)
    .flatMap(({ binding }) => (binding && !contains(first, binding.scope.node) ? binding : []));
  const home = functionHomes(project, source, last).find(
    (one) => contains(one.scope.node, first) && outer.every((binding) => isVisibleIn(one, binding)),
  );
  return (
    home ??
    refuse("there is no place for a new function that all of them can reach, and that would not be a global")
  );
}

/** The first function's code, for the shared function. */
function sharedCode(
  source: JavaScriptSource,
  { body }: FunctionNode,
  replacements: Replacement[],
  indent: string,
): string {
  if (!is(body, "BlockStatement"))
    return `return ${rewritten(source, body as Node, replacements, indentAt(source, (body as Node).start), indent)}${semicolonOf(source)}`;
  const from = indentAt(source, body.start) + indentUnit(source);
  const inside = { start: body.start + 1, end: body.end - 1 };
  return rewritten(source, inside, replacements, from, indent).trim();
}

/** Makes a function's body one call. */
function delegate(
  source: JavaScriptSource,
  owner: FunctionNode,
  callee: string,
  values: string[],
): Replacement {
  const body = owner.body as Node;
  const indent = indentAt(source, definitionOf(owner).start);
  if (!is(body, "BlockStatement"))
    return { ...spanOf(body), text: listBetween(source, indent, [`${callee}(`, ")"], values) };
  const neverReturns = is(owner.returnType?.typeAnnotation, "TSNeverKeyword");
  const passesOn = neverReturns || returnsOf(owner).some(({ argument }) => argument);
  const keyword = passesOn ? "return " : "";
  const call = listBetween(
    source,
    indent + indentUnit(source),
    [`${keyword}${callee}(`, `)${semicolonOf(source)}`],
    values,
  );
  return { ...spanOf(body), text: blockOf(source, indent, [call]) };
}

export async function merge(project: Project, { file, names, name: wanted }: Merge): Promise<Edit[]> {
  const source = scriptToEdit(project, file);
  const functions = [...new Set(names)].map((name) => functionNamed(source, name)).sort(byStart);
  const [first, second] = functions;
  if (!first || !second) refuse("it takes two functions or more");
  if (functions.some((one) => one.async !== first.async)) refuse("only some of them are asynchronous");
  const { differences, counterparts } = compareBodies(source, functions);
  const variations = variationsOf(source, first, differences);
  if (variations.length > MOST_VARIATIONS)
    refuse(
      `they differ in ${variations.length} values, and so many parameters would be harder to read than the copies`,
    );
  const home = homeFor(project, source, functions, wanted);
  const name = nameIn(project, source, home, wanted);

  const inputs = [...scopesOf(source).scopeAt(first).bindings.values()].filter(
    (binding) => binding.kind === "parameter" && counterparts.has(binding),
  );
  const inputsOf = (index: number): Binding[] =>
    inputs.map((one) => counterparts.get(one)?.[index] as Binding);
  const types = await typesFor(
    project,
    source,
    home,
    functions,
    inputs.map((one) => counterparts.get(one) as Binding[]),
  );
  const code = sharedCode(
    source,
    first,
    variations.flatMap(({ replacements }) => replacements),
    bodyIndentIn(source, home),
  );
  const definition = define(source, home, {
    name,
    comment: [],
    typeParameters: types.typeParameters,
    parameters: [
      ...inputs.map((one, index) => typed(one.name, types.inputs[index])),
      ...variations.map((one) => typed(one.name, source.isTypeScript ? one.type : undefined)),
    ],
    returnType: first.async ? undefined : types.result,
    statements: [code],
  });
  const calls = functions.map((one, index) =>
    delegate(source, one, calleeIn(home, name) + types.typeArguments, [
      ...inputsOf(index).map((input) => input.name),
      ...variations.map(({ values }) => values[index] as string),
    ]),
  );
  return editsTo(project, file, [...calls, definition]);
}

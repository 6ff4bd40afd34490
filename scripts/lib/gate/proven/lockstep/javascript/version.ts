import { isTypedDoc } from "../../../../languages/directives.ts";
import {
  type FunctionNode,
  hasNode,
  is,
  isFunction,
  type Node,
} from "../../../../languages/javascript/ast.ts";
import type { Binding } from "../../../../languages/javascript/bindings.ts";
import { parameterTagsOf } from "../../../../languages/javascript/doc-tags.ts";
import {
  isPrimitive,
  primitiveText,
  significantFields,
} from "../../../../languages/javascript/fingerprint.ts";
import { effectsOfPresence } from "../../../../languages/javascript/normal-form/unreached.ts";
import {
  JavaScriptVariables,
  type Surroundings,
} from "../../../../languages/javascript/normal-form/variables.ts";
import { scopesOf } from "../../../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../../../languages/javascript/source.ts";
import { type Version, versionsAgree } from "../files.ts";
import { type CallSites, helpersOf } from "./helpers.ts";
import { exportedTypeOf, narrowingTestsIn } from "./inferred-types.ts";
import { Locals } from "./locals.ts";
import { routineOf, shapeOf } from "./routine.ts";

/** These compilers give an expression a meaning by where, or under what name, it is written. */
export const REWRITES_EXPRESSIONS = /solid-js|@builder\.io|[./]macro["']|\$(state|derived)\b/;
/** Bundlers look for these as they are written. */
const READ_BY_BUNDLERS =
  /\b(process|import\.meta)\.env(\.\w+)?|\b(require(\.\w+)?|import\.meta\.\w+|new (Shared)?Worker)\([^)]*|new URL\([^)]*import\.meta/g;

function partsIn(value: unknown): (Node | string)[] {
  if (Array.isArray(value)) return ["[", ...value.flatMap(partsIn), "]"];
  if (isPrimitive(value)) return [primitiveText(value)];
  return "type" in (value as Node) ? [value as Node] : [JSON.stringify(value)];
}

const fieldsOf = (node: Node, leftOut: string[] = []): (Node | string)[] =>
  significantFields(node).flatMap(([key, value]) => (leftOut.includes(key) ? [] : [key, ...partsIn(value)]));

function headerOf(
  source: JavaScriptSource,
  node: Node,
  { isTypeChecked }: Surroundings,
): (Node | string)[] | undefined {
  if (!isFunction(node)) return undefined;
  const type = source.isTypeScript && !isTypeChecked ? exportedTypeOf(node) : "";
  // A method that is passed around unbound works only for as long as it does not use `this`.
  const usesThis = hasNode(node, (inner) => is(inner, "ThisExpression"));
  return type === undefined
    ? undefined
    : [type, `${usesThis}`, shapeOf(node), ...fieldsOf(node, ["body", "expression"])];
}

function versionOf(
  source: JavaScriptSource,
  variables: JavaScriptVariables,
  repository: Surroundings & CallSites,
): Version<Node> {
  const isVisible = (binding: Binding): boolean => variables.variableFor(binding).isObservable();
  const names = new Set(scopesOf(source).bindings.map(({ name }) => name));
  return {
    text: source.text,
    root: source.program,
    helpers: helpersOf(source, { ...repository, isVisible }),
    declares: (name) => names.has(name),
    partsOf: fieldsOf,
    inlining: (helpers) => ({
      headerOf: (node) => headerOf(source, node, repository),
      routineOf: (node) => routineOf(new Locals(source, node, helpers, repository), node as FunctionNode),
    }),
  };
}

/** What must be the same in both versions for their functions to be compared at all. */
function settingOf(
  source: JavaScriptSource,
  variables: JavaScriptVariables,
  repository: Surroundings,
): string | undefined {
  const hasBareFunction = source
    .nodes("FunctionDeclaration")
    .some(({ parent }) => is(parent, "IfStatement", "LabeledStatement"));
  if (hasBareFunction || !variables.areResolved() || REWRITES_EXPRESSIONS.test(source.text)) return undefined;
  const narrowing = source.isTypeScript && !repository.isTypeChecked ? narrowingTestsIn(source) : [];
  if (!narrowing) return undefined;
  const locals = scopesOf(source).bindings.filter(({ scope }) => scope.parent);
  const namesOf = (test: (binding: Binding) => boolean): string[] =>
    locals
      .filter(test)
      .map(({ name }) => name)
      .sort();
  return JSON.stringify([
    narrowing,
    effectsOfPresence(source, repository.keepsImports),
    namesOf((binding) => variables.isSoughtByName(binding)),
    [...new Set(namesOf((binding) => variables.isNamedInDocs(binding)))],
    parameterTagsOf(source)
      .flatMap(({ name, parameter, comment }) => (parameter || !isTypedDoc(comment) ? [] : name))
      .sort(),
    [...new Set(source.text.match(READ_BY_BUNDLERS))].sort(),
  ]);
}

export function javaScriptAgrees(
  before: JavaScriptSource,
  after: JavaScriptSource,
  repository: Surroundings & CallSites,
): boolean {
  const [old, current] = [
    new JavaScriptVariables(before, repository),
    new JavaScriptVariables(after, repository),
  ];
  const setting = settingOf(before, old, repository);
  if (setting === undefined || setting !== settingOf(after, current, repository)) return false;
  return versionsAgree(versionOf(before, old, repository), versionOf(after, current, repository));
}

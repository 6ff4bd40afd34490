import { memoize, tabulate } from "../../system/collections.ts";
import { dottedName, hasNode, is, type Node, siblingsOf, withoutTypes } from "./ast.ts";
import { isConstant } from "./bindings.ts";
import { isNot } from "./expressions.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { canComplete } from "./flow.ts";
import { scopesOf } from "./scopes.ts";
import type { JavaScriptSource } from "./source.ts";

/** What decides whether a bundler keeps a piece of code. */
export interface Guard {
  /** Equal for the same test with the same outcome. */
  key: string;
  /** The `if`, `try` or other construct. */
  owner: Node;
  /** The code only follows an early exit, which not every bundler sees. */
  isEarlyExit: boolean;
}

/** Which tests are taken for guards. */
type Counts = (source: JavaScriptSource, test: Node) => boolean;

const NO_SETTING = /^(undefined|NaN|Infinity|arguments)$/;

/** Whether a build could work a value out: it reads a global, an import, a top-level literal or `import.meta`. */
function readsSetting(source: JavaScriptSource, value: Node, seen = new Set<Node>()): boolean {
  const isSetting = (node: Node): boolean => {
    if (is(node, "MetaProperty")) return true;
    const reference = scopesOf(source).referenceOf(node);
    if (!reference || reference.isType) return false;
    const { binding, identifier } = reference;
    if (!binding) return !NO_SETTING.test(identifier.name);
    if (binding.kind === "import") return true;
    const [declaration] = binding.declarations;
    if (!is(declaration, "VariableDeclarator") || !isConstant(binding) || seen.has(declaration)) return false;
    seen.add(declaration);
    const { init, parent } = declaration;
    if (!init) return is(parent, "VariableDeclaration") && parent.declare === true;
    if (is(init, "Literal")) return !binding.scope.parent;
    return (
      (is(init, "CallExpression") && dottedName(init.callee) === "require") ||
      readsSetting(source, init, seen)
    );
  };
  const isFolded = (node: Node): boolean =>
    !is(node, "CallExpression", "NewExpression") ||
    node.arguments.every((argument) => is(argument, "Literal")) ||
    /\b(process\.env|import\.meta)\b/.test(source.textOf(node));
  return hasNode(value, isSetting, isFolded);
}

/** Whether a value is made of settings and literals alone, so that a build could fold all of it. */
function isBuildValue(source: JavaScriptSource, value: Node): boolean {
  const isUnknown = (node: Node): boolean =>
    is(node, "ThisExpression", "AwaitExpression", "NewExpression") ||
    (Boolean(scopesOf(source).referenceOf(node)?.binding) && !readsSetting(source, node));
  return readsSetting(source, value) && !hasNode(value, isUnknown);
}

/** The simple tests that must each come out one way for a test to have an outcome. */
function partsOf(test: Node, outcome: boolean): [test: Node, outcome: boolean][] {
  if (isNot(test)) return partsOf(test.argument, !outcome);
  if (!is(test, "LogicalExpression") || test.operator !== (outcome ? "&&" : "||")) return [[test, outcome]];
  return [...partsOf(test.left, outcome), ...partsOf(test.right, outcome)];
}

/** The constructs with a branch that a build may drop. */
export const buildTestsIn = memoize((source: JavaScriptSource): Node[] =>
  source.nodes("IfStatement", "ConditionalExpression", "LogicalExpression").filter((node) => {
    const test = is(node, "LogicalExpression") ? node.left : node.test;
    const parts = new Set([true, false].flatMap((outcome) => partsOf(test, outcome).map(([part]) => part)));
    return [...parts].some((part) => isBuildValue(source, part));
  }),
);

function keyOfTest(test: Node, outcome: boolean): string {
  if (!is(test, "BinaryExpression") || !/^[=!]=/.test(test.operator))
    return `${outcome} ${fingerprintOf(withoutTypes(test))}`;
  const sides = [test.left, test.right].map((side) => fingerprintOf(withoutTypes(side))).sort();
  return `${outcome === test.operator.startsWith("=")} ${sides.join("=")}`;
}

/** Finds the guards on a file's nodes. Many nodes share theirs, so each is worked out once. */
class Guards {
  readonly #source: JavaScriptSource;
  readonly #counts: Counts;

  readonly around = tabulate((node: Node): readonly Guard[] => {
    const [own, outer] = [this.#on(node), node.parent ? this.around(node.parent) : []];
    return own.length > 0 ? [...own, ...outer] : outer;
  });

  /** The guards that a list's early exits put on the statements after them. */
  readonly #earlyExitsIn = tabulate((statements: readonly Node[]): Guard[] =>
    statements.flatMap((one) =>
      is(one, "IfStatement") && !canComplete(one.consequent) ? this.#tested(one, one.test, false, true) : [],
    ),
  );

  constructor(source: JavaScriptSource, counts: Counts) {
    this.#source = source;
    this.#counts = counts;
  }

  #tested(owner: Node, test: Node, outcome: boolean, isEarlyExit = false): Guard[] {
    return partsOf(test, outcome).flatMap(([part, wanted]) =>
      this.#counts(this.#source, part) ? { key: keyOfTest(part, wanted), owner, isEarlyExit } : [],
    );
  }

  /** The guards that a node's parent, and the statements before it, put on it. */
  #on(node: Node): Guard[] {
    const { parent } = node;
    if (is(parent, "IfStatement", "ConditionalExpression") && parent.test !== node)
      return this.#tested(parent, parent.test, parent.consequent === node);
    if (is(parent, "LogicalExpression") && parent.right === node)
      return this.#tested(parent, parent.left, parent.operator === "&&");
    if (is(parent, "SwitchStatement") && is(node, "SwitchCase"))
      return this.#tested(parent, parent.discriminant, true).map((guard) => ({
        ...guard,
        key: guard.key + fingerprintOf(node.test),
      }));
    // A bundler lets a module be missing when it is loaded in a `try`.
    if (is(parent, "TryStatement") && parent.block === node)
      return [{ key: "try", owner: parent, isEarlyExit: false }];
    const siblings = siblingsOf(node);
    return siblings ? this.#earlyExitsIn(siblings).filter(({ owner }) => owner.end <= node.start) : [];
  }
}

/** Guards by any test that reads a setting. */
export const settingGuardsOf = memoize((source: JavaScriptSource) => new Guards(source, readsSetting));

/** Guards by the tests that a build could fold whole. */
export const buildGuardsOf = memoize((source: JavaScriptSource) => new Guards(source, isBuildValue));

/** Whether a bundler leaves out code under `guards` whenever it left out code under `earlier`. */
export const isAsGuarded = (guards: readonly Guard[], earlier: readonly Guard[]): boolean =>
  earlier.every(({ key, isEarlyExit }) =>
    guards.some((guard) => guard.key === key && (isEarlyExit || !guard.isEarlyExit)),
  );

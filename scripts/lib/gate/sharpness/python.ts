import { descendants, field, is, type Node, withoutParentheses } from "../../languages/python/ast.ts";
import { fingerprintOf } from "../../languages/python/fingerprint.ts";
import { scopesOf } from "../../languages/python/scopes.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { contains } from "../../languages/text.ts";
import type { GoalFinder, Goals, Side } from "./goals.ts";
import { type Loss, movesLoss, SHORTENED_VALUE } from "./lossy.ts";
import { isStatement, PythonChanges } from "./python-changes.ts";
import { decisionsIn } from "./python-decisions.ts";
import { Mutator } from "./python-mutants.ts";

export { changedPython } from "./python-changes.ts";

const MATCHES = /^(match|search|fullmatch|findall|finditer|sub|subn)$/;
const ROUNDS = /^(round|floor|ceil|trunc|quantize)$/;

/** These differ from their plainer spellings on few values, or only on another machine. */
const EXACTING: [names: RegExp, subject: string][] = [
  [
    /^(fsum|f?mean|sumprod|hypot|dist|log1p|expm1|log2|log10|isqrt|fmod|isclose)$/,
    "the precision of arithmetic",
  ],
  [/^(casefold|splitlines|isdecimal|isnumeric)$/, "how unusual characters are treated"],
  [
    /^(timezone|utc|UTC|tz|tzinfo|astimezone|utcfromtimestamp|utcnow|localtime|gmtime|mktime|timegm)$/,
    "the time zone",
  ],
];

const nameOf = (call: Node): Node | undefined =>
  field(field(call, "function"), "attribute") ?? field(call, "function");

/** The pattern and flags that a call of the `re` module is given. */
function patternOf(call: Node, source: PythonSource): string | undefined {
  if (!/^(re|regex)\.(?!escape)\w+$/.test(source.textOf(field(call, "function")))) return undefined;
  const [pattern, ...rest] = field(call, "arguments")?.children ?? [];
  const flags = rest.flatMap((value) => source.textOf(value).match(/\b(re|regex)\.[A-Z]+\b/g) ?? []);
  return [fingerprintOf(pattern, source.text), ...flags].join();
}

/** A pattern may move, as into a constant, but it and the way that it is matched must stay. */
function changesMatching(call: Node, changes: PythonChanges, other: PythonChanges): boolean {
  const pattern = patternOf(call, changes.source);
  const isKnown = other.source.nodes("call").some((node) => patternOf(node, other.source) === pattern);
  if (pattern !== undefined && !isKnown) return true;
  const name = changes.source.textOf(nameOf(call));
  const isKept = other.touched.some((node) => is(node, "call") && other.source.textOf(nameOf(node)) === name);
  return pattern !== undefined && MATCHES.test(name) && changes.isTouched(nameOf(call)) && !isKept;
}

/** Rounding of the same expression is the same rounding, but what it is given may be spelled anew. */
function changesRounding(call: Node, changes: PythonChanges, other: PythonChanges): boolean {
  if (!ROUNDS.test(changes.source.textOf(nameOf(call)))) return false;
  const isNew = (node: Node): boolean => changes.isTouched(node) && !changes.hasMoved(node, other);
  const isRenamed = !other.touched.some(
    (node) => is(node, "call") && other.source.textOf(nameOf(node)) === changes.source.textOf(nameOf(call)),
  );
  return isRenamed || descendants(call, "binary_operator", "integer", "float").some(isNew);
}

/** The names in the statements that an edit touches, without the blocks inside them. */
function namesIn({ touched, source }: PythonChanges): Set<string> {
  const parts = touched.filter(isStatement).flatMap(({ children }) => children);
  const words = parts
    .filter((part) => descendants(part, "block").length === 0)
    .flatMap((part) => descendants(part, "identifier"));
  return new Set(words.map((word) => source.textOf(word)));
}

function swappedLookalike(changes: PythonChanges, other: PythonChanges): string | undefined {
  const [own, others] = [namesIn(changes), namesIn(other)];
  const lone = [...own].filter((name) => !others.has(name));
  if (lone.includes("lower") && others.has("upper") && !own.has("upper")) return "how case is ignored";
  return EXACTING.find(([names]) => lone.some((name) => names.test(name)))?.[1];
}

function nameOfLoss(node: Node, source: PythonSource): string | undefined {
  if (is(node, "subscript"))
    return /:\s*\w+\s*$/.test(source.textOf(field(node, "subscript"))) ? "slice" : undefined;
  const name = source.textOf(nameOf(node));
  return ROUNDS.test(name) || name === "int" ? name : undefined;
}

function lossesIn(changes: PythonChanges): Loss[] {
  const { source, touched } = changes;
  const functions = touched.filter((node) => is(node, "function_definition"));
  return source.nodes("call", "subscript").flatMap((node) => {
    const name = functions.some((one) => contains(one, node)) && nameOfLoss(node, source);
    if (!name) return [];
    const target =
      is(node.parent, "assignment") && node.field === "right" ? field(node.parent, "left") : undefined;
    const reads = target && scopesOf(source).bindingOf(target)?.references;
    return {
      name,
      uses: reads?.length ?? 1,
      isShared: reads?.some((read) => changes.isTouched(read.identifier)) ?? false,
    };
  });
}

/**
 * `x is None` and `not x` part ways on a falsy value, as do `x == True` and `x` on another true one. The code then
 * takes another branch, even where no input shows an effect of that.
 */
function becomesTruthTest(test: Node, changes: PythonChanges, other: PythonChanges): boolean {
  const [subject, constant, more] = test.children;
  if (
    !is(test, "comparison_operator") ||
    more ||
    !is(constant, "none", "true", "false") ||
    changes.hasMoved(test, other)
  )
    return false;
  const code = changes.source.textOf(subject);
  const whole = is(test.parent, "boolean_operator") ? (test.parent as Node) : test;
  const isAskedAgain =
    descendants(whole, subject?.type ?? "").filter((node) => changes.source.textOf(node) === code).length > 1;
  const isFlag = !is(constant, "none") && changes.source.text.includes(`${code}: bool`);
  const isTruthTest = (node: Node): boolean =>
    other.source.textOf(node) === code &&
    (node.field === "condition" ||
      is(node.parent, "not_operator", "boolean_operator", "if_clause") ||
      (node.parent?.children[1] === node && is(node.parent, "conditional_expression")));
  const candidates = other.touched.flatMap((node) => [node, ...node.children]);
  return !isAskedAgain && !isFlag && candidates.some(isTruthTest);
}

/** Whether two equal numbers or strings are one object is up to the interpreter. */
const asksIdentityOfLiteral = (node: Node): boolean =>
  is(node, "comparison_operator") &&
  node.parts.some((part) => is(part, "is", "is not")) &&
  node.children.some((operand) => is(withoutParentheses(operand), "integer", "float", "string"));

function changedBlindSpot(changes: PythonChanges, other: PythonChanges): string | undefined {
  if (changes.touched.some(asksIdentityOfLiteral)) return "an `is` test of a number or a string";
  if (changes.touched.some((node) => becomesTruthTest(node, changes, other)))
    return "which values count as missing or true";
  if (movesLoss(lossesIn(changes), lossesIn(other))) return SHORTENED_VALUE;
  const calls = changes.touched.filter((node) => is(node, "call") && !changes.hasMoved(node, other));
  if (calls.some((call) => changesMatching(call, changes, other))) return "a regular expression";
  return calls.some((call) => changesRounding(call, changes, other))
    ? "rounding"
    : swappedLookalike(changes, other);
}

/** Give it what `changedPython` finds, which counts indentation as well as tokens. */
export const pythonGoals: GoalFinder<PythonSource> = (changed) => {
  const [before, after] = [new PythonChanges(changed.before), new PythonChanges(changed.after)];
  const goalsOf = (changes: PythonChanges, other: PythonChanges, side: Side): Goals => ({
    decisions: decisionsIn(changes, other),
    mutants: new Mutator(changes, other, side).all(),
    blindSpot: changedBlindSpot(changes, other),
  });
  return { before: goalsOf(before, after, "before"), after: goalsOf(after, before, "after") };
};

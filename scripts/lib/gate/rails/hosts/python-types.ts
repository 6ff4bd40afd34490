import {
  ancestor,
  armsOf,
  bodyOf,
  childOfType,
  descendants,
  field,
  is,
  type Node,
  returnedBy,
  withoutParentheses,
} from "../../../languages/python/ast.ts";
import { fingerprintOf } from "../../../languages/python/fingerprint.ts";
import { blocksOf, completes, handlersOf } from "../../../languages/python/flow.ts";
import { type Binding, scopesOf } from "../../../languages/python/scopes.ts";
import type { PythonSource } from "../../../languages/python/source.ts";
import {
  fitFirstValue,
  isDeclared,
  isStaticTest,
  isTypeChecked,
  mayRejectSplit,
  outcomesOf,
  promisesValue,
  STATIC_TEST,
} from "../../../languages/python/type-checks.ts";
import { groupBy, memoize, missingFrom } from "../../../system/collections.ts";
import { placeOf } from "./python-names.ts";

// Edits that keep behaviour, and that mypy then rejects.

const NEVER_RETURNS = /^(assert (False|0)\b|([\w.]+\.)?(assert_never|_?exit|abort)\()/;
const HAS_NO_TYPE = /^(\[\]|\{\}|(set|list|dict|deque|defaultdict|Counter)\(\w*\))$/;
const NARROWS = /\bisinstance\(([\w.]+)|([\w.]+) is (?:not )?None\b/g;

type Placed = [statement: Node, where: string];

/** Each statement, with the tests around it that a type checker decides. */
function placedStatements(source: PythonSource, statement: Node, where = ""): Placed[] {
  if (is(statement, "if_statement")) {
    let failed = where;
    return armsOf(statement).flatMap((arm) => {
      const test = field(arm, "condition");
      const key = isStaticTest(source, test) ? fingerprintOf(test, source.text) : undefined;
      const own = key ? `${failed} if ${key}` : failed;
      if (key) failed += ` unless ${key}`;
      return bodyOf(arm).flatMap((inner) => placedStatements(source, inner, own));
    });
  }
  const blocks = is(statement, "module") ? [statement] : blocksOf(statement);
  if (blocks.length === 0) return [[statement, where]];
  return blocks.flatMap(({ children }) =>
    children.flatMap((inner) => placedStatements(source, inner, where)),
  );
}

/** How each test that a type checker decides is written. It understands only a few forms. */
function staticForms(source: PythonSource): string[] {
  const arms = source.nodes("if_statement").flatMap((statement) =>
    armsOf(statement).flatMap((arm, index, all) => {
      const test = field(arm, "condition");
      return isStaticTest(source, test)
        ? `${fingerprintOf(test, source.text)} ${index < all.length - 1}`
        : [];
    }),
  );
  const choices = source
    .nodes("conditional_expression")
    .filter(({ children }) => isStaticTest(source, children[1]));
  return [...arms, ...choices.map(() => "expression")];
}

const statementsByText = memoize(
  (source: PythonSource): Map<string, Placed[]> =>
    groupBy(
      placedStatements(source, source.root),
      ([statement, where]) => `${where}\n${source.textOf(statement)}`,
    ),
);

/** The place and fingerprint of each statement that the other version does not have word for word in that place. */
const editedStatements = (source: PythonSource, other: PythonSource): string[] =>
  [...statementsByText(source)]
    .flatMap(([key, same]) => same.slice(statementsByText(other).get(key)?.length))
    .map(([statement, where]) => `${where}\n${fingerprintOf(statement, source.text)}`);

function changesStaticBranch(before: PythonSource, after: PythonSource): boolean {
  if (!STATIC_TEST.test(before.text)) return false;
  const [oldForms, newForms] = [staticForms(before), staticForms(after)];
  if (oldForms.length === 0) return false;
  if (missingFrom(oldForms, newForms).length > 0 && missingFrom(newForms, oldForms).length > 0) return true;
  const [old, current] = [editedStatements(before, after), editedStatements(after, before)];
  const statementsOf = (keys: string[]): string[] => keys.map((key) => key.slice(key.indexOf("\n")));
  const left = new Set(statementsOf(missingFrom(current, old)));
  return statementsOf(missingFrom(old, current)).some((arrived) => left.has(arrived));
}

/** Unlike `completes`, this takes a `with` to let exceptions through, and knows some calls that never return. */
function reachesEnd(source: PythonSource, clause: Node | undefined): boolean {
  const through = (inner: Node | undefined): boolean => reachesEnd(source, inner);
  return bodyOf(clause).every((statement) => {
    if (is(statement, "with_statement")) return through(statement);
    const otherwise = childOfType(statement, "else_clause");
    if (is(statement, "if_statement")) return !otherwise || armsOf(statement).some(through);
    if (!completes(statement)) return false;
    if (!is(statement, "try_statement")) return !NEVER_RETURNS.test(source.textOf(statement));
    return (through(statement) && through(otherwise)) || handlersOf(statement).some(through);
  });
}

/** The ways in which a function that is declared to return a value returns none in so many words. */
function silentReturns(source: PythonSource, definition: Node): string[] {
  if (!promisesValue(source, definition)) return [];
  const own = descendants(definition, "return_statement").filter(
    (node) => ancestor(node, "function_definition") === definition,
  );
  return [
    ...(own.some((node) => !returnedBy(node)) ? ["bare"] : []),
    ...(reachesEnd(source, definition) ? ["end"] : []),
  ];
}

const valuesOf = ({ sites }: Binding): Node[] =>
  sites.flatMap(({ identifier, kind }) => (kind === "assignment" && field(identifier.parent, "right")) || []);

/** Whether mypy can infer no type for a variable from its first value, or one that a later value does not fit. */
function isMisinferred(source: PythonSource, binding: Binding): boolean {
  const values = valuesOf(binding);
  return (
    !isDeclared(binding) && binding.sites[0]?.kind === "assignment" && fitFirstValue(source, values) === false
  );
}

/** mypy narrows a type by a test, but not by a variable that holds the test's answer. */
function hidesNarrowing(source: PythonSource, binding: Binding): boolean {
  const subjects = valuesOf(binding)
    .filter((value) =>
      is(withoutParentheses(value), "call", "comparison_operator", "boolean_operator", "not_operator"),
    )
    .flatMap((value) => [...source.textOf(value).matchAll(NARROWS)].map(([, a, b]) => (a ?? b) as string));
  return binding.references.some(({ identifier }) => {
    const choice = ancestor(
      identifier,
      "if_statement",
      "while_statement",
      "conditional_expression",
      "assert_statement",
    );
    const rest = choice ? source.text.slice(choice.start, binding.scope.node.end).split(/[^\w.]/) : [];
    return subjects.some((subject) => rest.some((used) => `${used}.`.startsWith(`${subject}.`)));
  });
}

/** Whether a variable has lost what its type came from. */
function losesType(
  before: PythonSource,
  old: Binding,
  after: PythonSource,
  current: Binding | undefined,
): boolean {
  const [first] = valuesOf(old);
  if (!first) return false;
  const isAnnotated = old.sites[0]?.kind !== "parameter" && isDeclared(old);
  if (!current) {
    // The annotation is what lets a value of type `Any` be returned.
    const isReturned = old.references.some(({ identifier }) => is(identifier.parent, "return_statement"));
    const hasMoved = after.text.includes(
      before.textOf({ start: first.parent?.start ?? 0, end: first.start }),
    );
    return isAnnotated && isReturned && !hasMoved && is(first, "call", "await", "subscript", "attribute");
  }
  if (isDeclared(current)) return false;
  const values = valuesOf(current);
  if (isAnnotated) return HAS_NO_TYPE.test(after.textOf(values[0])) || fitFirstValue(after, values) !== true;
  const isSplit = outcomesOf(first).length > 1 && values.length > valuesOf(old).length;
  return isSplit && mayRejectSplit(after, current.sites[0]?.identifier as Node, values);
}

function changedVariable(
  before: PythonSource,
  old: Node,
  after: PythonSource,
  current: Node,
): string | undefined {
  const [oldVariables, variables] = [
    scopesOf(before).openedBy(old).bindings,
    scopesOf(after).openedBy(current).bindings,
  ];
  const isWorse = (binding: Binding): boolean => {
    const was = oldVariables.get(binding.name);
    if (isMisinferred(after, binding)) return !was || !isMisinferred(before, was);
    return !was && hidesNarrowing(after, binding);
  };
  const changed =
    [...variables.values()].find(isWorse) ??
    [...oldVariables.values()].find((was) => losesType(before, was, after, variables.get(was.name)));
  return changed?.name;
}

const checkedFunctions = memoize((source: PythonSource): Map<string, Node[]> => {
  const definitions = source
    .nodes("function_definition")
    .filter((node) => isTypeChecked(field(node, "body") as Node));
  return groupBy(definitions, (definition) => placeOf(source, definition));
});

const assignmentsTo = memoize(
  (source: PythonSource): Map<string, Node[]> =>
    groupBy(source.nodes("assignment"), (node) => source.textOf(field(node, "left"))),
);

/** An attribute that is still in use, and has lost the annotation or the only assignment that told its type. */
function undeclaredAttribute(before: PythonSource, after: PythonSource): string | undefined {
  const isAnnotated = (assignment: Node): boolean => field(assignment, "type") !== undefined;
  const inUse = new Set(
    after
      .nodes("attribute")
      .filter(isTypeChecked)
      .map((node) => after.textOf(field(node, "attribute"))),
  );
  const classes = new Set(after.nodes("class_definition").map((node) => after.textOf(field(node, "name"))));
  // A class that has moved to another file takes its attributes along.
  const isInClassThatStays = (assignment: Node): boolean => {
    const owner = ancestor(assignment, "class_definition");
    return !owner || classes.has(before.textOf(field(owner, "name")));
  };
  return [...assignmentsTo(before)].find(([target, old]) => {
    const name = /^self\.(\w+)$/.exec(target)?.[1];
    if (name === undefined || !inUse.has(name) || !old.some(isInClassThatStays)) return false;
    const inClassBody = (assignmentsTo(after).get(name) ?? []).filter((node) =>
      is(ancestor(node, "class_definition", "function_definition"), "class_definition"),
    );
    const current = [...inClassBody, ...(assignmentsTo(after).get(target) ?? [])];
    return old.some(isAnnotated) ? !current.some(isAnnotated) : current.length === 0;
  })?.[0];
}

export function changeForTypeCheckers(before: PythonSource, after: PythonSource): string | undefined {
  if (changesStaticBranch(before, after))
    return `a branch in ${before.path} whose condition a type checker evaluates`;
  const attribute = undeclaredAttribute(before, after);
  if (attribute) return `what tells a type checker the type of \`${attribute}\``;
  for (const [place, definitions] of checkedFunctions(after)) {
    for (const [index, current] of definitions.entries()) {
      const old = checkedFunctions(before).get(place)?.[index];
      if (old && before.textOf(old) === after.textOf(current)) continue;
      const name = after.textOf(field(current, "name"));
      if (missingFrom(old ? silentReturns(before, old) : [], silentReturns(after, current)).length > 0)
        return `\`${name}\` so that it returns without a value, which its return type does not allow`;
      const variable = old && changedVariable(before, old, after, current);
      if (variable) return `what a type checker can tell from \`${variable}\` in \`${name}\``;
    }
  }
  return undefined;
}

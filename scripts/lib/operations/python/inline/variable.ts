import { mypyDemands } from "../../../graph/python/modules.ts";
import { otherWayTo } from "../../../graph/python/private-names.ts";
import { indentAt } from "../../../languages/layout.ts";
import { descendants, field, is, type Node, statementOf } from "../../../languages/python/ast.ts";
import { isSpelledOut } from "../../../languages/python/named-in-text.ts";
import { isCertainlyBound, isConstant, showsIdentity } from "../../../languages/python/purity.ts";
import { isOpenToReflection } from "../../../languages/python/reflection.ts";
import { roleOf } from "../../../languages/python/roles.ts";
import { type Binding, scopesOf } from "../../../languages/python/scopes.ts";
import type { PythonSource } from "../../../languages/python/source.ts";
import { isTypeChecked } from "../../../languages/python/type-checks.ts";
import type { Replacement } from "../../../languages/text.ts";
import type { Project } from "../../../workspace/project.ts";
import { refuse } from "../../operator.ts";
import { onLine, spellingOf } from "../names.ts";
import { movedText } from "../style.ts";
import { removeDefinition } from "./removal.ts";
import { plainestAt, substituted } from "./substitution.ts";

/** Each name in some code must mean at its new place what it means now. */
export function checkNamesAt(source: PythonSource, names: readonly Node[], place: Node): void {
  const scopes = scopesOf(source);
  const hidden = names.find((name) => {
    const binding = scopes.bindingOf(name);
    return (
      roleOf(name) !== "label" &&
      scopes.lookUp(binding?.name ?? source.textOf(name), scopes.around(place)) !== binding
    );
  });
  if (hidden) refuse(`\`${source.textOf(hidden)}\` means something else ${onLine(source, place)}`);
}

function checkValue(
  { index }: Project,
  source: PythonSource,
  variable: Binding,
  assignment: Node,
  uses: Node[],
): void {
  const [name, value] = [spellingOf(source, variable), field(assignment, "right") as Node];
  if (isConstant(source, value)) {
    const test = uses.find((use) => showsIdentity(use, value));
    if (test) refuse(`the \`is\` ${onLine(source, test)} could tell \`${name}\` from an equal literal`);
    return;
  }
  if (variable.scope.kind === "module")
    refuse(`the value of \`${name}\` is made once, when the module loads, and is not a literal`);
  if (uses.length > 1 && descendants(value, "call", "await", "list", "dictionary", "set").length > 0)
    refuse(`\`${name}\` is used ${uses.length} times, and its value would be worked out again each time`);
  if (
    field(assignment, "type") &&
    isTypeChecked(assignment) &&
    index.ask(mypyDemands, source.path) !== "nothing"
  )
    refuse(`mypy may need the annotation of \`${name}\``);
}

export function inlineVariable(project: Project, source: PythonSource, variable: Binding): Replacement[] {
  const { scope, sites, references } = variable;
  const name = spellingOf(source, variable);
  const [site, other] = sites;
  const assignment = site?.identifier.parent as Node;
  const [statement, value] = [statementOf(assignment), field(assignment, "right")];
  if (other) refuse(`\`${name}\` is set again ${onLine(source, other.identifier)}`);
  if (site?.kind !== "assignment" || !value || assignment.parent !== statement || is(value, "assignment"))
    return refuse(`\`${name}\` does not get its value from a plain assignment of its own`);
  if (scope.kind === "class")
    refuse(`\`${name}\` is an attribute of a class, whose uses cannot all be found`);
  if (isOpenToReflection(source, scope))
    refuse(`code such as \`locals()\`, \`globals()\` or \`eval\` can see \`${name}\``);
  const reason = scope.kind === "module" && otherWayTo(project.index, source, name, statement);
  if (reason) refuse(`not every use of \`${name}\` can be seen: ${reason}`);
  const uses = references.map(({ identifier }) => identifier);
  if (!uses[0]) return refuse(`\`${name}\` is never read`);
  checkValue(project, source, variable, assignment, uses);
  const outerNames = descendants(value, "identifier").filter(
    (one) => (scopesOf(source).bindingOf(one)?.scope.node.start ?? 0) < value.start,
  );
  const replacements = uses.map((use) => {
    if (isSpelledOut(use) || is(use.parent, "dotted_name"))
      refuse(`the name \`${name}\` is itself needed ${onLine(source, use)}`);
    const isSetBefore =
      isCertainlyBound(source, use) ||
      (statement.parent === source.root && scopesOf(source).around(use) !== scope);
    if (!isSetBefore) refuse(`\`${name}\` is not always set when it is read ${onLine(source, use)}`);
    checkNamesAt(source, outerNames, use);
    return substituted(source, use, plainestAt(source, use, value), (node) =>
      movedText(source, node, indentAt(source, use.start)),
    );
  });
  return [...removeDefinition(source, statement, value, uses[0]), ...replacements];
}

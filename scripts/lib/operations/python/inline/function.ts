import { mypyDemands } from "../../../graph/python/modules.ts";
import { otherWayTo } from "../../../graph/python/private-names.ts";
import { descendants, field, type Node, statementOf } from "../../../languages/python/ast.ts";
import { calleesOf } from "../../../languages/python/callers.ts";
import { isGenerator } from "../../../languages/python/definitions.ts";
import { scopesOf } from "../../../languages/python/scopes.ts";
import type { PythonSource } from "../../../languages/python/source.ts";
import { isTypeChecked } from "../../../languages/python/type-checks.ts";
import { contains, type Replacement } from "../../../languages/text.ts";
import { memoize } from "../../../system/collections.ts";
import type { Project } from "../../../workspace/project.ts";
import { refuse } from "../../operator.ts";
import { nameOf, onLine, whyNotOnlyCalled } from "../names.ts";
import { codeOf, InlinedCall } from "./call.ts";
import { removeDefinition } from "./removal.ts";

function callsToReplace({ index }: Project, source: PythonSource, definition: Node): [Node, ...Node[]] {
  const name = nameOf(source, definition);
  const reason = otherWayTo(index, source, name, statementOf(definition));
  if (reason) refuse(`not every use of \`${name}\` can be seen: ${reason}`);
  const callees = calleesOf(source, definition) ?? refuse(whyNotOnlyCalled(source, definition));
  const calls = callees.map(({ parent }) => parent as Node);
  const [first, ...others] = calls;
  if (!first) return refuse(`\`${name}\` is never called`);
  if (calls.some((call) => contains(definition, call))) refuse(`\`${name}\` calls itself`);
  const nested = calls.find((call) => calls.some((other) => other !== call && contains(other, call)));
  if (nested) refuse(`one call of \`${name}\` is inside another ${onLine(source, nested)}`);
  return [first, ...others];
}

export function inlineFunction(project: Project, source: PythonSource, definition: Node): Replacement[] {
  const name = nameOf(source, definition);
  const calls = callsToReplace(project, source, definition);
  if (isGenerator(source, definition)) refuse(`\`${name}\` is a generator`);
  if (
    descendants(field(definition, "parameters") as Node, "list_splat_pattern", "dictionary_splat_pattern")
      .length > 0
  )
    refuse(`\`${name}\` takes any number of arguments`);
  const [declaration] = descendants(definition, "global_statement");
  if (declaration) refuse(`\`${name}\` has a \`global\` statement ${onLine(source, declaration)}`);
  const isUnchecked = !isTypeChecked(field(definition, "body") as Node) && calls.some(isTypeChecked);
  if (isUnchecked && project.index.ask(mypyDemands, source.path) !== "nothing")
    refuse(`mypy skips \`${name}\`, which has no annotations, and would check its code in the caller`);
  const takenIn = memoize((_caller: Node) => new Set<string>());
  const replacements = calls.flatMap((call) => {
    const caller = scopesOf(source).around(statementOf(call)).node;
    return new InlinedCall(source, definition, call, takenIn(caller)).replacements();
  });
  return [
    ...removeDefinition(source, statementOf(definition), codeOf(source, definition).span, calls[0]),
    ...replacements,
  ];
}

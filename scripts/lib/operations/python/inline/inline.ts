import type { Inline } from "../../../../../schemas/operations.ts";
import { agreeInLockstep } from "../../../gate/proven/provers.ts";
import { isTakenFromModule } from "../../../graph/python/reach.ts";
import type { Node } from "../../../languages/python/ast.ts";
import { PythonSource } from "../../../languages/python/source.ts";
import { parserFor } from "../../../languages/registry.ts";
import { applyReplacements, type Replacement } from "../../../languages/text.ts";
import type { Project } from "../../../workspace/project.ts";
import { refuse } from "../../operator.ts";
import { variableNamed } from "../names.ts";
import { inlineFunction } from "./function.ts";
import { inlineVariable } from "./variable.ts";

export function inline(project: Project, source: PythonSource, { name, line }: Inline): Replacement[] {
  const variable = variableNamed(source, name, line);
  if (variable.scope.kind === "module" && project.index.ask(isTakenFromModule, source.path, name))
    refuse(`another file may use \`${name}\`, by its name or by looking through the module`);
  const [site] = variable.sites;
  const isFunction = site?.kind === "function";
  const replacements = isFunction
    ? inlineFunction(project, source, site.identifier.parent as Node)
    : inlineVariable(project, source, variable);
  if (!isFunction && variable.scope.kind === "module") return replacements;
  // Whether code may move past other code is the very question that the prover answers.
  const edited = parserFor(source.path)?.(source.path, applyReplacements(source.text, replacements));
  if (edited instanceof PythonSource && agreeInLockstep(project, source, edited, false)) return replacements;
  return refuse(
    isFunction
      ? `the code of \`${name}\` might not do the same things in the same order where it is called`
      : `the value of \`${name}\` would be worked out later, or another number of times, and might then differ`,
  );
}

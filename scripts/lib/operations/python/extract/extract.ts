import type { Extract } from "../../../../../schemas/operations.ts";
import { ancestor } from "../../../languages/python/ast.ts";
import { spelled } from "../../../languages/python/callers.ts";
import { countsFrames } from "../../../languages/python/definitions.ts";
import { completes } from "../../../languages/python/flow.ts";
import { isOpenToReflection } from "../../../languages/python/reflection.ts";
import { scopesOf } from "../../../languages/python/scopes.ts";
import type { PythonSource } from "../../../languages/python/source.ts";
import { contains, type Replacement } from "../../../languages/text.ts";
import type { Project } from "../../../workspace/project.ts";
import { selectedLines } from "../../files.ts";
import { refuse } from "../../operator.ts";
import { onLine } from "../names.ts";
import { exitsOf } from "./exits.ts";
import { homeOf } from "./home.ts";
import { ownedBy, type Passage, passageAt, within } from "./passage.ts";
import { signatureOf } from "./signature.ts";
import { variablesOf } from "./variables.ts";
import { callOf, definitionOf, type Extraction } from "./writing.ts";

function checkMovable(passage: Passage): void {
  const { source, owner } = passage;
  const [named] = within(passage, "decorated_definition", "class_definition");
  if (named)
    refuse(
      `the lines define a class or a decorated function ${onLine(source, named)}, whose \`__qualname__\` would change`,
    );
  if (ownedBy(passage, "yield").length > 0)
    refuse("the lines hold a `yield`, which would make the new function a generator");
  if (isOpenToReflection(source, scopesOf(source).openedBy(owner)))
    refuse("code such as `locals()` or `eval` can see the function's variables");
  if (countsFrames(source.textOf(passage)))
    refuse("the lines look at the call stack, as `stacklevel` does, and a new function would add to it");
  const reraise = ownedBy(passage, "raise_statement").find(
    (one) => one.children.length === 0 && !contains(passage, ancestor(one, "except_clause") ?? owner),
  );
  if (reraise) refuse(`the bare \`raise\` ${onLine(source, reraise)} would be parted from its \`except\``);
  const declared = ownedBy(passage, "global_statement", "nonlocal_statement").flatMap(
    ({ children }) => children,
  );
  const shared = declared.find((one) =>
    spelled(source, source.textOf(one)).some((other) => contains(owner, other) && !contains(passage, other)),
  );
  if (shared)
    refuse(
      `the lines hold the \`${shared.parent?.parts[0]?.type}\` statement for \`${source.textOf(shared)}\`, which the rest of the function needs`,
    );
}

export function planExtraction(
  project: Project,
  passage: Passage,
  name: string,
  mayBeMethod = true,
): Extraction {
  checkMovable(passage);
  const exits = exitsOf(passage);
  const variables = variablesOf(passage, exits.kind === "finish" ? exits.jumps : []);
  const { outputs } = variables;
  if (outputs[0] && (passage.isExpression || exits.kind !== "finish")) {
    const also = passage.isExpression ? "give a value" : "may leave early";
    refuse(
      `the lines both set \`${outputs[0].name}\` for later code and ${also}, which one function cannot plainly do`,
    );
  }
  if (exits.jumps.length === 0 && !passage.nodes.every(completes))
    refuse("the lines always raise, which a reader or a type checker could not tell from a call");
  const home = homeOf(project, passage, name, mayBeMethod);
  const signature = signatureOf(project, passage, home, exits, variables);
  return { name, passage, exits, outputs, home, signature };
}

export function extract(
  project: Project,
  source: PythonSource,
  { start, end, name }: Extract,
): Replacement[] {
  const passage = passageAt(source, selectedLines(source, start, end));
  const extraction = planExtraction(project, passage, name);
  return [{ start: passage.start, end: passage.end, text: callOf(extraction) }, definitionOf(extraction)];
}

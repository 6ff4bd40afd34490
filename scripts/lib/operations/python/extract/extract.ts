import type { Extract } from "../../../../../schemas/operations.ts";
import { commentsIn, indentAt, indentUnit } from "../../../languages/layout.ts";
import { is, type Node, plainAssignment, returnedBy } from "../../../languages/python/ast.ts";
import { endOfLine } from "../../../languages/python/block-edits.ts";
import { countsFrames } from "../../../languages/python/definitions.ts";
import { textAt } from "../../../languages/python/expression-edits.ts";
import { completes } from "../../../languages/python/flow.ts";
import { isOpenToReflection } from "../../../languages/python/reflection.ts";
import { type Binding, scopesOf } from "../../../languages/python/scopes.ts";
import type { PythonSource } from "../../../languages/python/source.ts";
import { contains, type Replacement } from "../../../languages/text.ts";
import type { Project } from "../../../workspace/project.ts";
import { selectedLines } from "../../files.ts";
import { refuse } from "../../operator.ts";
import { onLine, spelled } from "../names.ts";
import { bracketed, insertBeside, movedText } from "../style.ts";
import { annotationOf } from "../types.ts";
import { type Exits, exitsOf } from "./exits.ts";
import { type Home, homeOf } from "./home.ts";
import { awaits, ownedBy, type Passage, passageAt, within } from "./passage.ts";
import { type Signature, signatureOf } from "./signature.ts";
import { isWrittenIn, variablesNamedIn, variablesOf } from "./variables.ts";

interface Extraction {
  name: string;
  passage: Passage;
  exits: Exits;
  outputs: Binding[];
  home: Home;
  signature: Signature;
}

const spellingOf = (source: PythonSource, { sites }: Binding): string => source.textOf(sites[0]?.identifier);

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

/** The `global` and `nonlocal` statements that the new function needs, besides those that move with the code. */
function declarationsFor(passage: Passage): string[] {
  const { source, owner } = passage;
  const { declared } = scopesOf(source).openedBy(owner);
  const needed = variablesNamedIn(passage).filter(
    (variable) =>
      isWrittenIn(passage, variable) &&
      !variable.sites.some(({ kind, identifier }) => kind === "declaration" && contains(passage, identifier)),
  );
  return ["global", "nonlocal"].flatMap((keyword) => {
    const names = needed
      .filter(({ name }) => declared.get(name) === keyword)
      .map((one) => spellingOf(source, one));
    return names.length > 0 ? `${keyword} ${names.join(", ")}` : [];
  });
}

/** Such a last statement becomes `return value`. */
function onlySetsResult(
  { source, nodes }: Passage,
  [output, other]: readonly Binding[],
): Replacement | undefined {
  const last = nodes.at(-1) as Node;
  const { target, value } = plainAssignment(last) ?? {};
  if (!target || !value || !output || other || scopesOf(source).bindingOf(target) !== output)
    return undefined;
  const hasComment = commentsIn(source, { start: last.start, end: endOfLine(source, last) }).length > 0;
  const isCaptured = output.references.some(({ scope }) => scope !== output.scope);
  return hasComment || isCaptured ? undefined : { start: target.start, end: value.start, text: "return " };
}

function bodyOf({ passage, exits, outputs }: Extraction, indent: string): string[] {
  const { source, nodes } = passage;
  if (passage.isExpression) {
    const [from, text] = [source.textOf(passage), textAt(source, nodes[0], "conditional")];
    const isWrapped = text.length > from.length;
    const moved = movedText(source, passage, indent);
    return [`return ${isWrapped ? `(${moved})` : moved}`];
  }
  const results = outputs.map((output) => spellingOf(source, output)).join(", ");
  const jumpText = { finish: `return ${results}`.trim(), flag: "return False", forward: "", value: "" }[
    exits.kind
  ];
  const jumps = jumpText ? exits.jumps.map(({ start, end }) => ({ start, end, text: jumpText })) : [];
  const shortcut = onlySetsResult(passage, outputs);
  const ending = {
    finish: results && !shortcut && jumpText,
    flag: "return True",
    forward: "",
    value: "return None",
  }[exits.kind];
  const code = movedText(source, passage, indent, shortcut ? [...jumps, shortcut] : jumps);
  return [...declarationsFor(passage), code, ...(ending && nodes.every(completes) ? [ending] : [])];
}

function definitionOf(extraction: Extraction): Replacement {
  const { name, passage, home, signature } = extraction;
  const { source } = passage;
  const indent = indentAt(source, home.neighbour.start);
  const inner = indent + indentUnit(source);
  const parameters = signature.parameters.map(({ name, annotation }) =>
    annotation ? `${name}: ${annotation}` : name,
  );
  const header = bracketed(
    source,
    indent,
    `${awaits(passage) ? "async " : ""}def ${name}`,
    home.receiver ? [home.receiver.name, ...parameters] : parameters,
    signature.result ? ` -> ${signature.result}:` : ":",
  );
  const decorator = home.receiver?.name === "cls" ? `@classmethod\n${indent}` : "";
  const text = [decorator + header, ...bodyOf(extraction, inner)].join(`\n${inner}`);
  return insertBeside(source, home.neighbour, home.side, text);
}

/** A name for what the new function returns early, which the caller does not use yet. */
function spareName({ source, owner }: Passage, { jumps }: Exits): string {
  const isFree = (name: string): boolean => !spelled(source, name).some((one) => contains(owner, one));
  const areErrors = jumps.every((jump) => /error|invalid|fail/i.test(source.textOf(returnedBy(jump))));
  const names = areErrors ? ["error", "failure"] : ["result", "outcome"];
  let name = names.find(isFree);
  for (let number = 2; !name; number += 1) name = [`${names[0]}_${number}`].find(isFree);
  return name;
}

function callOf({ name, passage, exits, outputs, home, signature }: Extraction): string {
  const { source, nodes } = passage;
  const indent = indentAt(source, passage.start);
  const inner = `\n${indent}${indentUnit(source)}`;
  const callee = `${awaits(passage) ? "await " : ""}${home.receiver ? `${home.receiver.name}.` : ""}${name}`;
  const given = signature.parameters.map((parameter) => parameter.name);
  const call = (before: string, after = ""): string =>
    bracketed(source, indent, before + callee, given, after);
  if (passage.isExpression) {
    const isOperand =
      is(nodes[0].parent, "attribute", "subscript", "await") && nodes[0].parent?.children[0] === nodes[0];
    return awaits(passage) && isOperand ? call("(", ")") : call("");
  }
  if (exits.kind === "forward") return call("return ");
  if (exits.kind === "flag") return call("if not ", ":") + inner + source.textOf(exits.jumps[0]);
  if (exits.kind === "value") {
    const result = spareName(passage, exits);
    return `${call(`${result} = `)}\n${indent}if ${result} is not None:${inner}return ${result}`;
  }
  // A variable's annotation goes with the code. It stays here too if the call does not tell all.
  const declarations = outputs.flatMap((output) => {
    const annotation = annotationOf(output);
    const isNeeded =
      annotation &&
      contains(passage, annotation) &&
      (!signature.result || output.sites.some(({ identifier }) => !contains(passage, identifier)));
    return isNeeded ? `${spellingOf(source, output)}: ${movedText(source, annotation, indent)}` : [];
  });
  if (outputs.length === 1 && declarations[0]) return call(`${declarations[0]} = `);
  const targets = outputs.map((output) => spellingOf(source, output)).join(", ");
  return [...declarations, call(targets && `${targets} = `)].join(`\n${indent}`);
}

export function extract(
  project: Project,
  source: PythonSource,
  { start, end, name }: Extract,
): Replacement[] {
  const passage = passageAt(source, selectedLines(source, start, end));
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
  const home = homeOf(project, passage, name);
  const signature = signatureOf(project, passage, home, exits, variables);
  const extraction = { name, passage, exits, outputs, home, signature };
  return [{ start: passage.start, end: passage.end, text: callOf(extraction) }, definitionOf(extraction)];
}

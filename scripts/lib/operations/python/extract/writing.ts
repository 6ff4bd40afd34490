// The text of the new function and of its call.
import { commentsIn, indentAt, indentUnit } from "../../../languages/layout.ts";
import { is, type Node, plainAssignment, returnedBy } from "../../../languages/python/ast.ts";
import { endOfLine } from "../../../languages/python/block-edits.ts";
import { textAt } from "../../../languages/python/expression-edits.ts";
import { completes } from "../../../languages/python/flow.ts";
import { type Binding, scopesOf } from "../../../languages/python/scopes.ts";
import { contains, type Replacement } from "../../../languages/text.ts";
import { freeName, isSpelledIn, spellingOf } from "../names.ts";
import { bracketed, insertBeside, movedText } from "../style.ts";
import { annotationOf } from "../types.ts";
import type { Exits } from "./exits.ts";
import type { Home } from "./home.ts";
import { awaits, type Passage } from "./passage.ts";
import type { Signature } from "./signature.ts";
import { isWrittenIn, variablesNamedIn } from "./variables.ts";

export interface Extraction {
  name: string;
  passage: Passage;
  exits: Exits;
  outputs: Binding[];
  home: Home;
  signature: Signature;
}

/** What each jump becomes, and what ends the function. */
const RETURNS = { flag: ["return False", "return True"], value: ["", "return None"], forward: [] };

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

function bodyOf(
  { passage, exits, outputs }: Extraction,
  indent: string,
  changes: readonly Replacement[],
): string[] {
  const { source, nodes } = passage;
  if (passage.isExpression) {
    const [from, text] = [source.textOf(passage), textAt(source, nodes[0], "conditional")];
    const isWrapped = text.length > from.length;
    const moved = movedText(source, passage, indent);
    return [`return ${isWrapped ? `(${moved})` : moved}`];
  }
  const results = outputs.map((output) => spellingOf(source, output)).join(", ");
  const [early, last] = { finish: [`return ${results}`.trim(), results && `return ${results}`], ...RETURNS }[
    exits.kind
  ];
  const jumps = early ? exits.jumps.map(({ start, end }) => ({ start, end, text: early })) : [];
  const shortcut = onlySetsResult(passage, outputs);
  const code = movedText(source, passage, indent, [...changes, ...jumps, ...(shortcut ? [shortcut] : [])]);
  return [...declarationsFor(passage), code, ...(last && !shortcut && nodes.every(completes) ? [last] : [])];
}

/** `changes` are made to the code as it moves. */
export function definitionOf(extraction: Extraction, changes: readonly Replacement[] = []): Replacement {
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
  const text = [decorator + header, ...bodyOf(extraction, inner, changes)].join(`\n${inner}`);
  return insertBeside(source, home.neighbour, home.side, text);
}

/** A name for what the new function returns early, which the caller does not use yet. */
function spareName({ source, owner }: Passage, { jumps }: Exits): string {
  const areErrors = jumps.every((jump) => /error|invalid|fail/i.test(source.textOf(returnedBy(jump))));
  return freeName(areErrors ? ["error", "failure"] : ["result", "outcome"], (name) =>
    isSpelledIn(source, name, owner),
  );
}

export function callOf(
  { name, passage, exits, outputs, home, signature }: Extraction,
  given = signature.parameters.map((parameter) => parameter.name),
): string {
  const { source, nodes } = passage;
  const indent = indentAt(source, passage.start);
  const inner = `\n${indent}${indentUnit(source)}`;
  const callee = `${awaits(passage) ? "await " : ""}${home.receiver ? `${home.receiver.name}.` : ""}${name}`;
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

import { mypyDemands } from "../../../graph/python/modules.ts";
import { field, is, type Node } from "../../../languages/python/ast.ts";
import { isGenerator } from "../../../languages/python/definitions.ts";
import { type Binding, scopesOf } from "../../../languages/python/scopes.ts";
import { isTypeChecked } from "../../../languages/python/type-checks.ts";
import type { Project } from "../../../workspace/project.ts";
import { refuse } from "../../operator.ts";
import { onLine } from "../names.ts";
import { learntAfter, learntBefore, usesSubject } from "../narrowing.ts";
import {
  asAnnotation,
  definitionCalled,
  narrowedType,
  optionalType,
  tupleType,
  typeOfValue,
  writtenType,
} from "../types.ts";
import type { Exits } from "./exits.ts";
import type { Home } from "./home.ts";
import { ownedBy, type Passage, within } from "./passage.ts";
import type { Variables } from "./variables.ts";

export interface Signature {
  /** Without the receiver, in the order of their declarations. */
  parameters: { name: string; annotation: string | undefined }[];
  result: string | undefined;
}

function resultOf(passage: Passage, { kind }: Exits, outputs: readonly Binding[]): string | undefined {
  const { source, owner, nodes } = passage;
  if (passage.isExpression) return typeOfValue(source, nodes[0]);
  if (kind === "flag") return "bool";
  const promised = isGenerator(source, owner) ? undefined : writtenType(source, field(owner, "return_type"));
  if (kind === "forward") return promised;
  if (kind === "value") return optionalType(source, promised);
  const learnt = [
    ...nodes.toReversed().flatMap((node) => learntAfter(source, node)),
    ...learntBefore(source, nodes[0]),
  ];
  const types = outputs.map((output) => narrowedType(source, output, learnt));
  if (types.length === 0) return "None";
  return types.length === 1 ? types[0] : tupleType(source, types);
}

/** mypy narrows a type within one function only. */
function checkNarrowing(passage: Passage, { outputs }: Variables): void {
  const { source, nodes } = passage;
  const last = nodes.at(-1) as Node;
  const later = last.parent?.children.filter(({ start }) => start >= last.end) ?? [];
  const isOutput = (subject: string): boolean => outputs.some(({ name }) => name === subject);
  const lost =
    learntBefore(source, nodes[0]).find(
      (one) => one.subject.includes(".") && usesSubject(source, nodes, one),
    ) ??
    nodes
      .flatMap((node) => learntAfter(source, node))
      .filter(({ isTest, subject }) => isTest || subject.includes("."))
      .find((one) => !isOutput(one.subject) && usesSubject(source, later, one));
  if (lost)
    refuse(
      `mypy would no longer know what has been checked about \`${lost.subject}\`, as it looks at one function at a time`,
    );
}

const NEVER_RETURNS = /^_*(exit|fail|abort|die|assert_never|(re)?raise\w*)$/;

/** What mypy knows only in place: that a call ends the function, and that an operator's method may decline. */
function checkEndings(passage: Passage, { kind }: Exits): void {
  const { source } = passage;
  const stop = ownedBy(passage, "call").find((call) => {
    const callee = field(call, "function");
    const result = source.textOf(field(definitionCalled(source, call), "return_type"));
    return (
      NEVER_RETURNS.test(source.textOf(field(callee, "attribute") ?? callee)) ||
      /\b(NoReturn|Never)\b/.test(result)
    );
  });
  if (stop && kind !== "forward")
    refuse(`mypy would no longer know that the call ${onLine(source, stop)} never returns`);
  const declined = within(passage, "identifier").find((one) => source.textOf(one) === "NotImplemented");
  if (declined)
    refuse(`mypy takes \`NotImplemented\` ${onLine(source, declined)} only from an operator's own method`);
}

/** mypy learns a class's attributes from the assignments in its methods. */
function checkAttributes(passage: Passage, { receiver }: Home): void {
  const { source } = passage;
  const assigned = within(passage, "attribute").find(
    (one) =>
      source.textOf(field(one, "object")) === "self" &&
      is(one.parent, "assignment", "pattern_list") &&
      one.field !== "right",
  );
  if (assigned && !receiver)
    refuse(
      `mypy needs \`${source.textOf(assigned)}\` to be set in a method, and this class cannot safely get a new one`,
    );
}

/** It has annotations if the function that the code comes from has, as far as the file tells the types. */
export function signatureOf(
  { index }: Project,
  passage: Passage,
  home: Home,
  exits: Exits,
  variables: Variables,
): Signature {
  const { source, nodes } = passage;
  const given = [...home.passed, ...variables.inputs]
    .filter((variable) => variable !== home.receiver)
    .sort((a, b) => (a.sites[0]?.identifier.start ?? 0) - (b.sites[0]?.identifier.start ?? 0));
  const isTyped = isTypeChecked(nodes[0]);
  const at = home.side === "before" ? home.neighbour.start : home.neighbour.end;
  const isInSight = (type: string): boolean =>
    (type.match(/(?<![.\w])\w+/g) ?? []).every((word) => {
      const scopes = scopesOf(source);
      const meant = scopes.lookUp(word, scopes.around(nodes[0]));
      return !meant || meant === scopes.lookUp(word, home.scope);
    });
  const annotate = (type: string | undefined) =>
    isTyped && type && isInSight(type) ? asAnnotation(source, type, home.scope, at) : undefined;
  const learnt = learntBefore(source, nodes[0]);
  const parameters = given.map((variable) => ({
    name: source.textOf(variable.sites[0]?.identifier),
    annotation: annotate(narrowedType(source, variable, learnt)),
  }));
  const result = annotate(resultOf(passage, exits, variables.outputs));

  const demands = isTyped ? index.ask(mypyDemands, source.path) : "nothing";
  if (demands !== "nothing") {
    checkNarrowing(passage, variables);
    checkEndings(passage, exits);
    checkAttributes(passage, home);
  }
  const untyped = parameters.find(({ annotation }) => !annotation);
  if (demands === "annotations" && (untyped || !result)) {
    const what = untyped ? `\`${untyped.name}\`` : "the result";
    refuse(
      `mypy is set to require annotations, and the file does not tell the type of ${what} at these lines. Annotate that first`,
    );
  }
  return { parameters, result };
}

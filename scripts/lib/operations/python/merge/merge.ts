import type { Merge } from "../../../../../schemas/operations.ts";
import { mypyDemands } from "../../../graph/python/modules.ts";
import { commentsIn, indentAt } from "../../../languages/layout.ts";
import { field, type Node } from "../../../languages/python/ast.ts";
import { classOf, isAsync } from "../../../languages/python/definitions.ts";
import { type Binding, scopesOf } from "../../../languages/python/scopes.ts";
import type { PythonSource } from "../../../languages/python/source.ts";
import { isTypeChecked } from "../../../languages/python/type-checks.ts";
import type { Replacement, Span } from "../../../languages/text.ts";
import type { Project } from "../../../workspace/project.ts";
import { didYouMean } from "../../files.ts";
import { refuse } from "../../operator.ts";
import { planExtraction } from "../extract/extract.ts";
import { type Passage, passageAt } from "../extract/passage.ts";
import type { Signature } from "../extract/signature.ts";
import { callOf, definitionOf, type Extraction } from "../extract/writing.ts";
import { codeOf } from "../inline/call.ts";
import { nameOf, spellingOf } from "../names.ts";
import { commonType, typeOfValue } from "../types.ts";
import { Comparison } from "./differences.ts";
import { type Parameter, parametersFor } from "./parameters.ts";

/** The share of a body that parameters may stand for. */
const MOST_DIFFERENT = 0.5;

/** A method may be named with its class, as `Class.method`. One name stands for all the functions that have it. */
function definitionsNamed(source: PythonSource, names: readonly string[]): Node[] {
  const outer = source
    .nodes("function_definition")
    .filter((one) => scopesOf(source).around(one).kind !== "function");
  const found = names.flatMap((name) => {
    const own = outer.filter((one) =>
      [nameOf(source, one), `${source.textOf(field(classOf(one), "name"))}.${nameOf(source, one)}`].includes(
        name,
      ),
    );
    return own.length > 0
      ? own
      : refuse(
          `${source.path} has no top-level function or method called \`${name}\`${didYouMean(source, name)}`,
        );
  });
  const definitions = outer.filter((one) => found.includes(one));
  if (definitions.length < 2) refuse("a merge needs two functions or more");
  if (new Set(definitions.map(isAsync)).size > 1) refuse("only some of the functions are `async`");
  return definitions;
}

/** The first function's signature, with only the annotations on which all agree, and a parameter for each difference. */
function sharedSignature(
  source: PythonSource,
  plans: Extraction[],
  spelling: (name: string, at: number) => string,
  added: Parameter[],
): Signature {
  const [{ passage, signature }] = plans as [Extraction];
  const annotationOf = (name: string): string | undefined =>
    commonType(
      plans.map(
        (plan, at) => plan.signature.parameters.find((one) => one.name === spelling(name, at))?.annotation,
      ),
    );
  const typeOf = ([{ nodes, isText }]: Parameter["places"]): string | undefined =>
    isText ? "str" : commonType(nodes.map((node) => typeOfValue(source, node)));
  return {
    parameters: [
      ...signature.parameters.map(({ name }) => ({ name, annotation: annotationOf(name) })),
      ...added.map(({ name, places }) => ({
        name,
        annotation: isTypeChecked(passage.nodes[0]) ? typeOf(places) : undefined,
      })),
    ],
    result: commonType(plans.map((plan) => plan.signature.result)),
  };
}

/** The comments of a later function that the shared body does not have. They stay where they are. */
function ownComments(passage: Passage, shared: Passage): string {
  const { source } = passage;
  const kept = new Set(commentsIn(source, shared).map(({ body }) => body));
  return commentsIn(source, passage)
    .filter(({ body }) => !kept.has(body))
    .map((comment) => `${source.textOf(comment)}\n${indentAt(source, passage.start)}`)
    .join("");
}

export function merge(project: Project, source: PythonSource, { names, name }: Merge): Replacement[] {
  const definitions = definitionsNamed(source, names);
  const passages = definitions.map((definition) => {
    const { span, statements } = codeOf(source, definition);
    if (!source.lines.startsLine(statements[0]?.start ?? 0))
      refuse(`the body of \`${nameOf(source, definition)}\` is on the line of its \`def\``);
    return passageAt(source, source.lines.around(span));
  });
  const { differences, counterparts } = new Comparison(
    source,
    definitions,
    passages.map(({ nodes }) => nodes),
  );
  const lengthOf = ({ start, end }: Span): number => end - start;
  if (
    differences.reduce((sum, one) => sum + lengthOf(one), 0) >
    lengthOf(passages[0] as Passage) * MOST_DIFFERENT
  )
    refuse("the functions differ in more code than they share");
  const shareClass = new Set(definitions.map(classOf)).size === 1;
  const plans = passages.map((passage) => planExtraction(project, passage, name, shareClass));
  const [first] = plans as [Extraction];
  const variables = scopesOf(source).openedBy(first.passage.owner).bindings;
  const spelling = (own: string, at: number): string => {
    const counterpart = counterparts.get(variables.get(own) as Binding)?.[at];
    return counterpart ? spellingOf(source, counterpart) : own;
  };
  if (plans.some(({ home }) => home.receiver?.name !== first.home.receiver?.name))
    refuse("the methods are of different kinds");
  const added = parametersFor(source, first.passage.owner, differences);
  const signature = sharedSignature(source, plans, spelling, added);
  const isUntyped = !signature.result || signature.parameters.some(({ annotation }) => !annotation);
  if (
    isUntyped &&
    isTypeChecked(first.passage.nodes[0]) &&
    project.index.ask(mypyDemands, source.path) === "annotations"
  )
    refuse("mypy is set to require annotations, and the functions differ in their types");

  const changes = added.flatMap(({ name, places }) =>
    places.map(({ start, end, isText }) => ({ start, end, text: isText ? `{${name}}` : name })),
  );
  const calls = plans.map((plan, at): Replacement => {
    const given = [
      ...first.signature.parameters.map((parameter) => spelling(parameter.name, at)),
      ...added.map(({ name, places: [{ values }] }) => `${name}=${values[at]}`),
    ];
    const { start, end } = plan.passage;
    return { start, end, text: ownComments(plan.passage, first.passage) + callOf(plan, given) };
  });
  return [...calls, definitionOf({ ...first, signature }, changes)];
}

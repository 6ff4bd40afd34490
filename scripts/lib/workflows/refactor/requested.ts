import type { Operation } from "../../../../schemas/operations.ts";
import type { Target } from "../../../../schemas/refactor.ts";
import { contains } from "../../languages/text.ts";
import { didYouMean } from "../../operations/files.ts";
import { Refusal } from "../../operations/operator.ts";
import type { BuiltInStep } from "../../reviewers/refactoring/builtin-steps.ts";
import { keepingTo, madeBy, performProven, refusalOf } from "../../reviewers/refactoring/operation-steps.ts";
import { unitsNamed } from "../../reviewers/refactoring/scope.ts";
import { describeOperation, rungOf } from "../../reviewers/refactoring/wording.ts";
import { listSome } from "../../system/words.ts";
import type { Project } from "../../workspace/project.ts";
import { Stop, sentence } from "./stop.ts";

type WithoutFile<Each> = Each extends Operation ? Omit<Each, "file"> : never;

/** An operation as the flags give it. The target says which file it is for. */
export type Requested = WithoutFile<Operation>;

export const REQUESTED_KEY = "requested";

/** The lines that declare a name, inside the function or class `within` if there is one. */
function linesDeclaring({ tree }: Project, file: string, name: string, within: string | null): number[] {
  const source = tree.parsed(file);
  if (!source) return [];
  const areas = within ? unitsNamed(source, within) : [source.outline().root];
  return source
    .symbols()
    .variables.filter((one) => one.name === name && areas.some((area) => contains(area, one.head)))
    .map(({ head }) => source.lines.lineAt(head.start));
}

/** With a target such as `cart.ts:total`, a name means the one that `total` declares. */
export function operationOn(project: Project, target: Target, requested: Requested): Operation {
  const [file] = target.files;
  if (!file || ![file, `${file}:${target.symbol}`].includes(target.name))
    throw new Stop(
      "NEEDS_CLARIFICATION",
      `--${requested.kind} works on one file, and ${target.name} is a folder.`,
      "Name the file.",
    );
  if ((requested.kind !== "rename" && requested.kind !== "inline") || requested.line)
    return { ...requested, file };
  const { name } = requested;
  const lines = [...new Set(linesDeclaring(project, file, name, target.symbol))];
  if (lines.length > 1)
    throw new Stop(
      "NEEDS_CLARIFICATION",
      `${target.name} declares \`${name}\` on lines ${listSome(lines.map(String), 12)}.`,
      `Pick one with --line, as in --line ${lines[0]}.`,
    );
  const source = project.tree.parsed(file);
  if (target.symbol && lines.length === 0 && name !== target.symbol)
    throw new Stop(
      "BLOCKED",
      sentence(`${target.name} declares no \`${name}\`${source ? didYouMean(source, name) : ""}`),
      "Check the name.",
    );
  return { ...requested, file, ...(target.symbol && { line: lines[0] }) };
}

function lineOf(project: Project, operation: Operation): number {
  if (operation.kind === "extract") return operation.start;
  if ("line" in operation && operation.line) return operation.line;
  const [name = ""] = "names" in operation ? operation.names : [operation.name];
  return linesDeclaring(project, operation.file, name, null)[0] ?? 1;
}

export const blockedBy = (operation: Operation, refusal: Refusal): Stop =>
  new Stop("BLOCKED", sentence(refusalOf(operation, refusal).reason));

function topLevelNamesIn({ tree }: Project, file: string): string[] {
  const variables = tree.parsed(file)?.symbols().variables ?? [];
  return variables.filter(({ isTopLevel, kind }) => isTopLevel && kind !== "import").map(({ name }) => name);
}

/** The one step of a card for an operation that the user names, laid over the project's tree. */
export async function requestedStep(
  project: Project,
  operation: Operation,
  scopeLimits: string | undefined,
): Promise<BuiltInStep> {
  const line = lineOf(project, operation);
  const had = topLevelNamesIn(project, operation.file);
  const performed = await performProven(project, operation, keepingTo(scopeLimits));
  if (performed instanceof Refusal) throw blockedBy(operation, performed);
  const kept =
    operation.kind === "move" ? [...operation.names, ...topLevelNamesIn(project, operation.file)] : had;
  const along = had.filter((name) => !kept.includes(name)).map((name) => `\`${name}\``);
  return {
    ...madeBy([performed]),
    key: REQUESTED_KEY,
    dimension: "requested",
    rung: rungOf(operation),
    file: operation.file,
    line,
    diagnosis: `You asked for this with --${operation.kind}`,
    action:
      describeOperation(operation) + (along.length > 0 ? `, and take along ${listSome(along, 12)}` : ""),
  };
}

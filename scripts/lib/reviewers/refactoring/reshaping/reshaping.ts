import type { Aside, Target } from "../../../../../schemas/refactor.ts";
import type { Construct } from "../../../languages/outline.ts";
import type { Source } from "../../../languages/source.ts";
import { kindOf } from "../../../workspace/paths.ts";
import type { Project } from "../../../workspace/project.ts";
import type { BuiltInStep, Restrictions } from "../builtin-steps.ts";
import { serves } from "../focus.ts";
import { forbiddenBy, namesInScope, originalSource, unitsNamed } from "../scope.ts";
import { conventionsOf } from "./conventions.ts";
import { extractionSteps } from "./extraction.ts";
import { mergeSteps } from "./merging.ts";
import { splitSteps } from "./splitting.ts";

type Place = Pick<Aside, "file" | "line">;

/** What the search for one target's steps has to hand. */
export interface Reshaping extends Restrictions {
  project: Project;
  maxLines: number;
  /** The functions and classes to keep to. Empty for all. */
  names: string[];
  /** Where a function is in the target as the user has it, although earlier steps may have moved it. */
  placeOf(file: string, source: Source, unit: Construct): Place;
  /** Whether a rule reports something there that no step has dealt with. */
  isReported(place: Place): boolean;
  leaveAlone(place: Place, text: string): void;
}

function placeIn({ tree }: Project, { files }: Target, file: string, source: Source, unit: Construct): Place {
  if (files.includes(file)) return { file, line: tree.originOf(file, source.lines.lineAt(unit.start)).line };
  const [place] = files.flatMap((path) => {
    const original = originalSource(tree, path);
    const [twin] = original ? unitsNamed(original, unit.name ?? "") : [];
    return original && twin ? { file: path, line: original.lines.lineAt(twin.start) } : [];
  });
  return place ?? { file, line: source.lines.lineAt(unit.start) };
}

/** The merges, splits and extractions that need no model, laid over the project's tree, and what is left after them. */
export async function reshape(
  project: Project,
  target: Target,
  restrictions: Restrictions,
  maxLines: number,
  unplanned: readonly Aside[],
): Promise<{ steps: BuiltInStep[]; asides: Aside[] }> {
  const { focus, scopeLimits } = restrictions;
  const [steps, asides]: [BuiltInStep[], Aside[]] = [[], []];
  const reshaping: Reshaping = {
    ...restrictions,
    project,
    maxLines,
    names: namesInScope(target, focus),
    placeOf: (file, source, unit) => placeIn(project, target, file, source, unit),
    isReported: ({ file, line }) => unplanned.some((aside) => aside.file === file && aside.line === line),
    leaveAlone: (place, text) => asides.push({ ...place, text, differences: [] }),
  };
  const files = target.files.filter((path) => conventionsOf(path) && !forbiddenBy(scopeLimits)(path));
  for (const file of serves(focus, "reuse") ? files : []) steps.push(...(await mergeSteps(reshaping, file)));
  // A runner finds tests by their files, and their order and length are the author's affair.
  const product = files.filter((path) => kindOf(path) !== "test");
  for (const file of serves(focus, "split") && reshaping.names.length === 0 ? product : [])
    steps.push(...(await splitSteps(reshaping, file)));
  const created = steps.flatMap(({ changes }) =>
    changes.filter(({ before }) => !before).map(({ path }) => path),
  );
  if (serves(focus, "extract")) steps.push(...(await extractionSteps(reshaping, [...product, ...created])));
  const said = [
    ...steps.filter(({ dimension }) => dimension !== "structure").map(({ diagnosis }) => diagnosis),
    ...asides.map(({ text }) => text),
  ];
  const isDealtWith = ({ text }: Aside): boolean =>
    said.some((other) => other.includes(/^`.*?`/.exec(text)?.[0] ?? text));
  return { steps, asides: [...asides, ...unplanned.filter((aside) => !isDealtWith(aside))] };
}

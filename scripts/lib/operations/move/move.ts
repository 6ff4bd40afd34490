import { posix } from "node:path";
import type { Move } from "../../../../schemas/operations.ts";
import type { Edit } from "../../../../schemas/records.ts";
import { Program } from "../../gate/proven/linked/program.ts";
import { checkAccess } from "../../gate/rails/access.ts";
import { areOfOneFamily } from "../../languages/registry.ts";
import { Document } from "../../workspace/document.ts";
import { withChanges } from "../../workspace/fork.ts";
import type { Project } from "../../workspace/project.ts";
import { sourceToEdit } from "../files.ts";
import { refuse } from "../operator.ts";
import { asEdits, doubtAbout, moduleToEdit, type Replacements } from "./checking.ts";
import { importersOf } from "./importers.ts";
import { Offers } from "./offers.ts";
import { type Caution, MovePlan } from "./plan.ts";
import { select } from "./selection.ts";
import type { ModuleSyntax } from "./syntax.ts";

const PLACES = ["after imports", "at first dropped import", "before imports", "at moved code"] as const;

/** Tries ever more cautious ways to make a move. Gives the first that the gate can prove, or why there is none. */
function provenEdits(project: Project, plan: MovePlan): Replacements | string {
  const failures = new Map<string, ReturnType<typeof doubtAbout>>();
  const failureWith = (caution: Caution): ReturnType<typeof doubtAbout> => {
    const edits = plan.editsWith(caution);
    const key = JSON.stringify([...edits]);
    if (!failures.has(key)) failures.set(key, doubtAbout(project, edits));
    return failures.get(key);
  };
  const withFewestLoads = (caution: Caution): Caution => {
    let best = caution;
    for (const specifier of caution.stillLoaded) {
      const fewer = { ...caution, stillLoaded: best.stillLoaded.filter((other) => other !== specifier) };
      if (!failureWith(fewer)) best = fewer;
    }
    return best;
  };

  let reason = "";
  for (const stillLoaded of [[], plan.loadsAtRisk()])
    for (const place of PLACES)
      for (const leavesImporters of [false, true]) {
        const caution = { stillLoaded, place, leavesImporters };
        const failure = failureWith(caution);
        if (!failure) return plan.editsWith(withFewestLoads(caution));
        if (failure.isFinal) return failure.doubt;
        // The plainest of the cautious ways shows best what stands in the way.
        if (place === "after imports") reason = failure.doubt;
      }
  return reason;
}

/** The project with the file that code moves to, which is empty if it is new. */
function withTarget(project: Project, { file, to }: Move): Project {
  if (to === file) refuse(`the code is in ${file} already`);
  if (!areOfOneFamily(file, to))
    refuse(`${to} must be in the language of ${file}, with an ending such as ${posix.extname(file)}`);
  const inaccessible = checkAccess(project, to, undefined);
  if (inaccessible) refuse(inaccessible.reason);
  if (project.tree.read(to) === undefined)
    return withChanges(project, [{ path: to, before: undefined, after: new Document("") }]);
  sourceToEdit(project, to);
  return project;
}

export function move(project: Project, request: Move, syntax: ModuleSyntax): Edit[] {
  const { file, names, to } = request;
  sourceToEdit(project, file);
  if (names.length === 0) refuse("nothing is named to move");
  const view = withTarget(project, request);
  const program = new Program(view.index);
  const [origin, target] = [moduleToEdit(program, file), moduleToEdit(program, to)];
  const offers = new Offers(program, origin, importersOf(view, program, file));
  const planFor = (companions: readonly string[]): MovePlan =>
    new MovePlan(
      program,
      syntax,
      offers,
      target,
      select(origin, names, companions, (name) => offers.isPrivate(name)),
    );

  const plan = planFor([]);
  const cycle = plan.cycle();
  if (cycle && cycle.companions.length === 0) refuse(cycle.reason);
  const edits = provenEdits(project, cycle ? planFor(cycle.companions) : plan);
  return typeof edits === "string" ? refuse(cycle?.reason ?? edits) : asEdits(project, edits);
}

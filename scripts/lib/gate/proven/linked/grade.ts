import { moduleSystemOf } from "../../../graph/resolution.ts";
import { commentsIn } from "../../../languages/layout.ts";
import type { Source } from "../../../languages/source.ts";
import { withChanges } from "../../../workspace/fork.ts";
import type { TextChange } from "../../../workspace/tree.ts";
import { type Grade, unless } from "../../grade.ts";
import type { Grading } from "../../grading.ts";
import { doubtAboutComments } from "../../inert/comments.ts";
import type { Excuses } from "../../rails/surfaces.ts";
import { linkagesOf, type Module } from "./module.ts";
import { hasMoved, type Pair } from "./pairing.ts";
import { relinkingOf } from "./proof.ts";

export interface LinkedGrade {
  grade: Grade;
  /** What the proof has accounted for in a file, so that the rails need not. Absent when it failed. */
  excusesIn?(path: string): Excuses;
}

/** The comments that went with their code, and those on imports, which come and go with them. */
function travellingComments(modules: readonly Module[], moves: readonly Pair[]): Set<string> {
  const comments = [
    ...moves.flatMap(({ old }) => commentsIn(old.module.source, old.statement.extent)),
    ...modules.flatMap((module) =>
      linkagesOf(module).flatMap((linkage) => commentsIn(module.source, module.source.lines.around(linkage))),
    ),
  ];
  return new Set(comments.map(({ body }) => body.trim()));
}

function doubtBesidesCode(
  before: readonly Source[],
  after: readonly Source[],
  grading: Grading,
): string | undefined {
  return before
    .map((old) => {
      const current = after.find(({ path }) => path === old.path) as Source;
      const elsewhere = after.flatMap((other) => (other === current ? [] : other.comments));
      const release = current.newerReleaseThan?.(old);
      const isNewToAll = release && before.every((one) => current.newerReleaseThan?.(one));
      return isNewToAll
        ? `the file would need ${release}`
        : doubtAboutComments(old, current, grading, elsewhere);
    })
    .find(Boolean);
}

/**
 * Grades the files of one edit as a whole. Undefined unless its top-level statements are the same as before.
 * A cleanup must leave exports alone even when that is safe, so only an approved edit `mayChangeExports`.
 */
export function gradeLinked(
  changes: readonly TextChange[],
  grading: Grading,
  mayChangeExports: boolean,
): LinkedGrade | undefined {
  const { project } = grading;
  const paths = changes.map(({ path }) => path);
  const relinking = relinkingOf(project.index, withChanges(project, changes).index, paths);
  if (typeof relinking === "string") return undefined;
  const { before, after, pairs, doubtAboutNames } = relinking;
  const sourcesOf = (modules: readonly Module[]): Source[] => modules.map(({ source }) => source);
  const doubt = relinking.doubt ?? doubtBesidesCode(sourcesOf(before), sourcesOf(after), grading);
  if (doubt) return { grade: unless(doubt, "proven") };

  const modules = [...before, ...after];
  const comments = travellingComments(modules, pairs.filter(hasMoved));
  const isOffered = (path: string, name: string): boolean =>
    moduleSystemOf(path).exposesAllNames ||
    modules.some(({ source }) => source.path === path && source.surface.exports().has(name));
  return {
    grade: unless(doubtAboutNames, "proven"),
    excusesIn: (path) => (surface, name) => {
      if (surface === "export") return mayChangeExports && isOffered(path, name);
      return surface === "directive" ? comments.has(name) : surface === "assertion";
    },
  };
}

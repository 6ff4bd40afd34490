import { serialisedAround, showsParameters } from "../../graph/javascript/function-text.ts";
import { mayBreakStandIns } from "../../graph/javascript/instances.ts";
import { fileBorrowing, fileFindingMethod } from "../../graph/javascript/reflection.ts";
import { compilerSettings } from "../../graph/javascript/tsconfig.ts";
import { isMentioned, mayBeReadFromVm } from "../../graph/mentions.ts";
import { fileReadingLocals } from "../../graph/python/reflection.ts";
import { certainFileOfImport } from "../../graph/resolution.ts";
import { Component } from "../../languages/components/source.ts";
import { keyName } from "../../languages/javascript/ast.ts";
import { javaScriptNormalForm } from "../../languages/javascript/normal-form/statements.ts";
import type { Surroundings } from "../../languages/javascript/normal-form/variables.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import type { ByFamily } from "../../languages/language.ts";
import type { Term } from "../../languages/normal-form.ts";
import { pythonNormalForm } from "../../languages/python/normal-form/statements.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { forFamilyOf } from "../../languages/registry.ts";
import type { Source } from "../../languages/source.ts";
import { nearest } from "../../workspace/config/manifests.ts";
import type { CrossFileIndex } from "../../workspace/index/cross-file.ts";
import { isDeclarationFile } from "../../workspace/paths.ts";
import type { Project } from "../../workspace/project.ts";
import type { Tree } from "../../workspace/tree.ts";
import type { CallSites } from "./lockstep/javascript/helpers.ts";
import { javaScriptAgrees, REWRITES_EXPRESSIONS } from "./lockstep/javascript/version.ts";
import { pythonAgrees } from "./lockstep/python/version.ts";
import { differOnlyInNames } from "./python-renames.ts";

/** One language's ways to prove an edit. */
interface Prover<Parsed extends Source = Source> {
  normalFormOf(project: Project, source: Parsed): Term | undefined;
  agreeInLockstep(project: Project, before: Parsed, after: Parsed, skipsTypes: boolean): boolean;
  differOnlyInHiddenNames?(project: Project, before: Parsed, after: Parsed): boolean;
  fileReadingLocals?(index: CrossFileIndex, source: Parsed): string | undefined;
}

const namedElsewhereTest =
  ({ index }: Project, path: string) =>
  (name: string): boolean =>
    index.ask(isMentioned, path, [name]);

const textOf = ({ tree }: Project, file: string | undefined): string | undefined =>
  file ? tree.document(file)?.text : undefined;

function surroundingsOf(project: Project, path: string, skipsTypes = false): Surroundings & CallSites {
  const { index } = project;
  const { ask } = index;
  const { jsxNames, unusedImports } = ask(compilerSettings, path);
  return {
    isNamedElsewhere: namedElsewhereTest(project, path),
    isFoundByReflection: (source, method) =>
      fileFindingMethod(index, source, method, keyName(method.key) ?? "") !== undefined,
    isBorrowed: (source, member) => fileBorrowing(index, source, member) !== undefined,
    serialisedAround: (source, node) => serialisedAround(index, source, node),
    showsParameters: (source, owner) => showsParameters(index, source, owner),
    isTypeChecked: !skipsTypes && nearest(project.tree, path, "tsconfig.json") !== undefined,
    textOfImport: (specifier) => textOf(project, ask(certainFileOfImport, path, specifier)),
    jsxNames,
    keepsImports: unusedImports === "kept",
    isRewired: (name) => ask(isMentioned, path, [name, "rewire"]),
    isReadFromVm: (name) => ask(mayBeReadFromVm, path, name),
  };
}

const javascript: Prover<JavaScriptSource> = {
  normalFormOf: (project, source) => javaScriptNormalForm(source, surroundingsOf(project, source.path)),
  agreeInLockstep(project, before, after, skipsTypes) {
    // A component's compiler decides when its code runs from the names that are written in it.
    if (before instanceof Component) return false;
    const { path } = before;
    const manifest = textOf(project, nearest(project.tree, path, "package.json")) ?? "";
    if (before.nodes("JSXElement").length > 0 && REWRITES_EXPRESSIONS.test(manifest)) return false;
    if (mayBreakStandIns(project.index, before, after)) return false;
    return javaScriptAgrees(before, after, surroundingsOf(project, path, skipsTypes));
  },
};

const python: Prover<PythonSource> = {
  normalFormOf: (_, source) => pythonNormalForm(source),
  agreeInLockstep: ({ index }, before, after) => pythonAgrees(index, before, after),
  differOnlyInHiddenNames: ({ index }, before, after) => differOnlyInNames(index, before, after),
  fileReadingLocals,
};

const PROVERS: ByFamily<Prover> = { javascript, python };

const proverOf = ({ path }: Source): Prover | undefined =>
  isDeclarationFile(path) ? undefined : forFamilyOf(path, PROVERS);

const lastNormalForm = new WeakMap<Source, { tree: Tree; logLength: number; term: Term | undefined }>();

/**
 * Undefined for a file about which nothing can be proven. The version after one edit is the version before the next,
 * so its form is kept until another file is edited.
 */
export function normalFormOf(project: Project, source: Source): Term | undefined {
  const { tree } = project;
  const last = lastNormalForm.get(source);
  if (last?.tree === tree && tree.hasOnlyEdited(source.path, last.logLength)) return last.term;
  const term = proverOf(source)?.normalFormOf(project, source);
  lastNormalForm.set(source, { tree, logLength: tree.log.length, term });
  return term;
}

/** Both proofs take local variables for hidden, so neither holds where called code looks at them. */
export function doubtAboutLocals({ index }: Project, source: Source): string | undefined {
  const reader = proverOf(source)?.fileReadingLocals?.(index, source);
  return reader && `${reader} reads the variables of the function that calls it, and may notice the change`;
}

/** Whether an edit only renames things whose names the normal form keeps, and which no code can in fact see. */
export const differOnlyInHiddenNames = (project: Project, before: Source, after: Source): boolean =>
  proverOf(before)?.differOnlyInHiddenNames?.(project, before, after) ?? false;

/** Whether two versions differ only in functions that do the same effects in the same order. */
export const agreeInLockstep = (
  project: Project,
  before: Source,
  after: Source,
  skipsTypes: boolean,
): boolean => proverOf(before)?.agreeInLockstep(project, before, after, skipsTypes) ?? false;

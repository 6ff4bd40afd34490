import { compilerSettings } from "../../graph/javascript/tsconfig.ts";
import { certainFileOfImport } from "../../graph/resolution.ts";
import { Component } from "../../languages/components/source.ts";
import { JavaScriptSource } from "../../languages/javascript/source.ts";
import { PythonSource } from "../../languages/python/source.ts";
import type { Source } from "../../languages/source.ts";
import { nearest } from "../../project/manifests.ts";
import { filesMentioning, mayBeReadFromVm } from "../../project/mentions.ts";
import { isDeclarationFile } from "../../project/paths.ts";
import type { Project } from "../../project/project.ts";
import { javaScriptNormalForm } from "./javascript.ts";
import type { Surroundings } from "./javascript-variables.ts";
import { javaScriptAgrees, REWRITES_EXPRESSIONS } from "./lockstep/javascript/version.ts";
import { pythonAgrees } from "./lockstep/python/version.ts";
import { pythonNormalForm } from "./python.ts";
import type { Term } from "./term.ts";

function surroundingsOf(project: Project, path: string): Surroundings {
  const ask = project.index.ask;
  const { jsxNames, unusedImports } = ask(compilerSettings, path);
  return {
    jsxNames,
    keepsImports: unusedImports === "kept",
    isRewired: (name) => ask(filesMentioning, path, [name, "rewire"])?.length !== 0,
    isReadFromVm: (name) => ask(mayBeReadFromVm, path, name),
  };
}

/** Undefined for a file about which nothing can be proven. */
export function normalFormOf(project: Project, source: Source): Term | undefined {
  if (isDeclarationFile(source.path)) return undefined;
  if (source instanceof PythonSource) return pythonNormalForm(source);
  if (!(source instanceof JavaScriptSource)) return undefined;
  return javaScriptNormalForm(source, surroundingsOf(project, source.path));
}

/** Whether two versions differ only in functions that do the same effects in the same order. */
export function agreeInLockstep(
  project: Project,
  before: Source,
  after: Source,
  skipsTypes: boolean,
): boolean {
  const { path } = before;
  // A component's compiler decides when its code runs from the names that are written in it.
  if (isDeclarationFile(path) || before instanceof Component) return false;
  const ask = project.index.ask;
  const isNamedElsewhere = (name: string): boolean => ask(filesMentioning, path, [name])?.length !== 0;
  if (before instanceof PythonSource && after instanceof PythonSource)
    return pythonAgrees(before, after, isNamedElsewhere);
  if (!(before instanceof JavaScriptSource && after instanceof JavaScriptSource)) return false;
  const textOf = (file: string | null | undefined) => (file ? project.tree.document(file)?.text : undefined);
  const manifest = textOf(nearest(project.tree, path, "package.json")) ?? "";
  if (before.nodes("JSXElement").length > 0 && REWRITES_EXPRESSIONS.test(manifest)) return false;
  return javaScriptAgrees(before, after, {
    ...surroundingsOf(project, path),
    isNamedElsewhere,
    isTypeChecked: !skipsTypes && nearest(project.tree, path, "tsconfig.json") !== undefined,
    textOfImport: (specifier) => textOf(ask(certainFileOfImport, path, specifier)),
  });
}

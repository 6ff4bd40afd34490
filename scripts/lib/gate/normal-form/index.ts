import { JavaScriptSource } from "../../languages/javascript/source.ts";
import { PythonSource } from "../../languages/python/source.ts";
import type { Source } from "../../languages/source.ts";
import { askerFor } from "../../project/cross-file.ts";
import { filesMentioning, mayBeReadFromVm } from "../../project/mentions.ts";
import { isDeclarationFile } from "../../project/paths.ts";
import type { Project } from "../../project/project.ts";
import { compilerSettings } from "../../project/tsconfig.ts";
import { javaScriptNormalForm } from "./javascript.ts";
import { pythonNormalForm } from "./python.ts";
import type { Term } from "./term.ts";

/** Undefined for a file about which nothing can be proven. */
export function normalFormOf(project: Project, source: Source): Term | undefined {
  const { path } = source;
  if (isDeclarationFile(path)) return undefined;
  if (source instanceof PythonSource) return pythonNormalForm(source);
  if (!(source instanceof JavaScriptSource)) return undefined;
  const ask = askerFor(project.index, []);
  const { jsxNames, unusedImports } = ask(compilerSettings, path);
  return javaScriptNormalForm(source, {
    jsxNames,
    keepsImports: unusedImports === "kept",
    isRewired: (name) => ask(filesMentioning, path, [name, "rewire"])?.length !== 0,
    isReadFromVm: (name) => ask(mayBeReadFromVm, path, name),
  });
}

import { isCheckedTypeScript } from "../../../graph/javascript/loading.ts";
import { compilerSettings, configOf } from "../../../graph/javascript/tsconfig.ts";
import { isTypeScriptFile } from "../../../workspace/paths.ts";
import type { Project } from "../../../workspace/project.ts";

const JAVASCRIPT = /\.([cm]?js|jsx)$/;

/**
 * Whether the checker could read a file. Only the checker knows whether a configuration includes it. The rules
 * are careful with types by themselves, so their fixes are not checked where nothing shows that a project checks types.
 */
export function mayBeRead({ tree }: Project, path: string, isBuiltIn = false): boolean {
  if (isTypeScriptFile(path) && !isBuiltIn) return true;
  return (
    (isTypeScriptFile(path) || JAVASCRIPT.test(path) || path.endsWith(".json")) &&
    (configOf(tree, path) !== undefined || isCheckedTypeScript(tree, path))
  );
}

/** Whether a change to a file's code is worth starting the checker for. */
export function mayBeChecked(project: Project, path: string, isBuiltIn = false): boolean {
  if (!mayBeRead(project, path, isBuiltIn)) return false;
  if (!JAVASCRIPT.test(path)) return isTypeScriptFile(path);
  const asksForIt = project.tree.document(path)?.text.includes("@ts-check");
  return asksForIt || project.index.ask(compilerSettings, path).checksJavaScript;
}

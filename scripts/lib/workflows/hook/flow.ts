import { posix } from "node:path";
import { languageOf } from "../../languages/registry.ts";
import { foldersFromRoot } from "../../workspace/paths.ts";
import type { Tree } from "../../workspace/tree.ts";

const PRAGMA = /^\s*(\/\/|\/?\*+).*@(no)?flow\b/m;
const FLOW_PACKAGE = /"(flow-bin|flow-remove-types|@babel\/(preset-flow|plugin-\w+-flow[\w-]*))"\s*:/;

/** Whether a JavaScript file may have Flow's types, which TypeScript and the parser here take for errors. */
export function mayBeFlow(tree: Tree, path: string): boolean {
  if (languageOf(path)?.name !== "javascript") return false;
  const textOf = (file: string): string | undefined => tree.document(file)?.text;
  return (
    PRAGMA.test(textOf(path) ?? "") ||
    foldersFromRoot(path).some(
      (folder) =>
        textOf(posix.join(folder, ".flowconfig")) !== undefined ||
        FLOW_PACKAGE.test(textOf(posix.join(folder, "package.json")) ?? ""),
    )
  );
}

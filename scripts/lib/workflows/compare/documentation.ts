import { posix } from "node:path";
import { gitAnswer } from "../../system/git.ts";
import { isCode } from "../../workspace/paths.ts";

const WELL_KNOWN =
  /^(readme|changelog|changes|history|contributing|licen[cs]e|copying|notice|authors|security|code_of_conduct)(\.(md|rst|adoc|txt))?$/i;
const PROSE = /\.(md|markdown|rst|adoc)$/i;
const AMONG_DOCS = /^[^/]+$|(^|\/)(docs?|documentation|\.changeset)\//;

function isNamedInCode(root: string, tip: string | undefined, name: string): boolean {
  const search = ["grep", "-z", "--files-with-matches", "--fixed-strings", "-e", name, tip ?? "--untracked"];
  return (
    gitAnswer(root, [...search, "--"])
      ?.split("\0")
      .some(isCode) ?? false
  );
}

/** Whether only people read a file. Markdown anywhere else may be a prompt, a template or a page. */
export function isDocumentation(root: string, tip: string | undefined, path: string): boolean {
  const name = posix.basename(path);
  if (WELL_KNOWN.test(name) && (PROSE.test(name) || /^[A-Z_]+(\.txt)?$/.test(name))) return true;
  return PROSE.test(name) && AMONG_DOCS.test(path) && !isNamedInCode(root, tip, name);
}

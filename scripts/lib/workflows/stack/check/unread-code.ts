import type { Definition } from "../../../graph/usage/facts.ts";
import { Graph } from "../../../graph/usage/graph.ts";
import { unusedExportsOf } from "../../../graph/usage/unused-definitions.ts";
import { isInLibrary } from "../../../graph/visibility.ts";
import { rules } from "../../../rules/catalogue.ts";
import { wantedMatches } from "../../../rules/findings.ts";
import { fileRecord, kindOf } from "../../../workspace/paths.ts";
import type { Project } from "../../../workspace/project.ts";
import { type Check, type Code, codeIn, type Found, foundAt } from "./subject.ts";

const ABOUT_UNREAD = /^(unused-(?!catch)|unread-|unreachable-)/;
/** Frameworks call these by name. */
const CONVENTIONAL = /^(main|handler|loader|action|middleware|GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/;

/** The rules trust a file that nothing imports to be a script. In new code it is more often left over. */
function unusedDefinitions({ index }: Project, code: Code): Found[] {
  const { path } = code;
  if (kindOf(path) === "test" || isInLibrary.answer(index, path)) return [];
  // A definition whose first line was only edited is not new.
  const rewritten = new Set(code.removed.flatMap(({ text }) => text.match(/[\w$]+/g) ?? []));
  const isNew = ({ start, name, exportedAs }: Definition): boolean =>
    code.isAdded(start) &&
    !rewritten.has(name) &&
    !CONVENTIONAL.test(name) &&
    !exportedAs.includes("default");
  return unusedExportsOf(new Graph(index, "program"), path, isNew).map(({ definition: { start, name } }) =>
    foundAt(code, start, `Nothing in the repository uses \`${name}\``),
  );
}

/** Asks of the tip, since what one slice adds is often for a later one to use. */
export const checkUnreadCode: Check = (subject) => {
  const { tip } = subject;
  const wanted = rules.filter(({ name }) => ABOUT_UNREAD.test(name));
  return [...codeIn(subject)].flatMap((code) => {
    if (tip.tree.document(code.path)?.text !== code.source.text) return [];
    const byRules = wantedMatches(tip, fileRecord(code.path), code.source, wanted)
      .filter(({ span }) => code.isAdded(span.start))
      .map(({ span, message }) => foundAt(code, span.start, message));
    return [
      ...byRules,
      ...unusedDefinitions(tip, code).filter(({ line }) => !byRules.some((found) => found.line === line)),
    ];
  });
};

import { loadParserFor } from "../../../scripts/lib/languages/registry.ts";
import { performProven } from "../../../scripts/lib/reviewers/refactoring/operation-steps.ts";
import { once } from "../../../scripts/lib/system/collections.ts";
import { Document } from "../../../scripts/lib/workspace/document.ts";
import { forkOf, withChanges } from "../../../scripts/lib/workspace/fork.ts";
import { open } from "../../support/in-process.ts";
import { repository } from "../../support/project.ts";

const emptyProject = once(() => open(repository({})));

/** A project that has these files, in memory. */
export async function projectOf(files) {
  for (const path of Object.keys(files)) await loadParserFor(path);
  const changes = Object.entries(files).map(([path, text]) => ({ path, after: new Document(text) }));
  return forkOf(withChanges(await emptyProject(), changes));
}

export const refusalOf = async (files, operation) =>
  (await performProven(await projectOf(files), operation)).reason ?? "";

export const move = (file, names, to) => ({ kind: "move", file, names: names.split(","), to });

export const rename = (file, name, to) => ({ kind: "rename", file, name, to });

/** Files from one text, in which a line such as `--- a.js` starts each. */
export const files = ([text]) =>
  Object.fromEntries(
    text
      .split(/^--- /m)
      .slice(1)
      .map((part) => [part.slice(0, part.indexOf("\n")), part.slice(part.indexOf("\n") + 1)]),
  );

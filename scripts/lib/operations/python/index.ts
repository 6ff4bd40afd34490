import type { Edit } from "../../../../schemas/records.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import type { Replacement } from "../../languages/text.ts";
import type { Project } from "../../workspace/project.ts";
import { editsTo, sourceToEdit } from "../files.ts";
import { move } from "../move/move.ts";
import { renameAcrossFiles } from "../move/rename.ts";
import type { Operator } from "../operator.ts";
import { extract } from "./extract/extract.ts";
import { inline } from "./inline/inline.ts";
import { merge } from "./merge/merge.ts";
import { pythonSyntax } from "./move.ts";
import { rename } from "./rename.ts";

const inOneFile =
  <Request extends { file: string }>(
    plan: (project: Project, source: PythonSource, request: Request) => Replacement[],
  ) =>
  (project: Project, request: Request): Edit[] => {
    const source = sourceToEdit(project, request.file) as PythonSource;
    return editsTo(project, request.file, plan(project, source, request));
  };

export const python: Operator = {
  extract: inOneFile(extract),
  move: (project, request) => move(project, request, pythonSyntax),
  inline: inOneFile(inline),
  merge: inOneFile(merge),
  rename: (project, request) =>
    renameAcrossFiles(project, request, pythonSyntax) ?? inOneFile(rename)(project, request),
};

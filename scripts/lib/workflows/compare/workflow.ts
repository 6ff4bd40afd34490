import { type ComparedChange, type CompareResult, verdicts } from "../../../../schemas/compare.ts";
import { secretsBehind } from "../../reports/redaction.ts";
import { printable, showProgress, showStatus } from "../../system/terminal.ts";
import { clip } from "../../system/words.ts";
import { type GitChange, isRegular } from "../../workspace/git/changes.ts";
import { findRenames } from "../../workspace/git/renames.ts";
import type { Project } from "../../workspace/project.ts";
import { isUnder } from "../../workspace/root.ts";
import { Diff } from "./diff.ts";
import { isDocumentation } from "./documentation.ts";
import { unknown, WHOLE_FILE } from "./entries.ts";
import { type FileChange, judgeFile } from "./file.ts";
import type { Request } from "./request.ts";
import { doubtsAboutTypes, typesOnlyAmong } from "./types.ts";

const UNSEEN = "it is a repository of its own, whose work is not compared";

/** Joins each deleted file with the new one that it became. */
function withMoves({ old, current }: Diff, changes: readonly GitChange[]): FileChange[] {
  const textsIn = ({ tree }: Project, some: readonly GitChange[]): Map<string, string> =>
    new Map(
      some.flatMap(({ path }) => {
        const text = current.eligibility.whyExcluded(path) ? undefined : tree.document(path)?.text;
        return text ? [[path, text]] : [];
      }),
    );
  const deleted = new Map(changes.filter(({ after }) => !after).map((change) => [change.path, change]));
  const added = deleted.size > 0 ? changes.filter(({ before }) => !before) : [];
  const origins = findRenames(textsIn(old, [...deleted.values()]), textsIn(current, added));
  const moved = new Set(origins.values());
  return changes
    .filter(({ path }) => !moved.has(path))
    .map((change) => {
      const origin = deleted.get(origins.get(change.path) ?? "") ?? change;
      return { ...change, from: origin.path, before: origin.before };
    });
}

export async function runCompare(project: Project, request: Request): Promise<CompareResult> {
  const { paths, tip } = request;
  const diff = await Diff.open(project, request);
  const isWanted = (path: string): boolean => paths.length === 0 || paths.some((one) => isUnder(path, one));
  const isProse = ({ path, before, after }: GitChange): boolean =>
    isRegular(after ?? before) && isDocumentation(project.root, tip, path);
  const wanted = diff.changes.filter(({ path }) => isWanted(path) && !diff.unseen.includes(path));
  const prose = new Set(wanted.filter(isProse));
  const files = withMoves(
    diff,
    wanted.filter((change) => !prose.has(change)),
  );
  const whyExcluded = (path: string): string | undefined =>
    paths.includes(path) ? undefined : diff.current.eligibility.whyExcluded(path);
  const edited = wanted.filter(({ path, before, after }) => before && after && !whyExcluded(path));
  const typesOnly = await typesOnlyAmong(
    diff,
    request,
    edited.map(({ path }) => path),
  );

  const changes: ComparedChange[] = [];
  for (const [index, change] of files.entries()) {
    const { path } = change;
    const label = `${clip(printable(path), 30)} (${index + 1} of ${files.length})`;
    showStatus(`  ${label}`);
    const entries = await judgeFile(diff, change, {
      excluded: whyExcluded(path),
      isTypesOnly: typesOnly.has(path),
      progress: (done, total) => showProgress(label, done, total),
    });
    changes.push(...entries.map((entry) => ({ file: path, ...entry })));
  }
  showStatus("");
  changes.push(...diff.unseen.filter(isWanted).map((file) => ({ file, ...unknown(WHOLE_FILE, UNSEEN) })));
  // The checker takes seconds to load a project, so it is asked only when it could change the answer.
  if (changes.every(({ verdict }) => verdict === "same"))
    changes.push(...(await doubtsAboutTypes(diff, request, changes)));

  const status = verdicts.find((verdict) => changes.some((change) => change.verdict === verdict)) ?? "same";
  const secrets = secretsBehind(
    [changes, files.map(({ from }) => ({ path: from }))],
    diff.old.tree,
    diff.current.tree,
  );
  return {
    status,
    changes: secrets.hideIn(changes),
    ...(prose.size > 0 && { documentation: [...prose].map(({ path }) => path) }),
  };
}

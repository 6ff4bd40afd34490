import { posix } from "node:path";
import { ANY_NAME, type Card, type Decision, type PlannedFile } from "../../../../schemas/refactor.ts";
import type { StoredProposal, Study } from "../../../../schemas/refactor-plan.ts";
import { isPublicFile, publicFilesExporting, resolvedExportsOf } from "../../graph/exports.ts";
import { moduleSystemOf } from "../../graph/resolution.ts";
import { TEST_RISKS } from "../../reports/refactor/card.ts";
import { lineCount } from "../../reviewers/refactoring/builtin-review.ts";
import { listSome } from "../../system/words.ts";
import { isManifest } from "../../workspace/paths.ts";
import type { Project } from "../../workspace/project.ts";

const BUILD_SETTINGS =
  /\.config\.\w+$|^\.\w+rc(\.\w+)?$|^(Makefile|Dockerfile|setup\.py|noxfile\.py|tox\.ini|gulpfile\.\w+)$/;

const isBuildSetting = (path: string): boolean =>
  isManifest(path) || BUILD_SETTINGS.test(posix.basename(path)) || /^\.(github|ci)\//.test(path);

/** The protected surfaces that a step touches. An export is internal unless a public file would lose it. */
export function surfacesOf(
  { index }: Project,
  { files, surfaces }: Pick<StoredProposal, "files" | "surfaces">,
): Card["surfaces"] {
  const actionOn = (path: string) => files.find((file) => file.path === path)?.action;
  const isInternal = (file: string, name: string): boolean => {
    if (name === ANY_NAME) return !isPublicFile(index, file);
    const moves =
      actionOn(file) !== "delete" && surfaces.some((other) => other.name === name && other.file !== file);
    if (!resolvedExportsOf(index, file).has(name))
      return !isPublicFile(index, file) || moduleSystemOf(file).exposesAllNames || moves;
    return moves || publicFilesExporting(index, file, name).length === 0;
  };
  const named = surfaces.filter(
    ({ file, surface }) =>
      actionOn(file) && surface !== "manifest" && !(surface === "export" && actionOn(file) === "create"),
  );
  const leaving = files
    .filter(({ action }) => action === "delete")
    .flatMap(({ path }) =>
      [...resolvedExportsOf(index, path).keys()]
        .filter((name) => !/^\w+\./.test(name) || name === "module.exports")
        .map((name) => ({ file: path, surface: "export" as const, name })),
    );
  const isMovedAway = (file: string, name: string): boolean =>
    actionOn(file) === "delete" &&
    !isPublicFile(index, file) &&
    surfaces.some((other) => other.name === name && other.file !== file);
  return [
    ...[...named, ...leaving].map((one) => ({
      ...one,
      internal:
        one.surface === "export" && (isMovedAway(one.file, one.name) || isInternal(one.file, one.name)),
    })),
    ...files
      .filter(({ action }) => action === "create")
      .map(({ path }) => ({ file: path, surface: "export" as const, name: ANY_NAME, internal: true })),
    ...files
      .filter(({ path }) => isBuildSetting(path))
      .map(({ path }) => ({ file: path, surface: "manifest" as const, name: path, internal: false })),
  ];
}

const EXCEPTIONS = {
  export: (name: string) => (name === ANY_NAME ? "the public API" : `the public export \`${name}\``),
  string: (name: string) => (name === ANY_NAME ? "any string" : `the string "${name}"`),
  directive: (name: string) => (name === ANY_NAME ? "any directive comment" : `the directive \`${name}\``),
  assertion: () => "what the tests assert",
  manifest: () => "the manifest or build configuration",
};

function sizeWaivers({ tree }: Project, files: readonly PlannedFile[], most: number): Decision[] {
  return files
    .filter(
      ({ path, lines, mechanical }) => lines > most && !(mechanical && lineCount(tree.document(path)) > most),
    )
    .map(({ path, lines }) => ({
      kind: "size-waiver",
      file: path,
      text: `Let ${path} have about ${lines} lines, over the limit of ${most}, instead of splitting it.`,
    }));
}

function likelyDead(steps: Card["steps"]): Decision[] {
  const ids = steps.filter(({ likely_dead }) => likely_dead).map(({ id }) => id);
  const text = `Delete the code of ${listSome(ids, ids.length)}. Nothing in the repository uses it, but something outside might.`;
  return ids.length > 0 ? [{ kind: "protected-surface", file: null, text }] : [];
}

/** Everything that only the user can allow. `--auto-approve` takes a card only when there is nothing. */
export function decisionsOn(
  baseline: Project,
  { target, map }: Study,
  card: Omit<Card, "decisions">,
): Decision[] {
  const { files, steps, surfaces, test, max_lines } = card;
  const exception = (file: string, text: string): Decision => ({ kind: "protected-surface", file, text });
  const ofTest: Decision[] =
    test && test.class !== "safe"
      ? [
          {
            kind: "test-command",
            file: null,
            text: `Run \`${test.command}\`, which ${TEST_RISKS[test.class]}: ${test.why}.`,
          },
        ]
      : [];
  return [
    ...ofTest,
    ...likelyDead(steps),
    ...sizeWaivers(baseline, files, max_lines),
    ...surfaces
      .filter(({ internal }) => !internal)
      .map(({ file, surface, name }) => exception(file, `Change ${EXCEPTIONS[surface](name)} in ${file}.`)),
    ...files
      .filter(({ path }) => map.dirty.includes(path) && !target.files.includes(path))
      .map(({ path }) =>
        exception(path, `Edit ${path}, which has uncommitted changes and is not the target.`),
      ),
  ];
}

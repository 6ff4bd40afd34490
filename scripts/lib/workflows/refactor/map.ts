import { posix } from "node:path";
import type { Finding } from "../../../../schemas/records.ts";
import type { Target, TargetMap } from "../../../../schemas/refactor.ts";
import { classifyCommand } from "../../gate/tested/command-class.ts";
import { testCommandsFor } from "../../gate/tested/suggestion.ts";
import { isPublicFile } from "../../graph/exports.ts";
import { linksTo } from "../../graph/imports.ts";
import { isDirective } from "../../languages/directives.ts";
import { languageOf } from "../../languages/registry.ts";
import type { Source } from "../../languages/source.ts";
import type { Span } from "../../languages/text.ts";
import { lineCount } from "../../reviewers/refactoring/builtin-review.ts";
import { dimensionOf } from "../../reviewers/refactoring/survey.ts";
import { unitsIn } from "../../rules/measures.ts";
import { clip, count, listSome } from "../../system/words.ts";
import { nearest, readJson } from "../../workspace/config/manifests.ts";
import { currentCommit, NO_VCS, uncommittedFiles } from "../../workspace/git/uncommitted.ts";
import { kindOf } from "../../workspace/paths.ts";
import type { Project } from "../../workspace/project.ts";

const [FEWEST_DIMENSIONS, MOST_DIMENSIONS] = [2, 5];
const PURPOSE_LENGTH = 100;
const LICENCE = /licen[cs]e|copyright/i;
const USUAL_DIMENSIONS = ["reuse", "complexity"];

export function chooseDimensions(wanted: readonly string[]): string[] {
  const distinct = new Set(wanted.map((dimension) => dimension.trim().toLowerCase()).filter(Boolean));
  const amount = Math.min(Math.max(distinct.size, FEWEST_DIMENSIONS), MOST_DIMENSIONS);
  return [...new Set([...distinct, ...USUAL_DIMENSIONS])].slice(0, amount);
}

function fileOnMap({ tree, index }: Project, path: string): TargetMap["files"][number] {
  const links = linksTo.answer(index, path);
  const exported = [...(tree.parsed(path)?.surface.exports().keys() ?? [])];
  const callersOf = (name: string): string[] =>
    links
      .filter(({ names, from }) =>
        names.length > 0
          ? names.includes(name)
          : ["default", "module.exports"].includes(name) || tree.document(from)?.text.includes(name),
      )
      .map(({ from }) => from);
  return {
    path,
    lines: lineCount(tree.document(path)),
    public: isPublicFile(index, path),
    exports: exported
      .filter((name) => name === "module.exports" || !/^\w+\./.test(name))
      .map((name) => ({ name, callers: [...new Set(callersOf(name))] })),
  };
}

/** The package's own tests come before the repository's. */
function testCommands({ tree }: Project, { files }: Target): string[] {
  const script = files.find((path) => languageOf(path)?.family === "javascript");
  const manifest = script && nearest(tree, script, "package.json");
  const folder = posix.dirname(manifest ?? ".");
  const own = manifest && Object(readJson(tree, manifest).scripts).test;
  const isNested = folder !== "." && /^[\w@][\w./@-]*$/.test(folder) && own;
  const atRoot = testCommandsFor(files, tree).join(" && ");
  const usesNodeTest = (path: string): boolean =>
    kindOf(path) === "test" &&
    /\.[cm]?js$/.test(path) &&
    Boolean(tree.document(path)?.text.includes("node:test"));
  const isPlaceholder = (command: string): boolean =>
    classifyCommand(tree, command).runs.every((one) => /^(echo|exit|true)\b/.test(one));
  const isBare = script && isPlaceholder(atRoot) && tree.paths().some(usesNodeTest);
  return [isNested ? `cd ${folder} && npm test` : "", atRoot, isBare ? "node --test" : ""].filter(
    (command) => command && !isPlaceholder(command),
  );
}

/** A licence in line comments has its keyword on only some of its lines. */
function continuesLicence({ text }: Source, { start }: Span): boolean {
  const paragraph =
    text
      .slice(0, start)
      .split(/\n\s*\n/)
      .at(-1) ?? "";
  return LICENCE.test(paragraph);
}

/** What a file says of itself: the first sentence of a docstring, or of a comment that stands apart from the code. */
function purposeOf(source: Source): string | undefined {
  const [first] = source.outline().root.children;
  const header = source.comments.find(
    (comment) =>
      !isDirective(source, comment) &&
      !source.text.startsWith("#!", comment.start) &&
      !continuesLicence(source, comment),
  );
  const isHeader =
    header &&
    header.end <= (first?.start ?? 0) &&
    (first?.kind === "import" || source.lines.isBlank(source.lines.lastLineOf(header) + 1));
  const text =
    first?.kind === "docstring"
      ? source.text.slice(first.start, first.end).replace(/^\w*["']+|["']+$/g, "")
      : isHeader && header.body;
  const [opening = ""] = (text || "")
    .replace(/^[ \t]*\*+|@file(overview)?\b/gm, "")
    .trim()
    .split(/\n[ \t]*[^a-z \t]|[.:](?:\s|$)/);
  return /\p{L}/u.test(opening) && !LICENCE.test(opening)
    ? clip(`${opening.trim()}.`, PURPOSE_LENGTH)
    : undefined;
}

function summaryOf({ tree }: Project, { symbol }: Target, files: TargetMap["files"]): string {
  const sources = files.flatMap(({ path }) => tree.parsed(path) ?? []);
  const lines = files.reduce((sum, file) => sum + file.lines, 0);
  const exports = files.flatMap((file) => file.exports);
  const callers = new Set(exports.flatMap((one) => one.callers));
  const defined = sources
    .flatMap((source) => unitsIn(source.outline().root))
    .flatMap(({ name }) => name ?? []);
  const purpose = sources.length === 1 && purposeOf(sources[0] as Source);
  const named = exports.map(({ name }) => name).filter((name) => /^[\w$]+$/.test(name) && name !== "default");
  const [verb, names] = named.length > 0 ? ["exports", named] : ["defines", defined];
  const parts = [
    `${symbol ? "Its file has " : ""}${count(lines, "line")}${files.length > 1 ? ` in ${files.length} files` : ""}`,
    names.length > 0 &&
      `${verb} ${listSome(
        names.map((name) => `\`${name}\``),
        4,
      )}`,
    callers.size > 0 && `imported by ${listSome([...callers], 2)}`,
  ];
  return `${purpose ? `${purpose} ` : ""}${parts.filter(Boolean).join("; ")}.`;
}

/** The built-in mapper. `seen` is what the rules find in the target. */
export function mapOf(
  project: Project,
  target: Target,
  seen: readonly Finding[],
  maxLines: number,
): TargetMap {
  const files = target.files.map((path) => fileOnMap(project, path));
  const commit = currentCommit(project.root);
  const isOversized = !target.symbol && files.some(({ lines }) => lines > maxLines);
  return {
    commit,
    dirty: commit === NO_VCS ? [] : uncommittedFiles(project.root).map(({ path }) => path),
    summary: summaryOf(project, target, files),
    files,
    test_commands: testCommands(project, target),
    dimensions: chooseDimensions([...(isOversized ? ["structure"] : []), ...seen.map(dimensionOf)]),
  };
}

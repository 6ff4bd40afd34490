import { posix, resolve } from "node:path";
import type { Target } from "../../../../schemas/refactor.ts";
import { filesMentioning } from "../../graph/mentions.ts";
import { languageOf, loadParserFor } from "../../languages/registry.ts";
import { Skipped } from "../../languages/source.ts";
import { unitsNamed } from "../../reviewers/refactoring/scope.ts";
import { statIfPresent } from "../../system/files.ts";
import { askLine, tell } from "../../system/terminal.ts";
import { count, listSome } from "../../system/words.ts";
import { isAudited, kindOf } from "../../workspace/paths.ts";
import type { Project } from "../../workspace/project.ts";
import { fromRoot, isUnder } from "../../workspace/root.ts";
import { Stop } from "./stop.ts";

/** More would not be one simplification, nor a card to read in a minute. */
const MOST_FILES = 25;
const FORMS = "Name a file, a folder, a function or class, or FILE:NAME.";

const unclear = (reason: string, next = FORMS): Stop => new Stop("NEEDS_CLARIFICATION", reason, next);

async function whyUnreadable({ eligibility, tree }: Project, path: string): Promise<string | undefined> {
  await loadParserFor(path);
  const source = eligibility.whyIneligible(path) ?? (languageOf(path) && tree.source(path));
  if (source instanceof Skipped) return source.reason;
  return typeof source === "string" ? source : undefined;
}

async function readable(project: Project, paths: readonly string[]): Promise<string[]> {
  const files: string[] = [];
  for (const path of paths) if (!(await whyUnreadable(project, path))) files.push(path);
  return files;
}

async function fileTarget(project: Project, path: string, symbol: string | null): Promise<Target> {
  const why = await whyUnreadable(project, path);
  if (why) throw new Stop("BLOCKED", `${path} cannot be refactored: ${why}.`, "Name another target.");
  if (!isAudited(posix.basename(path))) throw unclear(`${path} is not source code.`);
  const source = project.tree.parsed(path);
  if (symbol && !(source && unitsNamed(source, symbol).length > 0))
    throw unclear(`${path} defines no function or class \`${symbol}\`.`);
  return { name: symbol ? `${path}:${symbol}` : path, files: [path], symbol };
}

async function folderTarget(project: Project, folder: string): Promise<Target> {
  const name = folder || ".";
  const inside = project.tree
    .paths()
    .filter((path) => isUnder(path, folder) && isAudited(posix.relative(folder, path)))
    .filter((path) => !project.eligibility.whyExcluded(path) && project.tree.read(path));
  const product = inside.filter((path) => kindOf(path) === "app");
  const paths = product.length > 0 ? product : inside;
  if (paths.length > MOST_FILES)
    throw unclear(
      `${name} has ${count(paths.length, "source file")}, too many for one refactor.`,
      `Name at most ${MOST_FILES} of them. \`tidyline audit\` shows where to start.`,
    );
  const files = await readable(project, paths);
  if (files.length === 0) throw unclear(`${name} has no source file that can be refactored.`);
  return { name, files, symbol: null };
}

/** A bare word is a module's name, or else that of a function or class. */
async function namedTarget(project: Project, word: string): Promise<Target> {
  const isCode = (path: string): boolean => languageOf(path) !== undefined && kindOf(path) === "app";
  const isCalledSo = (path: string): boolean => [posix.parse(path).name, posix.basename(path)].includes(word);
  const modules = await readable(project, project.tree.paths().filter(isCode).filter(isCalledSo));
  const mentions = modules.length > 0 ? [] : (filesMentioning.answer(project.index, "", [word]) ?? []);
  const homes = (await readable(project, mentions.filter(isCode))).filter((path) => {
    const source = project.tree.parsed(path);
    return source && unitsNamed(source, word).length > 0;
  });
  const meanings = [...modules, ...homes.map((path) => `${path}:${word}`)];
  if (meanings.length > 1)
    throw unclear(`${word} could be any of ${listSome(meanings, 5)}.`, "Name one of them.");
  const [path] = [...modules, ...homes];
  if (!path)
    throw unclear(`"${word}" is not a file, a folder, or the name of exactly one function or class.`);
  return fileTarget(project, path, modules.length > 0 ? null : word);
}

function resolveTarget(project: Project, typed: string): Promise<Target> {
  if (typed.trim() === "") throw unclear("There is no target.");
  const exists = (path: string): boolean => path.length < 4096 && statIfPresent(resolve(path)) !== undefined;
  const [, file = "", symbol = null] = exists(typed)
    ? ["", typed]
    : (/^(.+?)(?:::?|#)([\p{L}\p{N}_$]+)$/u.exec(typed) ?? []);
  if (!file || !exists(file)) return namedTarget(project, typed);
  const path = fromRoot(project.root, file);
  const isFolder = statIfPresent(resolve(project.root, path))?.isDirectory();
  return isFolder && !symbol ? folderTarget(project, path) : fileTarget(project, path, symbol);
}

/** Works out what the user means. If that is unclear and they can be asked, they are asked once. */
export async function intake(project: Project, typed: string, canAsk: boolean): Promise<Target> {
  try {
    return await resolveTarget(project, typed);
  } catch (error) {
    if (!canAsk || !(error instanceof Stop) || error.status !== "NEEDS_CLARIFICATION") throw error;
    tell(`${error.message} ${error.next}`);
    const answer = await askLine("Target:");
    if (!answer) throw error;
    return resolveTarget(project, answer);
  }
}

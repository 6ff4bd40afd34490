import { posix } from "node:path";
import { isPublicFile } from "../../../graph/exports.ts";
import { textWithUses, WORD } from "../../../graph/mentions.ts";
import { moduleSystemOf, possibleFilesOf, resolve } from "../../../graph/resolution.ts";
import { EntryPoints } from "../../../graph/usage/entry-points.ts";
import { areOfOneFamily } from "../../../languages/registry.ts";
import { literalPattern } from "../../../system/words.ts";
import type { CrossFileIndex } from "../../../workspace/index/cross-file.ts";
import { definitionsOf, linkerOf, namesIn, type Program } from "./program.ts";

// What may rely on a file by other means than importing it.

const PROSE = /\.(mdx?|rst|txt|adoc)$|(^|\/)(CHANGELOG|LICENSE)[^/]*$/;
const QUOTED = /(["'`])([\w@~#$./-]+)\1/g;
const IMPORT_BEFORE = /\b(from|import|require)\s*\(?\s*$/;
const SWAPS_OR_READS =
  /mock|stub|proxyquire|rewire|quibble|replace|reload|\.modules|\.cache|spec_from|run_path|read_?(File|text)|open\(/i;
const STUBS_IMPORTS = /proxyquire|esmock|mockRequire|mockImport|\bt\.mock\(/;

/** The last word of the name by which a file is imported. */
const stemOf = (index: CrossFileIndex, path: string): string =>
  moduleSystemOf(path)
    .namesOf(index, path)
    .at(moduleSystemOf(path).exposesAllNames ? 0 : 1)
    ?.match(WORD)
    ?.at(-1) ?? "";

function filesHaving(
  index: CrossFileIndex,
  except: string,
  words: string[],
): { path: string; text: string }[] {
  const mayHave = index.havingWords(words);
  const patterns = words.map((word) => new RegExp(`(?<![\\w$])${literalPattern(word)}(?![\\w$])`));
  return [...index.tree.paths(), ...index.hidden().documents.keys()]
    .filter((path) => path !== except && mayHave(path))
    .map((path) => ({ path, text: textWithUses(index, path) }))
    .filter(({ text }) => patterns.every((pattern) => pattern.test(text)));
}

/** The text before each string in a file that names another file, other than in an import. */
function placesNaming(
  index: CrossFileIndex,
  { path, text }: { path: string; text: string },
  target: string,
): string[] {
  const stem = stemOf(index, target);
  return [...text.matchAll(QUOTED)].flatMap(({ 2: name = "", index: at }) => {
    const lead = text.slice(Math.max(0, at - 80), at);
    if (!name.includes(stem) || IMPORT_BEFORE.test(lead)) return [];
    const isPath = `/${target}`.endsWith(`/${name.replace(/^(\.\.?\/)+/, "")}`);
    const isModule = areOfOneFamily(path, target) && possibleFilesOf(index, path, name).includes(target);
    return isPath || isModule ? lead.split("\n").slice(-2).join("\n") : [];
  });
}

/** Names a file that mocks, reloads or reads this one by its path, and so relies on what is in it. */
export function whySwapped(index: CrossFileIndex, path: string): string | undefined {
  const stem = stemOf(index, path);
  // A stub's key is the path as the file under test writes it.
  const stubKey = new RegExp(`["'][^"'\\s]*/${literalPattern(stem)}(\\.\\w+)?["']\\s*:`);
  const swapper = filesHaving(index, path, [stem]).find(
    (file) =>
      areOfOneFamily(file.path, path) &&
      ((STUBS_IMPORTS.test(file.text) && stubKey.test(file.text)) ||
        placesNaming(index, file, path).some((lead) => SWAPS_OR_READS.test(lead))),
  );
  return swapper && `${swapper.path} mocks or reads ${path} by its path, and relies on what is in it`;
}

/** A manifest or script that lists a file by name, and would leave out a new one beside it. */
export function fileListing(index: CrossFileIndex, path: string): string | undefined {
  const name = literalPattern(posix.basename(path));
  const module = literalPattern(posix.parse(path).name);
  const lists = new RegExp(
    `"files"\\s*:\\s*\\[[^\\]]*["/]${name}"|^(COPY|ADD) .*\\b${name}\\b|py[-_]modules\\s*=\\s*\\[[^\\]]*["']${module}["']`,
    "m",
  );
  return filesHaving(index, path, [posix.parse(path).name.match(WORD)?.at(-1) ?? ""]).find(({ text }) =>
    lists.test(text),
  )?.path;
}

function fileNaming(index: CrossFileIndex, path: string, name: string): string | undefined {
  const [stem, word] = [stemOf(index, path), name].map(literalPattern);
  const qualified = `\\b${stem}(\\.\\w+)?[.:#]${word}\\b`;
  const inString = new RegExp(
    `["'\`][^"'\`\\s]*(${qualified}|\\}\\.${word}["'.])|(>>>|["']).*\\b${stem} import .*\\b${word}\\b`,
  );
  const inOtherFile = new RegExp(`${qualified}|\\b${stem} import\\b`);
  return filesHaving(index, path, [stemOf(index, path), name]).find((file) => {
    if (areOfOneFamily(file.path, path))
      return inString.test(file.text) || placesNaming(index, file, path).length > 0;
    return PROSE.test(file.path)
      ? file.text.includes(">>>") && inOtherFile.test(file.text)
      : inOtherFile.test(file.text) || placesNaming(index, file, path).length > 0;
  })?.path;
}

const roleOf = (index: CrossFileIndex, path: string) =>
  new EntryPoints(index, "program").plainRoleOf(path) ?? "program";

/** Whether another project, a framework or a person may load a file. */
export const isLoadedFromOutside = (index: CrossFileIndex, path: string): boolean =>
  isPublicFile(index, path) || roleOf(index, path) !== "program";

/** A framework may take any file in these folders for a route, and give a meaning to each of its exports. */
export const mayBeRoute = (index: CrossFileIndex, path: string): boolean =>
  /(^|\/)(pages|app|routes|api|functions)\//.test(path) && roleOf(index, path) === "hosted";

/** Whether a name that can be imported from a file is there for that. In Python even `os` can be. */
function isMeantForOthers(program: Program, path: string, name: string): boolean {
  const module = program.moduleAt(path);
  const { exposesAllNames, offersImports } = moduleSystemOf(path);
  if (!module || !exposesAllNames || module.starNames?.includes(name) || namesIn(module).exports.has(name))
    return true;
  const isDefined = definitionsOf(module, name).some(({ value }) => !value);
  return !name.startsWith("_") && (isDefined || offersImports?.(path) === true);
}

/** Why a file must go on offering a name even when no import takes it. */
export function whyOfferedToOutsiders(program: Program, path: string, name: string): string | undefined {
  const { index } = program;
  if (index.isPartial()) return "some files of the repository cannot be searched";
  if (isMeantForOthers(program, path, name) && isLoadedFromOutside(index, path)) return `${path} is public`;
  const isListed = program.moduleAt(path)?.starNames?.includes(name);
  if (isListed && moduleSystemOf(path).offersImports?.(path)) return "its package lists it for others";
  const own = moduleSystemOf(path).exposesAllNames
    ? `.${posix.parse(path).name}`
    : `./${posix.parse(path).name}`;
  const twin = resolve(index, path, own).candidates.find((other) => other !== path);
  if (twin) return `${twin} may stand in for ${path}`;
  const sort = program.statementsDefining({ path, name })[0]?.sort;
  if (linkerOf(path)?.mayBeFetched?.(index, path, name, sort)) return "it may be fetched by its name";
  const naming = fileNaming(index, path, name);
  return naming && `${naming} names it`;
}

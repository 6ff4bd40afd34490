import { posix } from "node:path";
import { LICENCE } from "../../gate/proven/linked/comments.ts";
import { isForChecker } from "../../gate/proven/linked/python/linkages.ts";
import { isScript, nameFromBeside } from "../../gate/proven/linked/python/module.ts";
import { moduleOf, topPackageOf } from "../../graph/python/packages.ts";
import { fileOfImport } from "../../graph/resolution.ts";
import { indentUnit } from "../../languages/layout.ts";
import { is, isStringStatement } from "../../languages/python/ast.ts";
import { commentsAbove } from "../../languages/python/removal.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { isStandardName } from "../../languages/python/standard-library.ts";
import { moduleNameFor } from "../../rules/reuse/python-import.ts";
import type { CrossFileIndex } from "../../workspace/index/cross-file.ts";
import { type ModuleSyntax, type Wanted, wantedFor, widthOf } from "../move/syntax.ts";
import { rename } from "./rename.ts";

const DOTTED_NAME = /^\.*[A-Za-z_]\w*(\.[A-Za-z_]\w*)*$|^\.+$/;
const FOR_WHOLE_FILE = /coding[:=]|^\s*(ruff|flake8|mypy|pylint|pyright):/;

const isStandard = (specifier: string): boolean => isStandardName(specifier.split(".")[0] ?? "");

function importLines(style: PythonSource, wanted: readonly Wanted[], isMultiline = false): string[] {
  const wholes = wanted
    .filter(({ member }) => member === undefined)
    .map(({ specifier, local, bindsPackage }) => `import ${specifier}${bindsPackage ? "" : ` as ${local}`}`);
  // `a as a` tells linters and type checkers that the name is passed on.
  const items = wanted.flatMap(({ member, local, exported }) => {
    if (member === undefined) return [];
    if (member === local && !exported) return member;
    return `${member} as ${local}`;
  });
  if (items.length === 0) return wholes;
  const head = `from ${wanted[0]?.specifier} import `;
  const line = head + items.join(", ");
  const fits = line.length <= widthOf(style) && !(isMultiline && items.length > 1);
  return [
    ...wholes,
    ...(fits ? [line] : [`${head}(`, ...items.map((item) => `${indentUnit(style)}${item},`), ")"]),
  ];
}

/** The name of a file, worked out from a name that is known to reach another. */
function nameLike({ specifier, file }: { specifier: string; file: string }, wanted: string): string {
  const [, dots = "", dotted = ""] = /^(\.*)(.*)$/.exec(specifier) ?? [];
  const root = posix.join(moduleOf(`./${file}`), "../".repeat(dotted ? dotted.split(".").length : 0));
  const parts = posix.relative(root, moduleOf(wanted)).split("/");
  const ups = parts.filter((part) => part === "..").length;
  return dots + ".".repeat(ups) + parts.slice(ups).join(".");
}

/** How one module of a package may name another: as it names a third, or relatively unless it is run as a script. */
function namesInPackage(index: CrossFileIndex, source: PythonSource, file: string): string[] {
  const [top, theirs] = [source.path, file].map((path) => index.ask(topPackageOf, path));
  if (top === undefined || top !== theirs) return [];
  const likes = source.imports().flatMap(({ specifier }) => {
    const other = index.ask(fileOfImport, source.path, specifier);
    return other?.startsWith(`${top}/`) ? { specifier, file: other } : [];
  });
  const beside = { specifier: ".", file: posix.join(posix.dirname(source.path), "__init__.py") };
  return [...likes, ...(isScript(source) ? [] : [beside])].map((like) => nameLike(like, file));
}

export const pythonSyntax: ModuleSyntax<PythonSource> = {
  blankLines: 2,
  specifierFor(index, source, file, like) {
    const { ask } = index;
    const isValid = (name: string | undefined): boolean =>
      name !== undefined && DOTTED_NAME.test(name) && ask(fileOfImport, source.path, name) === file;
    if (!like)
      return [moduleNameFor({ source, ask }, file), ...namesInPackage(index, source, file)].find(isValid);
    const name = nameLike(like, file);
    return isValid(name) && name.startsWith(".") === like.specifier.startsWith(".") ? name : undefined;
  },

  rebase(specifier, from, to) {
    const [, dots = "", dotted = ""] = /^(\.*)(.*)$/.exec(specifier) ?? [];
    if (!dots) return specifier;
    const module = posix.join(from, "../".repeat(dots.length), dotted.replaceAll(".", "/"));
    const parts = posix.relative(posix.dirname(to), module).split("/");
    const ups = parts.filter((part) => part === "..").length;
    return ".".repeat(ups + 1) + parts.slice(ups).join(".");
  },
  importLines,
  areApart: (first, second) => isStandard(first) && !isStandard(second),
  loadLines(style, linkage) {
    const [first = "", ...rest] = importLines(
      style,
      linkage.links.map((link) => wantedFor(link)),
    );
    return [`${first}  # noqa: F401`, ...rest];
  },
  typeSection: (lines, style) => [
    "",
    "if TYPE_CHECKING:",
    ...lines.map((line) => line && indentUnit(style) + line),
  ],
  typeSectionIn(source) {
    const [only, another] = source.root.children.filter((node) => isForChecker(source, node));
    return another ? undefined : only;
  },
  typeGuard: {
    specifier: "typing",
    member: "TYPE_CHECKING",
    local: "TYPE_CHECKING",
    exported: undefined,
    isType: false,
  },
  headerOf(source) {
    const top = source.root.children[0]?.start ?? 0;
    const leading = source.comments.filter(
      ({ end, start }) => end <= top && !source.text.startsWith("#!", start),
    );
    const kept = leading.some(({ body }) => LICENCE.test(body))
      ? leading
      : leading.filter(({ body }) => FOR_WHOLE_FILE.test(body));
    return [kept, source.nodes("future_import_statement")].map((spans) =>
      spans.map(({ start, end }) => source.text.slice(start, end)).join("\n"),
    );
  },
  topOf(source) {
    const first = source.root.children.find(
      (node, at) => !is(node, "future_import_statement") && !(at === 0 && isStringStatement(node)),
    );
    if (!first) return source.text.length;
    const [comment] = commentsAbove(source, first);
    return source.lines.around(comment && comment.start > 0 ? comment : first).start;
  },
  textOf: ({ text }, { extent }) => text.slice(extent.start, extent.end),
  // The logger keeps its name, by which it is configured and its records are known.
  copyOf: (index, source, { start, end }) =>
    source.text.slice(start, end).replace("__name__", () => nameFromBeside(index, source) ?? "__name__"),
  reimport({ starNames, source }, wanted, isUsed, offeredAs) {
    const name = wanted.local as string;
    const needsMark = offeredAs.length > 0 && !starNames?.includes(name) && !(isUsed && isScript(source));
    return [{ ...wanted, exported: needsMark ? name : undefined }];
  },
  exportEdits: () => [],
  renameIn: rename,
  itemText: (_, { exported }, member, name) => (member === name && !exported ? name : `${member} as ${name}`),
  aliasLine: (_, name, oldName) => `${oldName} = ${name}`,
  isFooter: ({ source }, { start }) => source.text.startsWith("if __name__", start),
};

import { posix } from "node:path";
import { LICENCE } from "../../gate/proven/linked/comments.ts";
import { prologueOf } from "../../gate/proven/linked/javascript/module.ts";
import { PRAGMA } from "../../gate/proven/linked/javascript/statements.ts";
import { type Link, linkagesOf, type Module } from "../../gate/proven/linked/module.ts";
import { definitionsOf } from "../../gate/proven/linked/program.ts";
import { isRelative, withoutExtension } from "../../graph/javascript/paths.ts";
import { fileOfImport } from "../../graph/resolution.ts";
import type { Binding } from "../../languages/javascript/bindings.ts";
import { semicolonOf } from "../../languages/javascript/habits.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { commentsIn, indentAt, indentUnit, isOneLine } from "../../languages/layout.ts";
import type { Replacement } from "../../languages/text.ts";
import { isCommonJs, quoteOf, specifierFor, topOf } from "../../rules/reuse/javascript-import.ts";
import { groupBy } from "../../system/collections.ts";
import { type ModuleSyntax, type Wanted, widthOf } from "../move/syntax.ts";
import { refuse } from "../operator.ts";
import { replacementsFor } from "./rename/rename.ts";

const FOR_WHOLE_FILE = /^\s*(eslint|oxlint)(-disable|-env)?(\s|$)|^\s*globals? |-ignore-(all|file)\b/;

const relativeTo = (from: string, path: string): string =>
  posix.relative(posix.dirname(from), path).replace(/^(?!\.\.(\/|$))/, "./");

function quoted(style: JavaScriptSource, specifier: string): string {
  if (/["'\\\n]/.test(specifier)) refuse(`${specifier} cannot be written in an import`);
  const quote = quoteOf(style) ?? '"';
  return quote + specifier + quote;
}

/** `head { items } tail`, on one line if it fits. */
function listed(
  style: JavaScriptSource,
  head: string,
  items: readonly string[],
  tail: string,
  isMultiline = false,
): string[] {
  const pad = /^(import|const|export) \{\w/m.test(style.text) ? "" : " ";
  const end = tail + semicolonOf(style);
  const line = `${head}{${pad}${items.join(", ")}${pad}}${end}`;
  if (items.length === 1 || (!isMultiline && line.length <= widthOf(style))) return [line];
  const lastComma = /,\r?\n\s*[}\]]/.test(style.text) ? "," : "";
  return [
    `${head}{`,
    ...items.map((item, at) => `${indentUnit(style)}${item}${at < items.length - 1 ? "," : lastComma}`),
    `}${end}`,
  ];
}

function requireLines(style: JavaScriptSource, wanted: readonly Wanted[], isMultiline: boolean): string[] {
  const call = `require(${quoted(style, wanted[0]?.specifier ?? "")})`;
  const keyword = /^var \w+ = require/m.test(style.text) && !/^const /m.test(style.text) ? "var" : "const";
  const end = semicolonOf(style);
  const wholes = wanted
    .filter(({ member }) => member === undefined)
    .map(({ local }) => `${keyword} ${local} = ${call}${end}`);
  const members = wanted.filter(({ member }) => member !== undefined);
  if (keyword === "var")
    return [...wholes, ...members.map(({ member, local }) => `var ${local} = ${call}.${member}${end}`)];
  const items = members.map(({ member, local }) => (member === local ? `${local}` : `${member}: ${local}`));
  return [...wholes, ...(items.length > 0 ? listed(style, "const ", items, ` = ${call}`, isMultiline) : [])];
}

function importLines(style: JavaScriptSource, wanted: readonly Wanted[], isMultiline = false): string[] {
  if (isCommonJs(style)) return requireLines(style, wanted, isMultiline);
  const { specifier = "", attributes = "" } = wanted[0] ?? {};
  const from = ` from ${quoted(style, specifier)}${attributes}`;
  const linesFor = (keyword: "import" | "export", own: readonly Wanted[]): string[] => {
    const areTypes = own.every(({ isType }) => isType) && style.isTypeScript;
    const nameOf = ({ local, exported }: Wanted) => local ?? exported;
    const alone = (one: Wanted, text: string): string =>
      `${keyword} ${one.isType && style.isTypeScript ? "type " : ""}${text}${from}${semicolonOf(style)}`;
    const wholes = own
      .filter(({ member }) => member === undefined)
      .map((one) => alone(one, `* as ${nameOf(one)}`));
    const first = keyword === "import" ? own.find(({ member }) => member === "default") : undefined;
    const named = own.filter((one) => one.member !== undefined && one !== first);
    const marksEach = style.isTypeScript && !areTypes;
    const items = named.map(
      (one) =>
        `${one.isType && marksEach ? "type " : ""}${one.member}${one.member === nameOf(one) ? "" : ` as ${nameOf(one)}`}`,
    );
    const joinsDefault = first && !first.isType && items.length > 0;
    const head = `${keyword} ${areTypes ? "type " : ""}${joinsDefault ? `${first.local}, ` : ""}`;
    return [
      ...(first && !joinsDefault ? [alone(first, `${first.local}`)] : []),
      ...wholes,
      ...(items.length > 0 ? listed(style, head, items, from, isMultiline) : []),
    ];
  };
  // `{ type A, b }` needs a newer compiler than `type { A }` does.
  const mixesTypes = /[{,]\s*type\s+[\w$]+\s*([,}]|as\b)/.test(style.text) || !style.isTypeScript;
  const keywordOf = ({ local }: Wanted) => (local === undefined ? "export" : "import");
  const groups = groupBy(wanted, (one) => `${keywordOf(one)} ${one.isType && !mixesTypes}`);
  return ["import false", "import true", "export false", "export true"].flatMap((key) => {
    const own = groups.get(key) ?? [];
    return own[0] ? linesFor(keywordOf(own[0]), own) : [];
  });
}

function commonJsExportEdits(
  module: Module,
  names: readonly string[],
  style: JavaScriptSource,
  mayShrink: boolean,
): Replacement[] {
  const { source } = module;
  const { text, lines, path } = source;
  if (module.isOpaque)
    refuse(`${path} would have to export \`${names[0]}\`, but its exports are not a plain list`);
  const lineBreak = lines.breakAt(0);
  const list = linkagesOf(module).findLast(({ specifier }) => specifier === undefined);
  const last = list?.links.at(-1);
  const insert = (at: number, added: string): Replacement[] => [{ start: at, end: at, text: added }];
  if (!list)
    return insert(
      text.length,
      lineBreak + listed(style, "module.exports = ", names, "").join(lineBreak) + lineBreak,
    );
  if (!last)
    return [
      {
        start: list.start,
        end: list.end,
        text: listed(style, "module.exports = ", names, "").join(lineBreak),
      },
    ];
  if (last.start === list.start) {
    const holder = text.startsWith("module", list.start) ? "module.exports" : "exports";
    return insert(
      list.end,
      names.map((name) => `${lineBreak}${holder}.${name} = ${name}${semicolonOf(style)}`).join(""),
    );
  }
  const [first = last] = list.links;
  const isInLine = isOneLine(source, list) || !lines.startsLine(first.start);
  const separator = isInLine ? ", " : `,${lineBreak}${indentAt(source, first.start)}`;
  // Items may be taken from the end of a list while these are added, but only in the file that code leaves.
  if (!mayShrink && commentsIn(source, { start: last.end, end: list.end }).length === 0)
    return insert(last.end, names.map((name) => separator + name).join(""));
  if (isInLine) return insert(first.start, names.map((name) => `${name}, `).join(""));
  return insert(
    lines.around(first).start,
    names.map((name) => `${indentAt(source, first.start)}${name},${lineBreak}`).join(""),
  );
}

function itemText(source: JavaScriptSource, link: Link, member: string, name: string): string {
  const text = source.textOf(link);
  const isExport = link.local === undefined;
  if (scopesOf(source).topLevel === "module") {
    if (text.startsWith("export default")) return text.replace(/[\w$]+(?=\s*;?$)/, () => member);
    return `${/^type\s+(?!as\b)/.test(text) ? "type " : ""}${member}${member === name ? "" : ` as ${name}`}`;
  }
  // Either `exports.name = member` or `name = require("…").member`.
  const assignment = /^((?:module\.)?exports\.)?[\w$]+(\s*=\s*(?:require\(.*\)\s*\.)?)[\w$]+(\s*;?)$/s.exec(
    text,
  );
  if (assignment) return `${assignment[1] ?? ""}${name}${assignment[2]}${member}${assignment[3]}`;
  if (member === name) return name;
  return isExport ? `${name}: ${member}` : `${member}: ${name}`;
}

export const javaScriptSyntax: ModuleSyntax<JavaScriptSource> = {
  blankLines: 1,
  specifierFor({ ask }, source, file, like) {
    const means = (specifier: string): boolean => ask(fileOfImport, source.path, specifier) === file;
    const aliased =
      like && !isRelative(like.specifier)
        ? posix.join(
            posix.dirname(like.specifier),
            posix.relative(posix.dirname(like.file), withoutExtension(file)),
          ) + like.specifier.slice(withoutExtension(like.specifier).length)
        : undefined;
    if (aliased) return means(aliased) ? aliased : undefined;
    return [specifierFor({ source, ask }, file), relativeTo(source.path, file)].find(means);
  },
  rebase: (specifier, from, to) =>
    isRelative(specifier) && posix.dirname(from) !== posix.dirname(to)
      ? relativeTo(to, posix.join(posix.dirname(from), specifier))
      : specifier,
  importLines,
  loadLines(style, { specifier = "", attributes }) {
    const name = quoted(style, specifier);
    return [`${isCommonJs(style) ? `require(${name})` : `import ${name}${attributes}`}${semicolonOf(style)}`];
  },
  headerOf(source) {
    const top = source.program.body[0]?.start ?? 0;
    const leading = source.comments.filter(
      ({ end, start }) => end <= top && !source.text.startsWith("#!", start),
    );
    const hasLicence = leading.some(({ body, style }) => style === "line" && LICENCE.test(body));
    const kept = leading.filter(
      ({ body, style }) =>
        (hasLicence && style === "line") || [LICENCE, PRAGMA, FOR_WHOLE_FILE].some((kind) => kind.test(body)),
    );
    return [kept, prologueOf(source)].map((spans) => spans.map((span) => source.textOf(span)).join("\n"));
  },
  topOf(source) {
    const first = source.program.body[prologueOf(source).length];
    return first ? topOf(source, first) : source.text.length;
  },
  textOf({ text, program }, { extent, start }, isExported) {
    const lead = text.slice(extent.start, start).replace(/\bexport\s+(default\s+)?$/, "");
    const keyword = isExported && program.sourceType === "module" ? "export " : "";
    return lead + keyword + text.slice(start, extent.end);
  },
  copyOf: (_, source, statement) => source.textOf(statement),
  reimport: (_, wanted, isUsed, offeredAs) => [
    ...(isUsed ? [wanted] : []),
    ...offeredAs.map((exported) => ({ ...wanted, local: undefined, exported })),
  ],
  exportEdits(module, own, moved, style) {
    if (module.copiesImports)
      return own.length + moved.length > 0
        ? commonJsExportEdits(module, [...own, ...moved], style, own.length > 0)
        : [];
    const statements = new Set(own.flatMap((name) => definitionsOf(module, name)));
    return [...statements].map(({ start }) => ({ start, end: start, text: "export " }));
  },
  renameIn: (_, source, { name, to }) =>
    replacementsFor(source, scopesOf(source).top.bindings.get(name) as Binding, to),
  itemText,
  aliasLine: (source, name, oldName, isType) =>
    listed(source, isType ? "export type " : "export ", [`${name} as ${oldName}`], "").join(""),
  isFooter: ({ source }, item) =>
    item.kind === "linkage"
      ? item.specifier === undefined
      : /^(module\.exports\b|if \(require\.main)/.test(source.text.slice(item.start, item.end)),
};

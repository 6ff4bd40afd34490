import { posix } from "node:path";
import { packageSettings } from "../../graph/javascript/loading.ts";
import { certainFileOfImport, fileOfImport } from "../../graph/resolution.ts";
import { isDirective, isTypedDoc } from "../../languages/directives.ts";
import { is, type Node } from "../../languages/javascript/ast.ts";
import { semicolonOf } from "../../languages/javascript/habits.ts";
import { isPlainProperty, requiredBy } from "../../languages/javascript/loading.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { indentAt, isOneLine } from "../../languages/layout.ts";
import { languageOf } from "../../languages/registry.ts";
import type { Replacement } from "../../languages/text.ts";
import { nearest } from "../../workspace/config/manifests.ts";
import { defineQuery } from "../../workspace/index/cross-file.ts";
import { kindOf } from "../../workspace/paths.ts";
import { type Context, commentAfter, commentsAbove } from "../javascript/support/matching.ts";
import { requiredFor } from "../javascript/support/unused.ts";

const RELATIVE = {
  module: /\bfrom\s*["'](\.\.?\/[^"'\n]*)["']/g,
  commonjs: /\brequire\(["'](\.\.?\/[^"'\n]*)["']\)/g,
};

const LICENCE = /\b(copyright|licen[cs]ed?)\b/i;

type Ending = "none" | "own" | "compiled";

export const isCommonJs = (source: JavaScriptSource): boolean => scopesOf(source).topLevel === "commonjs";

/** How a file, or else the rest of its package, ends the paths that it imports. */
const usualEnding = defineQuery("import-ending", (index, path: string, kind: keyof typeof RELATIVE) => {
  const { tree } = index;
  const endingIn = (file: string): Ending | undefined => {
    const [ending] = [...(tree.document(file)?.text ?? "").matchAll(RELATIVE[kind])].flatMap(
      ([, specifier = ""]): Ending[] => {
        const found = fileOfImport.answer(index, file, specifier);
        if (!found || languageOf(found)?.name !== languageOf(path)?.name) return [];
        if (!languageOf(specifier)) return ["none"];
        return [posix.extname(specifier) === posix.extname(found) ? "own" : "compiled"];
      },
    );
    return ending;
  };
  const home = nearest(tree, path, "package.json");
  const peers = tree
    .paths()
    .filter((other) => posix.extname(other) === posix.extname(path) && !index.eligibility.whyExcluded(other))
    .sort((a, b) => Number(kindOf(a) === "test") - Number(kindOf(b) === "test"));
  for (const file of [path, ...peers]) {
    const ending = nearest(tree, file, "package.json") === home && endingIn(file);
    if (ending) return ending;
  }
  return undefined;
});

/** The path by which this project would import a file. */
export function specifierFor({ source, ask }: Pick<Context, "source" | "ask">, file: string): string {
  const path = posix.relative(posix.dirname(source.path), file).replace(/^(?!\.\.\/)/, "./");
  const mayOmit = isCommonJs(source) || (source.isTypeScript && !ask(packageSettings, source.path).isModule);
  const usual = ask(usualEnding, source.path, isCommonJs(source) ? "commonjs" : "module");
  const ending = usual ?? (mayOmit ? "none" : "compiled");
  if (ending === "none" && !/\.[cm][jt]s$/.test(path)) return path.replace(/\.\w+$/, "");
  return ending === "own" ? path : path.replace(/\.([cm]?)tsx?$/, ".$1js");
}

const isPrologue = (node: Node): boolean => is(node, "ExpressionStatement") && Boolean(node.directive);

/** The imports at the top of a file, before which none of its own code can run. */
function leadingImports(source: JavaScriptSource): Node[] {
  const isImport = (node: Node): boolean =>
    is(node, "ImportDeclaration") ||
    (is(node, "VariableDeclaration") &&
      node.declarations.every(
        (one) =>
          requiredFor(source, one) !== undefined &&
          (is(one.id, "Identifier") ||
            (is(one.id, "ObjectPattern") && one.id.properties.every(isPlainProperty))),
      ));
  const statements = source.program.body.filter((node) => !isPrologue(node));
  const end = statements.findIndex((node) => !isImport(node));
  return end < 0 ? statements : statements.slice(0, end);
}

/** An import at the top that loads a file when the program runs, with the names that it lists. */
export interface Existing {
  statement: Node;
  listed: Node[];
}

export function existingImportsOf({ source, ask }: Context, file: string): Existing[] {
  const means = (specifier: string | undefined): boolean =>
    specifier !== undefined && ask(certainFileOfImport, source.path, specifier) === file;
  return leadingImports(source).flatMap((statement): Existing[] => {
    if (is(statement, "ImportDeclaration")) {
      const listed = statement.specifiers.filter((one) => is(one, "ImportSpecifier"));
      return statement.importKind !== "type" && means(statement.source.value) ? [{ statement, listed }] : [];
    }
    return (is(statement, "VariableDeclaration") ? statement.declarations : [])
      .filter(({ init }) => means(requiredBy(source, init)))
      .map(({ id }) => ({ statement, listed: is(id, "ObjectPattern") ? id.properties : [] }));
  });
}

export function quoteOf(source: JavaScriptSource): string | undefined {
  const first = source.nodes("Literal").find(({ value }) => typeof value === "string");
  return first && source.text[first.start];
}

/** Above the first statement and its own comments, and below whatever is about the file. */
export function topOf(source: JavaScriptSource, first: Node): number {
  const above = commentsAbove(source, first);
  const hasLicence = above.some(({ body }) => LICENCE.test(body));
  const isAboutFile = above.map(
    (comment) =>
      LICENCE.test(comment.body) ||
      (hasLicence && source.text.startsWith("//", comment.start) && !isDirective(source, comment)) ||
      (isDirective(source, comment) && !isTypedDoc(comment) && !comment.body.includes("next-line")) ||
      /@(file|fileoverview|module)\b/.test(comment.body) ||
      source.text.startsWith("#!", comment.start),
  );
  return source.lines.around(above[isAboutFile.lastIndexOf(true) + 1] ?? first).start;
}

interface Wanted {
  original: JavaScriptSource;
  exported: string;
  local: string;
}

/** The edit that imports a name, in a file from which `removal` is cut. Undefined when there is no line to put it on. */
export function importEdit(
  context: Context,
  { original, exported, local }: Wanted,
  removal: Replacement,
): Replacement | undefined {
  const { source } = context;
  const { lines, program } = source;
  const lineBreak = lines.breakAt(0);
  const item = exported === local ? local : `${exported}${isCommonJs(source) ? ":" : " as"} ${local}`;
  const insert = (at: number, text: string): Replacement => ({ start: at, end: at, text });

  const list = existingImportsOf(context, original.path).find(({ listed }) => listed.length > 0);
  const lastListed = list?.listed.at(-1);
  if (list && lastListed) {
    const gap = isOneLine(source, list.statement) ? " " : lineBreak + indentAt(source, lastListed.start);
    return insert(lastListed.end, `,${gap}${item}`);
  }

  const quote = quoteOf(source) ?? quoteOf(original) ?? '"';
  const specifier = specifierFor(context, original.path);
  if (/["'\\\n]/.test(specifier)) return undefined;
  const path = quote + specifier + quote;
  const pad = /^(import|const) \{\w/m.test(source.text) ? "" : " ";
  const names = `{${pad}${item}${pad}}`;
  const statement = isCommonJs(source) ? `const ${names} = require(${path})` : `import ${names} from ${path}`;
  const line = statement + semicolonOf(source) + lineBreak;

  const last = leadingImports(source).at(-1);
  if (last) {
    const { end } = commentAfter(source, last) ?? last;
    return lines.endsLine(end) ? insert(lines.around(last).end, line) : undefined;
  }
  const first = program.body.find((node) => !isPrologue(node));
  if (!first || !lines.startsLine(first.start)) return undefined;
  const top = topOf(source, first);
  if (top < removal.start) return insert(top, line + lineBreak);
  return insert(removal.start, lines.isBlank(lines.lineAt(removal.end)) ? line : line + lineBreak);
}

import { isBuiltin } from "node:module";
import { frameworkOf } from "../../languages/components/framework.ts";
import { hasNode, is, isFunction, type Node, stringValue } from "../../languages/javascript/ast.ts";
import type { Binding } from "../../languages/javascript/bindings.ts";
import { loadsIn } from "../../languages/javascript/build-branches.ts";
import { markersIn } from "../../languages/javascript/markers.ts";
import { RUN_BY_NODE, scopesOf } from "../../languages/javascript/scopes.ts";
import { JavaScriptSource } from "../../languages/javascript/source.ts";
import { contains } from "../../languages/text.ts";
import { memoize } from "../../system/collections.ts";
import { literalPattern } from "../../system/words.ts";
import { nearest } from "../../workspace/config/manifests.ts";
import {
  type Ask,
  type CrossFileIndex,
  defineQuery,
  type FactKind,
} from "../../workspace/index/cross-file.ts";
import { kindOf } from "../../workspace/paths.ts";
import { hasWord, isMentioned, isProse, mayBeReadFromVm, textWithUses, WORD } from "../mentions.ts";
import { stemOf } from "../source-readers.ts";
import { readsAsText } from "../text-readers.ts";
import { dependenciesOf, packageNameOf } from "./packages.ts";

const JAVASCRIPT = /\.[cm]?[jt]sx?$/;
/** Data names a handler together with its file. A template need not: the layout around it loads the script. */
const DATA = /\.(json[c5l]?|ya?ml|toml|csv|tsv)$/;
/** How hosts and pages call into a file. */
const HANDLER = /^(handler?|\w+Handler|handle[A-Z]\w*|on[A-Z]\w*|do(Get|Post))$/;
/** These are called by name even in a file that exports helpers for its tests. */
const ENTRY_POINT = /^(handler|doGet|doPost)$/;
/** A project with one of these shares all its top-level names with its host, whatever it imports and exports. */
const HOST_MANIFESTS = ["appsscript.json", ".clasp.json"];

const LOADS_SCRIPT =
  /<script\b[^>]{0,500}|\b(script[({ ].*\bsrc|javascript_include_tag|\w*enqueue_script|importScripts|loadSubScript|runIn\w*Context|eval\().*/g;

const RUNS_TEXT = /\b(new Function|eval|runIn\w*Context|new (vm\.)?Script|compileFunction)\(/;

const CLASS_SCANNER = /tailwind|unocss|windicss|nativewind|purgecss/;
const UTILITY_CLASS = /(^|[\s:])[a-z]+-[\w[]/;

/** The other files, but for prose, that may have a word. */
const textsWith = (index: CrossFileIndex, except: string, word: string): [path: string, text: string][] =>
  [...index.tree.paths(), ...index.hidden().documents.keys()]
    .filter((path) => path !== except && !isProse(path))
    .filter(index.havingWords([word]))
    .map((path) => [path, textWithUses(index, path)]);

/** Whether a page loads a file as a classic script, or a program evaluates its text, so that its names are globals. */
const isLoadedAsScript = defineQuery("loaded-as-script", (index, path: string): boolean => {
  const stem = stemOf(path);
  const named = new RegExp(`(?<![\\w.-])${literalPattern(stem)}(\\.c?js\\b|["'])`);
  const loads = (tag: string): boolean => named.test(tag) && !/type\W+module/.test(tag);
  return textsWith(index, path, stem).some(([, text]) => text.match(LOADS_SCRIPT)?.some(loads));
});

/** Whether a template, a deployment file or a program in another language names something of this file. */
const isNamedOutsideJavaScript = defineQuery("named-outside-js", (index, path: string, name: string) => {
  const word = new RegExp(`(?<![\\w$])${literalPattern(name)}(?![\\w$])`);
  const call = new RegExp(`${word.source}\\(|\\bon[\\w-]+["']?\\s*[=:]\\s*["']${word.source}`);
  return textsWith(index, path, name).some(([other, text]) => {
    if (JAVASCRIPT.test(other) || frameworkOf(other)) return false;
    return DATA.test(other) ? word.test(text) && text.includes(`${stemOf(path)}.`) : call.test(text);
  });
});

/** Whether a program reads a file as text, and then looks for this name in it, or runs it and may take any name. */
const isSoughtInText = defineQuery("sought-in-text", (index, path: string, name: string): boolean =>
  textsWith(index, path, stemOf(path)).some(
    ([, text]) => readsAsText(text, path) && (RUNS_TEXT.test(text) || hasWord(text, name)),
  ),
);

const undeclaredNames: FactKind<string[]> = {
  name: "javascript-undeclared-names",
  extract(source) {
    const references = source instanceof JavaScriptSource ? scopesOf(source).references : [];
    return [...new Set(references.flatMap(({ binding, identifier }) => (binding ? [] : identifier.name)))];
  },
};

/** Whether another file uses a name that it does not declare, as when a build joins the two. */
const isBorrowed = defineQuery(
  "borrowed-name",
  (index, path: string, name: string): boolean =>
    !(name in globalThis) &&
    textsWith(index, path, name).some(
      ([other]) => JAVASCRIPT.test(other) && index.facts(undeclaredNames, other)?.includes(name),
    ),
);

const hostManifestOf = defineQuery("host-manifest", ({ tree }, path: string) =>
  HOST_MANIFESTS.map((name) => nearest(tree, path, name)).find(Boolean),
);

/** A module that is neither Node's, the project's nor a dependency is one that a host provides. */
const isProvidedByHost = defineQuery("provided-by-host", ({ tree }, path: string, specifier: string) => {
  const name = packageNameOf(specifier);
  return name !== undefined && !isBuiltin(specifier) && !dependenciesOf(tree, path).includes(name);
});

const exportsNothing = memoize(
  (source: JavaScriptSource): boolean =>
    source.surface.exports().size === 0 &&
    ["module", "exports"].every((name) => scopesOf(source).referencesIn(source.program, name).length === 0),
);

const isDefinition = (statement: Node): boolean =>
  /Declaration$|^(TSDeclareFunction|EmptyStatement)$/.test(statement.type);

/** Whether loading the file hands control to any function of its own, as a program does. */
const startsItself = memoize((source: JavaScriptSource): boolean => {
  const isOwnCode = (node: Node): boolean => {
    const [declaration] = scopesOf(source).referenceOf(node)?.binding?.declarations ?? [];
    const value = is(declaration, "VariableDeclarator") ? declaration.init : declaration;
    return isFunction(node) || isFunction(value) || is(value, "ClassDeclaration");
  };
  const statements = source.program.body.filter(
    (node) => !isDefinition(node) && !("directive" in node && node.directive),
  );
  // These are loaded by Node alone, so any statement is their work.
  const isForNode = /\.[cm][jt]s$/.test(source.path) || RUN_BY_NODE.test(source.text);
  return statements.some((statement) => isForNode || hasNode(statement, isOwnCode));
});

/** Whether a file's top-level names are, or may be, the globals of a page. */
function sharesNames(ask: Ask, source: JavaScriptSource): boolean {
  const { topLevel } = scopesOf(source);
  if (topLevel === "script") return true;
  // TypeScript can be compiled to a script, or to CommonJS for a page that has `require`.
  const mayBeScript = topLevel === "commonjs" || (source.isTypeScript && exportsNothing(source));
  return mayBeScript && ask(isLoadedAsScript, source.path);
}

/**
 * Whether another file seems to use a top-level name that is not exported: as a script's global, from a template,
 * in its text, with rewire, or through the `vm` of a mounted Vue component.
 */
export function mayBeReachedFromOutside(ask: Ask, source: JavaScriptSource, binding: Binding): boolean {
  const { scope, name, kind } = binding;
  const { top, topLevel } = scopesOf(source);
  if (scope !== top) return false;
  const { path } = source;
  const framework = frameworkOf(path);
  if (framework) return framework === "vue" && ask(mayBeReadFromVm, path, name);
  const isNamedWith = (...words: string[]): boolean => ask(isMentioned, path, [name, ...words]);
  if (topLevel === "script") return isNamedWith();
  if (kind === "import" || kind === "type") return false;
  if (ask(isBorrowed, path, name)) return true;
  if (!isRequired(source, binding) && ask(isSoughtInText, path, name)) return true;
  if (topLevel === "module" && !exportsNothing(source)) return false;
  if (!isNamedWith()) return false;
  return (
    (topLevel === "commonjs" && isNamedWith("rewire")) ||
    sharesNames(ask, source) ||
    (!isRequired(source, binding) && ask(isNamedOutsideJavaScript, path, name))
  );
}

const isUsedInFile = ({ references, declarations }: Binding): boolean =>
  references.some(
    ({ identifier, isRead }) =>
      isRead && !declarations.some((declaration) => contains(declaration, identifier)),
  );

function isRequired(source: JavaScriptSource, { declarations: [declaration] }: Binding): boolean {
  const value = is(declaration, "VariableDeclarator") ? declaration.init : undefined;
  return value != null && !isFunction(value) && loadsIn(source).some(({ node }) => contains(value, node));
}

/** Tailwind and its like write a style for each class name that they find in a source file. */
const scansForClasses = defineQuery(
  "scans-for-classes",
  ({ tree }, path: string): boolean =>
    dependenciesOf(tree, path).some((name) => CLASS_SCANNER.test(name)) ||
    ["js", "cjs", "mjs", "ts"].some((extension) => nearest(tree, path, `tailwind.config.${extension}`)),
);

const listsClasses = ({ declarations: [declaration] }: Binding): boolean =>
  is(declaration, "VariableDeclarator") &&
  hasNode(
    declaration,
    (node) => UTILITY_CLASS.test(stringValue(node) ?? ""),
    (node) => !isFunction(node) && !is(node, "CallExpression"),
  );

/** A function that only loads modules and drops them is there for a packager to see. */
function onlyNamesModules(source: JavaScriptSource, { declarations: [declaration] }: Binding): boolean {
  const value = is(declaration, "VariableDeclarator") ? declaration.init : declaration;
  if (!isFunction(value) || !value.body) return false;
  const parts: Node[] = is(value.body, "BlockStatement") ? value.body.body : [];
  const isLoad = (part: Node): boolean =>
    is(part, "ExpressionStatement") && loadsIn(source).some(({ node }) => contains(part, node));
  return parts.length > 0 && parts.every(isLoad);
}

/** Another build may lack the inner declaration that hides this name, or have code that is a comment here. */
const isUsedByOtherBuild = (source: JavaScriptSource, { name }: Binding): boolean =>
  markersIn(source).length > 0 && (source.text.match(WORD) ?? []).filter((word) => word === name).length > 1;

/**
 * Why something that is not in the repository may use a name that its own file does not. Code is written
 * to be run, so a file that exports nothing and starts none of its functions must be there for a host that calls them.
 */
export function whyHostMayUse(ask: Ask, source: JavaScriptSource, binding: Binding): string | undefined {
  const { top, topLevel } = scopesOf(source);
  const { path } = source;
  const { scope, kind, name, isExported } = binding;
  if (isExported || isUsedInFile(binding)) return undefined;
  if (listsClasses(binding) && ask(scansForClasses, path))
    return "a CSS build finds class names in the file's text";
  if (onlyNamesModules(source, binding)) return "a packager ships the modules that it names";
  if (scope !== top) return undefined;
  if (isUsedByOtherBuild(source, binding)) return "the file has code that only some builds keep";
  if (topLevel === "script" && kind !== "type") return "the file is a script, whose names are globals";
  if (kind === "import" || kind === "type" || frameworkOf(path) || isRequired(source, binding))
    return undefined;
  const manifest = ask(hostManifestOf, path);
  if (manifest) return `${manifest} makes the file's names globals`;
  if (kind === "function" && ENTRY_POINT.test(name)) return "hosts call a function of this name";
  if (exportsNothing(source) && kindOf(path) !== "test") {
    if (!startsItself(source)) return "the file exports nothing and starts none of its functions";
    const specifiers = [
      ...source.nodes("ImportDeclaration").map((node) => node.source.value),
      ...loadsIn(source).flatMap(({ specifier }) => specifier ?? []),
    ];
    const [declaration] = binding.declarations;
    const isCallable = isFunction(is(declaration, "VariableDeclarator") ? declaration.init : declaration);
    if (isCallable && HANDLER.test(name)) return "the file exports nothing, and it is named like a handler";
    const provided = isCallable && specifiers.find((specifier) => ask(isProvidedByHost, path, specifier));
    if (provided) return `the file exports nothing, and ${provided} is no dependency of the project`;
  }
  return sharesNames(ask, source) ? "a page loads the file as a script" : undefined;
}

// Code in any file that reaches a class's or a module's functions without naming them, borrows a method, or reads its caller's variables.

import { ancestor, field, is, type Node, statementOf } from "../../languages/python/ast.ts";
import { spelled } from "../../languages/python/callers.ts";
import { argumentsOf } from "../../languages/python/calls.ts";
import { classOf, isClassMethod, isStatic } from "../../languages/python/definitions.ts";
import { moduleNameOf } from "../../languages/python/named-in-text.ts";
import { scopesOf } from "../../languages/python/scopes.ts";
import { PythonSource } from "../../languages/python/source.ts";
import { isStandardName } from "../../languages/python/standard-library.ts";
import { calledName } from "../../languages/python/values.ts";
import { literalPattern } from "../../system/words.ts";
import { type CrossFileIndex, defineQuery } from "../../workspace/index/cross-file.ts";
import { type ComputedName, isWhollyUnknown, pointsTo } from "../computed-names.ts";
import { fileAround } from "../neighbours.ts";
import { passesAround } from "./reach.ts";
import { LOADS_COMPUTED_NAME, scannersOf } from "./scanners.ts";

const LISTS = /\b(dir|vars|getmembers\w*)\(|\.__dict__/;
const PICKS = /\b(get|has|set)attr\((?![^,]+,\s*["']\w+["']\s*[,)])|\b(methodcaller|attrgetter)\(/;
const SKIPS_PRIVATE =
  /not \w+\.startswith\(["']_["']\)|\.startswith\(["']_["']\).*:\s*continue|\[0\] != ["']_["']/;
const SEEKS_FUNCTIONS = /\b(callable|isfunction|FunctionType)\b/;
const IS_CLASS = /^(cls|klass|type\(.*\)|.*\.__class__)$/;
const READS_CALLERS_LOCALS = /(\bf_back|_getframe\([^)]+\)|stack\(\)\[.+)\.f_locals/;

const loadersOf = defineQuery("python-scanners", scannersOf);

const nameOf = (source: PythonSource, definition: Node | undefined): string =>
  source.textOf(field(definition, "name"));

/** The names by which a file knows a class or a module: its own, its aliases, and those of subclasses. */
function namesFor({ text }: PythonSource, name: string): string[] {
  const word = literalPattern(name);
  const others = new RegExp(`\\b${word}\\s+as\\s+(\\w+)|\\bclass\\s+(\\w+)\\([^)]*\\b${word}\\b`, "g");
  return [name, ...[...text.matchAll(others)].map(([, alias, heir]) => alias ?? heir ?? "")];
}

const lastNameOf = (source: PythonSource, node: Node): string =>
  source.textOf(field(node, "attribute") ?? node);

function isImportedModule(source: PythonSource, node: Node): boolean {
  const site = scopesOf(source).bindingOf(node)?.sites[0];
  return site?.kind === "import" && is(statementOf(site.identifier), "import_statement");
}

/** Whether a file may hold a module under another name: it loads modules by computed names, or passes this one on. */
const mayTakeAnyModule = ({ text }: PythonSource, module: string): boolean =>
  LOADS_COMPUTED_NAME.test(text) || passesAround(text, module);

function assignedTo(source: PythonSource, node: Node): Node {
  const [site, other] = scopesOf(source).bindingOf(node)?.sites ?? [];
  return (site?.kind === "assignment" && !other && field(site.identifier.parent, "right")) || node;
}

/** As in `logger = logging.getLogger()`. The modules that hand back what they were given do not count. */
function isFromStandardLibrary(source: PythonSource, node: Node): boolean {
  const [, module = ""] = /^(\w+)\.\w+\(/.exec(source.textOf(assignedTo(source, node))) ?? [];
  return isStandardName(module) && !/^(copy|pickle|random|typing|weakref)$/.test(module);
}

/** Undefined for a plain string, which a search for the name finds. */
function computedNameOf(source: PythonSource, key: Node): ComputedName | undefined {
  const text = source.textOf(assignedTo(source, key));
  if (/^["']\w*["']$/.test(text)) return undefined;
  return {
    start: /^[fF]?["'](\w*)/.exec(text)?.[1] ?? "",
    end: /(?:\}|\+\s*["'])(\w*)["']$|%s(\w*)["']/.exec(text)?.slice(1).join("") ?? "",
  };
}

function getsCalled(source: PythonSource, call: Node): boolean {
  const target = is(call.parent, "assignment") ? field(call.parent, "left") : undefined;
  const uses = (target && scopesOf(source).bindingOf(target)?.references) || [];
  return [call, ...uses.map(({ identifier }) => identifier)].some((one) => one.field === "function");
}

/** Whether an expression in another file may be a class or one of its instances, or without `owner` the module. */
function holderTest(source: PythonSource, owner: Node | undefined) {
  const name = owner ? nameOf(source, owner) : moduleNameOf(source.path);
  return (other: PythonSource, object: Node, mustBeClass = false): boolean => {
    const text = other.textOf(object);
    if (namesFor(other, name).includes(lastNameOf(other, object))) return true;
    if (isImportedModule(other, object)) return false;
    if (!owner) return !/^(self|cls)$/.test(text) && mayTakeAnyModule(other, name);
    if (isFromStandardLibrary(other, object)) return false;
    if (/^(self|cls)$/.test(text) && ancestor(object, "class_definition"))
      return (
        (text === "cls" || !mustBeClass) &&
        namesFor(other, name).includes(nameOf(other, ancestor(object, "class_definition")))
      );
    return !mustBeClass || IS_CLASS.test(text);
  };
}

/** A file that may list a class's methods, or without `owner` a module's names, and so notice one called `name`. */
export function fileListing(
  index: CrossFileIndex,
  source: PythonSource,
  owner: Node | undefined,
  name: string,
): string | undefined {
  const mayHold = holderTest(source, owner);
  const lists = (other: PythonSource, object: Node | undefined, needsClass: boolean): boolean => {
    if (!object) return false;
    const code = other.textOf(ancestor(object, "function_definition") ?? statementOf(object));
    if (!mayHold(other, object, needsClass && !SEEKS_FUNCTIONS.test(code))) return false;
    return !(name.startsWith("_") && SKIPS_PRIVATE.test(code));
  };
  // `vars` and `__dict__` show methods only when they are asked of the class.
  const hasListing = (other: PythonSource): boolean =>
    other.nodes("call").some((call) => {
      const callee = calledName(other, call);
      return (
        /^(dir|vars|getmembers\w*)$/.test(callee) && lists(other, argumentsOf(call)[0], callee === "vars")
      );
    }) || spelled(other, "__dict__").some(({ parent }) => lists(other, field(parent, "object"), true));
  if (owner) return fileAround(index, source, "far", LISTS, hasListing);
  return (
    fileAround(index, source, "importers", LISTS, hasListing) ??
    index.ask(loadersOf, source.path).find((path) => {
      const loader = index.sourceOf(path);
      return loader instanceof PythonSource && hasListing(loader);
    })
  );
}

/** The same, or one that may get or set that name with `getattr` and its like. */
export function fileFinding(
  index: CrossFileIndex,
  source: PythonSource,
  owner: Node | undefined,
  name: string,
): string | undefined {
  const mayHold = holderTest(source, owner);
  const picks =
    (isMatch: (key: ComputedName, isCalled: boolean) => boolean) =>
    (other: PythonSource): boolean =>
      other.nodes("call").some((call) => {
        const callee = calledName(other, call);
        const isGetter = /^(methodcaller|attrgetter)$/.test(callee);
        const [object, given] = isGetter || /^(get|has|set)attr$/.test(callee) ? argumentsOf(call) : [];
        const key = object && computedNameOf(other, isGetter ? object : (given ?? object));
        if (!key || !isMatch(key, callee === "methodcaller" || getsCalled(other, call))) return false;
        return isGetter ? owner !== undefined : mayHold(other, object);
      });
  const picksByPart = picks((key) => pointsTo(key, name));
  const callsAny = picks((key, isCalled) => isCalled && isWhollyUnknown(key));
  return (
    fileListing(index, source, owner, name) ??
    fileAround(index, source, "far", PICKS, picksByPart) ??
    // A loader takes a module's classes and entry points by computed names, and those are public.
    (owner || !name.startsWith("_") ? fileAround(index, source, "near", PICKS, callsAny) : undefined)
  );
}

/** A file that may run a method with a `self` of another class, as `Cart.total(fake)` does. */
export function fileBorrowing(index: CrossFileIndex, source: PythonSource, method: Node): string | undefined {
  const [owner, name] = [nameOf(source, classOf(method)), nameOf(source, method)];
  if (/\bself\.__class__ = /.test(source.textOf(classOf(method)))) return source.path;
  if (isStatic(source, method)) return undefined;
  const taken = new RegExp(
    `\\b_?[A-Z]\\w*\\.${name}\\b|\\b${owner}\\.${name}\\b|\\.${name}\\.(__func__|fget)|(\\)|__class__)\\.${name}\\b|getattr\\(${owner},`,
  );
  return fileAround(index, source, "far", taken, (other) => {
    const family = namesFor(other, owner);
    if (other.text.includes(`getattr(${owner},`) && new RegExp(`["']${name}["']`).test(other.text))
      return true;
    return spelled(other, name).some(({ field: role, parent }) => {
      const object = role === "attribute" && parent ? field(parent, "object") : undefined;
      if (!object || !parent) return false;
      if (/^(__func__|fget)$/.test(other.textOf(field(parent.parent, "attribute")))) return true;
      const isOnClass =
        family.includes(lastNameOf(other, object)) || /^type\(|\.__class__$/.test(other.textOf(object));
      if (isClassMethod(source, method) || !isOnClass) return false;
      // `Base.save(self)` in a subclass is an ordinary call.
      const [receiver] = parent.field === "function" ? argumentsOf(parent.parent as Node) : [];
      const isInHeir = family.includes(nameOf(other, ancestor(parent, "class_definition")));
      return !(isInHeir && other.textOf(receiver) === "self");
    });
  });
}

/** Why a method cannot safely call a new private method, in words for a user. */
export function whyNoNewMethod(
  index: CrossFileIndex,
  source: PythonSource,
  method: Node,
  name: string,
): string | undefined {
  const borrower = fileBorrowing(index, source, method);
  if (borrower)
    return `${borrower} may run \`${nameOf(source, method)}\` on another object, which would not have the new method`;
  const finder = fileFinding(index, source, classOf(method), name);
  return (
    finder &&
    `${finder} may list the class's methods or pick one by a computed name, and would find the new one`
  );
}

/** An imported file with a function that looks at the variables of whoever calls it. */
export const fileReadingLocals = (index: CrossFileIndex, source: PythonSource): string | undefined =>
  fileAround(index, source, "imported", READS_CALLERS_LOCALS, () => true);

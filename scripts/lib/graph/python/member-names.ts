import {
  ancestor,
  descendants,
  field,
  is,
  isStringStatement,
  type Node,
  statementOf,
} from "../../languages/python/ast.ts";
import { scopesOf } from "../../languages/python/scopes.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { groupBy } from "../../system/collections.ts";

const NAME_OR_PATH = /^[\w.:]{2,200}$/;
/** A format string or a template, as in `{order.total}`. */
const READ_IN_TEXT = /(?<=\{[^{}\n]{0,60}\.)\w+/g;
const CONSTANT = /^_?[A-Z][A-Z\d_]*$/;
const HOLDS_DATA = /Enum|Flag|Model|NamedTuple|TypedDict|Protocol/;
const LISTS_OWN = /\b(self|cls)\.__dict__|\bvars\((self|cls)\)/;
const SELF = /^(self|cls)$/;

const isAssigned = ({ field: role, parent }: Node): boolean => role === "left" && is(parent, "assignment");

/** A method that calls itself does not use itself. */
const isRecursion = (source: PythonSource, attribute: Node, name: string): boolean =>
  SELF.test(source.textOf(field(attribute, "object"))) &&
  source.textOf(field(ancestor(attribute, "function_definition"), "name")) === name;

/** The names by which a file may read an attribute of anything. */
export function memberNamesIn(source: PythonSource): Set<string> {
  const names = new Set<string>();
  for (const node of source.nodes("attribute")) {
    const name = source.textOf(field(node, "attribute"));
    if (!names.has(name) && !isAssigned(node) && !isRecursion(source, node, name)) names.add(name);
  }
  for (const node of source.nodes("keyword_pattern")) names.add(source.textOf(node.children[0]));
  for (const content of source.nodes("string_content")) {
    const [text, statement] = [source.textOf(content), statementOf(content)];
    if (isStringStatement(statement) || source.text.startsWith("__all__", statement.start)) continue;
    for (const name of (NAME_OR_PATH.test(text) ? text.split(/[.:]/) : text.match(READ_IN_TEXT)) ?? [])
      names.add(name);
  }
  return names;
}

/** Where a class first sets each attribute of `self`, and its constants. Fields that its body declares are left out. */
export function attributesOf(source: PythonSource, owner: Node): Node[] {
  if (HOLDS_DATA.test(source.textOf(field(owner, "superclasses"))) || LISTS_OWN.test(source.textOf(owner)))
    return [];
  const { bindings } = scopesOf(source).openedBy(owner);
  const constants = [...bindings.values()].flatMap(({ name, references, sites: [site] }) => {
    const isConstant = site?.kind === "assignment" && CONSTANT.test(name) && references.length === 0;
    return isConstant && !statementOf(owner).children.some((one) => is(one, "decorator"))
      ? site.identifier
      : [];
  });
  const stores = descendants(owner, "assignment").flatMap((assignment) => {
    const target = field(assignment, "left");
    const isOwn = is(target, "attribute") && source.textOf(field(target, "object")) === "self";
    return isOwn && ancestor(assignment, "class_definition") === owner
      ? (field(target, "attribute") ?? [])
      : [];
  });
  const byName = groupBy(stores, (name) => source.textOf(name));
  return [
    ...constants,
    ...[...byName].flatMap(([name, [first]]) => (first && !bindings.has(name) ? first : [])),
  ];
}

function prefixOf(source: PythonSource, key: Node): string {
  const [site, other] = scopesOf(source).bindingOf(key)?.sites ?? [];
  const value = site?.kind === "assignment" && !other ? field(site.identifier.parent, "right") : undefined;
  return /^[fF]?["'](\w*)/.exec(source.textOf(value ?? key))?.[1] ?? "";
}

/** How the computed names start that may pick a method: those with a fixed start, those on `self`, and those called. */
export function computedNamesIn(source: PythonSource): string[] {
  const prefixes = new Set<string>();
  for (const call of source.nodes("call")) {
    const callee = source.textOf(field(call, "function"));
    if (/^(dir|(inspect\.)?getmembers|(\w+\.)?Fire)$/.test(callee)) prefixes.add("");
    const [object, key] = (callee === "getattr" && field(call, "arguments")?.children) || [];
    if (!key || /^["']\w+["']$/.test(source.textOf(key))) continue;
    const prefix = prefixOf(source, key);
    if (prefix || call.field === "function" || SELF.test(source.textOf(object))) prefixes.add(prefix);
  }
  return [...prefixes];
}

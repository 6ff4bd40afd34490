import {
  ancestor,
  field,
  is,
  isStringStatement,
  type Node,
  statementOf,
} from "../../languages/python/ast.ts";
import { scopesOf } from "../../languages/python/scopes.ts";
import type { PythonSource } from "../../languages/python/source.ts";

const NAME_OR_PATH = /^[\w.:]{2,200}$/;
/** A format string or a template, as in `{order.total}`. */
const READ_IN_TEXT = /(?<=\{[^{}\n]{0,60}\.)\w+/g;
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

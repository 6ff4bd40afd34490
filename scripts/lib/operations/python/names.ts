import { isMentioned } from "../../graph/mentions.ts";
import type { Node } from "../../languages/python/ast.ts";
import { roleOf } from "../../languages/python/roles.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { groupBy, memoize } from "../../system/collections.ts";
import type { Project } from "../../workspace/project.ts";
import { refuse } from "../operator.ts";

const KEYWORDS = new Set(
  `False None True and as assert async await break class continue def del elif else except finally for from global
  if import in is lambda nonlocal not or pass raise return try while with yield`.split(/\s+/),
);

export const isValidName = (name: string): boolean =>
  /^[\p{XID_Start}_]\p{XID_Continue}*$/u.test(name) && !KEYWORDS.has(name) && name === name.normalize("NFKC");

/** In a class, Python adds the class's name to such a name. */
export const isMangled = (name: string): boolean => name.startsWith("__") && !name.endsWith("__");

export function checkName(name: string): void {
  if (!isValidName(name)) refuse(`\`${name}\` is not a valid name in Python`);
  if (/^__.+__$/.test(name)) refuse(`Python reserves names such as \`${name}\` for itself`);
}

const identifiersByName = memoize((source: PythonSource) =>
  groupBy(source.nodes("identifier"), (node) => source.textOf(node)),
);

/** Every identifier that is spelled like this, attributes and keywords included. */
export const spelled = (source: PythonSource, name: string): Node[] =>
  identifiersByName(source).get(name) ?? [];

export const onLine = ({ lines }: PythonSource, { start }: Node): string => `on line ${lines.lineAt(start)}`;

export function checkFunctionName(source: PythonSource, name: string): void {
  checkName(name);
  const taken = spelled(source, name).find((one) => roleOf(one) !== "label");
  if (taken) refuse(`the name \`${name}\` is already in use ${onLine(source, taken)}`);
}

export function checkMethodName({ index }: Project, source: PythonSource, name: string): void {
  checkName(name);
  const [taken] = spelled(source, name);
  if (taken) refuse(`the name \`${name}\` is already in use ${onLine(source, taken)}`);
  if (index.ask(isMentioned, source.path, [name]))
    refuse(
      `another file has the name \`${name}\`, so a subclass or a base may have such a method. Choose another`,
    );
}

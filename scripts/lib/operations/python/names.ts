import { isMentioned } from "../../graph/mentions.ts";
import { field, is, type Node } from "../../languages/python/ast.ts";
import { spelled } from "../../languages/python/callers.ts";
import { decoratorsOf } from "../../languages/python/definitions.ts";
import { roleOf } from "../../languages/python/roles.ts";
import { type Binding, type Site, scopesOf } from "../../languages/python/scopes.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { contains, type Span } from "../../languages/text.ts";
import type { Project } from "../../workspace/project.ts";
import { chooseDeclaration } from "../files.ts";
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

export const isSpelledIn = (source: PythonSource, name: string, span: Span): boolean =>
  spelled(source, name).some((one) => contains(span, one) && roleOf(one) !== "label");

/** A variable's name as it is written, before any mangling. */
export const spellingOf = (source: PythonSource, { sites }: Binding): string =>
  source.textOf(sites[0]?.identifier);

export const nameOf = (source: PythonSource, definition: Node): string =>
  source.textOf(field(definition, "name"));

/** The first of some names that is not taken, or else the first with a number. */
export function freeName(names: readonly string[], isTaken: (name: string) => boolean): string {
  let free = names.find((name) => !isTaken(name));
  for (let number = 2; !free; number += 1) free = [`${names[0]}_${number}`].find((name) => !isTaken(name));
  return free;
}

/** The variable, function, class or method that a request means. A line may be that of any place that binds it. */
export function variableNamed(source: PythonSource, name: string, line: number | undefined): Binding {
  const candidates = scopesOf(source)
    .bindings()
    .filter((one) => spellingOf(source, one) === name);
  const placeOf = ({ sites }: Binding): Node =>
    ((sites.find(({ identifier }) => source.lines.lineAt(identifier.start) === line) ?? sites[0]) as Site)
      .identifier;
  return chooseDeclaration(source, name, line, candidates, placeOf);
}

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
  if (index.isPartial()) refuse("a subclass or a base in another file may have a method of that name");
  if (index.ask(isMentioned, source.path, [name]))
    refuse(
      `another file has the name \`${name}\`, so a subclass or a base may have such a method. Choose another`,
    );
}

/** Why a function has uses other than plain calls, for one that `calleesOf` gives up on. */
export function whyNotOnlyCalled(source: PythonSource, definition: Node): string {
  const own = field(definition, "name") as Node;
  const others = spelled(source, source.textOf(own)).filter((one) => one !== own);
  const twin = others.find((one) => one.field === "name" && is(one.parent, "function_definition"));
  const value = others.find((one) => (one.field === "attribute" ? one.parent : one)?.field !== "function");
  if (twin) return `another function has its name ${onLine(source, twin)}`;
  if (value) return `it is used other than in a call ${onLine(source, value)}`;
  return decoratorsOf(source, definition).some((one) => !/^@(static|class)method$/.test(one))
    ? "it is decorated"
    : "it is called on something other than its own `self` or `cls`";
}

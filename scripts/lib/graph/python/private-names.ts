import { ancestor, field, isStringStatement, type Node, statementOf } from "../../languages/python/ast.ts";
import { classOf } from "../../languages/python/definitions.ts";
import { isNamedAsCode, stringsNaming } from "../../languages/python/named-in-text.ts";
import { readsMembersByName } from "../../languages/python/reflection.ts";
import { scopesOf } from "../../languages/python/scopes.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import type { CrossFileIndex } from "../../workspace/index/cross-file.ts";
import { isMentioned } from "../mentions.ts";
import { isInLibrary } from "../visibility.ts";
import { hasPlainAncestry } from "./bases.ts";
import { isTakenFromModule } from "./reach.ts";
import { fileFinding } from "./reflection.ts";

const PRIVATE_NAME = /^_(?!.*_$)/;
/** Test runners and interpreters call functions with these names. */
const CALLED_BY_HOST = /^(test|pytest_|set_?up|tear_?down|load_tests$|main$)|_$/i;
const CONSTANT_NAME = /^[A-Z][A-Z\d_]+$/;

/**
 * What may reach a definition other than the identifiers of its own file, in words for a user: a test may patch it, a
 * subclass override it, or another module import it. No other file can have been naming one that `isNew`.
 */
export function otherWayTo(
  index: CrossFileIndex,
  source: PythonSource,
  name: string,
  statement: Node,
  isNew = false,
): string | undefined {
  const { path } = source;
  const isData = (text: Node): boolean =>
    !isStringStatement(statementOf(text)) && !ancestor(text, "raise_statement");
  if (isNamedAsCode(source, name) || stringsNaming(source, name).some(isData))
    return "a string in the file has its name";
  if (scopesOf(source).around(statement).kind === "function") return undefined;
  const owner = classOf(statement);
  const isPrivate =
    PRIVATE_NAME.test(name) || (!owner && CONSTANT_NAME.test(name) && !index.ask(isInLibrary, path));
  if (!isPrivate && (!isNew || CALLED_BY_HOST.test(name)))
    return "it is public, so code outside the repository may use it";
  if (owner && !name.startsWith("__") && !hasPlainAncestry(index, source, owner))
    return "a base class or a decorator may call it, or find it by a computed name";
  if (owner && !isNew && readsMembersByName(source)) return "the file looks attributes up by computed names";
  const finder = fileFinding(index, source, owner, name);
  if (finder) return `${finder} may list it, or find it by a computed name`;
  const mangled =
    owner && name.startsWith("__") && `_${source.textOf(field(owner, "name")).replace(/^_+/, "")}${name}`;
  if (mangled && (source.text.includes(mangled) || index.ask(isMentioned, path, [mangled])))
    return `some code calls it \`${mangled}\``;
  const isTaken = (): boolean => index.ask(isTakenFromModule, path, name);
  const isUsed =
    isNew && !owner ? !isPrivate && isTaken() : index.ask(isMentioned, path, [name]) && (owner || isTaken());
  return isUsed ? "another file has its name" : undefined;
}

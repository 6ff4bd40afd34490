import {
  ancestor,
  bodyOf,
  descendants,
  field,
  is,
  isStringStatement,
  type Node,
  undecorated,
} from "../../../languages/python/ast.ts";
import { fingerprintOf } from "../../../languages/python/fingerprint.ts";
import { boundBy, type Imported, importsIn } from "../../../languages/python/imports.ts";
import type { PythonSource } from "../../../languages/python/source.ts";
import { memoize } from "../../../system/collections.ts";

/** A statement of a module or a class body, or one name of an import. */
export interface Member {
  kind: "function" | "class" | "constant" | "import" | "other";
  name: string;
  /** The same in both versions, and distinct in one. */
  key: string;
  /** With its decorators. */
  node: Node;
  owner: Member | undefined;
  /** Equal when the code is. That of a class leaves out its body. */
  code: string;
  imported?: Imported;
}

export const qualifiedName = ({ owner, name }: Member): string =>
  owner ? `${qualifiedName(owner)}.${name}` : name;

export const outermost = (member: Member): Member => (member.owner ? outermost(member.owner) : member);

export const isDunder = (name: string): boolean => /^__\w+__$/.test(name);

export const decoratorsOf = (node: Node): Node[] => node.children.filter((child) => is(child, "decorator"));

/** As in `functools.wraps`, without its arguments. */
export const decoratorName = (source: PythonSource, { children: [value] }: Node): string =>
  source.textOf(field(value, "function") ?? value);

export function docstringOf(node: Node): Node | undefined {
  const [first] = bodyOf(undecorated(node));
  return first && isStringStatement(first) && descendants(first, "interpolation").length === 0
    ? first
    : undefined;
}

export const isGenerator = (definition: Node): boolean =>
  descendants(definition, "yield").some(
    (one) => ancestor(one, "function_definition", "lambda") === definition,
  );

/** All of a definition that comes before its body. */
export function headOf(source: PythonSource, node: Node): string {
  const parts = [...decoratorsOf(node), ...undecorated(node).parts.filter((part) => !is(part, "block"))];
  return parts.map((part) => fingerprintOf(part, source.text)).join(" ");
}

/** The identifiers in some code, and the strings that could be one, as in `getattr(a, "b")`. */
export function wordsIn(source: PythonSource, node: Node): string[] {
  const words = descendants(node, "identifier", "string_content").map((word) => source.textOf(word));
  return [
    ...new Set(words.filter((word) => /^[\p{L}\p{N}_]+$/u.test(word)).map((word) => word.normalize("NFKC"))),
  ];
}

function describe(source: PythonSource, node: Node): Omit<Member, "key" | "node" | "owner">[] {
  const definition = undecorated(node);
  const name = source.textOf(field(definition, "name"));
  if (is(definition, "class_definition")) return [{ kind: "class", name, code: headOf(source, node) }];
  const code = fingerprintOf(node, source.text);
  if (is(definition, "function_definition")) return [{ kind: "function", name, code }];
  const imports = is(node, "import_statement", "import_from_statement") ? importsIn(source, node) : [];
  if (imports.length > 0)
    return imports.map((imported) => ({
      kind: "import",
      name: source.textOf(boundBy(imported)),
      code: `${imported.module} ${imported.member ?? ""}`,
      imported,
    }));
  const [assignment] = node.children;
  const [target, value] = [field(assignment, "left"), field(assignment, "right")];
  const isConstant =
    is(assignment, "assignment") && is(target, "identifier") && value && !is(value, "assignment");
  return [
    isConstant ? { kind: "constant", name: source.textOf(target), code } : { kind: "other", name: "", code },
  ];
}

/** In the order of the text, each class before its own. */
export const membersOf = memoize((source: PythonSource): Member[] => {
  const members: Member[] = [];
  const counts = new Map<string, number>();
  const add = (statements: Node[], owner: Member | undefined): void => {
    for (const node of statements)
      for (const described of describe(source, node)) {
        const { kind, name, code } = described;
        const stem = `${owner?.key ?? ""}/${kind} ${name} ${kind === "other" || kind === "import" ? code : ""}`;
        counts.set(stem, (counts.get(stem) ?? 0) + 1);
        const member = { ...described, key: `${stem}#${counts.get(stem)}`, node, owner };
        members.push(member);
        if (kind === "class") add(bodyOf(undecorated(node)), member);
      }
  };
  add(source.root.children, undefined);
  return members;
});

/** Python calls these by itself. `__del__` is left out, since it would run in the middle of a later run. */
const runsUnnamed = (name: string): boolean => isDunder(name) && name !== "__del__";

/** The members that running some code may come to, going by the names in it. */
export function reachedFrom(
  source: PythonSource,
  start: readonly Member[],
  isFollowed: (member: Member) => boolean = () => true,
): { members: Set<Member>; words: Set<string> } {
  const [members, words] = [new Set<Member>(), new Set<string>()];
  const isWanted = ({ kind, name, owner }: Member): boolean =>
    owner
      ? members.has(owner) && (kind !== "function" || runsUnnamed(name) || words.has(name))
      : words.has(name);
  const add = (member: Member): void => {
    const { kind, node, owner } = member;
    members.add(member);
    if (owner && !members.has(owner)) add(owner);
    if (kind === "import" || !isFollowed(member)) return;
    const head = [
      ...decoratorsOf(node),
      ...undecorated(node).children.filter((child) => !is(child, "block")),
    ];
    for (const part of kind === "class" ? head : [node])
      for (const word of wordsIn(source, part)) words.add(word);
  };
  for (
    let next = start;
    next.length > 0;
    next = membersOf(source).filter((one) => !members.has(one) && isWanted(one))
  )
    next.forEach(add);
  return { members, words };
}

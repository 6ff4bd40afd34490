// A proof for what the normal form leaves out: a new name for a private method, an inner function or a parameter.
import { hasPlainAncestry } from "../../graph/python/bases.ts";
import { otherWayTo } from "../../graph/python/private-names.ts";
import { field, is, type Node, statementOf } from "../../languages/python/ast.ts";
import { calleesOf, classBehind, parameterCalled, spelled } from "../../languages/python/callers.ts";
import { argumentsOf } from "../../languages/python/calls.ts";
import { classOf, decoratorsOf, parametersOf } from "../../languages/python/definitions.ts";
import {
  isQuotedType,
  isSpelledOut,
  mayBeNamedFromAfar,
  stringsNaming,
} from "../../languages/python/named-in-text.ts";
import { mayBeQueried } from "../../languages/python/queries.ts";
import { isAwaitedAsType, isOpenToReflection } from "../../languages/python/reflection.ts";
import { type Binding, scopesOf } from "../../languages/python/scopes.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import type { CrossFileIndex } from "../../workspace/index/cross-file.ts";

/** One version of the file, and the counterpart of each of its identifiers in the other. */
interface Side {
  index: CrossFileIndex;
  source: PythonSource;
  other: PythonSource;
  twins: Map<Node, Node>;
}

/** The text between a file's identifiers. */
const gapsOf = (source: PythonSource): string[] =>
  [...source.nodes("identifier"), undefined].map((next, index, all) =>
    source.text.slice(all[index - 1]?.end ?? 0, next?.start),
  );

/** Whether the identifiers that meant one variable still mean one, bound in the same places, and builtins are as they were. */
function keepsMeanings({ source, other, twins }: Side): boolean {
  const [own, theirs] = [scopesOf(source), scopesOf(other)];
  return [...twins].every(([node, twin]) => {
    const [binding, counterpart] = [own.bindingOf(node), theirs.bindingOf(twin)];
    return twins.get(binding?.sites[0]?.identifier as Node) === counterpart?.sites[0]?.identifier;
  });
}

/** The keywords that set a renamed parameter, if every call is in sight and passes each keyword to the same place as before. */
function keywordsFor({ index, source, other, twins }: Side, definition: Node): Node[] | undefined {
  const name = field(definition, "name");
  const callees = name && calleesOf(source, definition);
  if (!callees || otherWayTo(index, source, source.textOf(name), statementOf(definition))) return undefined;
  if (isOpenToReflection(source, scopesOf(source).around(definition))) return undefined;
  const given = callees.flatMap(({ parent }) => argumentsOf(parent as Node));
  if (given.some((one) => is(one, "dictionary_splat"))) return undefined;
  const placeOf = (version: PythonSource, owner: Node, keyword: Node | undefined): number | string => {
    const parameter = parameterCalled(version, owner, version.textOf(keyword));
    return parameter ? parametersOf(owner).indexOf(parameter) : version.textOf(keyword);
  };
  const keywords = given.flatMap((one) => (is(one, "keyword_argument") ? (field(one, "name") as Node) : []));
  const twin = twins.get(name)?.parent as Node;
  return keywords.every((one) => placeOf(source, definition, one) === placeOf(other, twin, twins.get(one)))
    ? keywords
    : undefined;
}

/** Every mention of a method's name, if all are renamed alike, and each is a definition or a call in a class that is wholly in sight. */
function mentionsOfMethod({ index, source, other, twins }: Side, name: string): Node[] | undefined {
  const mentions = spelled(source, name);
  const isKnown = (mention: Node): boolean => {
    const parent = mention.parent as Node;
    if (is(parent, "function_definition"))
      return (
        classOf(parent) !== undefined &&
        decoratorsOf(source, parent).every((one) =>
          /^@(staticmethod|classmethod|(abc\.)?abstractmethod)$/.test(one),
        ) &&
        !otherWayTo(index, source, name, statementOf(parent))
      );
    const owner =
      mention.field === "attribute" && parent.field === "function" ? classBehind(source, parent) : undefined;
    return owner !== undefined && hasPlainAncestry(index, source, owner);
  };
  const newNames = new Set(mentions.map((mention) => other.textOf(twins.get(mention))));
  const isMangledAlike = [...newNames].every((one) => one.startsWith("__") === name.startsWith("__"));
  return newNames.size === 1 && isMangledAlike && mentions.every(isKnown) ? mentions : undefined;
}

/** The identifiers that may change along with a variable's name. Undefined if anything else could notice. */
function freedBy(side: Side, binding: Binding): Node[] | undefined {
  const { source } = side;
  const { scope, sites, references } = binding;
  const first = sites[0]?.identifier as Node;
  if (scope.kind === "class") return mentionsOfMethod(side, source.textOf(first));
  if (scope.kind === "module" || scope.kind === "type-parameters" || binding.name.includes("__"))
    return undefined;
  if (isOpenToReflection(source, scope) || mayBeQueried(source, binding)) return undefined;
  if (
    isAwaitedAsType(source, binding) ||
    (sites[0]?.kind !== "parameter" && mayBeNamedFromAfar(source, binding.name))
  )
    return undefined;
  if (stringsNaming(source, binding.name, scope.node).some((text) => isQuotedType(source, text)))
    return undefined;
  if (sites.some(({ kind }) => ["class", "import", "type-alias"].includes(kind))) return undefined;
  const isNameSeen = sites.some(
    ({ kind, identifier }) => kind === "function" && !calleesOf(source, identifier.parent as Node),
  );
  const keywords = sites[0]?.kind === "parameter" ? keywordsFor(side, scope.node) : [];
  return keywords && !isNameSeen
    ? [...keywords, ...[...sites, ...references].map(({ identifier }) => identifier)]
    : undefined;
}

function isUnnoticed(side: Side): boolean {
  const { source, other, twins } = side;
  const changed = [...twins].flatMap(([node, twin]) =>
    source.textOf(node) === other.textOf(twin) ? [] : node,
  );
  const bindings = new Set(changed.flatMap((node) => scopesOf(source).bindingOf(node) ?? []));
  const freed = new Set([...bindings].flatMap((binding) => freedBy(side, binding) ?? []));
  return (
    changed.length > 0 &&
    changed.every((node) => freed.has(node) && !isSpelledOut(node)) &&
    keepsMeanings(side)
  );
}

/** Whether two versions have the same text but for names that no code can see. The old and the new are checked alike. */
export function differOnlyInNames(index: CrossFileIndex, before: PythonSource, after: PythonSource): boolean {
  if (before.nodes("identifier").length !== after.nodes("identifier").length) return false;
  const gaps = gapsOf(after);
  if (gapsOf(before).some((gap, at) => gap !== gaps[at])) return false;
  const sideOf = (source: PythonSource, other: PythonSource): Side => {
    const theirs = other.nodes("identifier");
    return {
      index,
      source,
      other,
      twins: new Map(source.nodes("identifier").map((node, at) => [node, theirs[at] as Node])),
    };
  };
  return isUnnoticed(sideOf(before, after)) && isUnnoticed(sideOf(after, before));
}

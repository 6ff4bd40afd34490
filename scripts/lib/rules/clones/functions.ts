import { posix } from "node:path";
import { isFreeFunction, MIN_TOKENS } from "../../graph/clones/facts.ts";
import { type Place, searchIn, similarFunctions } from "../../graph/clones/search.ts";
import { type Construct, constructsIn, enclosing, functionAround } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import { functionsOf, linesOfCode } from "../measures.ts";
import type { RuleContext } from "../rule.ts";
import { type Comparison, compare, isIdentical, sharesLogic } from "./comparison.ts";

const MIN_DIFFERING_LINES = 8;
const MAX_SHARE_OF_LINES = 0.25;

export interface FunctionClone {
  copy: Construct;
  original: Construct;
  originalSource: Source;
  comparison: Comparison;
}

const definesFunction = (source: Source, name: string): boolean =>
  functionsOf(source).some((unit) => unit.name === name && !enclosing(unit, "function", "class"));

/** Two files may each have a `create`, and then the same words do different things. */
const callsNamesake = (source: Source, { copy, originalSource }: FunctionClone): boolean =>
  source.path !== originalSource.path &&
  constructsIn(source.outline(), copy).some(
    ({ kind, name }) =>
      kind === "call" &&
      name &&
      name !== copy.name &&
      definesFunction(source, name) &&
      definesFunction(originalSource, name),
  );

/** Go's files share their names with the whole folder. */
const namespaceOf = ({ path }: Source): string => (path.endsWith(".go") ? posix.dirname(path) : path);

/** Overloads; or, where the compiler would refuse both at once, one function for each platform. */
function areVariants(source: Source, { copy, original, originalSource }: FunctionClone): boolean {
  if (copy.types === undefined || copy.name !== original.name) return false;
  if (copy.types !== original.types) return copy.parent === original.parent;
  return copy.parent?.name === original.parent?.name && namespaceOf(source) === namespaceOf(originalSource);
}

/** Two packages may each have a `Builder`, and a method of one cannot serve the other. */
function haveOtherTypes(source: Source, { copy, original, originalSource }: FunctionClone): boolean {
  if (copy.types !== original.types) return true;
  const typeNames = new Set(copy.types?.match(/\w+/g));
  const declared = (one: Source): string[] =>
    one
      .outline()
      .root.children.flatMap(({ kind, name }) =>
        kind !== "function" && name && typeNames.has(name) ? name : [],
      );
  return (
    namespaceOf(source) !== namespaceOf(originalSource) &&
    declared(source).some((name) => declared(originalSource).includes(name))
  );
}

function isWorthSharing(source: Source, clone: FunctionClone): boolean {
  const { copy, original, comparison } = clone;
  // Where types differ the same words do different things, and sharing them takes a generic or an interface.
  if (
    areVariants(source, clone) ||
    (haveOtherTypes(source, clone) && comparison.tokens < MIN_TOKENS.ofOtherTypes)
  )
    return false;
  if (/^(constructor|__init__)$/.test(copy.name ?? "") && comparison.tokens < MIN_TOKENS.differing * 2)
    return false;
  // A decorator, the language or the function that takes it as an option asks for each of these by itself.
  const isDemanded =
    /^@(?!staticmethod\b)/.test(source.text.slice(copy.start, copy.head?.start)) ||
    /^__\w+__$/.test(copy.name ?? "") ||
    (copy.parent?.kind === "member" && copy.parent.parent?.kind === "call");
  if (isIdentical(comparison) && !isDemanded && !callsNamesake(source, clone)) {
    return (
      comparison.tokens >=
      (isFreeFunction(copy) && original.parent?.kind === "file"
        ? MIN_TOKENS.identicalAtTopLevel
        : MIN_TOKENS.identical)
    );
  }
  // What Rust's `cfg` selects cannot become a parameter.
  if (source.text.slice(copy.body?.start, copy.end).includes("#[cfg(")) return false;
  const isLarge =
    comparison.tokens >= MIN_TOKENS.differing && linesOfCode(source, copy) >= MIN_DIFFERING_LINES;
  const isMostlyAlike = comparison.lines.length <= linesOfCode(source, copy) * MAX_SHARE_OF_LINES;
  return isLarge && isMostlyAlike && sharesLogic(comparison);
}

function cloneOf(
  { source, sourceOf }: RuleContext,
  copy: Construct,
  place: Place,
): FunctionClone | undefined {
  const originalSource = sourceOf(place.path);
  const original = originalSource && functionAround(originalSource.outline(), place);
  if (!copy.body || !originalSource || !original?.body) return undefined;
  const comparison = compare({ source, span: copy.body }, { source: originalSource, span: original.body });
  const clone = comparison && { copy, original, originalSource, comparison };
  return clone && isWorthSharing(source, clone) ? clone : undefined;
}

const candidatesIn = ({ source, file, focus, ask }: RuleContext) =>
  ask(similarFunctions, source.path, searchIn(file, focus)).flatMap(({ originals, ...span }) => {
    const copy = functionAround(source.outline(), span);
    return copy ? { copy, originals } : [];
  });

/** Each copied function with each of its wanted originals. */
export const functionTwins = (context: RuleContext, isWanted = (_: Place) => true): FunctionClone[] =>
  candidatesIn(context).flatMap(({ copy, originals }) =>
    originals.filter(isWanted).flatMap((place) => cloneOf(context, copy, place) ?? []),
  );

/** The functions of a file that repeat another, outermost only. In a diff, new code is the copy. */
export function functionClones(context: RuleContext): FunctionClone[] {
  const clones: FunctionClone[] = [];
  for (const { copy, originals } of candidatesIn(context)) {
    if (copy.end <= (clones.at(-1)?.copy.end ?? 0)) continue;
    for (const place of originals) {
      const clone = cloneOf(context, copy, place);
      if (!clone) continue;
      clones.push(clone);
      break;
    }
  }
  return clones;
}

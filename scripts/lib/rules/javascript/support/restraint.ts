import { addedAwkwardness } from "../../../languages/javascript/awkward.ts";
import { changedForBundler, loadsIn } from "../../../languages/javascript/build-branches.ts";
import { buildTestsIn } from "../../../languages/javascript/build-guards.ts";
import { dependsOnMarkers } from "../../../languages/javascript/markers.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { parserFor } from "../../../languages/registry.ts";
import { applyReplacements, overlaps, type Replacement, type Span } from "../../../languages/text.ts";
import { memoize } from "../../../system/collections.ts";
import type { Fix, Match, Rule } from "../../rule.ts";
import { CATEGORY } from "../../traits.ts";

const negationsIn = (text: string): number => text.split("!(").length;

/** The tests by which a bundler may leave out a module, a top-level name or a variable of the environment. */
const decisiveTestsIn = memoize((source: JavaScriptSource): Span[] => {
  const scopes = scopesOf(source);
  const holdsSomethingToDrop = (test: Span): boolean =>
    scopes.referencesIn(test).some(({ binding }) => binding?.scope === scopes.top) ||
    source.textOf(test).includes(".env");
  const aroundLoads = loadsIn(source).flatMap(({ guards }) => guards.map(({ owner }) => owner));
  return [...aroundLoads, ...buildTestsIn(source).filter(holdsSomethingToDrop)];
});

/** Few fixes can do either harm, and only those are worth another parse. */
function isSuspect(source: JavaScriptSource, replacement: Replacement): boolean {
  const touchesGuard = decisiveTestsIn(source).some((test) => overlaps(test, replacement));
  return touchesGuard || negationsIn(replacement.text) > negationsIn(source.textOf(replacement));
}

function doesHarm(source: JavaScriptSource, { replacements }: Fix): boolean {
  if (!replacements.some((replacement) => isSuspect(source, replacement))) return false;
  const fixed = parserFor(source.path)?.(source.path, applyReplacements(source.text, replacements));
  if (!(fixed instanceof JavaScriptSource)) return true;
  return (changedForBundler(source, fixed) ?? addedAwkwardness(source, fixed)) !== undefined;
}

/** What holds for every fix to JavaScript code: it leaves alone what a build reads, and writes nothing awkward. */
export function restrainedInJavaScript(
  source: JavaScriptSource,
  rule: Rule,
  match: Match,
): Match | undefined {
  const { span, fix } = match;
  const isMarked = [span, ...(fix?.replacements ?? [])].some((part) => dependsOnMarkers(source, part));
  // What seems dead among markers runs in another build.
  if (isMarked && rule.cat === CATEGORY.deadCode) return undefined;
  return fix && (isMarked || doesHarm(source, fix)) ? { ...match, fix: undefined } : match;
}

import type { Target } from "../../../../schemas/refactor.ts";
import { type Aim, aims, type Focus } from "../../../../schemas/refactor-plan.ts";
import { anyOf } from "../../system/words.ts";
import type { Tree } from "../../workspace/tree.ts";
import { unitsNamed } from "./scope.ts";

const ASKS_FOR: Record<Aim, RegExp> = {
  "dead code": /\b(dead|unused|unreachable|obsolete|commented|leftovers?|prune)\b/i,
  reuse: /\b((de-?)?dup\w*|repeat\w*|repetiti\w+|cop(y|ies|ied)|clones?|re-?use|merge|dry|identical)\b/i,
  flatten: /\b(flat\w*|(un)?nest(ed|ing)?|guards?|early returns?|control flow|complexity|conditionals?)\b/i,
  extract: /\b(extract\w*|shorte[nr]|shrink|smaller|too long|long (functions?|methods?))\b/i,
  split: /\b(split\w*|break\b.*\b(up|apart|into)|decompose|modulari[sz]e|oversized|shrink|smaller)\b/i,
};
const ASKS_FOR_ANYTHING = /\b(simpl\w+|clean\w*|tid(y|ier)|readab\w+|maintainab\w+)\b/i;
const RULES_OUT = /\b(without|(do not|don['’]t|never|but not|except))\b[^.;,]*/gi;
const AIM_WORD = anyOf("i", ...Object.values(ASKS_FOR), ASKS_FOR_ANYTHING);

/** The functions and classes that a goal names. Its verb is no name, even if a function is called so. */
function namesIn(tree: Tree, { files }: Target, goal: string): string[] {
  const words = [...goal.matchAll(/(`?)([\p{ID_Continue}$#]+)/gu)].flatMap(([, tick, word = ""], index) =>
    tick || (index > 0 && !AIM_WORD.test(word)) ? word : [],
  );
  const sources = files.flatMap((path) => tree.parsed(path) ?? []);
  return [...new Set(words)].filter((word) => sources.some((source) => unitsNamed(source, word).length > 0));
}

/** Which built-in steps serve a goal, as far as its words tell. One that they do not understand gets none. */
export function focusOf(tree: Tree, target: Target, goal: string): Focus {
  const wish = goal.replace(RULES_OUT, "");
  const names = namesIn(tree, target, wish);
  const asked = aims.filter((aim) => ASKS_FOR[aim].test(wish));
  if (asked.length === 0) return { aims: ASKS_FOR_ANYTHING.test(wish) ? [...aims] : [], names };
  // To split a function is to extract its parts.
  const isOfFunctions = names.length > 0 || target.symbol !== null || /\b(function|method)s?\b/i.test(wish);
  const isOfFiles = /\b(file|module)s?\b/i.test(wish);
  const meant = asked.map((aim) => (aim === "split" && isOfFunctions && !isOfFiles ? "extract" : aim));
  return { aims: [...new Set(meant)], names };
}

export const serves = (focus: Focus | undefined, aim: Aim): boolean => !focus || focus.aims.includes(aim);

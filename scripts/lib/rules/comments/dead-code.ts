// The comments of dead code go with it, unless they show that someone knows it is dead and wants it there.
import { constructAfter, constructAround, enclosing } from "../../languages/outline.ts";
import type { Comment, Source } from "../../languages/source.ts";
import { anyOf } from "../../system/words.ts";
import { toBlock } from "./blocks.ts";
import { definitionIn } from "./definitions.ts";
import { sentencesOf, substanceOf } from "./substance.ts";

export const ASKS_TO_KEEP = anyOf(
  "i",
  /\b(do not|don['’]t|never|must not) (be )?(delete|remove|enable|touch)|\bmust (stay|remain)\b/,
  /\b(kept|retained|reserved|left (here|in)) (for|as|until|because|so|in case|to)\b/,
  /\bkeep(ing)? (this|it|these|for|until|around|as)\b(?!.*\bsync\b)|^\W*keep\W*$/,
  /\b(re-?enable|(disabled|switched off|turned off) (for|until|because|while|pending|since|due)|temporarily (disabled|off))\b/,
  /\b(for (future|later) use|(intentionally|deliberately) (unused|unreachable|kept|left|disabled))\b/,
  /\b(called|invoked|used|loaded|referenced) (by name|dynamically|externally|via|from (the )?(debugger|console|outside))\b/,
);
const EXPLAINS = ["a warning", "a reason", "a task", "a link"];
const DESCRIBES_OWNER = /^\W*This (test|function|method)\b/;
/** These only say what the rule has found. */
const CALLS_IT_DEAD = /\b(unreachable|dead code|unused|never (be )?(run|reach|exec|used|call|happen|get))/i;

/** The function or class that a comment stands above or in. */
function ownerOf(source: Source, comment: Comment): string | undefined {
  const outline = source.outline();
  const next = constructAfter(outline, comment.end);
  const around = constructAround(outline, comment);
  const below = next?.parent === around ? definitionIn(next) : undefined;
  let owner = below ?? (around.kind === "function" ? around : enclosing(around, "function", "class"));
  while (owner && !owner.name) owner = enclosing(owner, "function", "class");
  return owner?.name;
}

/**
 * Whether a comment keeps the dead code that it belongs to. A reason in a function that goes whole is about how
 * that works. One in a branch that is switched off may be about why it is.
 */
export function keepsDeadCode(before: Source, after: Source, comment: Comment): boolean {
  if (ASKS_TO_KEEP.test(comment.body)) return true;
  const explains = (sentence: string): boolean =>
    !CALLS_IT_DEAD.test(sentence) &&
    (DESCRIBES_OWNER.test(sentence) || EXPLAINS.includes(substanceOf(sentence) ?? ""));
  if (!sentencesOf(before, toBlock([comment])).some(explains)) return false;
  const owner = ownerOf(before, comment);
  return owner === undefined || after.outline().constructs.some(({ name }) => name === owner);
}

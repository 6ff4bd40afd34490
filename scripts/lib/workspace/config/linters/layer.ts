import picomatch from "picomatch";
import { once } from "../../../system/collections.ts";
import type { Document } from "../../document.ts";

/** A part of a linter's settings that turns some rules on or off for some files. */
export interface Layer {
  /** The path starts at the folder of the settings. */
  covers(path: string): boolean;
  /** Whether it turns on the rule with this name or code. Undefined when it does not say. */
  turnsOn(rule: string): boolean | undefined;
}

export interface Linter {
  /** The files that may hold its settings, in the order that it looks for them. */
  files: string[];
  /** Later layers outrank earlier ones. None for a file that is broken or is about something else. */
  layersIn(document: Document, name: string): Layer[];
  /** The paths of the files that this one builds on, from its folder. */
  basesOf?(document: Document, name: string): string[];
  /** The settings of the folders above count too. Otherwise only the nearest do. */
  cascades?: boolean;
}

export const everywhere = (): boolean => true;

/** A pattern with no slash matches a name at any depth, and one for a folder all that is in it. */
function anyPattern(patterns: readonly string[]): (path: string) => boolean {
  const globs = patterns
    .map((pattern) => pattern.replace(/\/$/, ""))
    .filter(Boolean)
    .map((pattern) => (pattern.includes("/") ? pattern.replace(/^\.?\//, "") : `**/${pattern}`))
    .flatMap((glob) => [glob, `${glob}/**`]);
  const matcher = once(() => picomatch(globs, { dot: true, nonegate: true }));
  return (path) => globs.length > 0 && matcher()(path);
}

/** The files that some patterns take in, or all if there are none, less those that start with `!` or are excluded. */
export function selection(included: readonly string[], excluded: readonly string[] = []): Layer["covers"] {
  const wanted = included.filter((pattern) => !pattern.startsWith("!"));
  const negated = included.flatMap((pattern) => (pattern.startsWith("!") ? pattern.replace(/^!+/, "") : []));
  const isWanted = wanted.length > 0 ? anyPattern(wanted) : everywhere;
  const isExcluded = anyPattern([...negated, ...excluded]);
  return (path) => isWanted(path) && !isExcluded(path);
}

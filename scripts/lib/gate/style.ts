import { addedAwkwardness } from "../languages/javascript/awkward.ts";
import { JavaScriptSource } from "../languages/javascript/source.ts";
import type { Change } from "./grade.ts";
import { Hold } from "./hold.ts";

/** A cleanup must not leave code that a reviewer would send back. This says nothing about behaviour. */
export function checkStyle({ before, after }: Change): Hold | undefined {
  if (!(before instanceof JavaScriptSource && after instanceof JavaScriptSource)) return undefined;
  const added = addedAwkwardness(before, after);
  return added ? new Hold("protected", `the edit writes ${added}, which is no cleanup`) : undefined;
}

import { existsSync } from "node:fs";
import { clip } from "../../../system/words.ts";
import { behaviourOf } from "../behaviour.ts";
import { displacements, matcherOf, undeclaredIn } from "../build/assign.ts";
import { readSlices } from "../files.ts";
import type { Check, Found, Subject } from "./subject.ts";

const WIDEST_VALUE = 120;

function undeclaredPaths({ files, slicesFile }: Subject): Found[] {
  const slices = readSlices(slicesFile);
  const displaced = new Set(displacements(files).map(([deletion]) => deletion));
  return files.flatMap((file) => {
    const { slice, path, after } = file;
    const { changes = [], removals = [] } = slices.find(({ slug }) => slug === slice) ?? {};
    if (undeclaredIn({ changes }, [file]).length > 0)
      return { slice, path, message: `is rewritten, but not in the slice's "changes"` };
    const isDeclared = after || displaced.has(file) || matcherOf(removals)(path);
    return isDeclared ? [] : { slice, path, message: `is deleted, but not in the slice's "removals"` };
  });
}

/** The `refactor` lane declares that behaviour stays the same. */
async function undeclaredBehaviour({ history, refactorings }: Subject): Promise<Found[]> {
  const found: Found[] = [];
  for (const { slug, base, head } of refactorings)
    for (const [path, changes] of await behaviourOf(history, base, head))
      for (const { name, line, verdict, counterexample } of changes) {
        if (verdict !== "differs" || !counterexample) continue;
        const example = (["input", "before", "after"] as const).map(
          (part) => `${part}: ${clip(counterexample[part], WIDEST_VALUE)}`,
        );
        const message = `\`${name}\` behaves differently, but the slice's lane is "refactor" (${example.join("; ")})`;
        found.push({ slice: slug, path, line, message });
      }
  return found;
}

export const checkDeclaredChanges: Check = async (subject) =>
  existsSync(subject.slicesFile)
    ? [...undeclaredPaths(subject), ...(await undeclaredBehaviour(subject))]
    : { skipped: `${subject.slicesFile} is gone` };

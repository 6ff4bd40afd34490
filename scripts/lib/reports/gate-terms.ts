import { DEFAULT_MIN_EVIDENCE, type Evidence, evidenceLevels } from "../../../schemas/primitives.ts";
import type { HoldCode } from "../gate/hold.ts";
import { wrap } from "./explanation.ts";
import { blocks } from "./markup.ts";
import { MEANING_OF_EVIDENCE } from "./report.ts";

const NOT_SHOWN: Record<Evidence, string> = {
  inert: "It does not show that a new comment is true.",
  proven: "It does not show that the new code is better.",
  compared: "It does not show what other inputs do.",
  tested: "It shows nothing that the tests do not check.",
  unproven: "Read such an edit before you keep it.",
};

/** The gate's codes, and those that `clean` and `verify` add. */
export const MEANING_OF_HOLD: Record<HoldCode | "unsettled" | "old-code" | "clone" | "behaviour", string> = {
  ineligible: "the file is one that Tidyline never edits, is outside the repository, or does not parse",
  "out-of-scope": "the file is not among those that this `clean` reviews",
  unwritable:
    "the file is read-only, hard-linked, owned by someone else or not UTF-8; or a new file's folder is itself a file",
  stale: "the file has changed since the review, or lacks the text to replace",
  overlap: "an earlier edit changed the same text. The next review will find this one again",
  ambiguous: "the text to replace occurs more than once, and the edit gives no offset",
  invalid: "the file would no longer parse or compile, or its `#!` line would end in a carriage return",
  "front-matter": "the file's YAML front matter would no longer parse",
  protected: `the edit changes something that other code or tools rely on, such as an export, a name that a framework
    reads, a comment that must stay, a string, a test's assertion or a package manifest`,
  types: "the type checker finds a new error, or an export's type changes",
  differs: "the two versions behave differently on some input, which the report shows",
  evidence: "the edit's grade is below --min-evidence",
  tests: "the tests fail with the edit",
  unsettled: "`clean` ran out of rounds",
  "old-code": "a model edited code that is not near your change",
  clone: "a copy of this code would not get the same fix",
  behaviour: "the finding says that its edit changes behaviour",
};

/** The page of a grade or of a hold code. Undefined for any other word. */
export function explanationOfTerm(term: string): string | undefined {
  const page = (...paragraphs: string[]): string => blocks(`# ${term}`, paragraphs.map(wrap));
  const grade = evidenceLevels.find((level) => level === term);
  if (grade)
    return page(
      `A grade of evidence for an edit: ${MEANING_OF_EVIDENCE[grade]}. ${NOT_SHOWN[grade]}`,
      `The grades, strongest first, are ${evidenceLevels.join(", ")}. --min-evidence sets the weakest that is
      written, which is ${DEFAULT_MIN_EVIDENCE} by default.`,
    );
  const [, meaning] = Object.entries(MEANING_OF_HOLD).find(([code]) => code === term) ?? [];
  return meaning && page(`A reason why an edit is held, and so not written: ${meaning}.`);
}

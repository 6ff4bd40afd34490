import type { Source } from "../../languages/source.ts";
import type { Span } from "../../languages/text.ts";
import { clip } from "../../system/words.ts";
import type { Decision, Mutant } from "./goals.ts";

const quote = (code: string): string => `\`${clip(code, 50)}\``;

const codeAt = ({ text }: Source, { start, end }: Span): string => quote(text.slice(start, end));

/** What is missing when a decision never goes one way. It follows "no input" or "no test". */
export function describeWay(source: Source, decision: Decision, way: number): string {
  const code = codeAt(source, decision);
  switch (decision.kind) {
    case "reach":
      return `runs ${code}${way === 0 ? "" : " twice"}`;
    case "truth":
      return `makes ${code} ${way === 0 ? "false" : "true"}`;
    case "presence":
      return `makes ${code} ${["absent", "present", "present but falsy"][way]}`;
    default:
      return `makes argument ${way + 1} the ${decision.kind} of ${code}`;
  }
}

/** A slip that went unseen. It follows "no input notices" or "no test notices". */
export const describeMutant = (source: Source, mutant: Mutant): string =>
  /\w/.test(mutant.text) || mutant.kind === "operator"
    ? `${quote(mutant.text)} in place of ${codeAt(source, mutant)}`
    : `the loss of ${codeAt(source, mutant)}`;

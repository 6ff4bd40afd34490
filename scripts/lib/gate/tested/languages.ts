import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import type { ByFamily } from "../../languages/language.ts";
import type { Construct } from "../../languages/outline.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { forFamilyOf } from "../../languages/registry.ts";
import type { Source } from "../../languages/source.ts";
import { contains, overlaps, type Span } from "../../languages/text.ts";
import { changedTokens, type Excerpt } from "../sharpness/changed-tokens.ts";
import type { ChangedCode, Goals, Mutant, Side } from "../sharpness/goals.ts";
import { javaScriptGoals } from "../sharpness/javascript.ts";
import { literalsOf } from "../sharpness/javascript-changes.ts";
import { changedPython, pythonGoals } from "../sharpness/python.ts";
import { javaScriptInstrumentation } from "./javascript-regions.ts";
import { pythonInstrumentation } from "./python-regions.ts";
import { regexMutants } from "./regex-mutants.ts";
import type { Instrumentation } from "./regions.ts";

/** What it takes, in one language, to see that tests run a change and would catch a slip in it. */
export interface TestedLanguage<Parsed extends Source = Source> {
  instrumentationOf(source: Parsed): Instrumentation;
  /** What really differs between two versions, without the context that an edit's author quoted. */
  changesIn(versions: Record<Side, Parsed>): Record<Side, Span[]>;
  goalsOf(changed: Record<Side, ChangedCode<Parsed>>): Record<Side, Goals>;
  /** An offset that a test reaches only by calling a function. */
  entryOf(unit: Construct): number | undefined;
}

/** Losing a whole function, as with `exports.f = …`, says nothing about a change inside it. */
const losesFunction = (mutant: Mutant, { source, spans }: ChangedCode<JavaScriptSource>): boolean =>
  source
    .nodes("FunctionExpression", "ArrowFunctionExpression")
    .some(
      (node) =>
        contains(mutant, node) && spans.every((span) => !overlaps(mutant, span) || contains(node, span)),
    );

const wholeOf = (source: JavaScriptSource): Excerpt => ({
  source,
  start: 0,
  end: source.text.length,
  literals: literalsOf(source),
});

const javascript: TestedLanguage<JavaScriptSource> = {
  instrumentationOf: javaScriptInstrumentation,
  changesIn: ({ before, after }) => changedTokens(wholeOf(before), wholeOf(after)),
  goalsOf({ before, after }) {
    const goals = javaScriptGoals({ before, after });
    const forTests = (side: Side, own: typeof before, other: typeof before): Goals => ({
      ...goals[side],
      mutants: [
        ...goals[side].mutants.filter((mutant) => !losesFunction(mutant, own)),
        ...regexMutants(own, other),
      ],
    });
    return { before: forTests("before", before, after), after: forTests("after", after, before) };
  },
  entryOf: ({ body }) => body?.start,
};

const python: TestedLanguage<PythonSource> = {
  instrumentationOf: pythonInstrumentation,
  changesIn(versions) {
    const { before, after } = changedPython(versions);
    return { before: before.spans, after: after.spans };
  },
  goalsOf: pythonGoals,
  entryOf: ({ start }) => start,
};

const LANGUAGES: ByFamily<TestedLanguage> = { javascript, python };

/** Undefined for a language that has no probes. */
export const testedLanguageOf = (path: string): TestedLanguage | undefined => forFamilyOf(path, LANGUAGES);

import { suppressedSpans } from "../../languages/directives.ts";
import { constructAround, enclosing } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import { pathOf, type Use } from "../../languages/symbols.ts";
import { overlaps } from "../../languages/text.ts";
import { textOf } from "../design/support/routines.ts";
import { code, type Rule } from "../rule.ts";
import { CATEGORY } from "../traits.ts";
import { citeLines, isAdded, oneMatchFor } from "./support/added.ts";

const PRINTS = /^(print|console\.(log|info|error|warn|dir)|(logger|logging|log)\.(info|warning|warn|error))$/;
const STOPS = /^(breakpoint|i?pdb\.set_trace)$/;
const SAYS_DEBUG = /^f?\W*(\w+\W+){0,2}(DEBUG\b(?![=_ ]*(mode|=))|[Dd]ebug ?[:\]-])/;
/** Nobody but a developer reads a browser's console. */
const COMPONENT = /\.([jt]sx|vue|svelte)$/;
const FOR_DEBUGGING = /debug|verbose|trace|\bdev|diagnos/i;

/** `console.log("options.yes:", options.yes)`. A person's label is not written as code. */
function echoesCode(source: Source, { values: [label, value] }: Use): boolean {
  const shown = value?.use ? textOf(source, value) : "";
  return (
    /[a-z][._A-Z]/.test(shown) && !!label && textOf(source, label).slice(1, -1).replace(/\W+$/, "") === shown
  );
}

function isLeftover(source: Source, call: Use): boolean {
  const name = pathOf(call);
  if (STOPS.test(name) || (name === "console.log" && COMPONENT.test(source.path))) return true;
  const [first] = call.values;
  return PRINTS.test(name) && !!first && (SAYS_DEBUG.test(textOf(source, first)) || echoesCode(source, call));
}

/** Whether it is behind a switch, or in a function, that is there for debugging, or a linter was told to allow it. */
function isAskedFor(source: Source, call: Use): boolean {
  const around = (inner = constructAround(source.outline(), call)): boolean => {
    const outer = enclosing(inner, "if", "else-if", "function");
    return (
      !!outer && (FOR_DEBUGGING.test(source.lines.textOf(source.lines.lineAt(outer.start))) || around(outer))
    );
  };
  const isAllowed = suppressedSpans(source).some((span) => overlaps(span, call));
  return isAllowed || FOR_DEBUGGING.test(source.path) || around();
}

export const debugOutput: Rule = {
  name: "debug-output",
  cat: CATEGORY.speculative,
  onlyInDiff: true,
  aliases: ["no-console", "noConsole"],
  summary: "New output that was only there for debugging",
  explanation: `The rule finds a message that starts with "DEBUG", a value that is printed under its own code, a \`console.log\`
    in a component, and a breakpoint. It ignores a logger's debug level, and code in a branch, function or file that is named for
    debugging. A file gets one finding. There is no fix, because removing a message changes the output.`,
  refactoring: "Remove debugging code",
  examples: [
    {
      file: "init.js",
      was: "export function init() {}\n",
      before: code`
        export function init(options) {
          console.log("DEBUG: got", options);
          return create(options.name);
        }`,
    },
  ],
  check(context) {
    const { source } = context;
    const calls = source
      .symbols()
      .uses.filter(
        (use) =>
          use.isStatement && isAdded(context, use) && isLeftover(source, use) && !isAskedFor(source, use),
      );
    return oneMatchFor(context, CATEGORY.speculative, calls, () => ({
      message: `Debugging output is left on ${citeLines(context, calls)}`,
      advice: "Delete it, or log it at debug level.",
    }));
  },
};

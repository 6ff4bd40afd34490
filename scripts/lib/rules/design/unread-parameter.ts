import { isInLibrary } from "../../graph/visibility.ts";
import type { Source } from "../../languages/source.ts";
import { type Routine, SELF, type Variable } from "../../languages/symbols.ts";
import { listSome } from "../../system/words.ts";
import { code, type Rule, type RuleContext } from "../rule.ts";
import { bodyOf, callsOf, isInternal, usesIn, verbOf } from "./support/routines.ts";

/** Frameworks pass these by position, wanted or not. */
const CUSTOMARY =
  /^(_.*|unused.*|ignored?|dummy|req|request|res|response|reply|next|ctx|context|event|err|error)$/;

const FEWEST_HANDLERS = 3;

const isUnread = (parameter: Variable): boolean =>
  (parameter.kind === "parameter" || parameter.kind === "option") &&
  parameter.uses.length === 0 &&
  !CUSTOMARY.test(parameter.name) &&
  !parameter.isOpen();

/** A function that is empty, only refuses or returns a constant stands in for another. */
function doesWork(source: Source, routine: Routine): boolean {
  const [first] = bodyOf(routine);
  const { body } = routine.construct;
  return (
    first?.kind !== "throw" &&
    usesIn(source, routine).some(
      ({ start, variable, root }) => start >= (body?.start ?? 0) && (variable || root === SELF),
    )
  );
}

/** Handlers that all take the same arguments can be called alike. */
function sharesSignature(source: Source, routine: Routine): boolean {
  const signatureOf = ({ parameters }: Routine): string => parameters.map(({ name }) => name).join();
  const isAlike = (other: Routine): boolean =>
    verbOf(other) === verbOf(routine) && signatureOf(other) === signatureOf(routine);
  return source.symbols().routines.filter(isAlike).length >= FEWEST_HANDLERS;
}

function ownsItsSignature(context: RuleContext, routine: Routine): boolean {
  const { source, ask } = context;
  const calls = callsOf(source, routine);
  if (!calls || sharesSignature(source, routine)) return false;
  if (!routine.variable?.exportedAs) return calls.length > 0 && isInternal(context, routine);
  return routine.variable.exportedAs !== "default" && !ask(isInLibrary, source.path);
}

export const unreadParameter: Rule = {
  name: "unread-parameter",
  cat: "tc-17",
  summary: "A parameter or destructured option that the function never reads",
  explanation: `Callers compute a value and expect it to matter, but it does not.

    The rule ignores names that start with \`_\`. It also ignores callbacks, public methods, decorated
    functions and a library's exports, whose signatures may be required by other code. The same goes for three or more functions of a file
    that start with the same word and take the same parameters.`,
  refactoring: "Remove parameter",
  examples: [
    {
      file: "send.js",
      before: code`
        export function send(message, { channel, retries = 3 }) {
          return channel.post(message);
        }`,
    },
  ],
  check(context) {
    const { source, file } = context;
    // A test's parameters ask for fixtures.
    if (file.kind === "test") return [];
    return source.symbols().routines.flatMap((routine) => {
      const unread = routine.parameters.filter(isUnread);
      const [first] = unread;
      if (!first || !doesWork(source, routine) || !ownsItsSignature(context, routine)) return [];
      return {
        span: first.head,
        message: `\`${routine.name}\` never reads ${listSome(unread.map(({ name }) => `\`${name}\``))}`,
        advice:
          unread.length === 1
            ? "Use it if that was the intent, or remove it here and from the calls."
            : "Use those that were meant to matter, and remove the rest here and from the calls.",
      };
    });
  },
};

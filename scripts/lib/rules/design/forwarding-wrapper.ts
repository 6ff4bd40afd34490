import { linesMentioning } from "../../graph/mentions.ts";
import { isInLibrary } from "../../graph/visibility.ts";
import type { Source } from "../../languages/source.ts";
import { type Routine, SELF, type Use } from "../../languages/symbols.ts";
import { literalPattern } from "../../system/words.ts";
import { isAdded } from "../additions/support/added.ts";
import { wordsOf } from "../comments/vocabulary.ts";
import { code, type Rule, type RuleContext } from "../rule.ts";
import { hasReason } from "./support/reasons.ts";
import { bodyOf, callsOf, isDirectCall, isNamedElsewhere, textOf, usesIn } from "./support/routines.ts";

/** The call that is all of a routine, if it passes on each parameter as it came. */
function forwardedCall(source: Source, routine: Routine): Use | undefined {
  const { parameters, positions, construct } = routine;
  const [call] = usesIn(source, routine).filter(({ start }) => start >= (construct.body?.start ?? 0));
  const [only = construct.body, ...others] = bodyOf(routine);
  if (!call || !only || others.length > 0 || !isDirectCall(call)) return undefined;
  if (textOf(source, only).replace(/^(return )?(await )?|;$/g, "") !== textOf(source, call)) return undefined;
  const passesEach =
    parameters.length > 0 &&
    parameters.every(({ initial }) => !initial) &&
    call.values.length === parameters.length &&
    call.values.every(
      ({ use }, at) =>
        use?.action === "read" && use.members.length === 0 && use.variable === positions[at] && use.variable,
    );
  return passesEach && !textOf(source, call).startsWith("new ") ? call : undefined;
}

/** Wrapping a class, a builtin or another package's function puts a name or a seam there. */
function isOwnFunction({ root, variable }: Use, wrapper: Routine): boolean {
  if (root === SELF) return true;
  if (variable === wrapper.variable || /^[A-Z]/.test(root)) return false;
  return variable?.kind === "function" || variable?.origin?.module.startsWith(".") === true;
}

function saysMore(source: Source, routine: Routine): boolean {
  const hasDocstring = routine.construct.children.some(({ kind }) => kind === "docstring");
  return hasDocstring || hasReason(source, routine) || /\b(is|asserts) /.test(routine.type ?? "");
}

/** Other files use both names, so the file offers the second on purpose. */
const isSecondName = (context: RuleContext, routine: Routine, { variable }: Use): boolean =>
  !!variable?.exportedAs && [routine, variable].every(({ name }) => isNamedElsewhere(context, name));

function isNeedless(context: RuleContext, routine: Routine, call: Use): boolean {
  const { source, ask } = context;
  const calls = isOwnFunction(call, routine) && !saysMore(source, routine) && callsOf(source, routine);
  if (!calls) return false;
  if (routine.variable?.exportedAs === undefined) return calls.length > 0;
  return !ask(isInLibrary, source.path) && !isSecondName(context, routine, call);
}

/** A diff moved the body of a private function to another module, and kept the empty shell. */
function isLeftByMove(context: RuleContext, routine: Routine, call: Use): boolean {
  const { name, isPrivate, isConstrained } = routine;
  const imported = call.variable?.kind === "import" && call.variable.head;
  if (!isPrivate || isConstrained || !imported) return false;
  if (![imported, call].every((span) => isAdded(context, span))) return false;
  if (wordsOf(name).join() !== wordsOf(call.root).join()) return false;
  const defines = new RegExp(
    `\\bdef ${literalPattern(name)}\\(|^\\s*(\\w+ )*${literalPattern(name)}\\(.*\\{$`,
  );
  const mayBeOverridden = context
    .ask(linesMentioning, context.source.path, name)
    ?.some(({ text }) => defines.test(text));
  return mayBeOverridden === false;
}

export const forwardingWrapper: Rule = {
  name: "forwarding-wrapper",
  cat: "tc-15",
  summary: "A function that only calls another with the same arguments",
  explanation: `Such a wrapper gives the reader one more call to follow, and the project two names for one
    thing.

    The rule ignores a library's exports, public methods, callbacks, type guards, wrappers with a stated
    reason, and wrappers of a constructor or of another package's function. It also ignores a second name for an
    exported function if other files use both. In a diff, it also reports a private function whose body was moved
    to an imported one of the same name.`,
  refactoring: "Inline function",
  examples: [
    {
      file: "profile.js",
      before: code`
        import { findUser } from "./users.js";

        function getUser(id) {
          return findUser(id);
        }

        export const nameOf = (id) => getUser(id).name;`,
    },
  ],
  check: (context) =>
    context.source.symbols().routines.flatMap((routine) => {
      const call = forwardedCall(context.source, routine);
      if (!call || !(isNeedless(context, routine, call) || isLeftByMove(context, routine, call))) return [];
      const target = call.members[0] ?? call.root;
      return {
        span: routine,
        at: routine.construct.head?.start,
        message: `\`${routine.name}\` only passes its arguments on to \`${target}\``,
        advice: `Call \`${target}\` directly, and delete \`${routine.name}\`.`,
      };
    }),
};

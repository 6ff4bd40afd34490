import { linesMentioning } from "../../graph/mentions.ts";
import { type Construct, ofKind } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import { type Routine, SELF, startingIn, type Use } from "../../languages/symbols.ts";
import { tokensIn, tokensOf } from "../../languages/tokens.ts";
import { groupBy, memoize } from "../../system/collections.ts";
import { code, type Match, type Rule, type RuleContext } from "../rule.ts";
import { timesWritten, usesIn } from "./support/routines.ts";

const OPTIONS_TYPE = /(Options|Config|Settings)$/;
const OPTIONS_NAME = /(options|opts|config|settings)$/i;

interface Option extends Pick<Match, "span"> {
  name: string;
  owner: string;
}

const placesByName = memoize((source: Source) => {
  const tokens = tokensOf(source);
  return groupBy(tokens.keys(), (at) => tokens[at]?.text.replace(/^["']|["']$/g, ""));
});

/** Whether the name is only ever a key that is declared or given a value. */
function isOnlyAKey(source: Source, name: string): boolean {
  const tokens = tokensOf(source);
  const isRead = source
    .symbols()
    .variables.some(
      ({ head }) =>
        tokensIn(source, { start: head.start - name.length - 2, end: head.start })[0]?.text === name,
    );
  return (
    !isRead &&
    (placesByName(source).get(name) ?? []).every(
      (at) =>
        tokens[at - 1]?.text !== "." &&
        /^[?:]$/.test(tokens[at + 1]?.text ?? "") &&
        tokens[at]?.kind === "name",
    )
  );
}

/** A type none of whose members is read here describes data that goes somewhere else. */
function unreadMembers(source: Source, type: Construct): Option[] {
  const members = type.children.flatMap(({ kind, name, start, end }) =>
    kind === "member" && name ? { name, owner: type.name ?? "", span: { start, end } } : [],
  );
  const unread = members.filter(({ name }) => isOnlyAKey(source, name));
  return unread.length * 2 <= members.length ? unread : [];
}

const isOptionsType = (source: Source, { name = "", start }: Construct): boolean =>
  OPTIONS_TYPE.test(name) && /^(export )?(interface|type) /.test(source.text.slice(start, start + 20));

/** `this.verbose = options.verbose`, where the name stands nowhere but in the constructor. */
function isOnlyStored(source: Source, maker: Routine, use: Use): boolean {
  const [name = "", ...deeper] = use.members;
  if (use.root !== SELF || use.action !== "write" || deeper.length > 0) return false;
  const given = startingIn(source.symbols().uses, use).find(
    ({ variable, root, members }) =>
      variable && maker.parameters.includes(variable) && (members.at(-1) ?? root) === name,
  );
  const isOptional =
    given &&
    (given.members.length > 0 ? OPTIONS_NAME.test(given.root) : given.variable?.initial !== undefined);
  return isOptional === true && timesWritten(source, name) === (given.members.length > 0 ? 2 : 3);
}

function storedOptions(source: Source): Option[] {
  return source.symbols().classes.flatMap(({ name: owner, methods, bases }) => {
    const maker = methods.find(({ role }) => role === "constructor");
    // The fields of a record or an error are there for others to read.
    if (!maker || methods.length < 2 || bases.length > 0) return [];
    return usesIn(source, maker)
      .filter((use) => isOnlyStored(source, maker, use))
      .map((use) => ({ name: use.members[0] ?? "", owner, span: use }));
  });
}

/** Documenting an option, or giving it a value, does not read it. */
function mayBeReadElsewhere({ ask, source }: RuleContext, name: string): boolean {
  const isSet = (text: string): boolean =>
    /^(\??:|=[^=])/.test(text.split(name).slice(1).join(name)) && !text.includes(`.${name}`);
  const mentions = ask(linesMentioning, source.path, name);
  return mentions?.some(({ file, text }) => !/\.(md|rst|txt)$/.test(file) && !isSet(text)) ?? true;
}

export const unreadOption: Rule = {
  name: "unread-option",
  cat: "tc-17",
  summary: "An option that is accepted and has no effect",
  explanation: `Whoever sets such an option believes that it works. The rule finds a member of an \`Options\`,
    \`Config\` or \`Settings\` type that is never read, and an optional setting that a constructor stores and
    nothing reads.

    It ignores an option that another file may read.`,
  refactoring: "Remove the unused option",
  examples: [
    {
      file: "poll.ts",
      before: code`
        export interface PollOptions {
          interval: number;
          jitter?: number;
        }

        export const poll = (task: () => void, options: PollOptions) => setInterval(task, options.interval);`,
    },
  ],
  check(context) {
    const { source } = context;
    const types = ofKind(source.outline(), "declaration").filter((type) => isOptionsType(source, type));
    return [...types.flatMap((type) => unreadMembers(source, type)), ...storedOptions(source)]
      .filter(({ name }) => !mayBeReadElsewhere(context, name))
      .map(({ name, owner, span }) => ({
        span,
        message: `Nothing reads the option \`${name}\` of \`${owner}\``,
        advice: "Make it work, or remove it.",
      }));
  },
};

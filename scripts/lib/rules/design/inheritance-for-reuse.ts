import { classNamedBy, type KnownClass, lineageOf } from "../../graph/classes.ts";
import type { Source } from "../../languages/source.ts";
import { type Class, type Routine, SELF, startingIn } from "../../languages/symbols.ts";
import { listSome } from "../../system/words.ts";
import { stem, wordsOf } from "../comments/vocabulary.ts";
import { code, type Rule } from "../rule.ts";
import { bodyOf, textOf } from "./support/routines.ts";

const TOOLBOX =
  /(Utils?|Utilities|Helpers?|Tools|Logger|Database|Db|DB|Client|Connection|Cache|Formatter|Validator)$/;
const MADE_TO_EXTEND = /Base|Abstract|Mixin|MixIn/;
const MIN_REFUSED = 2;

const shown = (names: string[]): string => listSome(names.map((name) => `\`${name}\``));

function refuses(source: Source, method: Routine): boolean {
  const [only, ...others] = bodyOf(method);
  return (
    only?.kind === "throw" &&
    others.length === 0 &&
    /not ?(implemented|supported)|unsupported/i.test(textOf(source, only))
  );
}

/** It takes tools from its base, overrides nothing, and by its name is another kind of thing. */
function borrowedFrom(source: Source, heir: Class, base: KnownClass): string[] {
  const kind = stem(wordsOf(base.name).at(-1) ?? "");
  const isOfKind = wordsOf(heir.name).some((word) => stem(word) === kind);
  if (!TOOLBOX.test(base.name) || isOfKind) return [];
  if (heir.methods.some(({ name }) => base.methods.includes(name))) return [];
  const uses = startingIn(source.symbols().uses, heir).filter(({ root }) => root === SELF);
  return base.methods.filter((name) => uses.some(({ members }) => members[0] === name));
}

function describe(source: Source, heir: Class, base: KnownClass): string | undefined {
  const refused = heir.methods.filter(
    (method) => base.methods.includes(method.name) && refuses(source, method),
  );
  if (refused.length >= MIN_REFUSED) return `but refuses ${shown(refused.map(({ name }) => name))}`;
  const borrowed = borrowedFrom(source, heir, base);
  return borrowed.length > 0 ? `only to call ${shown(borrowed)}` : undefined;
}

export const inheritanceForReuse: Rule = {
  name: "inheritance-for-reuse",
  cat: "tc-01",
  summary: "A class that extends another only to borrow its methods",
  explanation: `Extending a class to borrow its methods also exposes all of them, and ties the subclass to its
    internals. The rule reports a subclass that rejects at least ${MIN_REFUSED} inherited methods as
    unsupported, or one that extends a utility such as a logger or a client, and only calls it.

    It ignores abstract classes, bases and mixins, which are meant to be extended.`,
  refactoring: "Replace inheritance with delegation",
  examples: [
    {
      file: "orders.js",
      before: code`
        import { Logger } from "./logger.js";

        export class OrderService extends Logger {
          place(order) {
            this.info("placed", order.id);
          }
        }`,
      beside: {
        "logger.js": code`
          export class Logger {
            info(...parts) {
              console.log(...parts);
            }
          }`,
      },
    },
  ],
  check: ({ source, ask }) =>
    source.symbols().classes.flatMap((heir) => {
      const [named] = heir.bases;
      const [base] = named && heir.methods.length > 0 ? ask(lineageOf, source.path, classNamedBy(named)) : [];
      if (!base || base.isAbstract || MADE_TO_EXTEND.test(base.name + heir.name)) return [];
      const sign = describe(source, heir, base);
      if (!sign) return [];
      return {
        span: heir.head,
        message: `\`${heir.name}\` extends \`${base.name}\` ${sign}`,
        advice: `Give it a \`${base.name}\` as a field, and call what it needs.`,
      };
    }),
};

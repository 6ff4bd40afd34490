import { onlyClassNamed } from "../../graph/classes.ts";
import { ANY_MEMBER, type Routine, SELF, type Variable } from "../../languages/symbols.ts";
import { listSome } from "../../system/words.ts";
import { wordsOf } from "../comments/vocabulary.ts";
import { code, type Match, type Rule, type RuleContext } from "../rule.ts";
import { headOf, usesIn, verbOf, wordSet } from "./support/routines.ts";

/** These keep a format or a layer out of the class that they read. */
const TRANSLATES =
  wordSet(`to from format render print write serialize serialise encode dump convert map visit copy
  clone build create make apply log show display emit save store insert on handle`);

const translates = (method: Routine): boolean =>
  TRANSLATES.has(verbOf(method)) || wordsOf(method.name).includes("from");

const fieldsRead = ({ uses }: Variable): string[] =>
  uses.flatMap(({ members: [field], members, action }) =>
    field && field !== ANY_MEMBER && (action !== "call" || members.length > 1) ? field : [],
  );

const classNameOf = ({ type, name }: Variable): string =>
  type?.replace(/["']/g, "") ??
  wordsOf(name)
    .map((word) => word.replace(/^./, (first) => first.toUpperCase()))
    .join("");

function matchOf({ source, ask, threshold }: RuleContext, method: Routine): Match | undefined {
  const [envied] = method.parameters.toSorted((a, b) => fieldsRead(b).length - fieldsRead(a).length);
  const fields = envied ? [...new Set(fieldsRead(envied))] : [];
  if (!envied || fields.length < threshold) return undefined;
  const others = method.parameters.filter((one) => one !== envied).flatMap(fieldsRead);
  if (others.length > 1 || usesIn(source, method).some(({ root }) => root === SELF || root === "super"))
    return undefined;
  const home = ask(onlyClassNamed, source.path, classNameOf(envied));
  if (!home || home.name === method.owner?.name) return undefined;
  if (!envied.type && !fields.every((field) => home.members.includes(field))) return undefined;
  return {
    span: headOf(method),
    message: `\`${method.name}\` uses nothing of \`${method.owner?.name}\`, and ${fields.length} fields of \`${envied.name}\`: ${listSome(fields, 4)}`,
    advice: `Move it to \`${home.name}\`${home.path === source.path ? "" : `, in ${home.path}`}.`,
  };
}

export const featureEnvy: Rule = {
  name: "feature-envy",
  cat: "tc-07",
  summary: "A method that works on another object's fields",
  explanation: `A method that uses several fields of another object, and none of its own, probably belongs in
    that other class. The rule reports it only if the parameter's type or name identifies such a class in the
    project.

    It ignores methods that format, convert or store an object, and classes with a base or an interface, which
    may require the method.`,
  refactoring: "Move method",
  threshold: { value: 4, meaning: "fields, at least" },
  examples: [
    {
      file: "checkout.py",
      before: code`
        class Order:
            def __init__(self, price, count, rebate, postage):
                self.price, self.count, self.rebate, self.postage = price, count, rebate, postage

        class Checkout:
            def total(self, order):
                return order.price * order.count - order.rebate + order.postage`,
    },
  ],
  check: (context) =>
    context.source
      .symbols()
      .classes.filter(({ bases, hasContract }) => bases.length === 0 && !hasContract)
      .flatMap(({ methods }) => methods)
      .filter((method) => method.role === "method" && !method.isConstrained && !translates(method))
      .flatMap((method) => matchOf(context, method) ?? []),
};

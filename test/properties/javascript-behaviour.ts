import { compileFunction, constants, createContext } from "node:vm";

const VALUES = [0, 1, Number.NaN, "s", null, undefined, [], "loud"];

const compile = (text, parsingContext) => compileFunction(text, ["module"], { parsingContext });

function compiles(text) {
  try {
    return Boolean(compile(text));
  } catch {
    return false;
  }
}

/** A function's text is not behaviour, and its name is. */
function show(value) {
  if (typeof value === "function") return `function ${value.name}`;
  if (typeof value !== "object" || value === null)
    return `${typeof value} ${value}`.replace(/=>.*|function.*/s, "");
  return value.stack
    ? value.name
    : `{${Object.entries(value).map(([key, part]) => `${key}: ${show(part)}`)}}`;
}

/** Everything that a program logs, returns and throws, over all pairs of arguments. */
export function behaviourOf(text) {
  const events = [];
  // Sloppy code leaves globals behind. In a contextified object, strict code's assignment to one soon stops throwing.
  const context = createContext(constants.DONT_CONTEXTIFY);
  context.log = (...values) => {
    events.push(values.map(show).join());
    return values.at(-1);
  };
  // Converting it is an effect, and gives another answer each time.
  context.loud = Object.defineProperty({}, "valueOf", { value: () => events.push("converted") % 2 });
  const module = {};
  compile(text, context)(module);
  const values = VALUES.map((value) => (value === "loud" ? context.loud : value));
  for (const [a, b] of values.flatMap((first) => values.map((second) => [first, second]))) {
    try {
      events.push(`returned ${show(module.exports(a, b))}`);
    } catch (error) {
      events.push(`threw ${show(error)}`);
    }
  }
  return events.join("\n");
}

const HELPER_BODY = /^( *)function \w+\(a?\) \{.*?^\1\}/gms;

/** A helper that calls a helper may never return. */
export const isUsable = (text) =>
  compiles(text) && !text.match(HELPER_BODY)?.some((body) => /&& (help|aid)\(/.test(body));

import { descendants, field, is, type Node } from "../../languages/python/ast.ts";
import { argumentsOf, isPositional, methodCalled, onlyArgumentOf } from "../../languages/python/calls.ts";
import { isCertainlyDictionary } from "../../languages/python/dictionaries.ts";
import { isPure } from "../../languages/python/purity.ts";
import { scopesOf } from "../../languages/python/scopes.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { builtinCalled, operatorsOf } from "../../languages/python/values.ts";
import { code, type Match } from "../rule.ts";
import {
  atEach,
  type Context,
  doubtAboutMethods,
  hasComments,
  mayRunOnPython2,
  type PythonRule,
  quoted,
  readsProperty,
  rewriteOf,
} from "./shared.ts";

interface Plainer {
  text: string;
  why: string;
  doubt?: string | undefined;
}

const inside = (source: PythonSource, bracketed: Node): string => source.textOf(bracketed).slice(1, -1);

/** The `list` in `sorted(list(x))`. */
function beforeCopy(source: PythonSource, call: Node, value: Node): Plainer | undefined {
  const outer = is(call.parent, "argument_list") ? call.parent?.parent : undefined;
  const [first, ...options] = outer ? argumentsOf(outer) : [];
  const name = outer && first === call ? builtinCalled(source, outer) : undefined;
  // `tuple` gives back the very tuple that it is given, so there the inner call makes the only copy.
  const copies =
    name === "sorted" || name === "list" || (name === "tuple" && is(value, "generator_expression"));
  if (!copies) return undefined;
  const arePure = options.every(
    (one) => is(one, "keyword_argument") && isPure(source, field(one, "value") as Node),
  );
  // Before a comma, even a trailing one, a generator needs its parentheses.
  const isAlone = !call.parent?.parts.some((part) => is(part, ","));
  const text = isAlone && is(value, "generator_expression") ? inside(source, value) : source.textOf(value);
  return arePure ? { text, why: `\`${name}\` takes any iterable` } : undefined;
}

function asComprehension(context: Context, name: string, value: Node): Plainer | undefined {
  const { source } = context;
  if (!is(value, "generator_expression", "list_comprehension")) return undefined;
  if (/\b(async|await)\b/.test(source.textOf(value))) return undefined;
  const [open, close] = name === "set" ? "{}" : "[]";
  const first = field(value.children[1], "right");
  const hasCall = descendants(value, "call").some(
    (call) => !first || call.start < first.start || call.end > first.end,
  );
  const runsCode = hasCall || readsProperty(context, value);
  const doubt = is(value, "generator_expression")
    ? "a `StopIteration` from a call or a property would no longer become a `RuntimeError`"
    : "each item would be hashed before the next is made";
  return {
    text: `${open}${inside(source, value)}${close}`,
    why: `a comprehension makes the ${name} by itself`,
    doubt: runsCode && (name === "set" || is(value, "generator_expression")) ? doubt : undefined,
  };
}

/** The `str` in `f"{str(error)}"`. An exception formats as its `str`, which an enum or a date need not. */
function inPlaceholder(context: Context, call: Node, value: Node): Plainer | undefined {
  const { source } = context;
  const sites = scopesOf(source).bindingOf(value)?.sites ?? [];
  const isWhole = is(call.parent, "interpolation") && call.parent?.parts.length === 3;
  if (!isWhole || sites.length === 0 || sites.some(({ kind }) => kind !== "except")) return undefined;
  if (!/^r?f/i.test(source.textOf(call.parent?.parent))) return undefined;
  const doubt = doubtAboutMethods(context, ["__format__"]);
  return doubt ? undefined : { text: source.textOf(value), why: "the f-string converts it" };
}

/** The `.keys()` in `for key in table.keys()`, `key in table.keys()` and `sorted(table.keys())`. */
function ofKeys(source: PythonSource, call: Node): Plainer | undefined {
  const { parent } = call;
  const isLoopedOver = call.field === "right" && is(parent, "for_statement", "for_in_clause");
  const isSearched =
    is(parent, "comparison_operator") &&
    parent?.children.at(-1) === call &&
    is(operatorsOf(parent).at(-1), "in", "not in");
  const outer = is(parent, "argument_list") ? parent?.parent : undefined;
  // `set` is not among them: it makes room for a whole dictionary at once, which changes the order of its items.
  const isPassed =
    outer && onlyArgumentOf(outer) === call && /^(sorted|len)$/.test(builtinCalled(source, outer) ?? "");
  const { receiver, method } =
    (isLoopedOver || isSearched || isPassed ? methodCalled(source, call) : undefined) ?? {};
  if (!receiver || method !== "keys" || argumentsOf(call).length > 0) return undefined;
  return isCertainlyDictionary(source, receiver)
    ? { text: source.textOf(receiver), why: "a dictionary stands for its keys" }
    : undefined;
}

function plainerFormOf(context: Context, call: Node): Plainer | undefined {
  const { source } = context;
  const name = source.textOf(field(call, "function"));
  if (!/^(list|tuple|set|str)$/.test(name)) return name.endsWith("keys") ? ofKeys(source, call) : undefined;
  const value = onlyArgumentOf(call);
  if (!isPositional(value) || !builtinCalled(source, call)) return undefined;
  if (name === "str") return inPlaceholder(context, call, value);
  if (name === "list" && builtinCalled(source, value) === "sorted")
    return { text: source.textOf(value), why: "`sorted` gives a new list" };
  const copied = name === "set" ? undefined : beforeCopy(source, call, value);
  return copied ?? (name === "tuple" ? undefined : asComprehension(context, name, value));
}

function matchAt(context: Context, call: Node): Match | undefined {
  const { source, skipUglyFixes } = context;
  const plainer = plainerFormOf(context, call);
  if (!plainer || (skipUglyFixes && source.textOf(call).includes("#") && hasComments(source, call)))
    return undefined;
  const { text, why, doubt } = plainer;
  // In an f-string, `{ {a for a in b}}` would need its odd space.
  if (mayRunOnPython2(context) || (text.startsWith("{") && source.text[call.start - 1] === "{"))
    return undefined;
  // Lines that are aligned under the call's bracket would no longer be.
  const isAligned = /^[^\n]*[^\s([{]\s*\n/.test(text);
  return {
    span: call,
    message: `${quoted(source, call)} converts for nothing: ${why}`,
    advice: text.includes("\n") ? "Drop the call." : `Write \`${text}\`.`,
    fix: isAligned
      ? undefined
      : rewriteOf(source, call, text, { doubt, footprint: call.parent?.parent ?? call }),
  };
}

export const needlessConversion: PythonRule = {
  name: "needless-conversion",
  cat: "tc-23",
  family: "python",
  fixes: "code",
  aliases: [
    "C400",
    "C401",
    "C403",
    "C411",
    "C413",
    "C414",
    "SIM118",
    "RUF010",
    "C0201",
    "consider-iterating-dictionary",
  ],
  summary: "A conversion that the code around it makes anyway",
  explanation: `\`sorted(list(names))\`, \`list(sorted(names))\`, \`set(a.id for a in rows)\`, \`for key in
    table.keys()\` and \`f"{str(error)}"\` each have a needless step.

    \`keys()\` is removed only from a known \`dict\`, and \`str()\` only from a caught exception. Turning a
    generator into a comprehension is unproven if it contains a call.`,
  refactoring: "Remove the conversion",
  examples: [
    {
      file: "tags.py",
      before: code`
        def in_order(tags):
            return sorted(list(tags))`,
      after: code`
        def in_order(tags):
            return sorted(tags)`,
    },
  ],
  check: atEach(["call"], matchAt),
};

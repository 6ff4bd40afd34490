import { descendants, field, is, type Node } from "../../languages/python/ast.ts";
import { argumentsOf, isPositional, methodCalled } from "../../languages/python/calls.ts";
import { replaceExpression, textAt } from "../../languages/python/expression-edits.ts";
import { isSpelledOut } from "../../languages/python/named-in-text.ts";
import { isOpenToReflection, mayBeUsedByName } from "../../languages/python/reflection.ts";
import { scopesOf } from "../../languages/python/scopes.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { builtinCalled, isCertainlyInt } from "../../languages/python/values.ts";
import { contains } from "../../languages/text.ts";
import { code, type Match } from "../rule.ts";
import { staysInLoop } from "./loops.ts";
import {
  atEach,
  type Context,
  doubtAboutDictionary,
  doubtFromAfar,
  fixOf,
  mayRunOnPython2,
  type PythonRule,
  quoted,
} from "./shared.ts";

function isUnused(source: PythonSource, loop: Node, target: Node): boolean {
  const binding = is(target, "identifier") ? scopesOf(source).bindingOf(target) : undefined;
  if (!binding) return false;
  if (is(loop, "for_in_clause"))
    return (
      binding.references.length === 0 &&
      !isOpenToReflection(source, binding.scope) &&
      !mayBeUsedByName(source, binding)
    );
  return (
    !binding.references.some(({ identifier }) => contains(loop, identifier)) &&
    staysInLoop(source, loop, target)
  );
}

interface Simpler {
  unused: Node;
  iterable: string;
  doubt?: string | undefined;
}

function withoutIndex(source: PythonSource, call: Node, index: Node): Simpler | undefined {
  const [items, start, extra] = argumentsOf(call);
  if (!isPositional(items) || extra || is(items, "generator_expression")) return undefined;
  const first = is(start, "keyword_argument") ? field(start, "value") : start;
  if (first && !(descendants(first, "call").length === 0 && isCertainlyInt(source, first))) return undefined;
  return { unused: index, iterable: textAt(source, items, "or") };
}

function simplerFor(
  source: PythonSource,
  loop: Node,
  call: Node,
  [key, value]: [Node, Node],
): Simpler | undefined {
  if (builtinCalled(source, call) === "enumerate")
    return isUnused(source, loop, key) ? withoutIndex(source, call, key) : undefined;
  const { receiver, method } = methodCalled(source, call) ?? {};
  if (!receiver || method !== "items" || argumentsOf(call).length > 0) return undefined;
  const doubt = doubtAboutDictionary(source, receiver);
  if (isUnused(source, loop, key))
    return { unused: key, iterable: `${source.textOf(receiver)}.values()`, doubt };
  return isUnused(source, loop, value)
    ? { unused: value, iterable: textAt(source, receiver, "or"), doubt }
    : undefined;
}

function matchAt(context: Context, loop: Node): Match | undefined {
  const { source } = context;
  const [targets, call] = [field(loop, "left"), field(loop, "right")] as [Node, Node];
  const [key, value, third] = is(targets, "pattern_list", "tuple_pattern") ? targets.children : [];
  if (!key || !value || third || !is(call, "call") || is(loop.parts[0], "async")) return undefined;
  if ([key, value].some((target) => is(target, "list_splat_pattern"))) return undefined;
  const simpler = simplerFor(source, loop, call, [key, value]);
  if (!simpler || isSpelledOut(loop) || (is(loop, "for_in_clause") && loop.parts.at(-1) !== call))
    return undefined;
  if (mayRunOnPython2(context)) return undefined;
  const { unused, iterable, doubt } = simpler;
  const kept = unused === key ? value : key;
  const isGroup =
    is(kept, "tuple_pattern") && kept.children.length > 1 && !source.textOf(kept).includes("\n");
  const target = isGroup ? source.textOf(kept).slice(1, -1).trim() : source.textOf(kept);
  return {
    span: { start: loop.start, end: call.end },
    message: `The loop never uses ${quoted(source, unused)}`,
    advice: `Write \`for ${target} in ${iterable}\`.`,
    fix: fixOf([replaceExpression(source, targets, target), replaceExpression(source, call, iterable)], {
      doubt: doubt ?? doubtFromAfar(context, scopesOf(source).around(unused)),
    }),
  };
}

export const unusedLoopVariable: PythonRule = {
  name: "unused-loop-variable",
  cat: "tc-23",
  family: "python",
  fixes: "code",
  aliases: ["B007", "PERF102", "FURB148"],
  summary: "A loop over pairs that uses only one half",
  explanation: `A loop that never reads the index needs no \`enumerate\`, and one that reads only the key or
    the value needs no \`items()\`.

    The variable counts as used if code after the loop can see it, and always in a module or class body.
    Replacing \`items()\` is unproven unless the object is known to be a \`dict\`, because a pandas \`Series\`
    has no \`values()\`.`,
  refactoring: "Loop over what is used",
  examples: [
    {
      file: "parcels.py",
      before: code`
        def weigh(parcels):
            for index, parcel in enumerate(parcels):
                print(parcel.grams)`,
      after: code`
        def weigh(parcels):
            for parcel in parcels:
                print(parcel.grams)`,
    },
  ],
  check: atEach(["for_statement", "for_in_clause"], matchAt),
};

import {
  bodyOf,
  descendants,
  field,
  is,
  type Node,
  parameterName,
} from "../../../../languages/python/ast.ts";
import { isDocstringLike } from "../../../../languages/python/block-edits.ts";
import { hasClassCell } from "../../../../languages/python/class-cell.ts";
import { isAsync, isGenerator, parametersOf } from "../../../../languages/python/definitions.ts";
import { fingerprintOf } from "../../../../languages/python/fingerprint.ts";
import type { Binding } from "../../../../languages/python/scopes.ts";
import { memoize, once } from "../../../../system/collections.ts";
import { Builder, type Test } from "../builder.ts";
import { type Closure, giveUp, type Operand, type Routine } from "../code.ts";
import { OBJECT } from "../values.ts";
import { runClauses } from "./collections.ts";
import { test } from "./conditions.ts";
import { value } from "./expressions.ts";
import type { Locals } from "./locals.ts";
import type { Lowering } from "./lowering.ts";
import { assign, enterScope } from "./names.ts";
import { runBlock } from "./statements.ts";
import { none } from "./strings.ts";

/** What a function's body decides even where it never runs. */
export function traitsOf(locals: Locals, node: Node): string {
  const { source } = locals;
  const [first] = bodyOf(node);
  const awaits = is(node, "generator_expression") && /\b(await|async)\b/.test(source.textOf(node));
  const docstring = isDocstringLike(first) && fingerprintOf(first, source.text);
  return JSON.stringify([
    node.type,
    isAsync(node) || awaits,
    isGenerator(source, node),
    [node, ...locals.helpersCalledIn(node)].some((one) => hasClassCell(source, one)),
    docstring,
  ]);
}

/** Turns one function, lambda or generator expression into instructions. */
class FunctionLowering implements Lowering {
  readonly code: Builder<Binding>;
  readonly locals: Locals;

  /** A `finally` block or a helper is written several times, and its closures must stay the same ones. */
  readonly #closureOf = memoize(
    (node: Node): Closure => ({
      text: this.locals.textOf(node),
      routine: once(() =>
        is(node, "class_definition") ? giveUp("a changed local class") : routineOf(this.locals, node),
      ),
    }),
  );

  constructor(locals: Locals) {
    this.locals = locals;
    this.code = new Builder(locals.isCell);
  }

  value(node: Node): Operand {
    return value(this, node);
  }

  test(node: Node): Test {
    return test(this, node);
  }

  assign(target: Node, given: Operand): void {
    assign(this, target, given);
  }

  closure(node: Node): Operand {
    const { code, locals } = this;
    const { source } = locals;
    if (field(node, "type_parameters")) giveUp("type parameters");
    const header = ["name", "parameters", "return_type", "superclasses"].flatMap(
      (name) => field(node, name) ?? [],
    );
    const shape = traitsOf(locals, node) + header.map((part) => fingerprintOf(part, source.text));
    const defaults = parametersOf(node)
      .flatMap((one) => field(one, "value") ?? [])
      .map((one) => this.value(one));
    const made = code.makeClosure(shape, this.#closureOf(node), locals.capturesOf(node), OBJECT);
    // Annotations and bases run with the definition. Their text is in the shape, and here are their variables.
    const running = header.flatMap((part) => descendants(part, "type", "argument_list"));
    if (running.length === 0 && !is(node, "class_definition"))
      return code.make("function", [made, ...defaults]);
    const names = running.flatMap((part) => descendants(part, "identifier"));
    const variables = names
      .filter((name) => locals.at(name) || locals.helperUsedAt(name))
      .map((name) => this.value(name));
    return code.operate("define", made, ...defaults, ...variables);
  }

  inline(node: Node, values: Operand[]): Operand {
    const { code } = this;
    const body = field(node, "body") as Node;
    return code.body(node, none, () => {
      if (is(node, "generator_expression")) {
        runClauses(this, node, values[0] as Operand, (item) => code.operate("yield", this.value(item)));
        return;
      }
      enterScope(this, node);
      for (const [index, parameter] of parametersOf(node).entries())
        this.assign(parameterName(parameter) as Node, values[index] as Operand);
      if (is(node, "lambda")) code.leave("return", this.value(body));
      else runBlock(this, body.children);
    });
  }
}

export function routineOf(locals: Locals, node: Node): Routine {
  const lowering = new FunctionLowering(locals);
  const { code } = lowering;
  const count = is(node, "generator_expression") ? 1 : parametersOf(node).length;
  const values = Array.from({ length: count }, () => code.temporary());
  return code.finish(values, locals.capturesOf(node), lowering.inline(node, values));
}

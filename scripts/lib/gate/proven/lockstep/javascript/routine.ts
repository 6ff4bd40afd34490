import { type FunctionNode, is, isFunction, type Node } from "../../../../languages/javascript/ast.ts";
import { isConstant } from "../../../../languages/javascript/bindings.ts";
import { scopesOf } from "../../../../languages/javascript/scopes.ts";
import { memoize, once } from "../../../../system/collections.ts";
import { Builder } from "../builder.ts";
import { type Closure, giveUp, type Operand, type Routine } from "../code.ts";
import { test } from "./conditions.ts";
import { value } from "./expressions.ts";
import type { Locals, Variable } from "./locals.ts";
import type { Lowering, Store } from "./lowering.ts";
import { undefinedValue } from "./operators.ts";
import { assign } from "./patterns.ts";
import { enterScope, run } from "./statements.ts";

/** Without TypeScript's `this` parameter, which takes no argument. */
const parametersOf = ({ params }: FunctionNode): Node[] =>
  params.filter((parameter) => !(is(parameter, "Identifier") && parameter.name === "this"));

/** What a program can tell about a function without calling it, and how it takes its arguments. */
export function shapeOf(node: FunctionNode): string {
  const parameters = parametersOf(node).map(({ type }) => (/^(Rest|Assignment)/.test(type) ? type : "plain"));
  const directives = is(node.body, "BlockStatement")
    ? node.body.body.map((one) => "directive" in one && one.directive)
    : [];
  const isArrow = is(node, "ArrowFunctionExpression");
  return JSON.stringify([isArrow, node.async, node.generator, parameters, directives.filter(Boolean)]);
}

/** Turns one function into instructions. */
class FunctionLowering implements Lowering {
  readonly code: Builder<Variable>;
  readonly locals: Locals;

  /** A `finally` block or a helper is written several times, and its closures must stay the same ones. */
  readonly #closureOf = memoize(
    (node: Node): Closure => ({
      text: this.locals.textOf(node),
      routine: once(() =>
        isFunction(node) ? routineOf(this.locals, node) : giveUp("a changed local class"),
      ),
    }),
  );

  constructor(locals: Locals) {
    this.locals = locals;
    this.code = new Builder(locals.isCell);
  }

  value(node: Node, name?: string): Operand {
    return value(this, node, name);
  }

  test(node: Node): ReturnType<Lowering["test"]> {
    return test(this, node);
  }

  assign(pattern: Node, given: () => Operand, store: Store): void {
    assign(this, pattern, given, store);
  }

  closure(node: Node, givenName: string): Operand {
    const name = "id" in node && is(node.id, "Identifier") ? node.id.name : givenName;
    const shape = `${name} ${isFunction(node) ? shapeOf(node) : "class"}`;
    const made = this.code.makeClosure(shape, this.#closureOf(node), this.locals.capturesOf(node));
    return isFunction(node) ? made : this.code.operate("define a class", made);
  }

  inline(node: FunctionNode, self: Operand, values: Operand[], itself?: Operand): Operand {
    const { code } = this;
    const scopes = scopesOf(this.locals.source);
    return code.body(node, undefinedValue, () => {
      code.declare(node, self);
      enterScope(this, node);
      const own = is(node, "FunctionExpression") && node.id && scopes.bindingOf(node.id);
      if (own && itself !== undefined) this.assign(own.identifiers[0], () => itself, "initialise");
      for (const [index, parameter] of parametersOf(node).entries())
        this.assign(this.#patternOf(parameter), () => values[index] ?? undefinedValue, "initialise");
      if (node.generator) code.operate("wait for the first step");
      if (is(node.body, "BlockStatement")) run(this, node.body);
      else if (node.body) code.leave("return", this.value(node.body));
    });
  }

  #patternOf(parameter: Node): Node {
    if (is(parameter, "RestElement")) return parameter.argument;
    if (!is(parameter, "TSParameterProperty")) return parameter;
    // The compiler copies it to `this` somewhere in the body.
    const { bindings } = scopesOf(this.locals.source).scopeAt(parameter);
    return [...bindings.values()].every(isConstant)
      ? parameter.parameter
      : giveUp("a changed parameter property");
  }
}

export function routineOf(locals: Locals, node: FunctionNode): Routine {
  const lowering = new FunctionLowering(locals);
  const { code } = lowering;
  const [self, itself] = [code.temporary(), code.temporary()];
  const values = parametersOf(node).map(() => code.temporary());
  const result = lowering.inline(node, self, values, itself);
  return code.finish([self, itself, ...values], locals.capturesOf(node), result);
}

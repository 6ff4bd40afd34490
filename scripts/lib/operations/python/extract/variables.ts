// What goes into a passage and what comes out of it.

import { field, is, type Node } from "../../../languages/python/ast.ts";
import { completes, endedBy } from "../../../languages/python/flow.ts";
import { type Binding, type Scope, scopesOf } from "../../../languages/python/scopes.ts";
import { cleansUpWhenDropped } from "../../../languages/python/values.ts";
import { contains } from "../../../languages/text.ts";
import { refuse } from "../../operator.ts";
import { after, type FlowGraph, flowOf, reach, type Step } from "../flow-graph.ts";
import { type Passage, within } from "./passage.ts";

export interface Variables {
  inputs: Binding[];
  outputs: Binding[];
}

/** Every variable from outside a passage that it names, in the order of their first use. */
export function variablesNamedIn(passage: Passage): Binding[] {
  const scopes = scopesOf(passage.source);
  const named = within(passage, "identifier").flatMap((identifier) => scopes.bindingOf(identifier) ?? []);
  return [...new Set(named)].filter(({ scope }) => !contains(passage, scope.node));
}

export const isWrittenIn = (passage: Passage, { sites }: Binding): boolean =>
  sites.some(({ identifier, kind }) => kind !== "declaration" && contains(passage, identifier));

const isOwnCode = (scope: Scope, { scope: home }: Binding): boolean =>
  scope === home || (scope.node.type.endsWith("_comprehension") && scope.parent === home);

/** The flow of the function's own variables through a passage. */
class Crossing {
  readonly #passage: Passage;
  readonly #flow: FlowGraph;
  readonly #starts: Step[];
  /** Where the new function would return its results. */
  readonly #ends: Step[];

  constructor(passage: Passage, finishers: readonly Node[]) {
    const { source, owner, nodes } = passage;
    const flow = flowOf(source)(owner);
    this.#passage = passage;
    this.#flow = flow;
    this.#starts = flow.startsOf(nodes[0]);
    this.#ends = [...flow.endsOf(nodes.at(-1) as Node), ...finishers.flatMap((node) => flow.startsOf(node))];
    if (this.#starts.length === 0) refuse("the code is part of a larger test. Extract the whole of that");
  }

  readonly #isInside = ({ node }: Step): boolean => contains(this.#passage, node);

  /** The steps of the passage that may follow a change that it makes to a variable. */
  #afterChange(variable: Binding): Step[] {
    const changes = this.#flow.usesOf(variable, "write", "unbind").filter(this.#isInside);
    return reach(changes, (step) => !this.#isInside(step) || this.#ends.includes(step)).filter(
      this.#isInside,
    );
  }

  isOutput(variable: Binding): boolean {
    const [flow, { name }] = [this.#flow, variable];
    const changed = this.#afterChange(variable);
    const ends = changed.filter((step) => this.#ends.includes(step));
    for (const step of changed.filter((one) => !ends.includes(one))) {
      const beyond = step.next.filter((next) => !this.#isInside(next));
      if (beyond.length === 0 || !flow.isLive(variable, beyond)) continue;
      refuse(
        `the lines set \`${name}\`, and it is read after they ${step.does === "throw" ? "raise" : "jump out"}, when a function could not hand it back`,
      );
    }
    if (!flow.isLive(variable, ends)) return false;
    if (flow.mayBeUnbound(variable, this.#ends))
      refuse(`\`${name}\` is read after the lines, but they may end without setting it`);
    return true;
  }

  isInput(variable: Binding, isOutput: boolean): boolean {
    const [flow, { name }] = [this.#flow, variable];
    const unchanged = flow
      .keeping(variable, this.#starts, (step) => !this.#isInside(step))
      .filter(this.#isInside);
    const needsValue = (step: Step): boolean =>
      (step.variable === variable && step.does !== "write") || (isOutput && this.#ends.includes(step));
    if (!unchanged.some(needsValue)) return false;
    if (!flow.mayBeBound(variable, this.#starts) && isWrittenIn(this.#passage, variable)) return false;
    if (flow.mayBeUnbound(variable, this.#starts))
      refuse(`the lines may read \`${name}\`, which is not always set when they start`);
    if (
      flow.usesOf(variable, "unbind").some((step) => this.#isInside(step) && isDeleted(step.node, variable))
    )
      refuse(`the lines delete \`${name}\`, whose value the caller would still hold`);
    return true;
  }

  /** A temporary folder, an open file or a task ends when the last variable that holds it does. */
  checkLifetime(variable: Binding, isOutput: boolean): void {
    const { source, nodes, owner } = this.#passage;
    const holdsResource = variable.sites.some(
      ({ identifier, kind }) =>
        kind === "assignment" &&
        contains(this.#passage, identifier) &&
        cleansUpWhenDropped(source, field(identifier.parent, "right")),
    );
    if (holdsResource && !isOutput && nodes.every(completes) && endedBy(nodes.at(-1) as Node) !== owner)
      refuse(
        `\`${variable.name}\` keeps its value alive until the function ends, and a new function would let go of it sooner`,
      );
  }

  /** A closure shares a variable with its function. It could not share it with two. */
  checkClosures(variable: Binding): void {
    const [flow, passage] = [this.#flow, this.#passage];
    const captures = flow.usesOf(variable, "capture");
    if (captures.length === 0) return;
    const closureWrites = variable.sites.some(({ scope }) => !isOwnCode(scope, variable));
    const isEarlier = reach(captures.filter((step) => !this.#isInside(step))).some(this.#isInside);
    if (isEarlier && (closureWrites || isWrittenIn(passage, variable)))
      refuse(
        `an inner function outside the lines shares \`${variable.name}\` with them, and one side changes it`,
      );
    const made = reach(captures.filter(this.#isInside), (step) => !this.#isInside(step));
    const later = reach(after(made.filter((step) => !this.#isInside(step))));
    const clashes = (step: Step): boolean =>
      step.variable === variable && (closureWrites || step.does === "write" || step.does === "unbind");
    if (later.some(clashes))
      refuse(
        `an inner function in the lines shares \`${variable.name}\` with later code, and one side changes it`,
      );
  }
}

const isDeleted = (node: Node, { sites }: Binding): boolean =>
  is(node, "identifier") && sites.some(({ identifier, kind }) => identifier === node && kind === "delete");

/** `finishers` are the jumps that will return the results, as the end of the passage does. */
export function variablesOf(passage: Passage, finishers: readonly Node[]): Variables {
  const crossing = new Crossing(passage, finishers);
  const own = variablesNamedIn(passage).filter(({ scope }) => scope.node === passage.owner);
  for (const variable of own) crossing.checkClosures(variable);
  const outputs = own.filter((variable) => crossing.isOutput(variable));
  for (const variable of own) crossing.checkLifetime(variable, outputs.includes(variable));
  const firstSet = ({ sites }: Binding): number =>
    sites.find(({ identifier }) => contains(passage, identifier))?.identifier.start ?? 0;
  return {
    inputs: own.filter((variable) => crossing.isInput(variable, outputs.includes(variable))),
    outputs: outputs.sort((a, b) => firstSet(a) - firstSet(b)),
  };
}

import {
  armsOf,
  bodyOf,
  childOfType,
  descendants,
  field,
  is,
  type Node,
  undecorated,
} from "../../languages/python/ast.ts";
import { isClosure, maySwallow, runsAtOnce } from "../../languages/python/closures.ts";
import { handlersOf } from "../../languages/python/flow.ts";
import { caughtBy } from "../../languages/python/handlers.ts";
import { roleOf } from "../../languages/python/roles.ts";
import { type Binding, scopesOf } from "../../languages/python/scopes.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { constantTruth } from "../../languages/python/values.ts";
import { appendTo, memoize } from "../../system/collections.ts";

/** One thing that a function does, and what it may do next. A closure captures a variable when it is made. */
export interface Step {
  node: Node;
  does?: "read" | "capture" | "write" | "unbind" | "throw" | undefined;
  variable?: Binding;
  next: Step[];
}

/** Where each way of leaving a block leads. */
type Exits = Record<"return" | "throw" | "break" | "continue", Step>;

const JUMPS: Record<string, keyof Exits> = {
  return_statement: "return",
  raise_statement: "throw",
  break_statement: "break",
  continue_statement: "continue",
};
const MAY_THROW = new Set(
  `call attribute subscript await yield binary_operator unary_operator comparison_operator interpolation
  augmented_assignment list_splat dictionary_splat pattern_list tuple_pattern for_in_clause import_statement
  import_from_statement`.split(/\s+/),
);

/** The steps that can be reached from some others, without going on from those where `stops` holds. */
export function reach(from: readonly Step[], stops: (step: Step) => boolean = () => false): Step[] {
  const seen = new Set(from);
  for (const step of seen) if (!stops(step)) for (const next of step.next) seen.add(next);
  return [...seen];
}

export const after = (steps: readonly Step[]): Step[] => steps.flatMap(({ next }) => next);

/** The order in which a function may use its own variables. It is built backwards, from what comes next. */
export class FlowGraph {
  readonly #source: PythonSource;
  readonly #definition: Node;
  readonly #entry: Step;
  // A `finally` block is there once for each way of reaching it, so a node may have several of each.
  readonly #starts = new Map<Node, Step[]>();
  readonly #ends = new Map<Node, Step[]>();
  readonly #uses = new Map<Binding, Step[]>();

  constructor(source: PythonSource, definition: Node) {
    this.#source = source;
    this.#definition = definition;
    const end: Step = { node: definition, next: [] };
    this.#entry = this.#block(definition, end, { return: end, throw: end, break: end, continue: end });
  }

  startsOf(node: Node): Step[] {
    return this.#starts.get(node) ?? [];
  }

  /** The steps at which a statement or an expression has ended without a jump. */
  endsOf(node: Node): Step[] {
    return this.#ends.get(node) ?? [];
  }

  usesOf(variable: Binding, ...kinds: Step["does"][]): Step[] {
    return (this.#uses.get(variable) ?? []).filter(({ does }) => kinds.includes(does));
  }

  /** The steps at which a variable may still have the value that it has at these. */
  keeping(variable: Binding, from: readonly Step[], isBeyond?: (step: Step) => boolean): Step[] {
    const changes = new Set(this.usesOf(variable, "write", "unbind"));
    return reach(from, (step) => changes.has(step) || isBeyond?.(step) === true);
  }

  /** Whether the value that a variable has at these steps may be used. */
  isLive(variable: Binding, from: readonly Step[]): boolean {
    const uses = this.usesOf(variable, "read", "capture");
    return this.keeping(variable, from).some((step) => uses.includes(step));
  }

  mayBeBound(variable: Binding, at: readonly Step[]): boolean {
    const origins = after(this.usesOf(variable, "write", "capture"));
    return reach(isParameter(variable) ? [this.#entry] : origins).some((step) => at.includes(step));
  }

  /** A read that did not raise shows that the variable is bound, as a write does. */
  mayBeUnbound(variable: Binding, at: readonly Step[]): boolean {
    const binds = new Set(this.usesOf(variable, "write", "read"));
    const origins = [...(isParameter(variable) ? [] : [this.#entry]), ...this.usesOf(variable, "unbind")];
    return reach(origins, (step) => binds.has(step)).some((step) => at.includes(step));
  }

  #use(node: Node, does: Step["does"], next: Step): Step {
    const variable = scopesOf(this.#source).bindingOf(node);
    if (variable?.scope.node !== this.#definition) return next;
    const step = { node, does, variable, next: [next] };
    appendTo(this.#uses, variable, step);
    return step;
  }

  #throwing(node: Node, exits: Exits): Step {
    return { node, does: "throw", next: [exits.throw] };
  }

  #mayThrow(node: Node, exits: Exits, ...next: Step[]): Step {
    return { node, next: [...next, this.#throwing(node, exits)] };
  }

  #block(clause: Node | undefined, next: Step, exits: Exits): Step {
    return this.#all(bodyOf(clause), next, exits);
  }

  #all(nodes: readonly (Node | undefined)[], next: Step, exits: Exits): Step {
    return nodes.reduceRight((rest, node) => (node ? this.#marked(node, rest, exits) : rest), next);
  }

  #marked(node: Node, next: Step, exits: Exits): Step {
    const end = { node, next: [next] };
    const start = { node, next: [this.#run(node, end, exits)] };
    appendTo(this.#starts, node, start);
    appendTo(this.#ends, node, end);
    return start;
  }

  #run(node: Node, next: Step, exits: Exits): Step {
    const jump = JUMPS[node.type];
    if (jump) {
      const leave = jump === "throw" ? this.#throwing(node, exits) : { node, next: [exits[jump]] };
      return this.#all(node.children, leave, exits);
    }
    switch (node.type) {
      case "if_statement":
        return armsOf(node).reduceRight(
          (rest, arm) => this.#test(field(arm, "condition"), this.#block(arm, next, exits), rest, exits),
          next,
        );
      case "for_statement":
      case "while_statement":
        return this.#loop(node, next, exits);
      case "try_statement":
        return this.#attempt(node, next, exits);
      case "with_statement":
        return this.#managed(node, next, exits);
      case "match_statement": {
        const cases = bodyOf(node).reduceRight((rest, clause): Step => {
          const tried = this.#mayThrow(clause, exits, this.#block(clause, next, exits), rest);
          return { node: clause, next: [this.#all(clause.children.slice(0, -1), tried, exits), rest] };
        }, next);
        return this.#all(node.children.slice(0, -1), cases, exits);
      }
      case "assert_statement":
        return { node, next: [this.#all(node.children, this.#mayThrow(node, exits, next), exits), next] };
      default:
        return this.#evaluate(
          node,
          MAY_THROW.has(node.type) ? this.#mayThrow(node, exits, next) : next,
          exits,
        );
    }
  }

  #evaluate(node: Node, next: Step, exits: Exits): Step {
    const [left, right] = [field(node, "left"), field(node, "right")];
    if (isClosure(undecorated(node))) return this.#closure(node, next, exits);
    switch (node.type) {
      case "identifier":
        return this.#name(node, next);
      case "assignment":
        return right ? this.#all([right, left], next, exits) : next;
      case "augmented_assignment": {
        const [end] = next.next as [Step];
        const store = this.#mayThrow(node, exits, this.#use(left as Node, "write", end));
        return this.#all([left, right], store, exits);
      }
      case "named_expression":
        return this.#all(node.children.toReversed(), next, exits);
      case "boolean_operator":
        return this.#test(left, { node, next: [this.#all([right], next, exits), next] }, next, exits);
      case "conditional_expression": {
        const [yes, test, no] = node.children;
        return this.#test(test, this.#all([yes], next, exits), this.#all([no], next, exits), exits);
      }
      default: {
        if (!node.type.endsWith("_comprehension")) return this.#all(node.children, next, exits);
        const [body, ...clauses] = node.children;
        return { node, next: [this.#all([...clauses, body], next, exits), next] };
      }
    }
  }

  #name(node: Node, next: Step): Step {
    const role = roleOf(node);
    if (role === "delete") return this.#use(node, "read", this.#use(node, "unbind", next));
    return this.#use(node, role === "read" || role === "augmented" ? "read" : "write", next);
  }

  #closure(node: Node, next: Step, exits: Exits): Step {
    const definition = undecorated(node);
    const name = field(definition, "name");
    const scopes = scopesOf(this.#source);
    const isLater = (identifier: Node): boolean =>
      scopes.around(identifier).node !== this.#definition && !runsAtOnce(this.#source, definition);
    // Code that may never run does not show that a variable is bound.
    const use = (rest: Step, identifier: Node): Step => ({
      node,
      next: [this.#use(identifier, isLater(identifier) ? "capture" : "read", rest), rest],
    });
    const defined = name ? this.#use(name, "write", next) : next;
    return descendants(node, "identifier")
      .filter((identifier) => identifier !== name)
      .reduce(use, node === definition ? defined : this.#mayThrow(node, exits, defined));
  }

  #test(node: Node | undefined, yes: Step, no: Step, exits: Exits): Step {
    if (!node) return yes;
    const [first, second] = node.children;
    const test = (part: Node | undefined, a: Step, b: Step): Step => this.#test(part, a, b, exits);
    const walks = descendants(node, "named_expression").length > 0;
    if (walks && is(node, "parenthesized_expression")) return test(first, yes, no);
    if (walks && is(node, "not_operator")) return test(first, no, yes);
    if (walks && is(node, "boolean_operator"))
      return is(field(node, "operator"), "and")
        ? test(first, test(second, yes, no), no)
        : test(first, yes, test(second, yes, no));
    const outcomes = constantTruth(this.#source, node) ? [yes] : [yes, no];
    return this.#marked(node, this.#mayThrow(node.parent as Node, exits, ...outcomes), exits);
  }

  #loop(node: Node, next: Step, exits: Exits): Step {
    const top: Step = { node, next: [] };
    const done = this.#block(field(node, "alternative"), next, exits);
    const round = this.#block(node, top, { ...exits, break: next, continue: top });
    top.next.push(
      is(node, "while_statement")
        ? this.#test(field(node, "condition"), round, done, exits)
        : this.#mayThrow(node, exits, this.#all([field(node, "left")], round, exits), done),
    );
    return this.#all([field(node, "right")], top, exits);
  }

  /** The same ways out, each through some code that cleans up. */
  #through(node: Node, exits: Exits, cleanUp: (next: Step) => Step): Exits {
    return {
      return: cleanUp(exits.return),
      break: cleanUp(exits.break),
      continue: cleanUp(exits.continue),
      throw: cleanUp(this.#throwing(node, exits)),
    };
  }

  #attempt(node: Node, next: Step, outer: Exits): Step {
    const last = childOfType(node, "finally_clause");
    const cleanUp = memoize((rest: Step): Step => this.#block(last, rest, outer));
    const [end, exits] = [cleanUp(next), this.#through(node, outer, cleanUp)];
    const caught = handlersOf(node).reduceRight(
      (rest, handler): Step => {
        const { type, name } = caughtBy(handler);
        const forget = (then: Step): Step => (name ? this.#use(name, "unbind", then) : then);
        const body = this.#block(handler, forget(end), this.#through(handler, exits, forget));
        const handle = this.#all([name], body, exits);
        return type ? this.#all([type], { node: handler, next: [handle, rest] }, exits) : handle;
      },
      this.#throwing(node, exits),
    );
    const succeed = this.#block(childOfType(node, "else_clause"), end, exits);
    return this.#block(node, succeed, { ...exits, throw: caught });
  }

  #managed(node: Node, next: Step, exits: Exits): Step {
    const items = childOfType(node, "with_clause")?.children ?? [];
    const swallows = items.some((item) => maySwallow(this.#source, item));
    const onError = this.#mayThrow(node, exits, ...(swallows ? [next] : []));
    const body = this.#block(node, this.#mayThrow(node, exits, next), { ...exits, throw: onError });
    return this.#all(items, body, exits);
  }
}

const isParameter = ({ sites }: Binding): boolean => sites[0]?.kind === "parameter";

export const flowOf = memoize((source: PythonSource) =>
  memoize((definition: Node): FlowGraph => new FlowGraph(source, definition)),
);

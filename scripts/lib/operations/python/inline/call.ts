// One call of a function, replaced by the function's body.
import { commentsIn, indentAt } from "../../../languages/layout.ts";
import {
  armsOf,
  bodyOf,
  childOfType,
  descendants,
  field,
  is,
  type Node,
  parameterName,
  plainAssignment,
  returnedBy,
  statementOf,
} from "../../../languages/python/ast.ts";
import { endOf, hasOwnLines, headerOf, isDocstringLike } from "../../../languages/python/block-edits.ts";
import { parameterCalled } from "../../../languages/python/callers.ts";
import { argumentsOf } from "../../../languages/python/calls.ts";
import { isAsync, isStatic, parametersOf } from "../../../languages/python/definitions.ts";
import { completes, endedBy } from "../../../languages/python/flow.ts";
import { isConstant } from "../../../languages/python/purity.ts";
import { type Binding, scopesOf } from "../../../languages/python/scopes.ts";
import type { PythonSource } from "../../../languages/python/source.ts";
import { contains, type Replacement, type Span } from "../../../languages/text.ts";
import { refuse } from "../../operator.ts";
import { freeName, isSpelledIn, nameOf, onLine, spellingOf } from "../names.ts";
import { movedText } from "../style.ts";
import { plainestAt, substituted } from "./substitution.ts";
import { checkNamesAt } from "./variable.ts";

/** A function's statements without its docstring, and their span with their comments. */
export function codeOf(source: PythonSource, definition: Node): { statements: Node[]; span: Span } {
  const all = bodyOf(definition);
  const statements = all.slice(isDocstringLike(all[0]) ? 1 : 0);
  const [first, last] = [
    statements[0] ?? refuse(`\`${nameOf(source, definition)}\` has no code`),
    statements.at(-1) as Node,
  ];
  const from = first === all[0] ? headerOf(definition).end : (all[0] as Node).end;
  const heading = commentsIn(source, { start: from, end: first.start }).find(({ start }) =>
    source.lines.startsLine(start),
  );
  return { statements, span: { start: (heading ?? first).start, end: endOf(source, last) } };
}

/** The value of each parameter, in the order in which the call works them out. */
function valuesFor(source: PythonSource, definition: Node, call: Node): Map<Node, Node> {
  const callee = field(call, "function") as Node;
  const receiver =
    is(callee, "attribute") && !isStatic(source, definition) ? [field(callee, "object") as Node] : [];
  const parameters = parametersOf(definition);
  const values = new Map<Node, Node>();
  const misfit = (): never =>
    refuse(`the arguments ${onLine(source, call)} are unpacked, or do not fit the parameters`);
  for (const [index, given] of [...receiver, ...argumentsOf(call)].entries()) {
    if (is(given, "list_splat", "dictionary_splat")) misfit();
    const isNamed = is(given, "keyword_argument");
    const parameter = isNamed
      ? parameterCalled(source, definition, source.textOf(field(given, "name")))
      : parameters[index];
    values.set(parameter ?? misfit(), isNamed ? (field(given, "value") as Node) : given);
  }
  for (const parameter of parameters)
    if (!values.has(parameter)) values.set(parameter, field(parameter, "value") ?? misfit());
  return values;
}

/** Whether every path through some statements ends in a `raise`, or in a `return` that nothing follows. */
function endsInReturn(statements: readonly Node[]): boolean {
  const last = statements.at(-1);
  if (!last || !is(last, "if_statement", "try_statement", "with_statement"))
    return last !== undefined && !completes(last);
  if (is(last, "with_statement")) return endsInReturn(bodyOf(last));
  if (is(last, "if_statement"))
    return (
      childOfType(last, "else_clause") !== undefined && armsOf(last).every((arm) => endsInReturn(bodyOf(arm)))
    );
  return !completes(last);
}

export class InlinedCall {
  readonly #source: PythonSource;
  readonly #definition: Node;
  /** With its `await`. */
  readonly #call: Node;
  readonly #statement: Node;
  readonly #code: ReturnType<typeof codeOf>;
  readonly #indent: string;
  /** The names that the inlined calls of one function have taken so far. */
  readonly #taken: Set<string>;
  /** To the text of the body. */
  readonly #changes: Replacement[] = [];
  /** The assignments that stand for the parameters whose values are not written in. */
  readonly #setUp: string[] = [];

  constructor(source: PythonSource, definition: Node, call: Node, taken: Set<string>) {
    this.#source = source;
    this.#definition = definition;
    this.#call = isAsync(definition) ? (call.parent as Node) : call;
    this.#statement = statementOf(call);
    this.#code = codeOf(source, definition);
    this.#indent = indentAt(source, this.#statement.start);
    this.#taken = taken;
    if (isAsync(definition) && !is(call.parent, "await"))
      refuse(`the call ${onLine(source, call)} is not awaited at once`);
    const scopes = scopesOf(source);
    const isOuter = (name: Node): boolean =>
      !contains(definition, scopes.bindingOf(name)?.scope.node ?? source.root);
    checkNamesAt(
      source,
      this.#code.statements.flatMap((one) => descendants(one, "identifier")).filter(isOuter),
      call,
    );
    const values = valuesFor(source, definition, call);
    for (const [parameter, value] of values)
      this.#pass(scopes.bindingOf(parameterName(parameter) as Node) as Binding, value, values);
    for (const variable of scopes.openedBy(definition).bindings.values())
      if (variable.sites[0]?.kind !== "parameter") this.#adopt(variable);
  }

  get #returns(): Node[] {
    const scopes = scopesOf(this.#source);
    return descendants(this.#definition, "return_statement").filter(
      (one) => scopes.around(one).node === this.#definition,
    );
  }

  /** What the call's statement sets, if all that it does is to assign the result. */
  get #target(): Node | undefined {
    const { target, value } = plainAssignment(this.#statement) ?? {};
    return value === this.#call ? target : undefined;
  }

  /** Gives one of the function's variables a name that is free in the caller, or that the call would set anyway. */
  #adopt(variable: Binding): string {
    const source = this.#source;
    const own = spellingOf(source, variable);
    const caller = scopesOf(source).around(this.#statement).node;
    const isResult =
      this.#returns.length > 0 &&
      this.#returns.every((one) => source.textOf(returnedBy(one)) === source.textOf(this.#target));
    const replacesOwn = isResult && this.#target && isSpelledIn(source, own, this.#target);
    const isPassedOn = isSpelledIn(source, own, this.#call) && variable.sites[0]?.kind !== "parameter";
    const isTaken = (name: string): boolean =>
      this.#taken.has(name) ||
      isSpelledIn(source, name, caller) ||
      (name !== own && isSpelledIn(source, name, this.#definition));
    const name = replacesOwn && !isPassedOn ? own : freeName([own], isTaken);
    if (name !== own && variable.sites.some(({ kind }) => ["import", "function", "class"].includes(kind)))
      refuse(`the caller ${onLine(source, this.#call)} has its own \`${own}\``);
    this.#taken.add(name);
    const places = new Set([...variable.sites, ...variable.references].map(({ identifier }) => identifier));
    for (const { start, end } of places)
      if (start >= this.#code.span.start) this.#changes.push({ start, end, text: name });
    return name;
  }

  #pass(parameter: Binding, value: Node, values: Map<Node, Node>): void {
    const source = this.#source;
    const uses = parameter.references.map(({ identifier }) => identifier);
    const isSimple = (node: Node): boolean => is(node, "identifier") || isConstant(source, node);
    const isOnlyEffect =
      uses.length === 1 &&
      this.#code.statements.length === 1 &&
      [...values.values()].every((one) => one === value || isSimple(one));
    const isHidden = uses.some((use) =>
      descendants(value, "identifier").some((name) => {
        const inner = scopesOf(source).lookUp(source.textOf(name), scopesOf(source).around(use))?.scope.node;
        return inner !== undefined && inner !== this.#definition && contains(this.#definition, inner);
      }),
    );
    const render = (node: Node): string => movedText(source, node, this.#indent);
    if (parameter.sites.length === 1 && !isHidden && (isSimple(value) || (isOnlyEffect && this.#mustFit))) {
      this.#changes.push(...uses.map((use) => substituted(source, use, value, render)));
      return;
    }
    const name = this.#adopt(parameter);
    if (name !== source.textOf(value))
      this.#setUp.push(`${name} = ${substituted(source, this.#whole, value, render).text.trim()}`);
  }

  /** Stands for any place that takes a whole expression. */
  get #whole(): Node {
    return { ...this.#call, parent: { ...this.#statement, type: "expression_statement" } };
  }

  /** Whether the body is one expression, which can stand where the call does. */
  get #mustFit(): boolean {
    return returnedBy(this.#code.statements[0]) !== undefined;
  }

  #text(span: Span, changes: readonly Replacement[] = []): string {
    const kept = this.#changes.filter(
      (one) => contains(span, one) && !changes.some((other) => contains(other, one)),
    );
    return movedText(this.#source, span, this.#indent, [...kept, ...changes]);
  }

  /** Lines to go before the call's statement. */
  #before(lines: string[]): Replacement[] {
    const statement = this.#statement;
    if (lines.length === 0) return [];
    const isFirstThing =
      !is(statement, "while_statement") &&
      !contains(field(statement, "alternative") ?? { start: 0, end: 0 }, this.#call);
    const scopes = scopesOf(this.#source);
    const isInPlace =
      scopes.around(this.#call) === scopes.around(statement) && scopes.around(statement).kind === "function";
    if (!isFirstThing || !isInPlace || !this.#source.lines.startsLine(statement.start))
      refuse(`the call ${onLine(this.#source, this.#call)} is in a place that has no room for statements`);
    const text = lines.map((line) => `${line}\n${this.#indent}`).join("");
    return [{ start: statement.start, end: statement.start, text }];
  }

  /** The body up to its one `return` goes first, and what that returns takes the call's place. */
  #asExpression(last: Node, value: Node): Replacement[] {
    const { span } = this.#code;
    const lead = this.#text({ start: span.start, end: last.start }).trimEnd();
    const notes = commentsIn(this.#source, { start: value.end, end: span.end }).map((one) =>
      this.#source.textOf(one),
    );
    const plainest = plainestAt(this.#source, this.#call, value);
    const result = substituted(this.#source, this.#call, plainest, (node) => this.#text(node));
    return [...this.#before([...this.#setUp, ...(lead ? [lead] : []), ...notes]), result];
  }

  /** What a `return` of the body becomes, when the call's whole statement is replaced. */
  #inPlaceOf(jump: Node): Replacement {
    const source = this.#source;
    const value = returnedBy(jump);
    const text = value ? this.#text(value) : "None";
    const target = source.textOf(this.#target);
    const isIdle = target ? target === text : !value || is(value, "identifier") || isConstant(source, value);
    if (!isIdle)
      return {
        start: jump.start,
        end: value?.start ?? jump.end,
        text: target ? `${target} = ${value ? "" : "None"}` : "",
      };
    const previous = jump.parent?.children.at(-2);
    const isBare = previous && source.text.slice(endOf(source, previous), jump.start).trim() === "";
    return isBare
      ? { start: endOf(source, previous), end: jump.end, text: "" }
      : { start: jump.start, end: jump.end, text: "pass" };
  }

  replacements(): Replacement[] {
    const [source, statement, { statements, span }, returns] = [
      this.#source,
      this.#statement,
      this.#code,
      this.#returns,
    ];
    const last = statements.at(-1) as Node;
    const isAlone = is(statement, "expression_statement") && statement.children[0] === this.#call;
    const isReturned = returnedBy(statement) === this.#call;
    const value = returns.length === 1 ? returnedBy(last) : undefined;
    const handsBack = value && this.#target && this.#text(value) === source.textOf(this.#target);
    if (value && !isAlone && !handsBack) return this.#asExpression(last, value);

    const place = onLine(source, this.#call);
    if (!(isAlone || isReturned || this.#target) || !hasOwnLines(source, statement))
      refuse(
        `the call ${place} is part of a larger statement, and the function does not end in its only \`return\``,
      );
    const mayReturn =
      isReturned ||
      (isAlone &&
        endedBy(statement) === scopesOf(source).around(statement).node &&
        returns.every((one) => !returnedBy(one)));
    if (!mayReturn && !returns.every((one) => endedBy(one) === this.#definition))
      refuse(`the function returns early, which the code ${place} could not do`);
    const mayFallOff = !endsInReturn(statements);
    if (this.#target && mayFallOff && returns.length > 0)
      refuse(`the function returns a value on only some paths, and the code ${place} needs one`);
    const body = this.#text(span, mayReturn ? [] : returns.map((one) => this.#inPlaceOf(one)));
    const ending =
      mayFallOff && !isAlone ? [isReturned ? "return None" : `${source.textOf(this.#target)} = None`] : [];
    const [lines] = this.#before([...this.#setUp, body, ...ending]) as [Replacement];
    return [{ ...lines, end: statement.end, text: lines.text.trimEnd() }];
  }
}

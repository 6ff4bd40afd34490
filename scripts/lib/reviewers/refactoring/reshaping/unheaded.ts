// Code that has no heading is worth a function if the code itself says what to call it.
import { type Construct, constructsIn, statementsOf } from "../../../languages/outline.ts";
import type { Source } from "../../../languages/source.ts";
import { lastNameOf, pathOf, startingIn, type Use, type Variable } from "../../../languages/symbols.ts";
import { contains, type Span, spanOf } from "../../../languages/text.ts";
import { lengthOf } from "../scope.ts";
import { isVerb, wordsIn } from "./headings.ts";

const FEWEST_LINES = { value: 12, collected: 10, loop: 20, handler: 12, branch: 16, guards: 12 };
const FEWEST_GUARDS = 3;

/** A list, a table, a template or a new object, after `name =` or `return`. */
const BUILT_VALUE =
  /^(?:return|[^\n=]*=) (?:[[{`]|f?"""|\(\s*(?:<|f?["'])|(?:new )?(?:\w+\.)*[A-Z]\w*[a-z]\w*\(|[\w.]+\.map\()/;
const LOOP_OVER =
  /^(?:async )?for (?:\((?:const|let|var) |\w+, (?=\w+ in enumerate))?(\w+) (?:of|in) (?:enumerate\()?([\w.]+)/;
const TESTS_ONE_NAME = /^if \(?(not |!)?(\w+)\)?\s*[:{]/;
const FILLING = /^(push|append|add|extend|set|setdefault|update|sort)$/;
const LOGGING = /^(this\.)?_?(console|log|logger|logging)\./;
/** These say too little without the subject of their function. */
const VAGUE =
  /^(results?|output|out|data|response|config|options|params|payload|html|content|text|items|info|list|parts|lines|values?|container|element|body|context|entry|rows|stats|res|ret)$/;
const PRODUCING = /^(get|create|generate|make|render|format|calculate|compute|load|fetch)$/;

export interface Named {
  body: Construct[];
  words: string[];
  /** It only checks the input, so its caller is expected to return what it objects. */
  isValidation?: boolean;
}

export const isGuard = (statement: Construct): boolean =>
  statement.kind === "if" && ["return", "throw"].includes(statement.children.at(-1)?.kind ?? "");

/** Code that waits does more than the name of its result would say. */
export const waits = ({ text }: Source, { start, end }: Span): boolean =>
  /\bawait\b/.test(text.slice(start, end));

/** `order total` for `computeOrderTotal`. */
const subjectOf = (owner: readonly string[]): string[] =>
  owner.length > 1 && (isVerb(owner[0] ?? "") || owner[0] === "on") ? owner.slice(1) : [...owner];

function nameFor(verb: string, variable: string, owner: readonly string[]): string[] | undefined {
  const own = wordsIn(variable);
  if (own.join("").length < 3) return undefined;
  const isVague = own.length === 1 && VAGUE.test(own[0] ?? "");
  const subject = isVague ? subjectOf(owner).filter((word) => !own.includes(word)) : [];
  return isVague && subject.length === 0 ? undefined : [verb, ...subject, ...own];
}

/** Finds such code in the blocks of one function. */
export class Unheaded {
  readonly #source: Source;
  readonly #unit: Construct;
  readonly #owner: string[];
  /** The same without "handle", which says nothing inside another name. */
  readonly #action: string[];

  constructor(source: Source, unit: Construct) {
    this.#source = source;
    this.#unit = unit;
    this.#owner = wordsIn(unit.name ?? "");
    this.#action = this.#owner.filter((word) => word !== "handle");
  }

  in(block: Construct): Named[] {
    const statements = statementsOf(block);
    return [
      this.#guards(block, statements),
      this.#branch(block, statements),
      this.#loopBody(block, statements),
      this.#handlerBody(block, statements),
      ...statements.flatMap((statement, at) => [
        this.#collected(statements.slice(at)),
        this.#value(statement),
      ]),
    ].filter((named) => named !== undefined);
  }

  #named(kind: keyof typeof FEWEST_LINES, body: Construct[], words: string[] | undefined): Named | undefined {
    const isLong = body[0] && lengthOf(this.#source, spanOf(body[0], body.at(-1))) >= FEWEST_LINES[kind];
    return isLong && words ? { body, words } : undefined;
  }

  /** The checks with which a function starts. */
  #guards(block: Construct, all: Construct[]): Named | undefined {
    const statements = all.filter(({ kind }) => kind !== "docstring");
    const end = statements.findIndex((statement) => !isGuard(statement) || waits(this.#source, statement));
    const guards = block === this.#unit && end >= FEWEST_GUARDS ? statements.slice(0, end) : [];
    const objects = (guard: Construct): boolean =>
      /error|invalid|fail|raise|throw/i.test(this.#textOf(guard.children.at(-1) as Construct));
    const named =
      guards.every(objects) && this.#named("guards", guards, ["validate", ...this.#action, "input"]);
    return named ? { ...named, isValidation: true } : undefined;
  }

  /** `searchWithoutQuery` for the `else` of `if (query)`, where `query` is a parameter that may be missing. */
  #branch(block: Construct, body: Construct[]): Named | undefined {
    const choice = block.kind === "else" ? block.parent : block;
    const kinds = choice?.kind === "if" ? choice.children.map(({ kind }) => kind) : [];
    if (!choice || !kinds.includes("else") || kinds.includes("else-if")) return undefined;
    const [, negation, name] = TESTS_ONE_NAME.exec(this.#textOf(choice)) ?? [];
    const parameter = this.#source
      .symbols()
      .variables.find(
        (one) => one.name === name && one.kind === "parameter" && contains(this.#unit, one.head),
      );
    const isData = parameter && startingIn(parameter.uses, choice).length > 1;
    if (!isData || parameter.initial?.kind === "boolean" || !isVerb(this.#owner[0] ?? "")) return undefined;
    const isGiven = (block === choice) === (negation === undefined);
    return this.#named("branch", body, [
      ...this.#owner,
      isGiven ? "with" : "without",
      ...wordsIn(parameter.name),
    ]);
  }

  /** `processOrder` for the body of `for (const order of orders)`. */
  #loopBody(loop: Construct, body: Construct[]): Named | undefined {
    if (loop.kind !== "loop") return undefined;
    const [, item = "", list = ""] = LOOP_OVER.exec(this.#textOf(loop)) ?? [];
    const singular = /(\w*[^su])s$/.exec(list)?.[1]?.replace(/ie$/, "y") ?? "";
    return this.#named("loop", body, nameFor("process", item.length > 3 ? item : singular, this.#owner));
  }

  #handlerBody({ kind, parent }: Construct, statements: Construct[]): Named | undefined {
    if (kind !== "catch" || parent?.kind !== "try" || parent.parent !== this.#unit) return undefined;
    const body = statements.at(-1)?.kind === "throw" ? statements.slice(0, -1) : statements;
    return this.#named(
      "handler",
      body,
      this.#action.length > 0 ? ["handle", ...this.#action, "error"] : undefined,
    );
  }

  /** One long statement that builds a value, named after where the value goes. */
  #value(statement: Construct): Named | undefined {
    const { kind, name = "" } = statement;
    if (!BUILT_VALUE.test(this.#textOf(statement)) || waits(this.#source, statement)) return undefined;
    if (kind === "return")
      return statement.parent === this.#unit
        ? this.#named("value", [statement], this.#resultName())
        : undefined;
    if (kind !== "declaration" && kind !== "assignment") return undefined;
    const [, element] = /(\w+)\.innerHTML$/.exec(name) ?? [];
    if (element) return this.#named("value", [statement], nameFor("render", element, this.#owner));
    const isOneVariable = /^\w+$/.test(name) && !/^\w+ [[{]/.test(this.#textOf(statement));
    // A fixed text would be a constant, and not a function.
    const isFixedText =
      /= (`|""")/.test(this.#textOf(statement)) &&
      startingIn(this.#source.symbols().uses, statement).every(({ root }) => root === name);
    return isOneVariable && !isFixedText
      ? this.#named("value", [statement], nameFor("build", name, this.#owner))
      : undefined;
  }

  #resultName(): string[] | undefined {
    const [verb = "", ...object] = this.#owner;
    if (PRODUCING.test(verb) && object.length > 0) return ["build", ...object];
    return nameFor("build", verb === "handle" ? "response" : "result", this.#owner);
  }

  /** A new variable, with the statements after it that do nothing but fill it. */
  #collected([first, ...rest]: Construct[]): Named | undefined {
    if (!first?.name || (first.kind !== "declaration" && first.kind !== "assignment")) return undefined;
    const variable = this.#source.symbols().variables.find(({ head }) => contains(first, head));
    if (variable?.name !== first.name || waits(this.#source, first)) return undefined;
    const end = rest.findIndex((statement) => !this.#onlyFills(statement, variable));
    const filling = end < 0 ? rest : rest.slice(0, end);
    if (filling.length === 0) return undefined;
    const isCollection =
      variable.initial?.kind === "collection" && filling.some(({ kind }) => kind === "loop");
    const verb = variable.initial?.kind === "number" ? "compute" : "build";
    const words = nameFor(isCollection ? "collect" : verb, variable.name, this.#owner);
    return this.#named("collected", [first, ...filling], words);
  }

  #onlyFills(statement: Construct, variable: Variable): boolean {
    const changes = startingIn(this.#source.symbols().uses, statement).filter(
      ({ action, isStatement }) =>
        action === "write" || action === "update" || (action === "call" && isStatement),
    );
    const isPrivate = ({ variable: other }: Use): boolean =>
      other !== undefined &&
      other.head.start > variable.head.start &&
      other.uses.every(({ start }) => start < statement.end);
    const leaves = constructsIn(this.#source.outline(), statement).some(({ kind }) => kind === "return");
    return (
      changes.some((use) => use.variable === variable) &&
      changes.every(
        (use) =>
          use.variable === variable ||
          (isPrivate(use) && (use.action !== "call" || FILLING.test(lastNameOf(use)))) ||
          LOGGING.test(pathOf(use)),
      ) &&
      !leaves &&
      !waits(this.#source, statement)
    );
  }

  #textOf({ start, end }: Span): string {
    return this.#source.text.slice(start, end);
  }
}

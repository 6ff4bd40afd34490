import {
  CONTINUE,
  type DefinitionForm,
  exitBefore,
  FALL_THROUGH,
  FreeNames,
  NEVER,
  RETURN,
  type Term,
} from "../../normal-form.ts";
import {
  armsOf,
  blockOf,
  bodyOf,
  childOfType,
  descendants,
  field,
  is,
  isStringStatement,
  type Node,
  plainAssignment,
} from "../ast.ts";
import { isDocstringLike } from "../block-edits.ts";
import { hasClassCell } from "../class-cell.ts";
import { fingerprintOf, significantParts } from "../fingerprint.ts";
import { bodyCompletes, completes, handlersOf, isLoop } from "../flow.ts";
import { isOpenToReflection } from "../reflection.ts";
import { scopesOf } from "../scopes.ts";
import type { PythonSource } from "../source.ts";
import { PythonExpressions } from "./expressions.ts";
import { isFree, type LoneDefinition, PythonVariables } from "./variables.ts";

const isPlainText = (statement: Node | undefined): boolean =>
  statement !== undefined &&
  isStringStatement(statement) &&
  descendants(statement, "interpolation").length === 0;

class Normaliser {
  readonly #source: PythonSource;
  readonly #variables: PythonVariables;
  readonly #expressions: PythonExpressions;
  /** The functions that have a `yield`, even one that never runs. */
  readonly #generators: Set<Node>;
  readonly #lone: LoneDefinition | undefined;

  constructor(source: PythonSource, lone?: LoneDefinition) {
    this.#source = source;
    this.#lone = lone;
    this.#variables = new PythonVariables(source, lone);
    this.#expressions = new PythonExpressions(source, this.#variables, (block) => this.#blockTerm(block));
    this.#generators = new Set(source.nodes("yield").map((node) => scopesOf(source).around(node).node));
  }

  term(node: Node): Term {
    return this.#expressions.term(node);
  }

  /** The body of a module, a class or a function. */
  documented(statements: readonly Node[], end: Term): Term {
    const [first, ...rest] = statements;
    if (!first || !isDocstringLike(first)) return this.#sequence(statements, end);
    return ["docstring", this.#expressions.term(first), this.#sequence(rest, end)];
  }

  #blockTerm(block: Node): Term {
    const owner = block.parent as Node;
    if (is(owner, "class_definition")) return this.documented(block.children, FALL_THROUGH);
    if (is(owner, "match_statement")) return block.children.map((clause) => this.#expressions.term(clause));
    if (!is(owner, "function_definition"))
      return this.#sequence(block.children, isLoop(owner) ? CONTINUE : FALL_THROUGH);
    // `locals()` shows even the order in which names are first written.
    const isOpen = isOpenToReflection(this.#source, scopesOf(this.#source).openedBy(owner));
    if (isOpen) return fingerprintOf(block, this.#source.text);
    const skipsDocstring = owner === this.#lone?.root && isPlainText(block.children[0]);
    return [
      this.#generators.has(owner) ? "generator" : "function",
      hasClassCell(this.#source, owner) ? "with __class__" : "plain",
      this.documented(block.children.slice(Number(skipsDocstring)), RETURN),
    ];
  }

  #sequence(statements: readonly Node[], next: Term): Term {
    return statements.reduceRight((rest, statement) => this.#statement(statement, rest), next);
  }

  #statement(node: Node, next: Term): Term {
    switch (node.type) {
      case "pass_statement":
      case "global_statement":
      case "nonlocal_statement":
        return next;
      case "continue_statement":
        return CONTINUE;
      case "return_statement":
        return node.children[0] ? this.#returned(node.children[0]) : RETURN;
      case "if_statement":
        return armsOf(node).reduceRight((otherwise: Term, arm) => {
          const [test, body] = [field(arm, "condition"), this.#sequence(bodyOf(arm), next)];
          return test ? this.#expressions.branch(test, body, otherwise) : body;
        }, next);
      case "while_statement":
        return this.#looped(node, next);
      case "try_statement":
        return this.#tried(node, next);
      case "with_statement":
        return [this.#clause(node, exitBefore(next)), next];
      case "expression_statement":
        return this.#evaluated(node, next);
      default:
        return ["run", this.#expressions.term(node), completes(node) ? next : NEVER];
    }
  }

  #looped(node: Node, next: Term): Term {
    const otherwise = ["else", this.#sequence(bodyOf(field(node, "alternative")), FALL_THROUGH)];
    const round = this.#expressions.branch(
      field(node, "condition") as Node,
      this.#sequence(bodyOf(node), CONTINUE),
      otherwise,
    );
    return ["while", round, completes(node) ? next : NEVER];
  }

  #clause(node: Node, exit: Term): Term {
    const header = significantParts(node).filter((part) => part !== blockOf(node));
    return [header.map((part) => this.#expressions.term(part)), this.#sequence(bodyOf(node), exit)];
  }

  #tried(node: Node, following: Term): Term {
    const handlers = handlersOf(node);
    const [otherwise, cleanup] = [childOfType(node, "else_clause"), childOfType(node, "finally_clause")];
    // When no handler comes back, an `else` is only the code that follows.
    const isElseNeeded = otherwise !== undefined && (cleanup !== undefined || handlers.some(bodyCompletes));
    const next = isElseNeeded ? following : this.#sequence(bodyOf(otherwise), following);
    const exit = exitBefore(next);
    const comesBack = isElseNeeded || bodyCompletes(node) || handlers.some(bodyCompletes);
    return [
      "try",
      this.#sequence(bodyOf(node), isElseNeeded ? FALL_THROUGH : exit),
      handlers.map((handler) => this.#clause(handler, exit)),
      isElseNeeded ? ["else", this.#sequence(bodyOf(otherwise), exit)] : "none",
      this.#sequence(bodyOf(cleanup), FALL_THROUGH),
      exit === FALL_THROUGH && comesBack ? next : NEVER,
    ];
  }

  #returned(value: Node): Term {
    // `return None` is a syntax error in an asynchronous generator.
    const mayBeBare = !this.#generators.has(scopesOf(this.#source).around(value).node);
    return this.#expressions.choose(value, (term) =>
      mayBeBare && term === "None" ? RETURN : [RETURN, term],
    );
  }

  #evaluated(statement: Node, next: Term): Term {
    const [only, other] = statement.parts;
    if (!only || other) return ["do", this.#expressions.term(statement), next];
    const assignment = plainAssignment(statement);
    if (assignment) return this.#assigned(assignment.target, assignment.value, next);
    return this.#expressions.choose(only, (term) => ["do", term, next]);
  }

  /** Python works out the value before the target, so a choice in the value can come first. */
  #assigned(target: Node, value: Node, next: Term): Term {
    const place = this.#expressions.term(target);
    const isOnlyReturned = Array.isArray(next) && next[0] === RETURN && next[1] === place;
    if (isOnlyReturned && this.#variables.diesWithReturn(target)) return this.#returned(value);
    return this.#expressions.choose(value, (term) => ["assign", place, term, next]);
  }
}

export const pythonNormalForm = (source: PythonSource): Term => [
  source.encoding,
  new Normaliser(source).documented(source.root.children, FALL_THROUGH),
];

/** A function's own name, its docstring and its parameters' names are left out. */
export function pythonDefinitionForm(source: PythonSource, root: Node): DefinitionForm<Node> {
  const free = new FreeNames<Node>();
  for (const identifier of descendants(root, "identifier"))
    if (identifier !== field(root, "name") && isFree(source, identifier))
      free.add(source.textOf(identifier), identifier);
  return { term: new Normaliser(source, { root, free }).term(root), free };
}

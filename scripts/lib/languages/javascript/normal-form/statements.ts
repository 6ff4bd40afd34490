import { tabulate } from "../../../system/collections.ts";
import { Component } from "../../components/source.ts";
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
import { ancestorOf, is, isAnonymousDefinition, isFunction, isLoop, type Node, type NodeOf } from "../ast.ts";
import { isConstant, type Reference } from "../bindings.ts";
import { hidesName } from "../fingerprint.ts";
import { canComplete } from "../flow.ts";
import { scopesOf } from "../scopes.ts";
import type { JavaScriptSource } from "../source.ts";
import { globalNameOf } from "../values.ts";
import { JavaScriptExpressions } from "./expressions.ts";
import { effectsOfPresence, unreachedResults } from "./unreached.ts";
import { JavaScriptVariables, type Surroundings } from "./variables.ts";

/** These take effect when their block is entered, wherever in it they stand. */
const isOnlyHoisted = (node: Node): boolean =>
  is(node, "FunctionDeclaration", "TSDeclareFunction", "TSInterfaceDeclaration", "TSTypeAliasDeclaration");

/** An export, an import or a type counts even where control never comes. */
const isHoisted = (node: Node): boolean =>
  !node.type.endsWith("Statement") && (!is(node, "VariableDeclaration") || node.declare === true);

const isDisposed = (node: Node): boolean => is(node, "VariableDeclaration") && node.kind.endsWith("using");

const isConstructor = (node: Node): node is Node =>
  is(node, "MethodDefinition") && node.kind === "constructor";

class Normaliser {
  readonly #source: JavaScriptSource;
  readonly #variables: JavaScriptVariables;
  readonly #expressions: JavaScriptExpressions;
  readonly term = tabulate((node: Node): Term => this.#expressions.term(node));

  constructor(source: JavaScriptSource, variables: JavaScriptVariables) {
    this.#source = source;
    this.#variables = variables;
    this.#expressions = new JavaScriptExpressions(source, variables, (owner) => this.#bodyOf(owner));
  }

  #bodyOf(owner: Node): Term {
    if (is(owner, "SwitchCase")) return this.#block(owner.consequent, FALL_THROUGH);
    const source = this.#source;
    // Neither script is the rest of the other: each runs, however the other ends.
    if (is(owner, "Program") && source instanceof Component)
      return source.scripts.map(({ parsed }) => this.#block(parsed.program.body, FALL_THROUGH));
    const { body } = owner as { body: Node | Node[] | null };
    if (body === null || Array.isArray(body)) return this.#block(body ?? [], FALL_THROUGH);
    if (!isFunction(owner)) return this.#statement(body, isLoop(owner) ? CONTINUE : FALL_THROUGH);
    return is(body, "BlockStatement") ? this.#block(body.body, RETURN) : this.#returned(body);
  }

  #block(statements: readonly Node[], next: Term): Term {
    const hoisted = [...statements.filter(isHoisted), ...unreachedResults(this.#source, statements)].map(
      this.term,
    );
    const run = (end: Term): Term =>
      statements.reduceRight((rest, statement) => this.#statement(statement, rest), end);
    const body = statements.some(isDisposed) ? ["dispose after", run(FALL_THROUGH), next] : run(next);
    return hoisted.length > 0 ? ["hoist", hoisted, body] : body;
  }

  #statement(node: Node, next: Term): Term {
    if (isOnlyHoisted(node) || is(node, "EmptyStatement")) return next;
    if (is(node, "BlockStatement")) return this.#block(node.body, next);
    if (is(node, "IfStatement")) {
      const otherwise = node.alternate ? this.#statement(node.alternate, next) : next;
      return this.#expressions.branch(node.test, this.#statement(node.consequent, next), otherwise);
    }
    if (is(node, "ReturnStatement")) return node.argument ? this.#returned(node.argument) : RETURN;
    if (is(node, "ContinueStatement") && !node.label) return CONTINUE;
    if (is(node, "ExpressionStatement") && node.directive == null) return this.#effect(node.expression, next);
    if (is(node, "VariableDeclaration") && !node.declare)
      return node.declarations.reduceRight(
        (rest, declarator) => this.#declared(node, declarator, rest),
        next,
      );
    if (is(node, "TryStatement")) return this.#tried(node, next);
    return ["run", this.term(node), canComplete(node) ? next : NEVER];
  }

  #tried(node: NodeOf<"TryStatement">, next: Term): Term {
    const { block, handler, finalizer } = node;
    const exit = exitBefore(next);
    return [
      "try",
      this.#statement(block, exit),
      handler ? [this.#expressions.term(handler.param), this.#statement(handler.body, exit)] : "none",
      finalizer ? this.#statement(finalizer, FALL_THROUGH) : FALL_THROUGH,
      exit === FALL_THROUGH && canComplete(node) ? next : NEVER,
    ];
  }

  #returned(value: Node): Term {
    return this.#expressions.choose(value, (term) => [RETURN, term]);
  }

  #declared({ kind }: NodeOf<"VariableDeclaration">, node: NodeOf<"VariableDeclarator">, next: Term): Term {
    const binding = scopesOf(this.#source).bindingOf(node.id);
    if (!binding || !this.#variables.isCell(binding)) return [kind, this.term(node), next];
    return node.init ? this.#assigned(node.id, node.init, next) : next;
  }

  /** An expression whose value nothing uses. */
  #effect(node: Node, next: Term): Term {
    const expressions = this.#expressions;
    if (is(node, "Literal") || globalNameOf(this.#source, node) === "undefined") return next;
    if (is(node, "SequenceExpression"))
      return node.expressions.reduceRight((rest, part) => this.#effect(part, rest), next);
    if (is(node, "ConditionalExpression"))
      return expressions.branch(
        node.test,
        this.#effect(node.consequent, next),
        this.#effect(node.alternate, next),
      );
    if (is(node, "LogicalExpression") && node.operator !== "??") {
      const right = this.#effect(node.right, next);
      return node.operator === "&&"
        ? expressions.branch(node.left, right, next)
        : expressions.branch(node.left, next, right);
    }
    const isAssignment = is(node, "AssignmentExpression") && node.operator === "=" && !hidesName(node);
    if (isAssignment && this.#isSteady(node.left)) return this.#assigned(node.left, node.right, next);
    return ["do", this.term(node), next];
  }

  /** Whether a target is the same place before and after the value is worked out. */
  #isSteady(target: Node): boolean {
    const scopes = scopesOf(this.#source);
    if (!is(target, "MemberExpression")) return scopes.bindingOf(target) !== undefined;
    if (target.computed) return false;
    // Until `super()` has run, `this` throws.
    if (is(target.object, "ThisExpression")) return !ancestorOf(target, isConstructor);
    const object = scopes.bindingOf(target.object);
    if (!object || !isConstant(object)) return false;
    if (object.kind !== "parameter") return object.kind !== "var" && this.#variables.isCell(object);
    return scopes.referencesIn(object.scope.node, "arguments").length === 0;
  }

  #assigned(target: Node, value: Node, next: Term): Term {
    const binding = scopesOf(this.#source).bindingOf(target);
    const place = binding ? this.#expressions.variable(binding) : this.term(target);
    if (isAnonymousDefinition(value)) return ["define", place, this.term(value), next];
    const isOnlyReturned = Array.isArray(next) && next[0] === RETURN && next[1] === place;
    if (binding && isOnlyReturned && this.#variables.diesWithReturn(binding, target))
      return this.#returned(value);
    return this.#expressions.choose(value, (term) => ["assign", place, term, next]);
  }
}

/** `eval`, `with` and the like make a file's names uncertain. */
const hasCertainNames = (source: JavaScriptSource, variables: JavaScriptVariables): boolean =>
  variables.areResolved() &&
  !source.nodes("FunctionDeclaration").some(({ parent }) => is(parent, "IfStatement", "LabeledStatement"));

export function javaScriptNormalForm(source: JavaScriptSource, surroundings: Surroundings): Term | undefined {
  const variables = new JavaScriptVariables(source, surroundings);
  if (!hasCertainNames(source, variables)) return undefined;
  return [
    variables.interfaceNames(),
    effectsOfPresence(source, surroundings.keepsImports),
    new Normaliser(source, variables).term(source.program),
  ];
}

/** These facts bear only on the top level, which a definition's form leaves out. */
const NO_SURROUNDINGS: Surroundings = {
  jsxNames: [],
  keepsImports: true,
  isRewired: () => false,
  isReadFromVm: () => false,
  isNamedElsewhere: () => true,
  isFoundByReflection: () => true,
  showsParameters: () => false,
  isTypeChecked: false,
  textOfImport: () => undefined,
};

export function javaScriptDefinitionForm(
  source: JavaScriptSource,
  definition: Node,
): DefinitionForm<Reference> | undefined {
  const free = new FreeNames<Reference>();
  const variables = new JavaScriptVariables(source, NO_SURROUNDINGS, free);
  if (!hasCertainNames(source, variables)) return undefined;
  const type = is(definition.parent, "VariableDeclarator") && definition.parent.id.typeAnnotation;
  const parts = type ? [definition, type] : [definition];
  for (const use of parts.flatMap((part) => scopesOf(source).referencesIn(part)))
    if (!use.binding?.scope.parent) free.add(use.identifier.name, use);
  return { term: parts.map(new Normaliser(source, variables).term), free };
}

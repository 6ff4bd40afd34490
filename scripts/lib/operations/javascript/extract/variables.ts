import {
  assigns,
  closureAround,
  isAssignedOnWayTo,
  isSettledAt,
  loopAround,
  mayRunAfter,
  writesOf,
} from "../../../languages/javascript/assignments.ts";
import { ancestorOf, is, isLoop, type Node, siblingsOf } from "../../../languages/javascript/ast.ts";
import type { Binding } from "../../../languages/javascript/bindings.ts";
import { canComplete } from "../../../languages/javascript/flow.ts";
import { isInitialised, referenceAt } from "../../../languages/javascript/initialisation.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import { byStart, contains } from "../../../languages/text.ts";
import { refuse } from "../../operator.ts";
import { type Home, isVisibleIn } from "../homes.ts";
import { lineOf } from "../source.ts";
import type { Passage } from "./passage.ts";

/** How values get into a passage and out of it. Each list is in the order of declaration. */
export interface Variables {
  parameters: Binding[];
  /** Declared outside, but the passage needs no earlier value of theirs, so the new function has its own. */
  locals: Binding[];
  results: Binding[];
  /** The results whose only declaration is in the passage, so that the call must declare them. */
  declared: Binding[];
  typeParameters: Binding[];
}

const usesOf = (binding: Binding): Node[] => [
  ...new Set([...binding.references.map(({ identifier }) => identifier), ...writesOf(binding)]),
];

const readsOf = ({ references }: Binding): Node[] =>
  references.flatMap(({ isRead, identifier }) => (isRead ? identifier : []));

/** One variable of the function around a passage, as the passage uses it. */
class Variable {
  readonly #passage: Passage;
  readonly #binding: Binding;
  readonly #writes: Node[];

  constructor(passage: Passage, binding: Binding) {
    this.#passage = passage;
    this.#binding = binding;
    this.#writes = writesOf(binding).filter(this.#isInside);
  }

  readonly #isInside = (node: Node): boolean => contains(this.#passage.code, node);
  readonly #isOutside = (node: Node): boolean => !this.#isInside(node);
  readonly #isInClosure = (node: Node): boolean => closureAround(node, this.#binding) !== undefined;

  get isDeclaredInside(): boolean {
    return this.#binding.identifiers.every(this.#isInside);
  }

  get isAssigned(): boolean {
    return this.#writes.length > 0;
  }

  get isUsedOutside(): boolean {
    return usesOf(this.#binding).some(this.#isOutside);
  }

  /** Whether the passage may read a value that it did not give. */
  get needsValue(): boolean {
    const { code } = this.#passage;
    const binding = this.#binding;
    if (this.isDeclaredInside && binding.kind !== "var") return false;
    if ((this.isAssigned || this.isDeclaredInside) && this.#hasNoValueYet()) return false;
    const keepsOldValue = this.isAssigned && this.isReadLater && !this.#isAlwaysAssigned();
    return (
      keepsOldValue ||
      readsOf(binding).some((read) => this.#isInside(read) && !isAssignedOnWayTo(read, binding, code))
    );
  }

  /** Whether the value that the passage leaves may be read, also by its own next round. */
  get isReadLater(): boolean {
    const { code, first } = this.#passage;
    const binding = this.#binding;
    const loop = loopAround(first, binding);
    return readsOf(binding).some((read) => {
      const later = { start: code.end, end: Infinity };
      if (read.start >= code.end) return !isAssignedOnWayTo(read, binding, later);
      if (this.#isOutside(read) && this.#isInClosure(read)) return true;
      if (!loop || !contains(loop, read)) return false;
      const earlier = this.#isInside(read) ? code : this.#innermostLoopBodyAround(read);
      return !earlier || !isAssignedOnWayTo(read, binding, earlier);
    });
  }

  /** Refuses a variable that a copy in another function cannot stand for. */
  check(): void {
    const { source, first, owner } = this.#passage;
    const binding = this.#binding;
    const { name, kind, scope, references } = binding;
    const isType = kind === "type" || kind === "enum" || kind === "namespace";
    if (isType) refuse(`the type \`${name}\` is declared inside the function, and is needed on both sides`);
    if (binding.isDynamic)
      refuse(`\`${name}\` is declared in a block of sloppy code, so its uses are uncertain`);
    const isAliased =
      kind === "parameter" && scopesOf(source).referencesIn(scope.node, "arguments").length > 0;
    if (isAliased && this.isAssigned) refuse(`the lines assign \`${name}\`, which \`arguments\` also shows`);
    const [use] = references;
    const isSet =
      !use || this.isDeclaredInside || kind === "self" || isInitialised(referenceAt(source, use, first));
    if (!isSet) refuse(`\`${name}\` may not have its value yet where the lines start`);
    if (contains(owner, scope.node)) this.#checkClosures();
    else if (!isSettledAt(binding, first))
      refuse(`\`${name}\` belongs to an outer function, and may be assigned while the lines run`);
    if (this.isAssigned) this.#checkHandlers();
  }

  #checkClosures(): void {
    const { source, first } = this.#passage;
    const binding = this.#binding;
    const shared = (use: Node | undefined): void => {
      if (use)
        refuse(
          `\`${binding.name}\` is shared with the function on ${lineOf(source, closureAround(use, binding) ?? use)}, and changes`,
        );
    };
    const captured = usesOf(binding).filter(this.#isInClosure);
    const earlier = captured.filter((use) => this.#isOutside(use) && this.#mayComeBefore(use));
    if (this.isDeclaredInside && earlier[0])
      refuse(`${lineOf(source, earlier[0])} may use \`${binding.name}\` before the lines have ended`);
    shared(earlier.find((use) => this.isAssigned || writesOf(binding).includes(use)));
    const followsOutside = (use: Node): boolean => this.#isOutside(use) && mayRunAfter(use, first, binding);
    const repeats = loopAround(first, binding) !== undefined;
    if (writesOf(binding).some(followsOutside) || (this.isAssigned && repeats))
      shared(captured.find(this.#isInside));
    if (usesOf(binding).some(followsOutside)) shared(this.#writes.find(this.#isInClosure));
  }

  /** If the new function throws, what it had assigned by then is lost. */
  #checkHandlers(): void {
    const { source, first, last, owner } = this.#passage;
    const binding = this.#binding;
    const assignment = is(last, "ExpressionStatement") ? last.expression : undefined;
    const isLastStep = (write: Node): boolean =>
      is(assignment, "AssignmentExpression") && assignment.left === write;
    if (this.#writes.every(isLastStep)) return;
    for (let part = first; part.parent && part !== owner; part = part.parent) {
      const guard = part.parent;
      if (!is(guard, "TryStatement") || part === guard.finalizer || !contains(binding.scope.node, guard))
        continue;
      const goesOn = part === guard.block && guard.handler !== null && canComplete(guard.handler.body);
      const loop = loopAround(guard, binding);
      const seen = readsOf(binding).find(
        (read) =>
          (read.start >= part.end && read.end <= guard.end) ||
          (goesOn && read.start >= guard.end) ||
          (guard.handler && loop && contains(loop, read)),
      );
      if (seen)
        refuse(
          `if the lines throw after they assign \`${binding.name}\`, ${lineOf(source, seen)} would miss the new value`,
        );
    }
  }

  #mayComeBefore(use: Node): boolean {
    const { first, code } = this.#passage;
    const closure = closureAround(use, this.#binding);
    const loop = loopAround(first, this.#binding);
    return (
      is(closure, "FunctionDeclaration") ||
      use.start < code.start ||
      (loop !== undefined && contains(loop, use))
    );
  }

  #hasNoValueYet(): boolean {
    const { kind, declarations } = this.#binding;
    const [declarator] = declarations;
    const startsEmpty =
      kind === "var" ||
      (kind === "let" &&
        is(declarator, "VariableDeclarator") &&
        !declarator.init &&
        siblingsOf(declarator.parent as Node));
    const isEarlier = (write: Node): boolean =>
      this.#isInside(write)
        ? loopAround(this.#passage.first, this.#binding) !== undefined
        : this.#mayComeBefore(write);
    const isFunctionToo = declarations.some((one) => !is(one, "VariableDeclarator"));
    return Boolean(startsEmpty) && !isFunctionToo && !writesOf(this.#binding).some(isEarlier);
  }

  #isAlwaysAssigned(): boolean {
    return this.#passage.nodes.some((node) => assigns(node, this.#binding));
  }

  /** An assignment in this body, on the way to a read that is before the passage, comes between the two. */
  #innermostLoopBodyAround(read: Node): Node | undefined {
    const loop = ancestorOf(read, (node): node is Node => isLoop(node) && contains(node, this.#passage.code));
    return loop && "body" in loop ? (loop.body as Node) : undefined;
  }
}

/** The variables that the passage declares or uses, and that are not wholly its own or in sight of its new home. */
function bindingsCrossing({ source, code }: Passage, home: Home): Binding[] {
  const scopes = scopesOf(source);
  const declared = scopes.bindings.filter(({ identifiers }) =>
    identifiers.some((one) => contains(code, one)),
  );
  const used = scopes
    .referencesIn(code)
    .flatMap(({ binding }) => (binding && !isVisibleIn(home, binding) ? binding : []));
  return [...new Set([...declared, ...used])]
    .filter(({ scope }) => !contains(code, scope.node))
    .sort((a, b) => byStart(a.identifiers[0], b.identifiers[0]));
}

export function variablesOf(passage: Passage, home: Home): Variables {
  const found: Variables = { parameters: [], locals: [], results: [], declared: [], typeParameters: [] };
  for (const binding of bindingsCrossing(passage, home)) {
    if (is(binding.declarations[0], "TSTypeParameter")) {
      found.typeParameters.push(binding);
      continue;
    }
    const variable = new Variable(passage, binding);
    const { isDeclaredInside, isAssigned, needsValue } = variable;
    if (isDeclaredInside && !variable.isUsedOutside && binding.kind !== "var") continue;
    variable.check();
    const isResult = isDeclaredInside
      ? variable.isUsedOutside || needsValue
      : isAssigned && variable.isReadLater;
    const isRedeclared = binding.identifiers.some((one) => contains(passage.code, one));
    if (needsValue) found.parameters.push(binding);
    else if (!isRedeclared) found.locals.push(binding);
    if (isResult) found.results.push(binding);
    if (isResult && isDeclaredInside) found.declared.push(binding);
  }
  return found;
}

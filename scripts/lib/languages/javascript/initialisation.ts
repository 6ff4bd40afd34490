import { memoize } from "../../system/collections.ts";
import { contains } from "../text.ts";
import { is, type Node } from "./ast.ts";
import { type Binding, isConstant, type Reference, type Scope, scopeChain } from "./bindings.ts";
import { scopesOf } from "./scopes.ts";
import type { JavaScriptSource } from "./source.ts";

const isInHoistedFunction = (reference: Reference, home: Scope): boolean =>
  [...scopeChain(reference.scope)].some(
    ({ node, parent }) => parent === home && is(node, "FunctionDeclaration"),
  );

/** A module that this one loads may import it back, and call its functions before its first line has run. */
const mayBeInCycle = memoize(
  ({ node }: Scope): boolean =>
    is(node, "Program") &&
    node.body.some(
      (statement) => "source" in statement && statement.source?.value.startsWith("node:") === false,
    ),
);

/** The offset before which none of a scope's hoisted functions can have run. */
const firstCallIn = memoize((scope: Scope): number => {
  let first = Infinity;
  for (const { kind, references, isExported, isDynamic } of scope.bindings.values()) {
    if (kind !== "function") continue;
    if (isDynamic || (isExported && mayBeInCycle(scope))) return 0;
    const use = references.find((reference) => !isInHoistedFunction(reference, scope));
    first = Math.min(first, use?.identifier.start ?? Infinity);
  }
  return first;
});

function runsAfterDeclaration(
  reference: Reference,
  { scope, declarations: [declaration] }: Binding,
): boolean {
  const { identifier } = reference;
  if (isInHoistedFunction(reference, scope)) return declaration.end <= firstCallIn(scope);
  if (identifier.start < declaration.end) return false;
  if (is(scope.node, "ForInStatement", "ForOfStatement")) return contains(scope.node.body, identifier);
  if (!is(scope.node, "SwitchStatement")) return true;
  const branch = declaration.parent?.parent;
  return is(branch, "SwitchCase") && contains(branch, identifier);
}

/** Whether the reference is certainly outside its binding's temporal dead zone. */
export function isInitialised(reference: Reference): boolean {
  const { binding, identifier } = reference;
  if (!binding || reference.isDynamic) return false;
  const [declaration] = binding.declarations;
  const owner = is(declaration, "VariableDeclarator") ? declaration.parent : declaration;
  if (owner && "declare" in owner && owner.declare) return false;
  switch (binding.kind) {
    case "var":
    case "function":
      return true;
    case "parameter":
    case "catch":
      return "body" in declaration && contains(declaration.body as Node, identifier);
    case "import":
      return !mayBeInCycle(binding.scope);
    case "let":
    case "const":
    case "class":
      return runsAfterDeclaration(reference, binding);
    default:
      return false;
  }
}

/** A reference as it would be if its name were written just before a node. */
export const referenceAt = (source: JavaScriptSource, reference: Reference, node: Node): Reference => ({
  ...reference,
  scope: scopesOf(source).scopeAt(node.parent ?? node),
  identifier: { ...reference.identifier, start: node.start, end: node.start, parent: node.parent ?? node },
});

/** The expression whose value a name has, if it is a `let` or `const` that never gets another. */
export function constantValueOf(source: JavaScriptSource, node: Node): Node | undefined {
  const binding = scopesOf(source).bindingOf(node);
  if (!binding || (binding.kind !== "const" && (binding.kind !== "let" || !isConstant(binding))))
    return undefined;
  const [declaration] = binding.declarations;
  if (binding.isDynamic || !is(declaration, "VariableDeclarator") || !is(declaration.id, "Identifier"))
    return undefined;
  // Looking only backwards keeps two names that define each other from being followed for ever.
  return declaration.end <= node.start ? (declaration.init ?? undefined) : undefined;
}

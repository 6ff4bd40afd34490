import { is } from "../../../languages/javascript/ast.ts";
import { canComplete } from "../../../languages/javascript/flow.ts";
import { isMost } from "../../../languages/javascript/habits.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import type { Signature } from "../types.ts";
import type { Annotations } from "./annotations.ts";
import { isPlainResult, returnedBy } from "./exits.ts";
import type { Plan } from "./plan.ts";

const writesReturnTypes = (source: JavaScriptSource): boolean =>
  isMost(
    [...source.nodes("FunctionDeclaration"), ...source.nodes("MethodDefinition").map(({ value }) => value)],
    ({ returnType }) => Boolean(returnType),
  );

/** What the function around the passage says that it returns, without the promise. Its literals may rely on that. */
function ownersResult({ passage: { source, owner }, ending }: Plan): string | undefined {
  const type = owner.returnType?.typeAnnotation;
  if (!type || owner.generator) return undefined;
  if (is(type, "TSTypePredicate")) return type.asserts ? undefined : "boolean";
  if (!owner.async) return source.textOf(type);
  const [promised] = is(type, "TSTypeReference") ? (type.typeArguments?.params ?? []) : [];
  const givesPlainValues = ending.exits.map(returnedBy).every((value) => !value || isPlainResult(value));
  return promised && givesPlainValues ? source.textOf(promised) : undefined;
}

function plainResultOf(plan: Plan, { leaving }: Annotations, signature: Signature): string | undefined {
  const { passage, ending, results, areWrapped } = plan;
  if (ending.kind === "returns") return signature.written(ownersResult(plan));
  if (ending.kind === "early value") {
    const type = signature.written(ownersResult(plan));
    return type?.includes("=>") ? undefined : type?.replace(/( \| undefined)?$/, " | undefined");
  }
  if (passage.isExpression) return undefined;
  if (ending.exits.length === 0 && !passage.nodes.every(canComplete)) return "never";
  if (!passage.owner.returnType && !writesReturnTypes(passage.source)) return undefined;
  if (results.length === 0) return ending.kind === "guard" ? "boolean" : "void";
  if (!results.every((result) => leaving.has(result))) return undefined;
  const fields = results.map((result) => `${result.name}: ${leaving.get(result)}`);
  if (!areWrapped) return leaving.get(results[0] as (typeof results)[0]);
  return `{ ${fields.join("; ")} }${ending.kind === "guard" ? " | null" : ""}`;
}

/** The new function's return type. Undefined leaves it to inference. */
export function resultTypeOf(plan: Plan, annotations: Annotations, signature: Signature): string | undefined {
  const { source, wait } = plan.passage;
  return source.isTypeScript && !wait ? plainResultOf(plan, annotations, signature) : undefined;
}

import type { Extract } from "../../../../../schemas/operations.ts";
import type { Edit } from "../../../../../schemas/records.ts";
import { dottedName, is, keyName } from "../../../languages/javascript/ast.ts";
import { classOf } from "../../../languages/javascript/receiver.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import { dependsOnStrictMode } from "../../../languages/javascript/strictness.ts";
import { isWritten } from "../../../languages/javascript/usage.ts";
import type { Project } from "../../../workspace/project.ts";
import { editsTo, selectedLines } from "../../files.ts";
import { refuse } from "../../operator.ts";
import { nameIn } from "../homes.ts";
import { freeName, variableNamed } from "../names.ts";
import { lineOf, scriptToEdit } from "../source.ts";
import { Signature } from "../types.ts";
import { calleeIn, define, typed, typeListOf } from "../writing.ts";
import { annotationsOf } from "./annotations.ts";
import { bodyOf } from "./body.ts";
import { callOf, replaceByCall } from "./call.ts";
import { ownNodes, type Passage, passageIn } from "./passage.ts";
import { planFor } from "./plan.ts";
import { resultTypeOf } from "./result-type.ts";

const HOOK = /(^|^React\.)use[A-Z]\w*$/;

function checkHooks(passage: Passage, name: string): void {
  const [hook] = ownNodes(
    passage,
    (node) => is(node, "CallExpression") && HOOK.test(dottedName(node.callee) ?? ""),
  );
  if (hook && !HOOK.test(name))
    refuse(
      `${lineOf(passage.source, hook)} calls a hook, so the new function needs a name such as \`useSomething\``,
    );
}

/** TypeScript wants some fields to be set by the constructor itself. */
function checkFields(passage: Passage): void {
  const { source, owner } = passage;
  const member = owner.parent;
  if (!source.isTypeScript || !is(member, "MethodDefinition") || member.kind !== "constructor") return;
  const fields = classOf(member).body.body.flatMap((one) =>
    is(one, "PropertyDefinition") && (one.readonly || !(one.value || one.optional || one.definite))
      ? `this.${keyName(one.key)}`
      : [],
  );
  const [write] = ownNodes(
    passage,
    (node) => is(node, "MemberExpression") && isWritten(node) && fields.includes(dottedName(node) ?? ""),
  );
  if (write) refuse(`TypeScript wants \`${source.textOf(write)}\` to be set by the constructor itself`);
}

export async function extract(
  project: Project,
  { file, start, end, name: wanted }: Extract,
): Promise<Edit[]> {
  const source = scriptToEdit(project, file);
  const passage = passageIn(source, selectedLines(source, start, end));
  const plan = planFor(project, passage, wanted);
  const { home, parameters, receivers } = plan;
  const name = nameIn(project, source, home, wanted);
  checkHooks(passage, name);
  checkFields(passage);

  const signature = new Signature(source, passage.first, home);
  for (const binding of plan.typeParameters) signature.addTypeParameter(binding);
  const passesThis = receivers.length > 0;
  const annotations = await annotationsOf(project, passage, plan, signature, passesThis);
  const receiver = freeName(
    (one) => variableNamed(source, passage.code, one) !== undefined,
    "self",
    "instance",
  );
  const declared = parameters.map((one) => typed(one.name, annotations.entering.get(one)));
  const returnType = resultTypeOf(plan, annotations, signature);
  const leavesStrictMode = scopesOf(source).scopeAt(passage.first).isStrict && !home.scope.isStrict;
  const definition = define(source, home, {
    ...bodyOf(plan, annotations, receiver),
    name,
    isStrict: leavesStrictMode && passage.nodes.some((node) => dependsOnStrictMode(source, node)),
    typeParameters: signature.typeParameters.map(({ declarations }) => source.textOf(declarations[0])),
    parameters: passesThis ? [typed(receiver, annotations.receiver), ...declared] : declared,
    returnType,
  });

  // Inference finds a type parameter only in the types of the arguments.
  const typeNames = signature.typeParameters.map((one) => one.name);
  const isInferred = (type: string): boolean => declared.some((one) => one.split(/[^\w$]+/).includes(type));
  const callee = calleeIn(home, name) + (typeNames.every(isInferred) ? "" : typeListOf(typeNames));
  const values = [...(passesThis ? ["this"] : []), ...parameters.map((one) => one.name)];
  const call = replaceByCall(plan, annotations, callOf(passage, callee, values));
  return editsTo(project, file, [call, definition]);
}

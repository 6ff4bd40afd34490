import { type FunctionNode, is, type Node } from "../../../languages/javascript/ast.ts";
import type { Binding } from "../../../languages/javascript/bindings.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import type { Project } from "../../../workspace/project.ts";
import { refuse } from "../../operator.ts";
import { askTypeChecker } from "../../session.ts";
import type { Home } from "../homes.ts";
import { Signature, writtenTypeOf } from "../types.ts";
import { typeListOf } from "../writing.ts";

/** The types in the shared function's signature, as text. JavaScript has none. */
interface SharedTypes {
  inputs: string[];
  result: string | undefined;
  typeParameters: string[];
  /** What a call must give, because it cannot be inferred from the arguments. */
  typeArguments: string;
}

function resultOf(source: JavaScriptSource, { returnType }: FunctionNode): string | undefined {
  const type = returnType?.typeAnnotation;
  if (!is(type, "TSTypePredicate")) return type && source.textOf(type);
  return type.asserts ? "void" : "boolean";
}

/** Each of `inputs` is one parameter, as every function declares it. */
export async function typesFor(
  project: Project,
  source: JavaScriptSource,
  home: Home,
  functions: FunctionNode[],
  inputs: Binding[][],
): Promise<SharedTypes> {
  if (!source.isTypeScript) return { inputs: [], result: undefined, typeParameters: [], typeArguments: "" };
  const body = functions[0]?.body as Node;
  const signature = new Signature(source, body, home);
  const inferred = ({ identifiers: [name] }: Binding): Promise<string | undefined> =>
    askTypeChecker(project, source.path, source.text, async (program) => {
      const [type] = await program.typesAt(source.path, [name.start]);
      return signature.inferred(program, type?.declared);
    });
  const types: string[] = [];
  for (const versions of inputs) {
    const found = new Set<string>();
    for (const one of versions) {
      const type = signature.written(writtenTypeOf(source, one)) ?? (await inferred(one));
      found.add(
        type ?? refuse(`the type of \`${one.name}\` has no name here. Write a type where it is declared`),
      );
    }
    types.push(
      [...found].map((type) => (found.size > 1 && type.includes("=>") ? `(${type})` : type)).join(" | "),
    );
  }
  const [result, other] = new Set(functions.map((one) => resultOf(source, one)));
  if (result && other) refuse(`one returns \`${result}\` and another \`${other}\``);
  const written = signature.written(result ?? other);
  for (const { binding } of scopesOf(source).referencesIn(body))
    if (binding?.kind === "type") signature.written(binding.name);
  const names = signature.typeParameters.map(({ name }) => name);
  const areInferred = names.every((name) => types.some((type) => type.split(/[^\w$]+/).includes(name)));
  return {
    inputs: types,
    result: written,
    typeParameters: signature.typeParameters.map(({ declarations }) => source.textOf(declarations[0])),
    typeArguments: areInferred ? "" : typeListOf(names),
  };
}

import type * as TypeScript from "typescript/async";
import { requireExternal } from "../../system/installation.ts";

/** A name's type, as it would be written. */
export interface NamedType {
  declared: string;
  /** What the tests and assignments on the way to this place have narrowed it to. */
  here: string;
}

const flags = (): typeof TypeScript => requireExternal("typescript/async");

/** A lone literal such as `5` is widened to `number`, as a person would write it. */
async function textOf(checker: TypeScript.Checker, type: TypeScript.Type): Promise<string> {
  const { TypeFlags, TypeFormatFlags } = flags();
  const written = type.flags & TypeFlags.Literal ? await checker.getBaseTypeOfLiteralType(type) : type;
  const format = TypeFormatFlags.NoTruncation | TypeFormatFlags.UseAliasDefinedOutsideCurrentScope;
  return checker.typeToString(written, undefined, format);
}

export function typesAt(
  checker: TypeScript.Checker,
  file: string,
  offsets: readonly number[],
): Promise<(NamedType | undefined)[]> {
  return Promise.all(
    offsets.map(async (offset) => {
      const [symbol, here] = await Promise.all([
        checker.getSymbolAtPosition(file, offset),
        checker.getTypeAtPosition(file, offset),
      ]);
      if (!here) return undefined;
      const declared = symbol ? await checker.getTypeOfSymbol(symbol) : here;
      return { declared: await textOf(checker, declared), here: await textOf(checker, here) };
    }),
  );
}

export async function isGlobal(checker: TypeScript.Checker, file: string, name: string): Promise<boolean> {
  const { Type, Value, Namespace } = flags().SymbolFlags;
  const place = { document: file, position: 0 };
  return (await checker.resolveName(name, Type | Value | Namespace, place)) !== undefined;
}

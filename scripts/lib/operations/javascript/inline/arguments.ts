import type { Node } from "../../../languages/javascript/ast.ts";
import { isConstant } from "../../../languages/javascript/bindings.ts";
import { semicolonOf } from "../../../languages/javascript/habits.ts";
import { movedTo } from "../../../languages/javascript/statements.ts";
import { indentAt } from "../../../languages/layout.ts";
import type { Replacement } from "../../../languages/text.ts";
import { refuse } from "../../operator.ts";
import { replaceName } from "../names.ts";
import { lineOf, rewritten } from "../source.ts";
import { plainestAt, substitute } from "../substitution.ts";
import { writtenTypeOf } from "../types.ts";
import { typed, variableKeywordOf } from "../writing.ts";
import { makesObject } from "./effects.ts";
import { type Names, namesOfLocals } from "./locals.ts";
import type { Passed } from "./passing.ts";
import type { Site } from "./site.ts";

/** How a function's variables are written at one call. */
export interface Bound {
  /** The statements that give parameters their values. */
  declarations: string[];
  /** In the function's own text. */
  replacements: Replacement[];
}

function substitutions({ source, body }: Site, { binding, argument }: Passed, indent: string): Replacement[] {
  return (binding?.references ?? []).map(({ identifier }) => {
    const depth = indentAt(source, identifier.start).slice(body.indent.length);
    const root = argument && plainestAt(source, identifier, argument);
    const text = root ? movedTo(source, root, indent + depth) : "undefined";
    return substitute(source, identifier, { text, root });
  });
}

function declarationsOf(
  { source, call }: Site,
  passed: Passed,
  names: Names,
  textOf: (node: Node) => string,
): string[] {
  const { pattern, binding, argument, fallback } = passed;
  const [name, end] = [binding && names.get(binding), semicolonOf(source)];
  const isAssigned = binding !== undefined && !isConstant(binding);
  // Otherwise the argument's own type will do.
  const needsType = !fallback && (!argument || makesObject(argument) || isAssigned);
  const target = name
    ? typed(name, binding && needsType ? writtenTypeOf(source, binding) : undefined)
    : textOf(pattern);
  const keyword = variableKeywordOf(source, isAssigned || fallback !== undefined);
  const declaration = `${keyword} ${target} = ${argument ? textOf(argument) : "undefined"}${end}`;
  if (!fallback) return [declaration];
  if (!name) refuse(`the call on ${lineOf(source, call)} may or may not use the default for a pattern`);
  return [declaration, `if (${name} === undefined) ${name} = ${textOf(fallback)}${end}`];
}

export function bind(site: Site, passed: Passed[], indent: string, results?: Names): Bound {
  const { source } = site;
  const names = namesOfLocals(site, passed, results);
  const renames = [...names].flatMap(([{ name, identifiers, references }, to]) =>
    name === to
      ? []
      : [...identifiers, ...references.map(({ identifier }) => identifier)].map((one) =>
          replaceName(one, to),
        ),
  );
  const replacements = [
    ...passed.flatMap((one) => (one.isInPlace ? substitutions(site, one, indent) : [])),
    ...renames,
  ];
  const textOf = (node: Node): string =>
    rewritten(source, node, replacements, indentAt(source, node.start), indent);
  const declarations = passed.flatMap((one) =>
    one.isInPlace ? [] : declarationsOf(site, one, names, textOf),
  );
  return { declarations, replacements };
}

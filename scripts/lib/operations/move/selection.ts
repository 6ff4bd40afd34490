import {
  type Link,
  linksOf,
  type Module,
  namesUsedBy,
  type Statement,
  statementsOf,
} from "../../gate/proven/linked/module.ts";
import { definitionsOf, namesIn } from "../../gate/proven/linked/program.ts";
import { didYouMean } from "../files.ts";
import { refuse } from "../operator.ts";

/** What leaves a file, and what it needs there. */
export interface Selection {
  moved: Statement[];
  names: string[];
  /** Those of `names` that were asked for. */
  asked: readonly string[];
  /** Definitions that the new file repeats, such as a logger. */
  copied: Statement[];
  imports: Link[];
  /** The names that the moved code uses, and whose definitions stay. */
  shared: string[];
  /** The names that the staying code uses. */
  stillUsed: Set<string>;
}

const definedBy = (statements: Iterable<Statement>): string[] => [
  ...new Set([...statements].flatMap(({ defines }) => defines)),
];

function requested(module: Module, name: string): Statement[] {
  const { path } = module.source;
  const found = definitionsOf(module, name);
  if (found[0]?.value) refuse(`\`${name}\` stays in ${path}, and is repeated wherever moved code needs it`);
  if (found.length > 0) return found;
  const [link] = namesIn(module).imports.get(name) ?? [];
  return refuse(
    link
      ? `${path} only imports \`${name}\`, from "${link.specifier}"`
      : `${path} defines nothing called \`${name}\` at its top level${didYouMean(module.source, name)}`,
  );
}

/** Some statements, with all others that define the same names, and those that `follows` picks among what they use. */
function closureOf(
  module: Module,
  start: readonly Statement[],
  follows: (statement: Statement) => boolean,
): Set<Statement> {
  const reached = new Set(start);
  for (const statement of reached) {
    for (const name of statement.defines) for (const other of definitionsOf(module, name)) reached.add(other);
    for (const name of namesUsedBy([statement]))
      for (const other of definitionsOf(module, name).filter(follows)) reached.add(other);
  }
  return reached;
}

/** The named definitions, and the helpers that nothing else needs. */
export function select(
  module: Module,
  asked: readonly string[],
  companions: readonly string[],
  isPrivate: (name: string) => boolean,
): Selection {
  const all = statementsOf(module);
  const named = closureOf(
    module,
    [...asked, ...companions].flatMap((name) => requested(module, name)),
    () => false,
  );
  const mayFollow = ({ value, defines }: Statement): boolean => !value && defines.every(isPrivate);
  const reachable = closureOf(module, [...named], mayFollow);
  const anchored = closureOf(
    module,
    all.filter((one) => !reachable.has(one)),
    (one) => !named.has(one),
  );
  const moved = all.filter((one) => named.has(one) || !anchored.has(one));

  const withCopies = closureOf(module, moved, ({ value }) => value !== undefined);
  const copied = all.filter((one) => withCopies.has(one) && !moved.includes(one));
  const needed = namesUsedBy([...withCopies]);
  const staying = all.filter((one) => !moved.includes(one));
  const own = definedBy(withCopies);
  return {
    moved,
    names: definedBy(moved),
    asked,
    copied,
    imports: linksOf(module).filter(({ local }) => local !== undefined && needed.has(local)),
    shared: definedBy(staying).filter((name) => needed.has(name) && !own.includes(name)),
    stillUsed: namesUsedBy(staying),
  };
}

/** The staying definitions that the moved code needs when it runs, and those that they need in turn. */
export function valuesLeftBehind(module: Module, { moved, shared }: Selection): string[] {
  const valuesUsedBy = (statements: readonly Statement[]): Set<string> =>
    namesUsedBy(statements.map((one) => ({ ...one, uses: one.uses.filter(({ isType }) => !isType) })));
  const stays = (one: Statement): boolean => !one.value && !moved.includes(one);
  const reached = new Set([...valuesUsedBy(moved)].filter((name) => shared.includes(name)));
  for (const name of reached)
    for (const next of valuesUsedBy(definitionsOf(module, name)))
      if (definitionsOf(module, next).some(stays)) reached.add(next);
  return [...reached];
}

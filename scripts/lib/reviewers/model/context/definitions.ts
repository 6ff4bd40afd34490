import { linksFrom } from "../../../graph/imports.ts";
import { fileOfImport, moduleSystemOf } from "../../../graph/resolution.ts";
import { type Construct, isUnit } from "../../../languages/outline.ts";
import { areOfOneFamily } from "../../../languages/registry.ts";
import type { Source } from "../../../languages/source.ts";
import type { Variable } from "../../../languages/symbols.ts";
import type { Span } from "../../../languages/text.ts";
import { tokensOf } from "../../../languages/tokens.ts";
import type { CrossFileIndex } from "../../../workspace/index/cross-file.ts";
import { linesOf, type Quote, signatureOf, statementAround } from "./passages.ts";

const LONGEST_DECLARATION = 12;
const MOST_REEXPORTS = 4;

interface Definition {
  source: Source;
  statement: Construct;
}

/** Where a top-level name is defined, behind any files that only pass it on. */
function definitionIn(
  index: CrossFileIndex,
  path: string,
  name: string,
  passed: string[],
): Definition | undefined {
  const source =
    passed.length > MOST_REEXPORTS || passed.includes(path) ? undefined : index.tree.parsed(path);
  if (!source) return undefined;
  const topLevel = source.symbols().variables.filter(({ isTopLevel }) => isTopLevel);
  const variable =
    topLevel.find(({ exportedAs }) => exportedAs === name) ?? topLevel.find((one) => one.name === name);
  if (variable) return definitionOf(index, source, variable, [], passed);
  const hasName = index.havingWords([name]);
  for (const { to, names } of linksFrom.answer(index, path)) {
    const mayPassOn =
      to && areOfOneFamily(path, to) && (names.includes(name) || (names.length === 0 && hasName(to)));
    const found = mayPassOn && definitionIn(index, to, name, [...passed, path]);
    if (found) return found;
  }
  return undefined;
}

/** `members` are those that follow the variable in a use, which say what is meant of a whole module. */
function definitionOf(
  index: CrossFileIndex,
  source: Source,
  { origin, head, name }: Variable,
  members: string[],
  passed: string[] = [],
): Definition | undefined {
  if (!origin) {
    const statement = statementAround(source, head);
    return statement && { source, statement };
  }
  const { path } = source;
  const { submoduleOf } = moduleSystemOf(path);
  const names = origin.member ? [origin.member, ...members] : [...members];
  let { module } = origin;
  while (submoduleOf && names[0] && fileOfImport.answer(index, path, submoduleOf(module, names[0])))
    module = submoduleOf(module, names.shift() as string);
  const file = fileOfImport.answer(index, path, module);
  return file && areOfOneFamily(path, file)
    ? definitionIn(index, file, names[0] ?? name, [...passed, path])
    : undefined;
}

const unitIn = (statement: Construct): Construct | undefined =>
  [statement, ...statement.children].find(isUnit);

/** A function's signature, or the start of a type, a class or a constant. */
function declarationOf({ source, statement }: Definition): Quote {
  const unit = unitIn(statement);
  if (unit?.kind === "function") return { path: source.path, lines: signatureOf(source, unit) };
  const fields = unit?.children.filter(({ kind }) => kind === "member" || kind === "assignment") ?? [];
  const builder = source
    .symbols()
    .routines.find(({ role, construct }) => role === "constructor" && construct.parent === unit);
  const lines = unit
    ? [
        ...signatureOf(source, unit),
        ...(builder ? signatureOf(source, builder.construct) : []),
        ...fields.map(({ start }) => source.lines.lineAt(start)),
      ]
    : linesOf(source.lines, statement);
  return { path: source.path, lines: lines.slice(0, LONGEST_DECLARATION) };
}

function methodsOf({ source, statement }: Definition, called: ReadonlySet<string>): Quote[] {
  const owner = unitIn(statement);
  if (owner?.kind !== "class") return [];
  return owner.children
    .filter(({ kind, name = "" }) => kind === "function" && called.has(name))
    .map((method) => ({
      path: source.path,
      lines: [...signatureOf(source, owner).slice(0, 1), ...signatureOf(source, method)],
    }));
}

/** The signatures, types and constants that some lines use, in their own file and in others. */
export function definitionsUsed(index: CrossFileIndex, source: Source, lines: ReadonlySet<number>): Quote[] {
  const isWanted = ({ start }: Span): boolean => lines.has(source.lines.lineAt(start));
  const tokens = tokensOf(source);
  const called = new Set(
    tokens.flatMap((token, at) =>
      tokens[at - 1]?.text === "." && tokens[at + 1]?.text === "(" && isWanted(token) ? token.text : [],
    ),
  );
  return source
    .symbols()
    .variables.filter(({ isTopLevel, origin }) => isTopLevel || origin)
    .flatMap((variable) => {
      const used = variable.uses
        .filter(isWanted)
        .flatMap(({ members }) => definitionOf(index, source, variable, members) ?? []);
      // Nothing here knows a receiver's type, so a method is looked for in each class that the file names.
      const named = called.size > 0 ? definitionOf(index, source, variable, []) : undefined;
      return [...used.map(declarationOf), ...(named ? methodsOf(named, called) : [])];
    });
}

import type { Edit } from "../../../schemas/records.ts";
import { Skipped, type Source } from "../languages/source.ts";
import type { Replacement, Span } from "../languages/text.ts";
import { closestName } from "../system/spelling.ts";
import { count, listSome } from "../system/words.ts";
import { editOf } from "../workspace/document.ts";
import type { Project } from "../workspace/project.ts";
import { refuse } from "./operator.ts";

export function sourceToEdit({ tree }: Project, file: string): Source {
  if (!tree.read(file)) refuse(`${file} does not exist`);
  const source = tree.source(file);
  return source instanceof Skipped ? refuse(`${file} cannot be read: ${source.reason}`) : source;
}

export function editsTo({ tree }: Project, file: string, replacements: readonly Replacement[]): Edit[] {
  const document = tree.document(file) ?? refuse(`${file} does not exist`);
  return replacements.map((replacement) => editOf(file, document, replacement));
}

/** The whole lines from `start` to `end`. */
export function selectedLines({ lines, path }: Source, start: number, end: number): Span {
  if (start > end) refuse(`the range ${start}-${end} ends before it starts`);
  if (end > lines.count) refuse(`${path} has only ${count(lines.count, "line")}`);
  return lines.spanOf(start, end);
}

/** To follow a message about a name that was not found. Empty if the file has no other name like it. */
export function didYouMean(source: Source, typed: string): string {
  const { variables, routines } = source.symbols();
  const names = [...variables.filter(({ kind }) => kind !== "import"), ...routines].flatMap(
    ({ name }) => name ?? [],
  );
  const closest = names.includes(typed) ? undefined : closestName(typed, names);
  return closest ? `. Did you mean \`${closest}\`?` : "";
}

/** The one declaration of a name that is meant. A line picks one of several. */
export function chooseDeclaration<Candidate>(
  source: Source,
  name: string,
  line: number | undefined,
  candidates: readonly Candidate[],
  spanOf: (candidate: Candidate) => Span,
): Candidate {
  const { lines, path } = source;
  const lineOf = (candidate: Candidate): number => lines.lineAt(spanOf(candidate).start);
  if (candidates.length === 0)
    refuse(`${path} declares nothing called \`${name}\`${didYouMean(source, name)}`);
  const [chosen, other] = candidates.filter((one) => line === undefined || lineOf(one) === line);
  if (chosen !== undefined && other === undefined) return chosen;
  if (chosen !== undefined && line !== undefined) refuse(`line ${line} declares \`${name}\` more than once`);
  const places = listSome([...new Set(candidates.map((one) => `${lineOf(one)}`))], 8);
  return refuse(
    line === undefined
      ? `\`${name}\` is declared more than once in ${path}. Give the line of the one you mean: ${places}`
      : `\`${name}\` is not declared on line ${line} of ${path}, but on ${places}`,
  );
}

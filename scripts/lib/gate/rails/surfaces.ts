import type { Surface } from "../../../../schemas/refactor.ts";
import { changedContract } from "../../languages/components/contract.ts";
import {
  directivesOf,
  governedLines,
  isTypedDoc,
  kindOfDirective,
  PARAMETER_TAG,
} from "../../languages/directives.ts";
import { constructAfter } from "../../languages/outline.ts";
import { followsRenaming } from "../../languages/renames.ts";
import type { Comment, Source } from "../../languages/source.ts";
import { missingFrom, once } from "../../system/collections.ts";
import { clip } from "../../system/words.ts";
import { isManifest, kindOf } from "../../workspace/paths.ts";
import type { ParsedChange } from "../grade.ts";
import { Hold } from "../hold.ts";

const WORKS_ONLY_ABOVE_CODE = /@ts-(no)?check|<reference|@(no)?flow|@jsx|-environment|type: ?ignore/;
const MARKS_NEXT_CONSTRUCT = /[@#]__[A-Z_]+__|webpack[A-Z]|@vite-ignore/;
const DECLARES_TYPE = /@(typedef|callback|import)\b/;
/** A doc comment may be deleted with its subject, or follow it to a new name. */
const SUBJECT_GONE = "(gone)";

/** Whether a difference in one name, string or comment is allowed. */
export type Excuses = (surface: Surface, name: string) => boolean;

const squeezed = (text: string): string => text.replace(/\s+/g, " ").replace(/(?<![\w$]) | (?![\w$])/g, "");

/** A directive, with what it acts on: moving one changes it as much as rewording it does. */
function directiveInPlace(
  source: Source,
  comment: Comment,
  survivors: () => Set<string | undefined>,
): string {
  const { text } = source;
  const own = text.slice(comment.start, comment.end).replace(/\s+/g, " ");
  const place = source.placeOfDirective?.(comment);
  if (place !== undefined) return `${own}\n${place}`;
  const governed = governedLines(source, comment);
  if (governed) return `${own}\n${squeezed(text.slice(governed.start, governed.end))}`;
  if (own.startsWith("#!")) return `${own}\n${comment.start === 0}`;
  if (!isTypedDoc(comment) && !MARKS_NEXT_CONSTRUCT.test(own) && !WORKS_ONLY_ABOVE_CODE.test(own)) return own;
  const next = constructAfter(source.outline(), comment.end);
  if (WORKS_ONLY_ABOVE_CODE.test(own)) return `${own}\n${next === source.outline().constructs[0]}`;
  const isCast = /^\s*\(/.test(text.slice(comment.end, comment.end + 80));
  const isOwnDoc = isTypedDoc(comment) && !isCast && !DECLARES_TYPE.test(own);
  const isGone = isOwnDoc && next?.name !== undefined && !survivors().has(next.name);
  return `${own}\n${next?.kind} ${isCast} ${isGone ? SUBJECT_GONE : next?.name}`;
}

const namesIn = (source: Source): Set<string | undefined> =>
  new Set(source.outline().constructs.map(({ name }) => name));

function changedDirective(
  before: Source,
  after: Source,
  isBuiltIn: boolean,
  excuses: Excuses,
): string | undefined {
  const placed = (source: Source, other: Source): string[] => {
    const survivors = once(() => namesIn(other));
    // A built-in fix takes a dead function's doc comment with it.
    return directivesOf(source)
      .filter((comment) => !(isBuiltIn && isTypedDoc(comment)))
      .filter(({ body }) => !excuses("directive", body.trim()))
      .map((comment) => directiveInPlace(source, comment, survivors));
  };
  const [old, current] = [placed(before, after), placed(after, before)];
  const [gone, added] = [missingFrom(current, old), missingFrom(old, current)];
  const wordingOf = (directive: string) => directive.split("\n")[0]?.replace(PARAMETER_TAG, "$1");
  // A `@param` tag, and the code that a directive governs, follow a variable to its new name.
  const isSuccessor = (one: string, other: string): boolean =>
    wordingOf(one) === wordingOf(other) && followsRenaming(before, after, one, other);
  const lost = gone.find(
    (one) => !one.endsWith(SUBJECT_GONE) && !added.some((other) => isSuccessor(one, other)),
  );
  return (lost ?? added.find((other) => !gone.some((one) => isSuccessor(one, other))))?.split("\n")[0];
}

function changedExport(
  before: Source | undefined,
  after: Source | undefined,
  excuses: Excuses,
): string | undefined {
  const [old, current] = [before?.surface.exports(), after?.surface.exports()];
  return [...(old?.keys() ?? []), ...(current?.keys() ?? [])].find(
    (name) => old?.get(name) !== current?.get(name) && !excuses("export", name),
  );
}

/**
 * The rail for an edit that is neither proven nor compared. A string may go with its code, and a new one may
 * come. One that goes while another comes was reworded.
 */
export function checkStrings(
  { before, after }: ParsedChange,
  excuses: Excuses = () => false,
): Hold | undefined {
  const [old, current] = [new Set(before?.surface.strings()), new Set(after?.surface.strings())];
  if ([...current].every((text) => old.has(text) || excuses("string", text))) return undefined;
  const lost = [...old].find((text) => !current.has(text) && !excuses("string", text));
  if (lost === undefined) return undefined;
  return new Hold("protected", `the edit changes the text of a string: "${clip(lost, 60)}"`);
}

export interface SurfaceCheck {
  path: string;
  before: Source | undefined;
  after: Source | undefined;
  isBuiltIn: boolean;
  excuses?: Excuses | undefined;
}

/** The last rail: nothing that other code, tools or people rely on has changed. */
export function checkSurfaces({
  path,
  before,
  after,
  isBuiltIn,
  excuses = () => false,
}: SurfaceCheck): Hold | undefined {
  const hold = (what: string): Hold => new Hold("protected", `the edit changes ${what}`);
  if (isManifest(path) && !excuses("manifest", path)) return hold(`the manifest ${path}`);
  const exported = changedExport(before, after, excuses);
  if (exported !== undefined) return hold(`the export \`${exported}\` of ${path}`);
  const contract = isBuiltIn && changedContract(before, after);
  if (contract) return hold(`${contract} in ${path}`);
  const directive = before && after && changedDirective(before, after, isBuiltIn, excuses);
  if (directive !== undefined)
    return hold(`${kindOfDirective(directive)}, or the code that it applies to: ${clip(directive, 60)}`);
  const assertions = (source: Source | undefined): string[] => source?.surface.assertions() ?? [];
  const changesAssertion =
    (kindOf(path) === "test" || before?.testCode?.()[0] !== undefined) &&
    missingFrom(assertions(after), assertions(before)).some((lost) => !excuses("assertion", lost));
  return changesAssertion ? hold(`an assertion in ${path}`) : undefined;
}

import { basename, dirname, posix, resolve } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { Problem } from "../system/errors.ts";
import { statIfPresent } from "../system/files.ts";
import type { Requested } from "../workflows/refactor/requested.ts";
import { fromRoot } from "../workspace/root.ts";
import { positiveInteger } from "./options.ts";

const KINDS = ["rename", "inline", "extract", "move"];
/** An operation is the whole card, so there is nothing to work towards, leave out or answer. */
const UNRELATED = ["goal", "builtin", "approve", "decline", "adjust", "drop"];

export interface OperationFlags {
  rename?: { name: string; to: string };
  inline?: string;
  line?: number;
  extract?: { start: number; end: number };
  name?: string;
  move?: string[];
  to?: string;
}

function identifier(text: string): string {
  if (/^#?[\p{ID_Start}_$][\p{ID_Continue}$]*$/u.test(text.trim())) return text.trim();
  throw new InvalidArgumentError(`"${text}" is not a name.`);
}

function renaming(text: string): OperationFlags["rename"] {
  const [name, to, more] = text.split("=");
  if (!name || !to || more !== undefined) throw new InvalidArgumentError("Give OLD=NEW, such as n=count.");
  if (name === to) throw new InvalidArgumentError("The two names are the same.");
  return { name: identifier(name), to: identifier(to) };
}

function lineRange(text: string): OperationFlags["extract"] {
  const [, first, last = first] = /^([1-9]\d{0,8})(?:-([1-9]\d{0,8}))?$/.exec(text) ?? [];
  if (!first || Number(last) < Number(first))
    throw new InvalidArgumentError("Give the first line and the last, such as 12-30.");
  return { start: Number(first), end: Number(last) };
}

const identifiers = (text: string, earlier: string[] = []): string[] => [
  ...new Set([...earlier, ...text.split(",").map(identifier)]),
];

/** The last of a repeated flag would silently win. */
const onlyOnce =
  <Value>(parse: (text: string) => Value) =>
  (text: string, earlier: Value | undefined): Value => {
    if (earlier !== undefined)
      throw new InvalidArgumentError("Give it only once, because a plan has one such change.");
    return parse(text);
  };

function operationOption(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.conflicts([...KINDS.filter((kind) => kind !== option.name()), ...UNRELATED]);
}

export const withOperationFlags = (program: Command): Command =>
  program
    .optionsGroup("Making one specific change to a file, without a model:")
    .addOption(
      operationOption("--rename <old=new>", "rename a variable, function or other declaration").argParser(
        onlyOnce(renaming),
      ),
    )
    .addOption(
      operationOption(
        "--inline <name>",
        "replace each use of a variable or function with its definition",
      ).argParser(onlyOnce(identifier)),
    )
    .option(
      "--line <n>",
      "the line of the declaration to rename or inline, if the name is declared twice",
      positiveInteger,
    )
    .addOption(
      operationOption("--extract <start-end>", "move these lines into a new function").argParser(
        onlyOnce(lineRange),
      ),
    )
    .option("--name <name>", "with --extract: the new function's name", onlyOnce(identifier))
    .addOption(
      operationOption("--move <name,...>", "move top-level declarations to another file").argParser(
        identifiers,
      ),
    )
    .option(
      "--to <file>",
      "with --move: the destination, which is created if it does not exist",
      onlyOnce(String),
    );

/** As `fromRoot`, for a file that need not exist yet. */
function futurePath(root: string, typed: string): string {
  const absolute = resolve(typed);
  if (statIfPresent(absolute)) return fromRoot(root, typed);
  return posix.join(futurePath(root, dirname(absolute)), basename(absolute));
}

function destination(root: string, typed: string): string {
  if (/(^|\/)$/.test(typed) || statIfPresent(resolve(typed))?.isDirectory())
    throw new Problem("--to takes a file, and not a folder.");
  return futurePath(root, typed);
}

export function operationFrom(flags: OperationFlags, root: string): Requested | undefined {
  const { rename, inline, line, extract, name, move, to } = flags;
  if (line && !rename && !inline) throw new Problem("--line goes with --rename or --inline.");
  if (name && !extract) throw new Problem("--name goes with --extract START-END.");
  if (to !== undefined && !move) throw new Problem("--to goes with --move NAME.");
  if (rename) return { kind: "rename", ...rename, line };
  if (inline) return { kind: "inline", name: inline, line };
  if (extract && !name) throw new Problem("--extract needs --name, for the new function.");
  if (extract && name) return { kind: "extract", ...extract, name };
  if (move && to === undefined) throw new Problem("--move needs --to, with the destination file.");
  return move && { kind: "move", names: move, to: destination(root, to ?? "") };
}

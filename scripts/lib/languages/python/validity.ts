import type * as V8 from "node:v8";
import type * as Ruff from "@astral-sh/ruff-wasm-nodejs";
import { once } from "../../system/collections.ts";
import { requireExternal } from "../../system/installation.ts";

/** What the compiler rejects although it parses: a stray `break`, an orphan `nonlocal` and the like. */
const COMPILE_ERRORS = ["F404", "F407", "F621", "F622", "F701", "F702", "F704", "F706", "F707"].concat(
  ["0115", "0117", "0118", "1142", "1700"].map((number) => `PLE${number}`),
);

/** Ruff reports each use of syntax that is newer than this, with the version that added it. */
const OLDEST_MINOR_VERSION = 8;
const ADDED_IN = /syntax was added in (?:Python )?3\.(\d+)/;

const workspace = once((): Ruff.Workspace => {
  // Optimising this large module takes far longer than any check that it will run.
  const v8: typeof V8 = requireExternal("node:v8");
  v8.setFlagsFromString("--liftoff-only");
  const ruff: typeof Ruff = requireExternal("@astral-sh/ruff-wasm-nodejs");
  const settings = { "target-version": `py3${OLDEST_MINOR_VERSION}`, lint: { select: COMPILE_ERRORS } };
  return new ruff.Workspace(settings, ruff.PositionEncoding.Utf16);
});

/** A comment can silence Ruff, but not the compiler. */
const withoutSuppressions = (text: string): string =>
  text.replace(/noqa|ruff(?=\s*:)/gi, (word) => `${word.slice(0, -1)}_`);

const diagnose = (text: string): Ruff.Diagnostic[] => workspace().check(withoutSuppressions(text));

const isError = ({ message }: Ruff.Diagnostic): boolean => !ADDED_IN.test(message);

const check = (text: string): Ruff.Diagnostic[] => diagnose(text).filter(isError);

export interface Validity {
  errors: string[];
  /** The oldest Python 3.x that has all of the file's syntax, or 0 when every one in use has. */
  minorVersion: number;
}

/** tree-sitter accepts an empty block and a stray indent, so Ruff's parser has the last word. */
export function validityOf(text: string): Validity {
  const diagnostics = diagnose(text);
  return {
    errors: diagnostics.filter(isError).map(({ message }) => message.replace(/ on line \d+/, "")),
    minorVersion: diagnostics.reduce(
      (newest, { message }) => Math.max(newest, Number(ADDED_IN.exec(message)?.[1] ?? 0)),
      0,
    ),
  };
}

export const hasSyntaxError = (text: string): boolean =>
  check(text).some(({ code }) => code === "invalid-syntax");

export function firstSyntaxError(text: string): { line: number; message: string } | undefined {
  const error = check(text).find(({ code }) => code === "invalid-syntax");
  return error && { line: error.start_location.row, message: error.message };
}

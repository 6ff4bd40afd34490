import type * as V8 from "node:v8";
import type * as Ruff from "@astral-sh/ruff-wasm-nodejs";
import { once } from "../../system/collections.ts";
import { requireExternal } from "../../system/installation.ts";

/** What the compiler rejects although it parses: a stray `break`, an orphan `nonlocal` and the like. */
const COMPILE_ERRORS = ["F404", "F407", "F621", "F622", "F701", "F702", "F704", "F706", "F707"].concat(
  ["0115", "0117", "0118", "1142", "1700"].map((number) => `PLE${number}`),
);

const workspace = once((): Ruff.Workspace => {
  // Optimising this large module takes far longer than any check that it will run.
  const v8: typeof V8 = requireExternal("node:v8");
  v8.setFlagsFromString("--liftoff-only");
  const ruff: typeof Ruff = requireExternal("@astral-sh/ruff-wasm-nodejs");
  const settings = { "target-version": "py314", lint: { select: COMPILE_ERRORS } };
  return new ruff.Workspace(settings, ruff.PositionEncoding.Utf16);
});

/** A comment can silence Ruff, but not the compiler. */
const withoutSuppressions = (text: string): string =>
  text.replace(/noqa|ruff(?=\s*:)/gi, (word) => `${word.slice(0, -1)}_`);

const check = (text: string): Ruff.Diagnostic[] => workspace().check(withoutSuppressions(text));

/** tree-sitter accepts an empty block and a stray indent, so Ruff's parser has the last word. */
export const errorsIn = (text: string): string[] =>
  check(text).map(({ message }) => message.replace(/ on line \d+/, ""));

export const hasSyntaxError = (text: string): boolean =>
  check(text).some(({ code }) => code === "invalid-syntax");

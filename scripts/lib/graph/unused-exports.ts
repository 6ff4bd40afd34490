import { constructAround } from "../languages/outline.ts";
import type { Source } from "../languages/source.ts";
import type { Variable } from "../languages/symbols.ts";
import type { Ask } from "../workspace/index/cross-file.ts";
import { isMentioned } from "./mentions.ts";
import { moduleSystemOf } from "./resolution.ts";

export type Export = Variable & { exportedAs: string };

const isNamedExport = (variable: Variable): variable is Export =>
  variable.exportedAs !== undefined && variable.exportedAs !== "default";

/** A decorator may register what it is put on. */
const mayBeFound = (source: Source, variable: Variable): boolean =>
  source.text[constructAround(source.outline(), variable.head).start] === "@" ||
  variable.isOpen() ||
  moduleSystemOf(source.path).mayBeFound?.(source, variable) === true;

/**
 * The exports that their own file does not use and no other file names, in code or prose. Whether code outside the
 * repository may use them is for the caller to say in `isWanted`, which is asked before any other file is searched.
 */
export const unusedExportsOf = (
  ask: Ask,
  source: Source,
  isWanted: (variable: Export) => boolean,
): Export[] =>
  source
    .symbols()
    .variables.filter(isNamedExport)
    .filter(({ kind, uses }) => uses.length === 0 && ["function", "class", "variable"].includes(kind))
    .filter((variable) => isWanted(variable) && !mayBeFound(source, variable))
    .filter(({ exportedAs }) => !ask(isMentioned, source.path, [exportedAs]));

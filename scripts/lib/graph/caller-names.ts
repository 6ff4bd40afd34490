import { isFullyRead } from "../languages/registry.ts";
import { anyOf } from "../system/words.ts";
import { type CrossFileIndex, defineQuery } from "../workspace/index/cross-file.ts";
import { firstInSameProgram } from "./importers.ts";
import { textWithUses } from "./mentions.ts";

const NAMES_CALLER = anyOf(
  "",
  /\bnew Error\([^()\n]*\)\)?\.stack\b|\bprepareStackTrace\b|\b(callsites|getCallSites)\(/,
  /\b(funcName|FUNC_NAME|co_name|co_qualname|findCaller|loguru)\b|\b(inspect\.|extract_)stack\(/,
);

const namersIn = (index: CrossFileIndex): string[] =>
  index.tree.paths().filter((path) => isFullyRead(path) && NAMES_CALLER.test(textWithUses(index, path)));

/** A file in the same program that looks up which function has called it, as a logger or an audit trail may. */
export const fileNamingCallers = defineQuery("naming-callers", (index, path: string) =>
  firstInSameProgram(index, path, index.remember(namersIn, "")),
);

import { closingGeneratorsIn } from "../../languages/python/definitions.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { defineQuery, type FactKind } from "../../workspace/index/cross-file.ts";
import { filesWith, withText } from "./words.ts";

const closingGenerators: FactKind<string[]> = {
  name: "closing generators",
  extract: (source) => closingGeneratorsIn(source as PythonSource),
};

/** Whether the repository has a generator of this name that releases something when it is closed. */
export const mayCleanUpOnClose = defineQuery("python-cleans-up-on-close", (index, name: string) =>
  filesWith(index, "", "yield")
    .filter((path) => path.endsWith(".py") && withText(index, path).includes(`def ${name}(`))
    .some((path) => index.tracedFacts(closingGenerators, path)?.includes(name) ?? true),
);

// A fix that takes a method or a builtin for the standard one first asks whether the repository has another.

import { type CrossFileIndex, defineQuery } from "../../workspace/index/cross-file.ts";
import { filesWith, withText } from "./words.ts";

const isWritten = (index: CrossFileIndex, word: string, pattern: RegExp): boolean =>
  index.isPartial() || filesWith(index, "", word).some((path) => pattern.test(withText(index, path)));

/** A mock has every method, and a test may set up its answers or look at its calls. */
const definesMethod = (index: CrossFileIndex, name: string): boolean =>
  isWritten(
    index,
    name,
    new RegExp(`\\bdef\\s+${name}\\b|\\b${name}(["']?\\s*[=:](?!=)|\\.(side_effect|assert_|call))`),
  ) || ["mock_calls", "method_calls"].some((word) => isWritten(index, word, new RegExp(`\\.${word}\\b`)));

const patchesBuiltin = (index: CrossFileIndex, name: string): boolean =>
  isWritten(
    index,
    name,
    new RegExp(
      `builtins_*\\W{1,4}${name}\\b|\\b(patch|setattr)[.\\w]*\\([^()]*["'.]${name}["']|(?<!\\bself)\\.${name}\\s*=(?!=)`,
    ),
  );

/** Whether a class of the repository may have its own method with one of these names. */
export const mayOverride = defineQuery("python-overrides", (index, methods: string[]) =>
  methods.some((name) => index.remember(definesMethod, name)),
);

const definesProperty = (index: CrossFileIndex, name: string): boolean =>
  isWritten(
    index,
    name,
    new RegExp(`property\\b.*\\s+(@.*\\s+)*def\\s+${name}\\b|\\b${name}\\s*=\\s*[\\w.]*property\\(`),
  );

/** Whether a class of the repository may run code when an attribute with one of these names is read. */
export const mayBeProperty = defineQuery("python-property", (index, names: string[]) =>
  names.some((name) => index.remember(definesProperty, name)),
);

/** Whether a test may put a stand-in in the place of a builtin or a standard function, which then sees how it is called. */
export const mayPatchBuiltin = defineQuery("python-patches-builtin", (index, name: string) =>
  index.remember(patchesBuiltin, name),
);

const replacesStdout = (index: CrossFileIndex): boolean =>
  isWritten(index, "stdout", /\bsys\.stdout\s*=(?!=)/) || isWritten(index, "redirect_stdout", /stdout\(/);

/** Whether an object of the repository may stand in for `sys.stdout`, and so see each single write. */
export const mayWatchWrites = defineQuery(
  "python-watches-writes",
  (index) =>
    index.remember(definesMethod, "write") ||
    (index.remember(definesMethod, "__getattr__") && index.remember(replacesStdout, "")),
);

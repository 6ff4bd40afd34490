import { posix } from "node:path";
import { defineQuery } from "../index/cross-file.ts";
import { foldersFromRoot } from "../paths.ts";

const MANIFESTS = ["pyproject.toml", "setup.cfg", "setup.py", "ruff.toml", ".ruff.toml"];

/** The standard key, setuptools' and Poetry's, and the target of Ruff or Black. */
const REQUIREMENT =
  /(?:\brequires-python|\bpython_requires|^python|\btarget[-_]version)\s*=\s*(\[[^\]]*\]|"[^"]*"|'[^']*'|.*)/gm;
/** A version that is not ruled out, or an upper bound: those follow `!=`, `<` or `<=`. */
const ALLOWED_VERSION = /(?<!(?:!=|<=?)\s*|[\d.])(?:py)?([23])\.?(\d*)/g;

const minorVersionsIn = (text: string): number[] =>
  [...text.matchAll(REQUIREMENT)].flatMap(([, versions = ""]) =>
    [...versions.matchAll(ALLOWED_VERSION)].map(([, major, minor]) => (major === "3" ? Number(minor) : 0)),
  );

/** The oldest Python 3.x that the nearest manifest to say so supports: 0 with Python 2, and null when none says. */
export const oldestPython = defineQuery("oldest-python", ({ tree }, path: string): number | null => {
  for (const folder of foldersFromRoot(path).reverse()) {
    const minors = MANIFESTS.flatMap((name) =>
      minorVersionsIn(tree.document(posix.join(folder, name))?.text ?? ""),
    );
    if (minors.length > 0) return Math.min(...minors);
  }
  return null;
});

import { JavaScriptSource } from "../../languages/javascript/source.ts";
import { PythonSource } from "../../languages/python/source.ts";
import type { Document } from "../../project/document.ts";
import type { Tree } from "../../project/tree.ts";
import { memoize } from "../../system/collections.ts";
import { javaScriptAnatomy } from "./javascript-regions.ts";
import { pythonAnatomy } from "./python-regions.ts";
import { ProbeMap } from "./regions.ts";

/** One version of a file, with the places where probes can go. */
export interface ProbedFile {
  path: string;
  document: Document;
  map: ProbeMap;
}

const mapOf = memoize(
  (source: JavaScriptSource | PythonSource): ProbeMap =>
    new ProbeMap(source, source instanceof PythonSource ? pythonAnatomy(source) : javaScriptAnatomy(source)),
);

/** Undefined for another language, and for text that does not parse. */
export function probedFile(tree: Tree, path: string, document: Document): ProbedFile | undefined {
  const source = tree.parse(path, document);
  const canProbe = source instanceof JavaScriptSource || source instanceof PythonSource;
  return canProbe ? { path, document, map: mapOf(source) } : undefined;
}

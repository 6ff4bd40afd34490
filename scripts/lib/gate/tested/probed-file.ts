import { Skipped, type Source } from "../../languages/source.ts";
import { memoize } from "../../system/collections.ts";
import type { Document } from "../../workspace/document.ts";
import type { Tree } from "../../workspace/tree.ts";
import { testedLanguageOf } from "./languages.ts";
import { ProbeMap } from "./regions.ts";

/** One version of a file, with the places where probes can go. */
export interface ProbedFile {
  path: string;
  document: Document;
  map: ProbeMap;
}

const mapOf = memoize((source: Source): ProbeMap | undefined => {
  const instrumentation = testedLanguageOf(source.path)?.instrumentationOf(source);
  return instrumentation && new ProbeMap(source, instrumentation);
});

/** Undefined for another language, and for text that does not parse. */
export function probedFile(tree: Tree, path: string, document: Document): ProbedFile | undefined {
  const source = tree.parse(path, document);
  const map = source instanceof Skipped ? undefined : mapOf(source);
  return map && { path, document, map };
}

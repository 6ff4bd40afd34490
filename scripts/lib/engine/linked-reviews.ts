// The findings of the rules that read the graph, for many files at once. Those that no edit can have changed are kept.

import type { FileRecord, Finding } from "../../../schemas/records.ts";
import { resultKey } from "../../../state/store.ts";
import { graphOf } from "../graph/usage/graph.ts";
import { filesLinkedTo, namesOffered, stampOfLoading, wordsTraded } from "../graph/usage/impact.ts";
import { usageFacts } from "../graph/usage/languages.ts";
import { hashOf } from "../system/hash.ts";
import { stampOfHidden } from "../workspace/index/hidden-files.ts";
import { isReport, stampOf, stampOfListing } from "../workspace/index/unchanged.ts";
import type { Project } from "../workspace/project.ts";
import { reviewWithGraph } from "./project-review.ts";

/** For fewer files, asking the graph again is quicker than reading every file to see what changed. */
const FEWEST_FILES = 50;
const MOST_EDITS = 20;

interface Entry {
  findings: Finding[];
  loading?: string;
  names: string[];
}

interface Saved {
  setting: string;
  stamps: Record<string, string>;
  entries: Record<string, Entry>;
}

function entryFor(project: Project, file: FileRecord, last?: Entry): Entry {
  const findings = reviewWithGraph(project, file);
  if (last) return { ...last, findings };
  const facts = graphOf(project.index).factsOf(file.path);
  if (!facts) return { findings, names: [] };
  const loading = stampOfLoading(project.tree.document(file.path)?.text ?? "", facts);
  return { findings, loading, names: namesOffered(facts) };
}

/** Undefined when any file's findings may have changed. */
function filesAffected(
  { index, tree }: Project,
  last: Saved,
  edited: readonly string[],
): Set<string> | undefined {
  if (edited.length > MOST_EDITS) return undefined;
  const graph = graphOf(index);
  const [affected, words] = [new Set(edited), new Set<string>()];
  for (const path of edited) {
    const old = index.savedFacts(usageFacts, path, last.stamps[path] ?? "");
    const current = old && graph.factsOf(path);
    if (!current || stampOfLoading(tree.document(path)?.text ?? "", current) !== last.entries[path]?.loading)
      return undefined;
    for (const file of filesLinkedTo(graph, path, old)) affected.add(file);
    for (const word of wordsTraded(old, current)) words.add(word);
  }
  for (const [path, { names }] of Object.entries(last.entries))
    if (names.some((name) => words.has(name))) affected.add(path);
  return affected;
}

/** By path. The parsers of the files' languages must be loaded. */
export function reviewAllWithGraph(project: Project, files: readonly FileRecord[]): Map<string, Finding[]> {
  const { cache, config, index, tree } = project;
  if (files.length < FEWEST_FILES || tree.hasEdits || files.some(({ changed }) => changed))
    return new Map(files.map((file) => [file.path, reviewWithGraph(project, file)]));

  const key = resultKey("linked reviews");
  const setting = hashOf([
    files,
    config.rules,
    config.dismissed,
    stampOfListing(project),
    stampOfHidden(index.hidden()),
  ]);
  const paths = tree.paths().filter((path) => !isReport(tree, path));
  const stamps = Object.fromEntries(paths.map((path) => [path, stampOf(tree, path)]));
  const saved = cache.get(key) as Saved | undefined;
  const last = saved?.setting === setting ? saved : undefined;
  const edited = new Set(paths.filter((path) => stamps[path] !== last?.stamps[path]));
  const affected = last && filesAffected(project, last, [...edited]);
  // With every file's facts at hand, no question needs a search of the text.
  if (!affected) for (const { path } of files) graphOf(index).factsOf(path);

  const entries = files.map((file): [string, Entry] => {
    const known = edited.has(file.path) ? undefined : last?.entries[file.path];
    return [
      file.path,
      known && affected && !affected.has(file.path) ? known : entryFor(project, file, known),
    ];
  });
  cache.put(key, { setting, stamps, entries: Object.fromEntries(entries) } satisfies Saved);
  return new Map(entries.map(([path, { findings }]) => [path, findings]));
}

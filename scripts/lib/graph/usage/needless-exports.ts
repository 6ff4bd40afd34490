import { byStart, type Span } from "../../languages/text.ts";
import { kindOf } from "../../workspace/paths.ts";
import { moduleSystemOf } from "../resolution.ts";
import { type Definition, EVERY_NAME, type UsageFacts } from "./facts.ts";
import type { Exported, Graph } from "./graph.ts";
import { mayBeReadByHost, mayBeReadByName } from "./unseen-uses.ts";
import { asUnused } from "./unused-definitions.ts";

/** The span is that of the definition's name, or of the specifier from which it is passed on. */
export interface NeedlessExport extends Span {
  name: string;
}

function isImported(graph: Graph, exported: Exported): boolean {
  const exports: Exported[] = [];
  return (
    !graph.usesOf(exported, exports).next().done ||
    mayBeReadByHost(graph, exported.path, exports) ||
    mayBeReadByName(graph, exported.path, exports)
  );
}

/** Whoever uses an exported definition may need to name the types in it. */
const isPartOfExport = ({ definitions }: UsageFacts, { kind, users }: Definition): boolean =>
  kind === "type" && users.some((user) => definitions[user]?.exportedAs.length !== 0);

/** The exports of a file that no other imports, although what they name is in use. */
export function needlessExportsOf(
  graph: Graph,
  path: string,
  isWanted: (span: Span) => boolean,
): NeedlessExport[] {
  const facts = moduleSystemOf(path).exposesAllNames || kindOf(path) === "test" ? null : graph.factsOf(path);
  if (!facts) return [];
  const own = facts.definitions
    .filter((one) => one.users.length > 0 || one.exportedAs.length > 1)
    .filter((one) => !one.isForOthers && !isPartOfExport(facts, one))
    .flatMap((definition) =>
      definition.exportedAs.map((name) => ({ span: definition, name, origin: () => ({ path, definition }) })),
    );
  const passed = facts.imports.flatMap((imported) =>
    imported.takes.flatMap(({ name: taken, exportedAs: name }) =>
      name && name !== EVERY_NAME
        ? {
            span: imported,
            name,
            origin: () => graph.baseOf(path, { name: taken, specifier: imported.specifier }),
          }
        : [],
    ),
  );
  const wanted = [...own, ...passed].filter(({ span }) => isWanted(span));
  if (wanted.length === 0 || graph.offers({ path, name: "" }, path, graph.entries.plainRoleOf(path)))
    return [];
  if (!graph.entries.isReached(path)) return [];
  return wanted
    .filter(({ name, origin }) => {
      if (isImported(graph, { path, name }) || graph.index.isPartial()) return false;
      const defined = origin();
      return !defined || !asUnused(graph, defined);
    })
    .map(({ span: { start, end }, name }) => ({ start, end, name }))
    .sort(byStart);
}

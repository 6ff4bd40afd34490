import { moduleSystemOf } from "../../graph/resolution.ts";
import { EVERY_NAME } from "../../graph/usage/facts.ts";
import { graphOf } from "../../graph/usage/graph.ts";
import { isUnusedFile, unusedExportsOf } from "../../graph/usage/unused-definitions.ts";
import { unusedMembersOf } from "../../graph/usage/unused-members.ts";
import { Skipped } from "../../languages/source.ts";
import { rules } from "../../rules/catalogue.ts";
import { wantedMatches } from "../../rules/findings.ts";
import { type RuleMatch, runRules } from "../../rules/run.ts";
import { memoizeBy } from "../../system/collections.ts";
import { fileRecord } from "../../workspace/paths.ts";
import type { Project } from "../../workspace/project.ts";
import { Refusal } from "../operator.ts";
import type { Removal } from "./removal.ts";

const IMPORT_RULES = rules.filter(({ name }) => name === "unused-import");
const OTHER_RULES = rules.filter(({ name }) => /^unused-(local|function|field)$/.test(name));

/** An unused import is looked at even where its rule is off, since TypeScript would stop loading its module. */
function unusedIn(project: Project, path: string): RuleMatch[] {
  const source = project.tree.source(path);
  if (source instanceof Skipped) return [];
  const file = fileRecord(path);
  return [
    ...wantedMatches(project, file, source, OTHER_RULES),
    ...runRules(project, file, source, IMPORT_RULES),
  ];
}

function succeeds(deletion: () => void): boolean {
  try {
    deletion();
    return true;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

/** Finds what a removal has left unused, and deletes that too. What was unused before stays, as a matter of its own. */
export class Orphans {
  readonly #before: Project;
  readonly #removal: Removal;

  constructor(before: Project, removal: Removal) {
    this.#before = before;
    this.#removal = removal;
  }

  deleteAll(): void {
    const { tree } = this.#removal.project;
    for (let edits = -1; edits !== tree.log.length; ) {
      edits = tree.log.length;
      for (const path of new Set(tree.log)) while (this.#deleteOneWithin(path));
      for (const path of this.#filesAround()) if (tree.document(path)) this.#deleteFromGraph(path);
    }
  }

  readonly #unusedBefore = memoizeBy(
    (path) => new Set(unusedIn(this.#before, path).map(({ message }) => message)),
  );

  #deleteOneWithin(path: string): boolean {
    const removal = this.#removal;
    const caused = unusedIn(removal.project, path).filter(
      ({ message }) => !this.#unusedBefore(path).has(message),
    );
    return caused.some(({ rule, span, message, fix }) => {
      const isImport = IMPORT_RULES.includes(rule);
      // Where any name can be imported, a note with no fix means that something else may read this one.
      if (!fix || fix.doubt)
        return isImport && (fix || !moduleSystemOf(path).exposesAllNames) && removal.dropImport(path, span);
      removal.replace(path, fix.replacements);
      const names = isImport ? [] : [...message.matchAll(/`(.+?)`/g)];
      removal.removed.push(...names.map(([, name = ""]) => ({ file: path, name })));
      return true;
    });
  }

  /** The edited files, what they imported, and what those pass on. */
  #filesAround(): Set<string> {
    const graph = graphOf(this.#before.index);
    const edited = new Set(this.#removal.project.tree.log);
    const around = new Set(edited);
    for (const path of around)
      for (const imported of graph.factsOf(path)?.imports ?? []) {
        const passesOnLost = imported.takes.some(
          ({ exportedAs = "" }) => exportedAs === EVERY_NAME || this.#removal.lostWords.has(exportedAs),
        );
        if (edited.has(path) || passesOnLost)
          for (const file of graph.filesOf(path, imported)) around.add(file);
      }
    return around;
  }

  #deleteFromGraph(path: string): void {
    const removal = this.#removal;
    const { graph, lostWords, project } = removal;
    const before = graphOf(this.#before.index);
    const isUnimported = graph.entries.importersOf(path).next().done;
    if (isUnimported && isUnusedFile(graph, path)) {
      removal.deleteFile(path);
      return;
    }
    const isLost = ({ name }: { name: string }): boolean => lostWords.has(name);
    const wasDead = new Set([
      ...unusedExportsOf(before, path, isLost).flatMap(({ definition, exports }) =>
        // Code that an unused file takes counts as unused already.
        exports.some((one) => this.#lostImporterOf(one.path)) ? [] : definition.name,
      ),
      ...unusedMembersOf(before, path, isLost).map(({ member }) => member.name),
    ]);
    const isOrphan = (one: { name: string }): boolean => isLost(one) && !wasDead.has(one.name);
    const hasDeleted =
      unusedExportsOf(graph, path, isOrphan).some((one) =>
        succeeds(() => removal.deleteDefinition(path, one)),
      ) ||
      unusedMembersOf(graph, path, isOrphan).some(
        ({ member }) => member.kind !== "attribute" && succeeds(() => removal.deleteMethod(path, member)),
      );
    if (!hasDeleted && project.tree.edited(path) && !before.entries.roleOf(path))
      succeeds(() => removal.deleteIfEmpty(path));
  }

  #lostImporterOf(path: string): boolean {
    const { tree } = this.#removal.project;
    return [...graphOf(this.#before.index).entries.importersOf(path)].some((one) => !tree.document(one));
  }
}

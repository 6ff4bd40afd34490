import { messageOf } from "../../../diagnostics/diagnostic.ts";
import type { Overlay } from "../../../diagnostics/typescript/checker.ts";
import { excerptOf } from "../../../system/secrets.ts";
import { showStatus, warn } from "../../../system/terminal.ts";
import type { Project } from "../../../workspace/project.ts";
import type { Consent } from "../../consent.ts";
import { Hold } from "../../hold.ts";
import { blame, overlayAfter, type TypedEdit } from "./blame.ts";
import type { FaultFinder } from "./faults.ts";

/** Splits edits into groups in which no two change one file. */
function inDisjointGroups(edits: readonly TypedEdit[]): TypedEdit[][] {
  const groups: { edits: TypedEdit[]; paths: Set<string> }[] = [];
  for (const edit of edits) {
    const group = groups.find(({ paths }) => !edit.paths.some((path) => paths.has(path)));
    if (!group) groups.push({ edits: [edit], paths: new Set(edit.paths) });
    group?.edits.push(edit);
    for (const path of edit.paths) group?.paths.add(path);
  }
  return groups.map((group) => group.edits);
}

const checkedBy = (edits: readonly TypedEdit[]): Set<string> =>
  new Set(edits.flatMap(({ checked }) => checked));

/**
 * The type checker as a rail. The gate accepts edits without it and records them here. They are checked together
 * at the end of a fold, and if any is to blame, the fold is made again without it.
 */
export class TypeRail {
  readonly #project: Project;
  readonly #consent: Consent | undefined;
  readonly #blamed = new Map<string, Hold>();
  #accepted: TypedEdit[] = [];
  #finder: FaultFinder | undefined;
  /** Set once the checker has failed. It holds every edit that needs checking. */
  #failure: Hold | undefined;

  constructor(project: Project, consent: Consent | undefined) {
    this.#project = project;
    this.#consent = consent;
  }

  async foldUntilSound<Result>(fold: () => Promise<Result>): Promise<Result> {
    let result: Result;
    do {
      this.#accepted = [];
      result = await fold();
    } while (!(await this.#upholdsFold()));
    return result;
  }

  record(edits: readonly TypedEdit[]): void {
    for (const edit of edits) this.#accepted.push(edit);
  }

  /** What the checks so far have against an edit. */
  holdOn({ key, checked }: Pick<TypedEdit, "key" | "checked">): Hold | undefined {
    return this.#blamed.get(key) ?? (checked.length > 0 ? this.#failure : undefined);
  }

  /** Whether a configuration includes a file. True as well once the checker has failed, and holds its edits. */
  async covers(path: string): Promise<boolean> {
    return (await this.#ask((finder) => finder.covers(path, overlayAfter(this.#accepted)))) ?? true;
  }

  /** Checks edits that were not accepted, each as if it alone were made next. */
  async screen(edits: readonly TypedEdit[]): Promise<Map<TypedEdit, Hold>> {
    const holds = new Map<TypedEdit, Hold>();
    const stateWith = (group: readonly TypedEdit[], side: "before" | "after"): Overlay =>
      new Map([
        ...overlayAfter(this.#accepted),
        ...group.flatMap((edit) => edit.changes().map((change) => [change.path, change[side]] as const)),
      ]);
    for (const group of inDisjointGroups(edits.filter(({ checked }) => checked.length > 0))) {
      await this.#ask(async (finder) => {
        for (const fault of await finder.faultsOf(stateWith(group, "after"), checkedBy(group))) {
          const edit = group.find(({ paths }) => paths.includes(fault.path));
          if (!edit || fault.isUnused || holds.has(edit)) continue;
          const hasIt = (side: "before" | "after") => finder.has(stateWith([edit], side), fault);
          if ((await hasIt("after")) && !(await hasIt("before")))
            holds.set(edit, new Hold("types", fault.reason));
        }
      });
    }
    return holds;
  }

  async close(): Promise<void> {
    await this.#finder?.close();
  }

  async #upholdsFold(): Promise<boolean> {
    const edits = this.#accepted;
    const checked = checkedBy(edits);
    if (checked.size === 0) return true;
    const isSound = await this.#ask(async (finder) => {
      const faults = await finder.faultsOf(overlayAfter(edits), checked);
      for (const fault of faults) {
        const { key } = await blame(finder, edits, fault);
        if (!this.#blamed.has(key)) this.#blamed.set(key, new Hold("types", fault.reason));
      }
      return faults.length === 0;
    });
    return isSound ?? false;
  }

  /** Starts the checker if need be. Undefined when it has failed, now or before. */
  async #ask<Answer>(question: (finder: FaultFinder) => Promise<Answer>): Promise<Answer | undefined> {
    if (this.#failure) return undefined;
    showStatus("  Checking types");
    try {
      this.#finder ??= new (await import("./faults.ts")).FaultFinder(this.#project, this.#consent);
      return await question(this.#finder);
    } catch (error) {
      const reason = `the type checker failed: ${excerptOf(messageOf(error), 200)}`;
      this.#failure = new Hold("types", reason);
      warn(`${reason}. Edits to the code that it checks are held.`);
      return undefined;
    } finally {
      showStatus("");
    }
  }
}

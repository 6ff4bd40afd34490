import { Skipped, type Source } from "../../languages/source.ts";
import type { Document } from "../../workspace/document.ts";
import type { Project } from "../../workspace/project.ts";
import type { Draft, Tree } from "../../workspace/tree.ts";
import type { Consent } from "../consent.ts";
import type { ParsedChange } from "../grade.ts";
import type { Hold } from "../hold.ts";
import { checkAnchors } from "./anchors.ts";
import { checkHosts } from "./hosts/check.ts";
import { checkSurfaces, type Excuses } from "./surfaces.ts";
import { checkValidity } from "./validity.ts";

export function sourceOf(tree: Tree, path: string, document: Document | undefined): Source | undefined {
  const source = document && tree.parse(path, document);
  return source instanceof Skipped ? undefined : source;
}

export const changeOf = (tree: Tree, { path, before, after }: Draft): ParsedChange => ({
  path,
  before: sourceOf(tree, path, before),
  after: sourceOf(tree, path, after),
});

/** The checks that hold an edit whatever its grade. `together` is all the drafts of one edit, and `proven` is what a proof of them all accounts for. */
export class Rails {
  readonly #project: Project;
  readonly #consent: Consent | undefined;

  constructor(project: Project, consent: Consent | undefined) {
    this.#project = project;
    this.#consent = consent;
  }

  async check(
    draft: Draft,
    isBuiltIn: boolean,
    together = [draft],
    proven?: Excuses,
  ): Promise<Hold | undefined> {
    const invalid = await checkValidity(this.#project.tree, draft);
    if (invalid) return invalid;
    const change = changeOf(this.#project.tree, draft);
    const given = this.excusesFor(draft, together);
    const excuses: Excuses | undefined = proven
      ? (...what) => proven(...what) || given?.(...what) === true
      : given;
    const others = together.filter((other) => other !== draft);
    return (
      checkSurfaces({ ...change, isBuiltIn, excuses }) ??
      checkAnchors(this.#project, change, isBuiltIn, excuses) ??
      checkHosts(this.#project, change, excuses, others)
    );
  }

  excusesFor(draft: Draft, together: readonly Draft[]): Excuses | undefined {
    const { tree } = this.#project;
    const others = together.filter((other) => other !== draft);
    return this.#consent?.excuses(
      changeOf(tree, draft),
      others.map((other) => changeOf(tree, other)),
    );
  }
}

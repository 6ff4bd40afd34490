import type { Rename } from "../../../../schemas/operations.ts";
import type { Edit } from "../../../../schemas/records.ts";
import {
  type Link,
  type Module,
  type Name,
  rootOf,
  type Statement,
  statementsOf,
  type Use,
} from "../../gate/proven/linked/module.ts";
import { definitionsOf, Program } from "../../gate/proven/linked/program.ts";
import { moduleSystemOf } from "../../graph/resolution.ts";
import { byStart, contains, type Replacement } from "../../languages/text.ts";
import type { Project } from "../../workspace/project.ts";
import { sourceToEdit } from "../files.ts";
import { refuse } from "../operator.ts";
import { asEdits, doubtAbout, moduleToEdit } from "./checking.ts";
import { importersOf, stepInto } from "./importers.ts";
import { Offers } from "./offers.ts";
import type { ModuleSyntax } from "./syntax.ts";

/** Follows a new name from the file that defines it to every file that takes it. */
class RenamePlan {
  readonly #project: Project;
  readonly #program: Program;
  readonly #syntax: ModuleSyntax;
  readonly #request: Rename;
  readonly #offers = new Map<string, Offers>();
  /** By file and offset, since a use may be reached by more than one way. */
  readonly #edits = new Map<string, Map<number, Replacement>>();

  constructor(project: Project, program: Program, syntax: ModuleSyntax, request: Rename) {
    this.#project = project;
    this.#program = program;
    this.#syntax = syntax;
    this.#request = request;
  }

  offersOf(module: Module): Offers {
    const { path } = module.source;
    if (!this.#offers.has(path))
      this.#offers.set(
        path,
        new Offers(this.#program, module, importersOf(this.#project, this.#program, path)),
      );
    return this.#offers.get(path) as Offers;
  }

  /** Whether something that cannot be edited may take the old name from a file. */
  mustKeepOldName(module: Module, seen: readonly Module[] = []): boolean {
    if (seen.includes(module)) return false;
    const { name } = this.#request;
    const offers = this.offersOf(module);
    return (
      offers.isNeededOutside(name) ||
      offers.importers.some(
        (importer) =>
          importer.reachesUnseen(name) ||
          (importer.hasStar &&
            importer.reaches(name) &&
            this.mustKeepOldName(importer.module as Module, [...seen, module])),
      )
    );
  }

  editsFrom(origin: Module): Map<string, Replacement[]> {
    const { name, to } = this.#request;
    const { source } = origin;
    const keepsOldName = this.mustKeepOldName(origin);
    const items = this.offersOf(origin)
      .listItemsOf(name)
      .filter(({ exported }) => exported === name);
    const untouched = [...items, ...(keepsOldName ? definitionsOf(origin, "__all__") : [])];
    for (const replacement of this.#syntax.renameIn(this.#project, source, this.#request))
      if (!untouched.some((span) => contains(span, replacement))) this.#add(origin, replacement);
    for (const item of items) this.#rewrite(origin, item, to);
    if (keepsOldName) this.#addAlias(origin);

    // A list of the names for a star keeps the old one.
    const passing = new Map([[origin, !(keepsOldName && origin.starNames)]]);
    for (const [module, isInStar] of passing)
      for (const next of this.#editImporters(module, isInStar))
        if (!passing.has(next)) passing.set(next, true);
    return new Map([...this.#edits].map(([path, own]) => [path, [...own.values()].sort(byStart)]));
  }

  /** Gives the files that then offer the new name in their turn. */
  #editImporters(exporter: Module, isInStar: boolean): Module[] {
    const { name } = this.#request;
    const passing: Module[] = [];
    for (const { module, links, hasStar, reaches } of this.offersOf(exporter).importers) {
      if (!module) continue;
      for (const use of statementsOf(module).flatMap(({ uses }) => uses)) {
        const step = use.path[stepInto(this.#program, module, use, exporter.source.path) ?? -1];
        if (step?.name === name) this.#renameUse(module, use, step);
      }
      for (const link of links)
        if (link.member?.name === name && this.#editLink(module, link)) passing.push(module);
      if (hasStar && isInStar && reaches(name) && this.#isPassedOn(module, exporter)) {
        if (moduleSystemOf(module.source.path).exposesAllNames) this.#renameLocal(module);
        passing.push(module);
      }
    }
    return passing;
  }

  #isPassedOn(module: Module, exporter: Module): boolean {
    const [own, theirs] = [module, exporter].map(({ source }) =>
      JSON.stringify(this.#program.offer(source.path, this.#request.name)?.target),
    );
    return own === theirs;
  }

  /** Says whether the file then offers the new name. */
  #editLink(module: Module, link: Link): boolean {
    const { name, to } = this.#request;
    const known = (link.local ?? link.exported) as string;
    const offers = this.offersOf(module);
    const isOffered = link.local === undefined || offers.of(name).includes(name);
    const keepsOldName = isOffered && this.mustKeepOldName(module);
    const isTaken = module.source.symbols().variables.some((one) => one.name === to);
    if (known !== name || keepsOldName || isTaken) {
      this.#rewrite(module, link, known);
      return false;
    }
    this.#rewrite(module, link, to);
    if (link.local === undefined) return true;
    this.#renameLocal(module);
    for (const item of offers.listItemsOf(name))
      this.#rewrite(module, item, item.exported === name ? to : (item.exported as string));
    return isOffered;
  }

  #renameLocal(module: Module): void {
    for (const use of statementsOf(module).flatMap(({ uses }) => uses))
      if (rootOf(use) === this.#request.name) this.#renameUse(module, use, use.path[0] as Name);
  }

  #renameUse(module: Module, use: Use, { name, start, end }: Name): void {
    const { to } = this.#request;
    const isKey = use.isShorthand && use.path.length === 1;
    // A use with no text is one that only a string or a compiler makes.
    if (start < end) this.#add(module, { start, end, text: isKey ? `${name}: ${to}` : to });
  }

  /** Makes a link take the new name, and bind or offer it as `known`. */
  #rewrite(module: Module, link: Link, known: string): void {
    const text = this.#syntax.itemText(module.source, link, this.#request.to, known);
    this.#add(module, { start: link.start, end: link.end, text });
  }

  #addAlias(origin: Module): void {
    const { name, to } = this.#request;
    const { lines, text } = origin.source;
    const definitions = definitionsOf(origin, name);
    const { extent, sort } = definitions.at(-1) as Statement;
    if (moduleSystemOf(origin.source.path).exposesAllNames) {
      const isType = /^[A-Z].*[a-z]/.test(name);
      if (sort === "other" && !isType)
        refuse(`other projects may set \`${name}\`, and an alias would not pass that on to \`${to}\``);
      if (origin.starNames && !to.startsWith("_"))
        refuse(
          `\`${name}\` must stay for other projects, and \`${to}\` would be a public name that \`__all__\` lacks`,
        );
    }
    const { end } = lines.around(extent);
    const lineBreak = lines.breakAt(0);
    const alias = this.#syntax.aliasLine(
      origin.source,
      to,
      name,
      definitions.every((one) => one.sort === "type"),
    );
    const gap = (sort === "other" ? 0 : this.#syntax.blankLines) + (text[end - 1] === "\n" ? 0 : 1);
    this.#add(origin, { start: end, end, text: lineBreak.repeat(gap) + alias + lineBreak });
  }

  #add({ source: { path } }: Module, replacement: Replacement): void {
    const own = this.#edits.get(path) ?? new Map<number, Replacement>();
    this.#edits.set(path, own.set(replacement.start, replacement));
  }
}

/** Renames a top-level name that its file offers to others. Undefined for a rename that stays within the file. */
export function renameAcrossFiles(
  project: Project,
  request: Rename,
  syntax: ModuleSyntax,
): Edit[] | undefined {
  const { file, name, to, line } = request;
  const source = sourceToEdit(project, file);
  const [meant, other] = source
    .symbols()
    .variables.filter((one) => one.name === name && (!line || source.lines.lineAt(one.head.start) === line));
  if (!meant?.isTopLevel || other || name === to) return undefined;
  const program = new Program(project.index);
  const module = program.moduleAt(file);
  if (!module || definitionsOf(module, name).length === 0) return undefined;
  const plan = new RenamePlan(project, program, syntax, request);
  const offers = plan.offersOf(module);
  if (!offers.of(name).includes(name)) return undefined;
  // An export list can give the old name to the new one, and then no other file changes.
  if (offers.listItemsOf(name).some(({ exported }) => exported === name) && plan.mustKeepOldName(module))
    return undefined;
  const edits = plan.editsFrom(moduleToEdit(program, file));
  const failure = doubtAbout(project, edits);
  return failure ? refuse(failure.doubt) : asEdits(project, edits);
}

import {
  type Link,
  type Linkage,
  linkagesOf,
  linksOf,
  type Module,
  namesUsedBy,
  type Statement,
  statementsOf,
} from "../../gate/proven/linked/module.ts";
import { whyOfferedToOutsiders } from "../../gate/proven/linked/outsiders.ts";
import { definitionsOf, linkerOf, namesIn, type Program } from "../../gate/proven/linked/program.ts";
import { moduleSystemOf } from "../../graph/resolution.ts";
import type { Source } from "../../languages/source.ts";
import type { Replacement } from "../../languages/text.ts";
import { listSome } from "../../system/words.ts";
import type { Project } from "../../workspace/project.ts";
import { refuse } from "../operator.ts";
import { Destination } from "./destination.ts";
import { FileEditor } from "./file-editor.ts";
import { type Importer, importersOf } from "./importers.ts";
import { type Selection, select } from "./selection.ts";
import type { ModuleSyntax, Wanted } from "./syntax.ts";

/** The choices that trade a tidy result for keeping the order in which things load. */
export interface Caution {
  /** Importers go on using the old file, which passes the names on. */
  leavesImporters: boolean;
  /** Modules whose names are no longer used are still loaded. */
  keepsLoading: boolean;
  /** Where the old file imports the new one. */
  place: "after imports" | "at first dropped import" | "before imports" | "at moved code";
}

/** Works out the edits of one move. */
export class MovePlan {
  readonly #program: Program;
  readonly #syntax: ModuleSyntax;
  readonly #origin: Module;
  readonly #target: Module;
  readonly #importers: Importer[];
  readonly #selection: Selection;
  readonly #neededOutside = new Map<string, boolean>();

  /** In `program` the target exists, and is empty if it is new. */
  constructor(
    project: Project,
    program: Program,
    syntax: ModuleSyntax,
    origin: Module,
    target: Module,
    names: readonly string[],
  ) {
    this.#program = program;
    this.#syntax = syntax;
    this.#origin = origin;
    this.#target = target;
    this.#importers = importersOf(project, program, origin.source.path);
    this.#selection = select(origin, names, (name) => this.#isPrivate(name));
  }

  /** The replacements in each file. */
  editsWith(caution: Caution): Map<string, Replacement[]> {
    const { names } = this.#selection;
    const { path } = this.#origin.source;
    const editors = this.#importers.flatMap((importer) =>
      caution.leavesImporters ? [] : (this.#redirect(importer) ?? []),
    );
    const redirected = new Set(
      [this.#target, ...editors.map(({ module }) => module)].map(({ source }) => source.path),
    );
    const isTaken = (offered: string): boolean =>
      this.#isNeededOutside(offered) ||
      this.#isImported(
        offered,
        this.#importers.filter((one) => !redirected.has(one.path)),
      ) ||
      this.#importers.some(({ reaches }) => reaches(offered));
    const offers = new Map(names.map((name) => [name, this.#offersOf(name).filter(isTaken)]));
    const regained = names.filter((name) => this.#selection.stillUsed.has(name) || offers.get(name)?.length);
    this.#refuseCycle(regained);

    const origin = this.#editOrigin(caution, offers, regained);
    const exported = names.filter((name) => regained.includes(name) || this.#offersOf(name).length > 0);
    const destination = new Destination(
      this.#program,
      this.#syntax,
      this.#origin,
      this.#target,
      this.#selection,
    );
    const keepsLoading =
      (from: string) =>
      ({ specifier = "" }: Linkage): boolean =>
        caution.keepsLoading && !linkerOf(from)?.isQuiet(specifier);
    return new Map([
      [path, origin.replacements(keepsLoading(path))],
      [
        this.#target.source.path,
        destination.replacements(
          exported,
          (name) => this.#offersOf(name)[0] ?? name,
          () => this.#specifier(this.#target.source, path),
        ),
      ],
      ...editors.map((editor): [string, Replacement[]] => [editor.module.source.path, editor.replacements()]),
    ]);
  }

  get #exposesAllNames(): boolean {
    return moduleSystemOf(this.#origin.source.path).exposesAllNames === true;
  }

  /** The names under which the old file offers one of its top-level names. */
  #offersOf(name: string): string[] {
    if (this.#exposesAllNames) return [name];
    const declared = [...this.#origin.declaredExports].flatMap(([exported, local]) =>
      local === name ? exported : [],
    );
    return [...declared, ...this.#exportListItems(name).map(({ exported }) => exported as string)];
  }

  #exportListItems(name: string): Link[] {
    return linksOf(this.#origin).filter(({ specifier, member }) => !specifier && member?.name === name);
  }

  #isImported(offered: string, importers = this.#importers): boolean {
    return importers.some(
      ({ links, reaches }) => reaches(offered) || links.some(({ member }) => member?.name === offered),
    );
  }

  #isNeededOutside(offered: string): boolean {
    if (!this.#neededOutside.has(offered))
      this.#neededOutside.set(
        offered,
        whyOfferedToOutsiders(this.#program, this.#origin.source.path, offered) !== undefined,
      );
    return this.#neededOutside.get(offered) === true;
  }

  #isPrivate(name: string): boolean {
    return this.#exposesAllNames ? !this.#isImported(name) : this.#offersOf(name).length === 0;
  }

  #specifier(style: Source, file: string, like?: { specifier: string; file: string }): string {
    return (
      this.#syntax.specifierFor(this.#program.index, style, file, like) ??
      refuse(`nothing shows by what name ${style.path} could import ${file}`)
    );
  }

  #isType(name: string): boolean {
    return definitionsOf(this.#origin, name).every(({ sort }) => sort === "type");
  }

  #refuseCycle(regained: readonly string[]): void {
    const { moved, shared } = this.#selection;
    const valuesUsedBy = (statements: readonly Statement[]): Set<string> =>
      namesUsedBy(statements.map((one) => ({ ...one, uses: one.uses.filter(({ isType }) => !isType) })));
    const reached = new Set(shared.filter((name) => valuesUsedBy(moved).has(name)));
    const stays = (one: Statement): boolean => !one.value && !moved.includes(one);
    for (const name of reached)
      for (const next of valuesUsedBy(definitionsOf(this.#origin, name)))
        if (definitionsOf(this.#origin, next).some(stays)) reached.add(next);
    const needed = [...reached];
    const [back] = regained.filter((name) => !this.#isType(name));
    if (needed.length === 0 || !back) return;
    const { path } = this.#origin.source;
    const names = listSome(
      needed.map((name) => `\`${name}\``),
      8,
    );
    const why = this.#selection.stillUsed.has(back) ? "still uses" : "must go on offering";
    refuse(
      `it would make an import cycle: the moved code needs ${names}, and ${path} ${why} \`${back}\`. Move ${needed.length === 1 ? "that" : "those"} too, or first`,
    );
  }

  /** Points a file's imports of the moved names at their new file. */
  #redirect({ module, links }: Importer): FileEditor | undefined {
    const from = this.#origin.source.path;
    const to = this.#target.source.path;
    const localOf = (offered: string | undefined) =>
      this.#selection.names.find((name) => this.#offersOf(name).includes(offered ?? ""));
    const moving = links.filter(({ member }) => localOf(member?.name));
    if (!module || module.source.path === to || !moving[0]) return undefined;
    const specifier = this.#syntax.specifierFor(this.#program.index, module.source, to, {
      specifier: moving[0].specifier as string,
      file: from,
    });
    const linkageOf = (link: Link) =>
      linkagesOf(module).find(({ links: own }) => own.includes(link)) as Linkage;
    const editor = new FileEditor(module, this.#syntax);
    if (!specifier || !moving.every((link) => editor.importsBefore(Infinity).includes(linkageOf(link))))
      return undefined;
    for (const link of moving) {
      const { local, exported, isType, member } = link;
      editor.drop(link);
      editor.addImport(
        { specifier, member: localOf(member?.name), local, exported, isType },
        module.source.lines.around(linkageOf(link)).end,
      );
    }
    return editor;
  }

  #editOrigin(
    caution: Caution,
    offers: ReadonlyMap<string, string[]>,
    regained: readonly string[],
  ): FileEditor {
    const origin = this.#origin;
    const { moved, names, shared, stillUsed } = this.#selection;
    const editor = new FileEditor(origin, this.#syntax);
    for (const { extent } of moved) editor.cut(extent);
    this.#dropUnused(editor);
    for (const name of names)
      for (const link of this.#exportListItems(name))
        if (!offers.get(name)?.includes(link.exported as string)) editor.drop(link);
    editor.replace(
      ...this.#syntax.exportEdits(
        origin,
        shared.filter((name) => this.#offersOf(name).length === 0),
        [],
        origin.source,
      ),
    );

    const at = this.#placeOfImport(editor, caution);
    const specifier =
      regained.length > 0 || caution.keepsLoading
        ? this.#specifier(origin.source, this.#target.source.path)
        : "";
    for (const name of regained) {
      const listed = this.#exportListItems(name).map(({ exported }) => exported);
      const offered = offers.get(name) ?? [];
      const wanted: Wanted = {
        specifier,
        member: name,
        local: name,
        exported: undefined,
        isType: this.#isType(name),
      };
      const isUsed = stillUsed.has(name) || offered.some((one) => listed.includes(one));
      for (const one of this.#syntax.reimport(
        origin,
        wanted,
        isUsed,
        offered.filter((other) => !listed.includes(other)),
      ))
        editor.addImport(one, at);
    }
    return editor;
  }

  /** Removes the imports and the repeated definitions that only the moved code needed. */
  #dropUnused(editor: FileEditor): void {
    const { moved, copied, imports } = this.#selection;
    const isWanted = (name: string): boolean =>
      this.#exposesAllNames
        ? this.#isImported(name) || this.#isNeededOutside(name)
        : this.#offersOf(name).length > 0;
    let staying = statementsOf(this.#origin).filter((one) => !moved.includes(one));
    for (const copy of copied.toReversed()) {
      if (copy.defines.some((name) => namesUsedBy(staying).has(name) || isWanted(name))) continue;
      editor.cut(copy.extent);
      staying = staying.filter((one) => one !== copy);
    }
    const used = namesUsedBy(staying);
    const isGuarded = ({ isType }: Link): boolean => isType && this.#syntax.typeSection !== undefined;
    const unused = imports.filter(
      ({ local = "", exported }) => !used.has(local) && !exported && !isWanted(local),
    );
    // A block of imports for the type checker cannot be left empty.
    const emptiesBlock = linksOf(this.#origin)
      .filter(isGuarded)
      .every((link) => unused.includes(link));
    const section = emptiesBlock ? this.#syntax.typeSectionIn?.(this.#origin.source) : undefined;
    if (section && unused.some(isGuarded)) editor.cut(section);
    for (const link of unused) if (!(isGuarded(link) && emptiesBlock)) editor.drop(link);
    const guard = this.#syntax.typeGuard?.local ?? "";
    if (section && unused.some(isGuarded) && !used.has(guard))
      for (const link of namesIn(this.#origin).imports.get(guard) ?? []) editor.drop(link);
  }

  #placeOfImport(editor: FileEditor, { place }: Caution): number {
    const { lines } = this.#origin.source;
    const [first] = this.#selection.moved as [Statement];
    const [firstStatement] = statementsOf(this.#origin) as [Statement];
    const usual = editor.afterImports(
      editor.importsBefore(first.start).length > 0 ? first.start : firstStatement.start,
    );
    const startOf = (linkage: Linkage | undefined): number => (linkage ? lines.around(linkage).start : usual);
    const imports = editor.importsBefore(Infinity);
    const isLoud = ({ specifier = "" }: Linkage): boolean =>
      !linkerOf(this.#origin.source.path)?.isQuiet(specifier);
    if (place === "at moved code") return lines.around(first.extent).start;
    if (place === "before imports") return startOf(imports.find(isLoud));
    return place === "after imports"
      ? usual
      : startOf(editor.emptied().find((one) => imports.includes(one) && isLoud(one)));
  }
}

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
import { definitionsOf, linkerOf, namesIn, type Program } from "../../gate/proven/linked/program.ts";
import type { Source } from "../../languages/source.ts";
import type { Replacement } from "../../languages/text.ts";
import { refuse } from "../operator.ts";
import { Destination } from "./destination.ts";
import { FileEditor } from "./file-editor.ts";
import type { Importer } from "./importers.ts";
import type { Offers } from "./offers.ts";
import { type Selection, valuesLeftBehind } from "./selection.ts";
import type { ModuleSyntax, Wanted } from "./syntax.ts";

/** The choices that trade a tidy result for keeping the order in which things load. */
export interface Caution {
  /** Importers go on using the old file, which passes the names on. */
  leavesImporters: boolean;
  /** The modules that the old file goes on loading, though it no longer uses their names. */
  stillLoaded: readonly string[];
  /** Where the old file imports the new one. */
  place: "after imports" | "at first dropped import" | "before imports" | "at moved code";
}

/** Helpers of up to this many lines may go along with code that is shorter still. */
const SMALL_HELPERS = 30;

/** Works out the edits of one move. */
export class MovePlan {
  readonly #program: Program;
  readonly #syntax: ModuleSyntax;
  readonly #offers: Offers;
  readonly #origin: Module;
  readonly #target: Module;
  readonly #selection: Selection;

  /** In `program` the target exists, and is empty if it is new. */
  constructor(program: Program, syntax: ModuleSyntax, offers: Offers, target: Module, selection: Selection) {
    this.#program = program;
    this.#syntax = syntax;
    this.#offers = offers;
    this.#origin = offers.module;
    this.#target = target;
    this.#selection = selection;
  }

  /** The replacements in each file. */
  editsWith(caution: Caution): Map<string, Replacement[]> {
    const { names, asked, stillUsed } = this.#selection;
    const { path } = this.#origin.source;
    const editors = caution.leavesImporters ? [] : this.#redirectAll();
    const kept = this.#keptOffers(editors);
    const regained = names.filter((name) => stillUsed.has(name) || kept.get(name)?.length);
    const origin = this.#editOrigin(caution, kept, regained);
    const exported = names.filter((name) => regained.includes(name) || this.#offers.of(name).length > 0);
    const destination = new Destination(
      this.#program,
      this.#syntax,
      this.#origin,
      this.#target,
      this.#selection,
    );
    return new Map([
      [path, origin.replacements(({ specifier = "" }) => caution.stillLoaded.includes(specifier))],
      [
        this.#target.source.path,
        destination.replacements(
          // A file with no import and no export would be a script.
          exported.length > 0 ? exported : asked,
          (name) => this.#offers.of(name)[0] ?? name,
          () => this.#specifier(this.#target.source, path),
        ),
      ],
      ...editors.map((editor): [string, Replacement[]] => [editor.module.source.path, editor.replacements()]),
    ]);
  }

  /** The modules that the old file may stop importing, and whose loading may do something. */
  loadsAtRisk(): string[] {
    const specifiers = new Set(this.#selection.imports.map(({ specifier = "" }) => specifier));
    return [...specifiers].filter((specifier) => this.#isLoud(specifier));
  }

  /** Set if the two files would import each other. `companions` are private helpers that could go along to prevent it. */
  cycle(): { reason: string; companions: string[] } | undefined {
    const { moved, names, stillUsed } = this.#selection;
    const needed = valuesLeftBehind(this.#origin, this.#selection);
    if (needed.length === 0) return undefined;
    const kept = this.#keptOffers(this.#redirectAll());
    const back = names.find((name) => !this.#isType(name) && (stillUsed.has(name) || kept.get(name)?.length));
    if (!back) return undefined;
    const { path, lines } = this.#origin.source;
    const sizeOf = (statements: readonly Statement[]): number =>
      statements.reduce((sum, one) => sum + lines.lastLineOf(one) - lines.lineAt(one.start) + 1, 0);
    const size = sizeOf(needed.flatMap((name) => definitionsOf(this.#origin, name)));
    const mayGoAlong =
      needed.every((name) => this.#offers.isPrivate(name)) && size <= Math.max(SMALL_HELPERS, sizeOf(moved));
    const why = stillUsed.has(back) ? "still uses" : "must go on offering";
    return {
      reason: `it would make an import cycle: ${path} ${why} \`${back}\`, and the moved code needs what stays there. Move that too, or move it to a third file first: ${needed.join()}`,
      companions: mayGoAlong ? needed : [],
    };
  }

  #redirectAll(): FileEditor[] {
    return this.#offers.importers.flatMap((importer) => this.#redirect(importer) ?? []);
  }

  /** For each moved name, the names under which the old file must go on offering it. */
  #keptOffers(editors: readonly FileEditor[]): Map<string, string[]> {
    const offers = this.#offers;
    const redirected = [this.#target, ...editors.map(({ module }) => module)].map(
      ({ source }) => source.path,
    );
    const others = offers.importers.filter(({ path }) => !redirected.includes(path));
    const isTaken = (offered: string): boolean =>
      offers.isNeededOutside(offered) ||
      offers.isImported(offered, others) ||
      offers.importers.some(({ reaches }) => reaches(offered));
    return new Map(this.#selection.names.map((name) => [name, offers.of(name).filter(isTaken)]));
  }

  #specifier(style: Source, file: string): string {
    return (
      this.#syntax.specifierFor(this.#program.index, style, file) ??
      refuse(`nothing shows by what name ${style.path} could import ${file}`)
    );
  }

  #isType(name: string): boolean {
    return definitionsOf(this.#origin, name).every(({ sort }) => sort === "type");
  }

  #isLoud(specifier = ""): boolean {
    return !linkerOf(this.#origin.source.path)?.isQuiet(specifier);
  }

  /** Points a file's imports of the moved names at their new file. */
  #redirect({ module, links }: Importer): FileEditor | undefined {
    const from = this.#origin.source.path;
    const to = this.#target.source.path;
    const localOf = (offered: string | undefined) =>
      this.#selection.names.find((name) => this.#offers.of(name).includes(offered ?? ""));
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
      for (const link of this.#offers.listItemsOf(name))
        if (!offers.get(name)?.includes(link.exported as string)) editor.drop(link);
    editor.replace(
      ...this.#syntax.exportEdits(
        origin,
        shared.filter((name) => this.#offers.of(name).length === 0),
        [],
        origin.source,
      ),
    );

    const at = this.#placeOfImport(editor, caution);
    for (const name of regained) {
      const listed = this.#offers.listItemsOf(name).map(({ exported }) => exported);
      const offered = offers.get(name) ?? [];
      const wanted: Wanted = {
        specifier: this.#specifier(origin.source, this.#target.source.path),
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
    let staying = statementsOf(this.#origin).filter((one) => !moved.includes(one));
    for (const copy of copied.toReversed()) {
      if (copy.defines.some((name) => namesUsedBy(staying).has(name) || this.#offers.isWanted(name)))
        continue;
      editor.cut(copy.extent);
      staying = staying.filter((one) => one !== copy);
    }
    const used = namesUsedBy(staying);
    const isGuarded = ({ isType }: Link): boolean => isType && this.#syntax.typeSection !== undefined;
    const unused = imports.filter(
      ({ local = "", exported }) => !used.has(local) && !exported && !this.#offers.isWanted(local),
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
    const isLoud = ({ specifier }: Linkage): boolean => this.#isLoud(specifier);
    if (place === "at moved code") return lines.around(first.extent).start;
    if (place === "before imports") return startOf(imports.find(isLoud));
    return place === "after imports"
      ? usual
      : startOf(editor.emptied().find((one) => imports.includes(one) && isLoud(one)));
  }
}

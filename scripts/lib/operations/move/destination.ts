import {
  type Link,
  linkagesOf,
  linksOf,
  type Module,
  namesUsedBy,
  rootOf,
  type Statement,
  statementsOf,
} from "../../gate/proven/linked/module.ts";
import {
  definitionsOf,
  linkerOf,
  moduleKey,
  namesIn,
  type Program,
} from "../../gate/proven/linked/program.ts";
import type { Replacement } from "../../languages/text.ts";
import { groupBy } from "../../system/collections.ts";
import { refuse } from "../operator.ts";
import { FileEditor } from "./file-editor.ts";
import type { Selection } from "./selection.ts";
import { type ModuleSyntax, type Wanted, wantedFor } from "./syntax.ts";

/** An import, and where the old file has it. */
type Needed = Wanted & { start: number };

/** Writes the moved code, and what it needs, into the file that it goes to. */
export class Destination {
  readonly #program: Program;
  readonly #syntax: ModuleSyntax;
  readonly #origin: Module;
  readonly #target: Module;
  readonly #selection: Selection;
  readonly #lineBreak: string;

  constructor(program: Program, syntax: ModuleSyntax, origin: Module, target: Module, selection: Selection) {
    this.#program = program;
    this.#syntax = syntax;
    this.#origin = origin;
    this.#target = target;
    this.#selection = selection;
    this.#lineBreak = (target.source.text.includes("\n") ? target : origin).source.lines.breakAt(0);
  }

  /** `offeredAs` gives the name under which the old file exports a definition that stays. */
  replacements(
    exported: readonly string[],
    offeredAs: (name: string) => string,
    specifierOfOrigin: () => string,
  ): Replacement[] {
    const { imports, shared, moved } = this.#selection;
    const isOnlyType = (name: string): boolean =>
      moved.every(({ uses }) => uses.every((use) => rootOf(use) !== name || use.isType));
    const back = shared.map(
      (name): Needed => ({
        specifier: specifierOfOrigin(),
        member: offeredAs(name),
        local: name,
        exported: undefined,
        isType: isOnlyType(name),
        start: Infinity,
      }),
    );
    const needed = [...imports.flatMap((link) => this.#rebased(link) ?? []), ...back];
    const { typeGuard } = this.#syntax;
    if (
      typeGuard &&
      needed.some(({ isType }) => isType) &&
      !needed.some(({ local }) => local === typeGuard.local)
    ) {
      const [own] = namesIn(this.#origin).imports.get(typeGuard.local ?? "") ?? [];
      needed.push({ ...typeGuard, start: own?.start ?? 0 });
      needed.sort((a, b) => a.start - b.start);
    }
    return this.#target.source.text.trim() === ""
      ? this.#fill(needed, exported)
      : this.#extend(needed, exported);
  }

  /** Undefined for a name that the target defines itself. */
  #rebased(link: Link): Needed | undefined {
    const [from, to] = [this.#origin.source.path, this.#target.source.path];
    const { specifier = "", local, member, start } = link;
    if (this.#program.fileOf(from, specifier) === to) {
      if (member?.name !== local) refuse(`the moved code knows ${to} or a name in it as \`${local}\``);
      return undefined;
    }
    const wanted = wantedFor(link, namesIn(this.#origin).attributes.get(link));
    return { ...wanted, specifier: this.#syntax.rebase(specifier, from, to), exported: undefined, start };
  }

  /** The statements in their old order. Those that were neighbours keep the space between them. */
  #body(statements: readonly Statement[], exported: readonly string[]): string {
    const { source } = this.#origin;
    const inOrder = statements.toSorted((a, b) => a.start - b.start);
    const parts = inOrder.map((statement, at) => {
      const previous = inOrder[at - 1];
      const between = source.text.slice(previous?.extent.end, statement.extent.start);
      const isLarge = [previous, statement].some((one) => one?.sort === "function" || one?.sort === "class");
      const gap = between.trim() === "" ? between : "\n".repeat(1 + (isLarge ? this.#syntax.blankLines : 1));
      const text = this.#selection.copied.includes(statement)
        ? this.#syntax.copyOf(this.#program.index, source, statement)
        : this.#syntax.textOf(
            source,
            statement,
            statement.defines.some((name) => exported.includes(name)),
          );
      return (previous ? gap : "") + text;
    });
    return `${parts.join("")}\n`.replace(/\r?\n/g, this.#lineBreak);
  }

  /** The imports keep their order, and the blank lines between their groups. */
  #importBlock(needed: readonly Needed[]): string[] {
    const { source } = this.#origin;
    const statementAt = (offset: number) =>
      linkagesOf(this.#origin).find(({ start, end }) => start <= offset && offset < end);
    const linesOf = (some: readonly Needed[]): string[] => {
      let previous: number | undefined;
      return [
        ...groupBy(some, ({ specifier, start }) => `${specifier} ${statementAt(start)?.start}`).values(),
      ].flatMap((wanted) => {
        const { start } = wanted[0] as Needed;
        const isApart =
          previous !== undefined &&
          /\n[ \t\r]*\n/.test(source.text.slice(previous, start === Infinity ? previous : start));
        previous = start;
        return [...(isApart ? [""] : []), ...this.#syntax.importLines(source, wanted)];
      });
    };
    const types = this.#syntax.typeSection ? needed.filter(({ isType }) => isType) : [];
    const section = types.length > 0 ? this.#syntax.typeSection?.(linesOf(types), source) : [];
    return [...linesOf(needed.filter((one) => !types.includes(one))), ...(section ?? [])];
  }

  #fill(needed: readonly Needed[], exported: readonly string[]): Replacement[] {
    const { source } = this.#origin;
    const { moved, copied } = this.#selection;
    const statements = [...copied, ...moved].sort((a, b) => a.start - b.start);
    const head = [...this.#syntax.headerOf(source), this.#importBlock(needed).join("\n")]
      .filter(Boolean)
      .join("\n\n");
    const gap = "\n".repeat(1 + (statements[0]?.sort === "other" ? 1 : this.#syntax.blankLines));
    const footer = this.#syntax.exportEdits(
      { ...this.#target, copiesImports: this.#origin.copiesImports },
      [],
      exported,
      source,
    );
    const text =
      (head && head + gap) + this.#body(statements, exported) + footer.map((one) => one.text).join("");
    return [
      { start: 0, end: this.#target.source.text.length, text: text.replace(/\r?\n/g, this.#lineBreak) },
    ];
  }

  #extend(needed: readonly Needed[], exported: readonly string[]): Replacement[] {
    const target = this.#target;
    const { path, text, lines } = target.source;
    const { names, moved, copied } = this.#selection;
    const editor = new FileEditor(
      target,
      this.#syntax,
      text.includes("import") || text.includes("require") ? target.source : this.#origin.source,
    );
    const isTaken = (name: string): boolean =>
      definitionsOf(target, name).length > 0 || namesIn(target).imports.has(name);
    const clash = (name: string | undefined): never => refuse(`${path} already has another \`${name}\``);

    const arriving = linksOf(target).filter((link) => {
      const { target: meant } = this.#program.meaningOfLink(target, link);
      return (
        link.specifier &&
        meant.kind === "definition" &&
        meant.path === this.#origin.source.path &&
        names.includes(meant.name)
      );
    });
    for (const link of arriving) {
      const name = link.local ?? link.exported ?? "";
      if (!names.includes(name)) refuse(`${path} imports the moved code under another name, \`${name}\``);
      editor.drop(link);
    }
    for (const name of names) if (isTaken(name) && !arriving.some(({ local }) => local === name)) clash(name);

    const firstStatement = statementsOf(target)[0]?.start;
    for (const wanted of needed) {
      if (!isTaken(wanted.local ?? ""))
        editor.addImport(wanted, this.#placeOf(editor, wanted, firstStatement));
      else if (!this.#hasImport(wanted)) {
        if (!wanted.bindsPackage) clash(wanted.local);
        editor.addImport(wanted, this.#placeOf(editor, wanted, firstStatement));
      }
    }
    const copies = copied.filter(({ defines: [name = ""], value }) => {
      if (isTaken(name) && definitionsOf(target, name)[0]?.value !== value && !this.#isOnlyAMeans(name))
        clash(name);
      return !isTaken(name);
    });

    const usesAtOnce = ({ uses }: Statement): boolean =>
      uses.some((use) => use.isEager && names.includes(rootOf(use) ?? ""));
    const next = target.items
      .filter(
        (item) => this.#syntax.isFooter(target, item) || (item.kind === "statement" && usesAtOnce(item)),
      )
      .map((item) => lines.around(item.kind === "statement" ? item.extent : item).start);
    const gap = this.#lineBreak.repeat(this.#syntax.blankLines);
    const body = this.#body([...copies, ...moved], exported);
    const at = Math.min(text.length, ...next);
    const lead = text.endsWith("\n") ? gap : this.#lineBreak + gap;
    editor.replace({ start: at, end: at, text: at < text.length ? body + gap : lead + body });
    const isExported = (name: string): boolean =>
      linksOf(target).some((link) => !link.specifier && link.exported === name);
    editor.replace(
      ...this.#syntax.exportEdits(
        target,
        [],
        exported.filter((name) => !isExported(name)),
        target.source,
      ),
    );
    return editor.replacements();
  }

  /** Whether only other repeated definitions use one, as `__dirname` does `__filename`. */
  #isOnlyAMeans(name: string): boolean {
    return !namesUsedBy(this.#selection.moved).has(name);
  }

  #hasImport({ specifier, member, local = "", isType }: Wanted): boolean {
    const { path } = this.#target.source;
    const keyOf = (one: string): string => moduleKey(path, one, this.#program.fileOf(path, one));
    return (namesIn(this.#target).imports.get(local) ?? []).some(
      (link) =>
        keyOf(link.specifier ?? "") === keyOf(specifier) &&
        link.member?.name === member &&
        (isType || !link.isType),
    );
  }

  /** A standard module goes with the others of its kind. */
  #placeOf(editor: FileEditor, { specifier, isType }: Wanted, limit = Infinity): number {
    const { path, lines } = this.#target.source;
    const isStandard = (one = ""): boolean => linkerOf(path)?.isQuiet(one) === true;
    const imports = editor.importsBefore(limit);
    if (!isStandard(specifier) || isType || !imports[0]) return editor.afterImports(limit);
    const last = imports.findLast((one) => isStandard(one.specifier));
    return last ? lines.around(last).end : lines.around(imports[0]).start;
  }
}

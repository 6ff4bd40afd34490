import { type Link, type Linkage, linkagesOf, type Module } from "../../gate/proven/linked/module.ts";
import { deleteLines } from "../../languages/deletion.ts";
import { commentsIn, indentAt, isOneLine } from "../../languages/layout.ts";
import type { Source } from "../../languages/source.ts";
import { byStart, type Replacement, type Span } from "../../languages/text.ts";
import { appendTo, groupBy } from "../../system/collections.ts";
import { refuse } from "../operator.ts";
import { type ModuleSyntax, type Wanted, wantedFor } from "./syntax.ts";

const insertion = (at: number, text: string): Replacement => ({ start: at, end: at, text });

/** Gathers changes to one file's top level, and turns them into replacements that do not overlap. */
export class FileEditor {
  readonly module: Module;
  readonly #source: Source;
  readonly #syntax: ModuleSyntax;
  readonly #style: Source;
  readonly #dropped = new Set<Link>();
  readonly #cuts: Span[] = [];
  readonly #others: Replacement[] = [];
  readonly #joining = new Map<Linkage, Wanted[]>();
  readonly #imports = new Map<number, Wanted[]>();

  constructor(module: Module, syntax: ModuleSyntax, style = module.source) {
    this.module = module;
    this.#source = module.source;
    this.#syntax = syntax;
    this.#style = style;
  }

  get lineBreak(): string {
    return (this.#source.text.includes("\n") ? this.#source : this.#style).lines.breakAt(0);
  }

  /** The imports before an offset that are in no block. */
  importsBefore(limit: number): Linkage[] {
    return linkagesOf(this.module)
      .filter(
        ({ specifier, end, start }) =>
          specifier !== undefined && end <= limit && indentAt(this.#source, start) === "",
      )
      .sort(byStart);
  }

  /** The start of the line after the last import before `limit`. */
  afterImports(limit = Infinity): number {
    const all = this.importsBefore(limit);
    const last = all.findLast(({ links }) => links.every(({ local }) => local !== undefined)) ?? all.at(-1);
    return last ? this.#source.lines.around(last).end : this.#syntax.topOf(this.#source);
  }

  drop(link: Link): void {
    this.#dropped.add(link);
  }

  /** The imports of which nothing will be left. */
  emptied(): Linkage[] {
    return linkagesOf(this.module).filter(
      (linkage) =>
        linkage.links.length > 0 &&
        linkage.links.every((link) => this.#dropped.has(link)) &&
        !this.#joining.has(linkage),
    );
  }

  cut(extent: Span): void {
    const { lines, path } = this.#source;
    if (!lines.standsAlone(extent))
      refuse(`line ${lines.lineAt(extent.start)} of ${path} has more than one statement`);
    this.#cuts.push(extent);
  }

  replace(...replacements: Replacement[]): void {
    this.#others.push(...replacements);
  }

  /** Adds a name to a list that imports from the same module, or else to a new import at an offset. */
  addImport(wanted: Wanted, at: number): void {
    const isAlike = ({ member, local, isType }: Link): boolean =>
      member !== undefined &&
      member.name !== "default" &&
      isType === wanted.isType &&
      (local === undefined) === (wanted.local === undefined);
    const list = linkagesOf(this.module).find(
      ({ specifier, links, start, end }) =>
        specifier === wanted.specifier &&
        links.some(isAlike) &&
        commentsIn(this.#source, { start, end }).length === 0,
    );
    if (list && wanted.member !== undefined) appendTo(this.#joining, list, wanted);
    else appendTo(this.#imports, at, wanted);
  }

  /** `keepsLoading` picks the emptied imports whose modules must still be loaded. */
  replacements(keepsLoading: (linkage: Linkage) => boolean = () => false): Replacement[] {
    const cuts = [...this.#cuts];
    const rewritten: Replacement[] = [];
    const emptied = this.emptied();
    for (const sharing of groupBy(linkagesOf(this.module), ({ start }) => start).values()) {
      const [first] = sharing as [Linkage];
      if (!sharing.some((one) => this.#joining.has(one) || one.links.some((link) => this.#dropped.has(link))))
        continue;
      const isList = first.specifier === undefined || commentsIn(this.#source, first).length > 0;
      if (isList && !sharing.every((one) => emptied.includes(one))) {
        rewritten.push(...this.#withoutItems(sharing.flatMap(({ links }) => links)));
        continue;
      }
      const lines = sharing.flatMap((one) => {
        if (!emptied.includes(one)) return this.#linesOf(one);
        return one.specifier !== undefined && one.runs !== "never" && keepsLoading(one)
          ? this.#syntax.loadLines(this.#source, one)
          : [];
      });
      const text = lines.join(this.lineBreak + indentAt(this.#source, first.start));
      if (lines.length > 0) rewritten.push({ start: first.start, end: first.end, text });
      else if (this.#source.lines.startsLine(first.start) && this.#endsLine(first.end)) cuts.push(first);
      else
        refuse(
          `line ${this.#source.lines.lineAt(first.start)} of ${this.#source.path} has more than one statement`,
        );
    }
    return this.#merged(cuts, [...rewritten, ...this.#newImports(), ...this.#others]);
  }

  #endsLine(offset: number): boolean {
    const { lines } = this.#source;
    const [comment] = commentsIn(this.#source, {
      start: offset,
      end: lines.around({ start: offset - 1, end: offset }).end,
    });
    return lines.endsLine(
      comment && this.#source.text.slice(offset, comment.start).trim() === "" ? comment.end : offset,
    );
  }

  #linesOf(linkage: Linkage): string[] {
    const kept = linkage.links
      .filter((link) => !this.#dropped.has(link))
      .map((link) => wantedFor(link, linkage.attributes));
    return this.#syntax.importLines(
      this.#source,
      [...kept, ...(this.#joining.get(linkage) ?? [])],
      !isOneLine(this.#source, linkage),
    );
  }

  /** Takes items out of a list, and leaves its layout and its comments. */
  #withoutItems(links: readonly Link[]): Replacement[] {
    const { text, lines } = this.#source;
    const lastKept = links.findLast((link) => !this.#dropped.has(link)) as Link;
    return links.flatMap((link, at) => {
      if (!this.#dropped.has(link)) return [];
      const end = link.end + (/^\s*,[ \t]*/.exec(text.slice(link.end, link.end + 80))?.[0].length ?? 0);
      if (lines.standsAlone({ start: link.start, end })) return { ...lines.around(link), text: "" };
      const previous = links[at - 1];
      const isTrailing =
        previous &&
        link.start > lastKept.start &&
        isOneLine(this.#source, { start: previous.end, end: link.end });
      return isTrailing
        ? { start: previous.end, end: link.end, text: "" }
        : { start: link.start, end, text: "" };
    });
  }

  #newImports(): Replacement[] {
    const { text, lines } = this.#source;
    return [...this.#imports].map(([at, all]) => {
      const linesFor = (some: readonly Wanted[]): string[] =>
        [...groupBy(some, ({ specifier }) => specifier).values()].flatMap((wanted) =>
          this.#syntax.importLines(this.#style, wanted),
        );
      const types = this.#syntax.typeSection ? all.filter(({ isType }) => isType) : [];
      const added = [
        ...linesFor(all.filter((one) => !types.includes(one))),
        ...(types.length > 0 ? (this.#syntax.typeSection?.(linesFor(types), this.#style) ?? []) : []),
      ];
      const isFirst =
        this.importsBefore(Infinity).length === 0 && at < text.length && !lines.isBlank(lines.lineAt(at));
      const above = this.importsBefore(at).findLast((one) => lines.around(one).end === at);
      const startsGroup =
        above &&
        !this.emptied().includes(above) &&
        this.#syntax.areApart?.(above.specifier ?? "", all[0]?.specifier ?? "");
      const lead =
        (at > 0 && text[at - 1] !== "\n") || (startsGroup && !all[0]?.isType) ? this.lineBreak : "";
      return insertion(
        at,
        lead +
          added.map((line) => line + this.lineBreak).join("") +
          this.lineBreak.repeat(isFirst ? this.#syntax.blankLines : 0),
      );
    });
  }

  /** Neighbouring cuts become one, so that the blank lines between them go too. What is inserted into a cut takes its place. */
  #merged(cuts: readonly Span[], others: readonly Replacement[]): Replacement[] {
    const { text, lines } = this.#source;
    const runs: Span[] = [];
    for (const cut of cuts.map((one) => lines.around(one)).sort(byStart)) {
      const last = runs.at(-1);
      if (last && text.slice(last.end, cut.start).trim() === "") last.end = cut.end;
      else runs.push({ ...cut });
    }
    const waiting = new Set(others);
    const deletions = runs.map((run) => {
      const deletion = deleteLines(this.#source, run);
      const isIn = ({ start, end }: Span): boolean =>
        start === end && deletion.start <= start && start <= deletion.end;
      const inside = [...waiting].filter(isIn);
      if (inside.length === 0) return deletion;
      for (const one of inside) waiting.delete(one);
      const added = inside.map((one) => one.text).join("");
      if (inside.some(({ start }) => start < run.start || start > run.end))
        return { ...deletion, text: added };
      const hasSpaceAfter = run.end === text.length || lines.isBlank(lines.lineAt(run.end));
      return { ...run, text: hasSpaceAfter ? added.replace(/(\r?\n)+$/, "$1") : added };
    });
    const byPlace = groupBy(waiting, ({ start, end }) => `${start} ${end}`);
    const joined = [...byPlace.values()].map((same) => ({
      ...(same[0] as Replacement),
      text: same.map((one) => one.text).join(""),
    }));
    return [...deletions, ...joined].sort(byStart);
  }
}

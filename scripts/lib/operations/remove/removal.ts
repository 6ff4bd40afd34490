import {
  type Link,
  linkagesOf,
  linksOf,
  type Module,
  type Statement,
} from "../../gate/proven/linked/module.ts";
import { definitionsOf, Program } from "../../gate/proven/linked/program.ts";
import { hasWord, WORD } from "../../graph/mentions.ts";
import type { Member } from "../../graph/usage/facts.ts";
import { type Exported, type Graph, graphOf } from "../../graph/usage/graph.ts";
import { textsHaving } from "../../graph/usage/texts.ts";
import type { UnusedDefinition } from "../../graph/usage/unused-definitions.ts";
import { contains, type Replacement, type Span } from "../../languages/text.ts";
import { memoizeBy } from "../../system/collections.ts";
import type { Project } from "../../workspace/project.ts";
import { draftOf } from "../../workspace/tree.ts";
import { sourceToEdit } from "../files.ts";
import { FileEditor } from "../move/file-editor.ts";
import { refuse } from "../operator.ts";
import { neededImportTest } from "./loading.ts";
import type { Remover } from "./remover.ts";

/** Without a name, it is the whole file. */
export interface Removed {
  file: string;
  name?: string;
}

/** A spread, a call or a subscript, which may use up an iterator, add a default, or fail on purpose. */
const LOOKS_INTO_VALUE = /\.\.\.|\*\w|[\w)\]][[(]/;

function mayHaveEffect(program: Program, module: Module, statement: Statement): boolean {
  const effect = program.effectOf(module, statement);
  return (
    effect === "acts" ||
    (effect === "reads" && LOOKS_INTO_VALUE.test(module.source.text.slice(statement.start, statement.end)))
  );
}

/** Deletes dead things from a fork of the project. A deletion that is refused leaves the fork as it was. */
export class Removal {
  readonly project: Project;
  readonly removed: Removed[] = [];
  /** The words of all the deleted code. Only what has one of these names can have lost a use. */
  readonly lostWords = new Set<string>();
  readonly #remover: Remover;

  constructor(fork: Project, remover: Remover) {
    this.project = fork;
    this.#remover = remover;
  }

  get graph(): Graph {
    return graphOf(this.project.index);
  }

  replace(path: string, replacements: readonly Replacement[]): void {
    const { tree } = this.project;
    const before = tree.document(path);
    for (const { start, end } of replacements) this.#lose(before?.text.slice(start, end));
    tree.accept(draftOf(path, before, replacements));
  }

  deleteFile(path: string): void {
    const { tree } = this.project;
    const before = tree.document(path);
    this.#lose(before?.text);
    const whole = { start: 0, end: before?.text.length ?? 0, text: "" };
    tree.accept({ path, before, after: undefined, replacements: [whole] });
    this.removed.push({ file: path });
  }

  /** Other classes, interfaces and protocols may ask for a method without calling it. */
  deleteMethod(path: string, method: Member): void {
    const { name } = method;
    const source = sourceToEdit(this.project, path);
    const cut = this.#remover.withoutMethod(source, method) ?? refuse(`\`${name}\` cannot go by itself`);
    const other = [...textsHaving(this.project.index, path, name)].find(({ kind }) => kind !== "prose");
    const isNamedHere = hasWord(source.text.slice(0, cut.start) + source.text.slice(cut.end), name);
    if (other || isNamedHere)
      refuse(`${other?.path ?? path} has another \`${name}\`, and may rely on this one`);
    const finder = this.#remover.fileFinding(this.project.index, source, method);
    if (finder) refuse(`${finder} may list \`${name}\`, or find it by a computed name`);
    this.replace(path, [cut]);
    this.removed.push({ file: path, name });
  }

  /** Deletes a definition, those that only use each other with it, and every import and export of them. */
  deleteDefinition(path: string, { definition, partners, exports }: UnusedDefinition): void {
    const group = [{ path, definition }, ...partners];
    this.#edit((editorOf, program) => {
      for (const { path: home, definition: one } of group) {
        const editor = editorOf(home);
        const statements = definitionsOf(editor.module, one.name);
        if (statements.length === 0 || statements.some(({ defines }) => defines.length > 1))
          refuse(`\`${one.name}\` has no statement of its own in ${home}`);
        if (statements.some((statement) => mayHaveEffect(program, editor.module, statement)))
          refuse(`defining \`${one.name}\` in ${home} may have an effect`);
        for (const { extent } of statements) editor.cut(extent);
      }
      for (const exported of exports) this.#dropLinksTo(exported, editorOf);
    });
    for (const exported of exports) this.#unlist(exported);
    this.removed.push(...group.map((one) => ({ file: one.path, name: one.definition.name })));
  }

  /** Drops the import of one name. False if it is no plain import at the top level. */
  dropImport(path: string, name: Span): boolean {
    const module = new Program(this.project.index).moduleAt(path);
    const isMeant = (link: Link): boolean => contains(link, name) || contains(name, link);
    if (!module || module.obstacle || !linksOf(module).some(isMeant)) return false;
    this.#edit((editorOf) => {
      const editor = editorOf(path);
      for (const link of linksOf(editor.module).filter(isMeant)) editor.drop(link);
    });
    return true;
  }

  /** Deletes a file with nothing left in it, if only `export *` and the like still lead there. */
  deleteIfEmpty(path: string): void {
    const { graph } = this;
    const program = new Program(this.project.index);
    if (program.moduleAt(path)?.items.length !== 0) return;
    const linksFrom = (module: Module | undefined): Link[][] =>
      (module ? linkagesOf(module) : [])
        .filter(({ specifier = "" }) => program.fileOf(module?.source.path ?? "", specifier) === path)
        .map(({ links }) => links);
    const importers = [...graph.entries.importersOf(path)];
    const isOnlyStarred = (importer: string): boolean => {
      const [links, another] = linksFrom(program.moduleAt(importer));
      const isOnce = importers.indexOf(importer) === importers.lastIndexOf(importer);
      return isOnce && !another && links?.[0]?.isStar === true;
    };
    if (!importers.every(isOnlyStarred)) return;
    this.#edit((editorOf) => {
      for (const editor of importers.map(editorOf))
        for (const link of linksFrom(editor.module).flat()) editor.drop(link);
    });
    this.deleteFile(path);
  }

  #lose(text = ""): void {
    for (const word of text.match(WORD) ?? []) this.lostWords.add(word);
  }

  #edit(plan: (editorOf: (path: string) => FileEditor, program: Program) => void): void {
    const program = new Program(this.project.index);
    const editors: FileEditor[] = [];
    const editorOf = memoizeBy((path): FileEditor => {
      const module = program.moduleAt(path) ?? refuse(`${path} cannot be read as code`);
      if (module.obstacle) refuse(`${path} ${module.obstacle}`);
      if (module.isOpaque) refuse(`${path} makes its exports in a way that cannot be followed`);
      const editor = new FileEditor(module, this.#remover.syntax);
      editors.push(editor);
      return editor;
    });
    plan(editorOf, program);
    const planned = editors.map((editor) => {
      const { path } = editor.module.source;
      const isNeeded = neededImportTest(program, path);
      const isProbed = (): boolean => this.#remover.isProbed?.(program.index, path) === true;
      return { path, cuts: editor.replacements((linkage) => isProbed() || isNeeded(linkage)) };
    });
    for (const { path, cuts } of planned) if (cuts.length > 0) this.replace(path, cuts);
  }

  #dropLinksTo({ path, name }: Exported, editorOf: (path: string) => FileEditor): void {
    const { graph } = this;
    const own = editorOf(path);
    for (const link of linksOf(own.module)) if (link.exported === name) own.drop(link);
    for (const importer of new Set(graph.entries.importersOf(path))) {
      const leadsHere = ({ specifier = "" }: Pick<Link, "specifier">): boolean =>
        graph.filesOf(importer, { specifier }).includes(path);
      if (!graph.mayTake(importer, { path, name })) continue;
      if (!graph.entries.isReached(importer))
        refuse(`${importer} imports \`${name}\`. That file is unused too, so remove it first`);
      const editor = editorOf(importer);
      const links = linksOf(editor.module).filter((link) => link.member?.name === name && leadsHere(link));
      if (links.length === 0) refuse(`${importer} takes \`${name}\` in a way that cannot be removed`);
      if (links.some(({ specifier = "" }) => graph.filesOf(importer, { specifier }).length > 1))
        refuse(`${importer} may take \`${name}\` from another file too`);
      for (const link of links) editor.drop(link);
    }
  }

  #unlist({ path, name }: Exported): void {
    const next = () => this.#remover.withoutListing?.(sourceToEdit(this.project, path), name);
    for (let cut = next(); cut; cut = next()) this.replace(path, [cut]);
  }
}

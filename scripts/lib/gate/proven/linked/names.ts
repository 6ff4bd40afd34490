import { scannedImportsOf } from "../../../graph/importers.ts";
import { moduleSystemOf } from "../../../graph/resolution.ts";
import { missingFrom } from "../../../system/collections.ts";
import { describe, linksOf, type Module, type Statement, statementsOf, type Use } from "./module.ts";
import { mayBeRoute, whyOfferedToOutsiders, whySwapped } from "./outsiders.ts";
import type { Pair } from "./pairing.ts";
import type { Meaning, Program } from "./program.ts";
import type { Versions } from "./versions.ts";

const spelling = ({ path, specifier }: Use): string =>
  path.map(({ name }) => name).join(".") || `"${specifier}"`;

/** Whether a file has a name in its text, which is all that can be asked of one that cannot be followed. */
const mentions = (program: Program, path: string, name: string): boolean =>
  program.index
    .searchable(path)
    ?.text.split(/[^\p{L}\p{N}_$]+/u)
    .includes(name) ?? true;

/** Checks that each name means what it did: in the changed files, and in those that import them. */
export class NameCheck {
  readonly #versions: Versions;
  readonly #changes = new Map<string, { lost: string[]; gained: string[] }>();

  constructor(versions: Versions) {
    this.#versions = versions;
  }

  doubt(pairs: readonly Pair[]): string | undefined {
    for (const pair of pairs) {
      const doubt = this.#doubtAboutUses(pair);
      if (doubt) return doubt;
    }
    const { before, after } = this.#versions;
    const affected = new Set(before.changed);
    for (const path of affected) {
      const doubt = this.#doubtAboutImports(path) ?? this.#doubtAboutOffers(path);
      if (doubt) return doubt;
      const { lost, gained } = this.#changesAt(path);
      const isNew = !before.program.index.tree.document(path);
      if (lost.length + gained.length === 0 && !isNew) continue;
      if (gained[0] && !moduleSystemOf(path).exposesAllNames && mayBeRoute(after.program.index, path))
        return `a framework may load ${path} as a route, and would find \`${gained[0]}\` there`;
      const swapped = !isNew && whySwapped(before.program.index, path);
      if (swapped) return swapped;
      for (const row of scannedImportsOf(after.program.index, path)) {
        if (before.changed.has(row.path)) continue;
        if (isNew) return `an import in ${row.path} may now load ${path}`;
        const importer = after.program.moduleAt(row.path);
        const isFollowed =
          importer && !importer.obstacle && after.program.fileOf(row.path, row.specifier ?? "") === path;
        if (isFollowed) affected.add(row.path);
        const taken =
          !isFollowed &&
          lost.find((name) => row.takes === "whole" || mentions(after.program, row.path, name));
        if (taken) return `${row.path} may take \`${taken}\` from ${path}`;
      }
    }
    return undefined;
  }

  #changesAt(path: string): { lost: string[]; gained: string[] } {
    const known = this.#changes.get(path);
    if (known) return known;
    const [old, current] = [this.#versions.before, this.#versions.after].map(({ program }) =>
      program.offeredNames(path),
    ) as [string[], string[]];
    const changes = { lost: missingFrom(current, old), gained: missingFrom(old, current) };
    this.#changes.set(path, changes);
    return changes;
  }

  /** A module that is handed around as a value shows which names it has. */
  #doubtAboutWhole({ target, rest }: Meaning, user: string): string | undefined {
    if (target.kind !== "module" || !target.file || rest.length > 0) return undefined;
    const { lost, gained } = this.#changesAt(target.file);
    const [name] = moduleSystemOf(target.file).exposesAllNames ? lost : [...lost, ...gained];
    return name && `${user} uses ${target.file} as a whole, and may notice \`${name}\` come or go`;
  }

  #doubtAboutUses({ old, current }: Pair): string | undefined {
    const { before, after } = this.#versions;
    const [oldUses, newUses] = [old.statement.uses, current.statement.uses];
    const subject = describe(old.module, old.statement);
    const { path } = current.module.source;
    if (oldUses.length !== newUses.length) {
      const [name] = missingFrom(newUses.map(spelling), oldUses.map(spelling));
      return `${subject} would not find ${name ? `\`${name}\`` : "the same names"} in ${path}`;
    }
    for (const [at, use] of oldUses.entries()) {
      const successor = newUses[at] as Use;
      const [was, now] = [
        before.program.meaningOfUse(old.module, use),
        after.program.meaningOfUse(current.module, successor),
      ];
      const isHere = ({ target }: Meaning, module: Module): boolean =>
        target.kind === "definition" && target.path === module.source.path;
      const isSame = before.keyOf(was, use) === after.keyOf(now, successor);
      const writesImport =
        use.isWrite && was.rest.length === 0 && isHere(was, old.module) !== isHere(now, current.module);
      if (writesImport || (!isSame && before.program.isReassigned(was)))
        return `\`${spelling(use)}\` is reassigned, so it must stay in one file with all the code that uses it, such as ${subject}`;
      if (!isSame) return `\`${spelling(successor)}\` in ${subject} would mean something else in ${path}`;
      const whole = use.isBinding ? undefined : this.#doubtAboutWhole(now, path);
      if (whole) return whole;
    }
    return undefined;
  }

  /** An import fails even if its name is never used. */
  #doubtAboutImports(path: string): string | undefined {
    const { before, after } = this.#versions;
    const [old, current] = [before.program.moduleAt(path), after.program.moduleAt(path)];
    if (!current) return undefined;
    const unfound = (program: Program, module: Module | undefined): string[] =>
      (module ? linksOf(module) : []).flatMap((link) => {
        const { target, rest } = program.meaningOfLink(module as Module, link);
        const isOwnExport = !link.specifier && target.kind === "other" && target.name === link.member?.name;
        if (isOwnExport) return `\`${target.name}\``;
        const isLegible =
          target.kind === "module" && target.file && program.moduleAt(target.file)?.isOpaque === false;
        return isLegible && rest[0] ? `\`${rest[0]}\` in ${target.file}` : [];
      });
    const known = [...new Set([path, ...before.changed])].flatMap((file) =>
      unfound(before.program, before.program.moduleAt(file)),
    );
    const missing = unfound(after.program, current).find((name) => !known.includes(name));
    if (missing) return `${path} would not find ${missing}`;
    if (!old || before.changed.has(path)) return undefined;
    const successors = statementsOf(current);
    return statementsOf(old)
      .map((statement, at) =>
        this.#doubtAboutUses({
          old: { module: old, statement },
          current: { module: current, statement: successors[at] as Statement },
        }),
      )
      .find(Boolean);
  }

  #doubtAboutOffers(path: string): string | undefined {
    const { before, after } = this.#versions;
    const [old, current] = [before.program.moduleAt(path), after.program.moduleAt(path)];
    if (old && current && old.isOpaque !== current.isOpaque)
      return `the exports of ${path} would be made in another way`;
    for (const name of before.program.offeredNames(path)) {
      const [was, now] = [before.program.offer(path, name), after.program.offer(path, name)];
      if (was && now && before.keyOf(was) !== after.keyOf(now))
        return before.program.isReassigned(was)
          ? `\`${name}\` is reassigned, and ${path} would offer a copy of it`
          : `${path} would offer something else as \`${name}\``;
      const needed = !now && whyOfferedToOutsiders(before.program, path, name);
      if (needed) return `${path} would no longer offer \`${name}\`, and ${needed}`;
      const whole =
        now && old && linksOf(old).some((link) => link.exported === name) && this.#doubtAboutWhole(now, path);
      if (whole) return whole;
    }
    const stars = (program: Program, module: Module | undefined): string[] =>
      (module ? linksOf(module) : []).flatMap(({ isStar, specifier = "" }) => {
        const file = program.fileOf(path, specifier);
        return isStar && !(file && program.moduleAt(file)?.isOpaque === false) ? specifier : [];
      });
    const isSame = !old || stars(before.program, old).join() === stars(after.program, current).join();
    return isSame ? undefined : `${path} would pass on the names of other modules`;
  }
}

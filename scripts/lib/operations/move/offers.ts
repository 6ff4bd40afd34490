import { type Link, linksOf, type Module } from "../../gate/proven/linked/module.ts";
import { whyOfferedToOutsiders } from "../../gate/proven/linked/outsiders.ts";
import type { Program } from "../../gate/proven/linked/program.ts";
import { moduleSystemOf } from "../../graph/resolution.ts";
import type { Importer } from "./importers.ts";

/** What one file offers to others, and who takes it. */
export class Offers {
  readonly module: Module;
  readonly importers: readonly Importer[];
  readonly #program: Program;
  readonly #exposesAllNames: boolean;
  readonly #neededOutside = new Map<string, boolean>();

  constructor(program: Program, module: Module, importers: readonly Importer[]) {
    this.module = module;
    this.importers = importers;
    this.#program = program;
    this.#exposesAllNames = moduleSystemOf(module.source.path).exposesAllNames === true;
  }

  /** The names under which the file offers one of its top-level names. */
  of(name: string): string[] {
    if (this.#exposesAllNames) return [name];
    const declared = [...this.module.declaredExports].flatMap(([exported, local]) =>
      local === name ? exported : [],
    );
    return [...declared, ...this.listItemsOf(name).map(({ exported }) => exported as string)];
  }

  listItemsOf(name: string): Link[] {
    return linksOf(this.module).filter(({ specifier, member }) => !specifier && member?.name === name);
  }

  isImported(offered: string, importers = this.importers): boolean {
    return importers.some(
      ({ links, reaches }) => reaches(offered) || links.some(({ member }) => member?.name === offered),
    );
  }

  isNeededOutside(offered: string): boolean {
    if (!this.#neededOutside.has(offered))
      this.#neededOutside.set(
        offered,
        whyOfferedToOutsiders(this.#program, this.module.source.path, offered) !== undefined,
      );
    return this.#neededOutside.get(offered) === true;
  }

  /** Whether no other file of the repository can be using a name. */
  isPrivate(name: string): boolean {
    return this.#exposesAllNames ? !this.isImported(name) : this.of(name).length === 0;
  }

  /** Whether a name must stay in the file once its own code has no more use for it. */
  isWanted(name: string): boolean {
    return !this.isPrivate(name) || (this.#exposesAllNames && this.isNeededOutside(name));
  }
}

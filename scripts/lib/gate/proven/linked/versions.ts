import { describe, type Module, type Statement, type Use } from "./module.ts";
import { keyOf, type Pair, pathOf } from "./pairing.ts";
import { type Definition, type Meaning, moduleKey, type Program } from "./program.ts";

/** One side of an edit, with names for its statements and meanings that are equal on both sides. */
export class Version {
  readonly program: Program;
  readonly changed: ReadonlySet<string>;
  readonly #origins: ReadonlyMap<string, Definition>;
  readonly #ids = new Map<Statement, string>();

  constructor(
    program: Program,
    changed: ReadonlySet<string>,
    pairs: readonly Pair[],
    origins: ReadonlyMap<string, Definition>,
  ) {
    this.program = program;
    this.changed = changed;
    this.#origins = origins;
    for (const { old, current } of pairs) {
      const id = `line ${old.module.source.lines.lineAt(old.statement.start)} of ${pathOf(old)}\n${old.statement.start}`;
      this.#ids.set(old.statement, id).set(current.statement, id);
    }
  }

  /** Its first line is for the user. */
  idOf(module: Module, statement: Statement): string {
    return (
      this.#ids.get(statement) ?? statement.value ?? `${describe(module, statement)}\n${statement.start}`
    );
  }

  /** Equal for two meanings only if a use sees no difference between them. */
  keyOf({ target, rest, copies, isErased, notes }: Meaning, use?: Pick<Use, "isType" | "isWrite">): string {
    if (target.kind !== "definition") {
      const name =
        target.kind === "module" ? moduleKey(target.from, target.specifier, target.file) : target.name;
      return JSON.stringify([target.kind, name, rest, notes, isErased && !use?.isType]);
    }
    const isValue = this.program.statementsDefining(target).some(({ sort }) => sort !== "type");
    const mayChange =
      (use?.isWrite && rest.length === 0) || this.program.moduleAt(target.path)?.reassigned.has(target.name);
    return JSON.stringify([
      keyOf(this.#origins.get(keyOf(target)) ?? target),
      rest,
      notes,
      isErased && isValue && !use?.isType,
      mayChange && !use?.isType ? copies : [],
    ]);
  }
}

export interface Versions {
  before: Version;
  after: Version;
}

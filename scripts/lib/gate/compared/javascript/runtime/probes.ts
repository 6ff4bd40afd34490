import type { Scalar } from "../job.ts";
import { builtInsFor } from "./built-ins.ts";
import { isObject } from "./describe.ts";
import type { World } from "./world.ts";

/** No decision goes more ways than this. */
export const MOST_WAYS = 32;

/** A point in a run: how many values had been chosen, and how many sought. */
export interface Moment {
  choices: number;
  sought: number;
}

/** What instrumented code calls. It records which way each decision goes, and switches on one mutant. */
export class Probes {
  /** How often each way was taken, by its decision's number times `MOST_WAYS` plus its own. */
  readonly ways = new Map<number, number>();
  readonly decisionsReached = new Map<number, Moment>();
  readonly mutantsReached = new Map<number, Moment>();
  /** The values that the code compared or looked up, in order. */
  readonly sought: Scalar[] = [];
  readonly fragment = "<>";
  readonly #world: World;
  readonly #active: number | undefined;

  constructor(world: World, mutant: number | undefined) {
    this.#world = world;
    this.#active = mutant;
  }

  builtIn(name: string): unknown {
    return builtInsFor(this.#world)[name];
  }

  input(name: string): unknown {
    return this.#world.root(name);
  }

  variable(name: string, read: () => unknown, write: (value: unknown) => void): void {
    this.#world.addVariable(name, read, write);
  }

  enter(): void {
    this.#world.tick(1);
  }

  caught(error: unknown): void {
    this.#world.caught(error);
  }

  mutant(number: number): boolean {
    this.mutantsReached.set(number, this.#now());
    return number === this.#active;
  }

  /** Keeps a mutant from starting a statement with a parenthesis. */
  value(value: unknown): unknown {
    return value;
  }

  seek(value: unknown): unknown {
    if (typeof value === "string" ? value.length < 200 : Number.isFinite(value))
      this.sought.push(value as Scalar);
    return value;
  }

  /** Way 1 is that a statement runs again. */
  reach(decision: number): void {
    if (this.ways.has(decision * MOST_WAYS)) this.#took(decision, 1);
    this.#took(decision, 0);
  }

  truth(decision: number, value: unknown): unknown {
    this.#took(decision, value ? 1 : 0);
    return value;
  }

  presence(decision: number, value: unknown): unknown {
    if (value == null) this.#took(decision, 0);
    else this.#took(decision, value ? 1 : 2);
    if (isObject(value)) this.#took(decision, 2);
    return value;
  }

  least(decision: number, values: number[]): number[] {
    return this.#won(decision, values, Math.min(...values));
  }

  greatest(decision: number, values: number[]): number[] {
    return this.#won(decision, values, Math.max(...values));
  }

  jsx(type: unknown, properties: object | null, ...children: unknown[]): object {
    const shown = children.filter((child) => child != null && typeof child !== "boolean");
    const isFragment = /^(React\.)?Fragment$/.test(this.#world.objects.get(type)?.place.path ?? "");
    const props = {
      ...properties,
      ...(children.length > 0 && { children: this.#world.trace.isExact ? children : shown }),
    };
    return { element: isFragment ? this.fragment : type, props };
  }

  #now(): Moment {
    return { choices: this.#world.values.choices.length, sought: this.sought.length };
  }

  #took(decision: number, way: number): void {
    if (this.#world.trace.isClosed) return;
    this.decisionsReached.set(decision, this.#now());
    const key = decision * MOST_WAYS + way;
    this.ways.set(key, (this.ways.get(key) ?? 0) + 1);
  }

  #won(decision: number, values: number[], winner: number): number[] {
    const way = values.indexOf(winner);
    if (way >= 0 && way === values.lastIndexOf(winner)) this.#took(decision, way);
    return values;
  }
}

import { PROBES } from "../job.ts";
import { type AnyIterator, isIterator, isObject } from "./describe.ts";
import type { World } from "./world.ts";

const MOST_INVOCATIONS = 40;
const MOST_YIELDS = 25;
/** A caller may pass more than a callback names, as `map` does. */
const EXTRA_ARGUMENTS = 1;
const NUMBER_OF_FUNCTION = new RegExp(`${PROBES}\\.enter\\((\\d+)`);

type Callback = (...values: unknown[]) => unknown;

/** Functions, promises and iterators that the code hands out. What they would do is part of its behaviour. */
export class Escapes {
  readonly #world: World;
  readonly #names = new Map<object, string>();
  readonly #invocations = new Map<Callback, number>();
  #invocationsLeft = MOST_INVOCATIONS;

  constructor(world: World) {
    this.#world = world;
  }

  /** Names such a value, and sees to it that it is put to use. Undefined for any other value. */
  nameOf(value: object): string | undefined {
    const kind =
      typeof value === "function"
        ? "callback"
        : value instanceof Promise
          ? "promise"
          : isIterator(value) && "iterator";
    if (!kind) return undefined;
    const known = this.#names.get(value);
    if (known) return known;
    const arity = typeof value === "function" && this.#world.trace.isExact ? ` of ${value.length}` : "";
    const name = `${kind} ${this.#names.size + 1}`;
    this.#names.set(value, name);
    if (typeof value === "function") this.#world.later(() => this.#invokeLate(value as Callback));
    else this.#follow(name, value);
    return name + arity;
  }

  /** Some outside functions call back at once, as a transaction does, and others later. */
  invokeSomeNow(values: readonly unknown[]): void {
    for (const value of values) {
      const name = typeof value === "function" && this.#names.get(value);
      if (name && this.#world.flag(`${name} is called at once`, 0.4)) this.#invoke(value as Callback);
    }
  }

  /** Records how a call ends. `subject` is empty for the compared function itself. */
  observe(subject: string, call: () => unknown): void {
    const { trace } = this.#world;
    let result: unknown;
    try {
      result = call();
    } catch (error) {
      this.#threw(`${subject}throws`, error);
      return;
    }
    const isFollowed =
      result instanceof Promise || (isObject(result) && !trace.isInput(result) && isIterator(result));
    if (isFollowed) this.#follow(subject.trim(), result as object);
    else trace.add(`${subject}returns ${this.#world.describeResult(subject, result)}`);
  }

  #threw(verb: string, error: unknown): void {
    this.#world.caught(error);
    this.#world.trace.add(`${verb} ${this.#world.trace.describe(error)}`);
  }

  #follow(name: string, value: object): void {
    const subject = name && `${name} `;
    const rejected = (error: unknown): void => this.#threw(`${subject}rejects with`, error);
    const world = this.#world;
    if (value instanceof Promise) {
      value.then(
        (result) => world.trace.add(`${subject}resolves to ${world.describeResult(subject, result)}`),
        rejected,
      );
      return;
    }
    const iterator = value as AnyIterator;
    const limit = world.flag(`${subject}is left early`, 0.2) ? 1 : MOST_YIELDS;
    const step = (count: number): void => {
      const take = ({ done, value: item }: IteratorResult<unknown>): void => {
        world.trace.add(`${subject}${done ? "ends with" : "yields"} ${world.trace.describe(item)}`);
        // Whoever takes an item may keep it, and sees what becomes of it.
        if (isObject(item)) world.trace.watch(`${subject}item ${count + 1}`, () => item);
        if (!done && count < limit) world.later(() => step(count + 1));
      };
      try {
        const next = count < limit ? iterator.next(count) : iterator.return?.();
        if (next instanceof Promise) next.then(take, rejected);
        else if (next) take(next);
      } catch (error) {
        this.#threw(`${subject}throws`, error);
      }
    };
    world.later(() => step(0));
  }

  #invokeLate(callback: Callback): void {
    if (!this.#invocations.has(callback)) this.#invoke(callback);
    if (this.#world.flag(`${this.#names.get(callback)} is called again`, 0.3)) this.#invoke(callback);
  }

  #invoke(callback: Callback): void {
    this.#invocationsLeft -= 1;
    if (this.#invocationsLeft < 0) return;
    const world = this.#world;
    const count = (this.#invocations.get(callback) ?? 0) + 1;
    this.#invocations.set(callback, count);
    const name = `${this.#names.get(callback)}${count > 1 ? `#${count}` : ""}`;
    const number = NUMBER_OF_FUNCTION.exec(Function.prototype.toString.call(callback))?.[1];
    const shapes = [
      ...world.parametersOf(name, Number(number)),
      ...Array(EXTRA_ARGUMENTS).fill(world.setting.anything),
    ];
    const values = shapes.map((shape, index) =>
      world.values.make({ path: `(argument ${index + 1} of ${name})`, shape, depth: 1 }),
    );
    const receiver = world.values.make({
      path: `(this of ${name})`,
      shape: world.setting.receiver,
      depth: 1,
    });
    this.observe(`${name} `, () => callback.apply(receiver, values));
  }
}

import type { Kind } from "../job.ts";
import type { Dice } from "./dice.ts";
import { diceAt } from "./input.ts";
import type { Shape } from "./shapes.ts";
import type { Place } from "./values.ts";
import type { World } from "./world.ts";

type Target = Record<PropertyKey, unknown>;

/** The language itself asks any object for these. */
const ASKED_BY_ENGINE = ["then", "toJSON"];
/** Stands for all that an object has and the code does not name, which a spread would copy. */
const OTHER_FIELDS = "etc";

function blank(): void {}

function targetFor(kind: Kind, path: string): Target {
  if (kind === "error") return Object.assign(new Error(path), { stack: "" }) as unknown as Target;
  if (kind !== "function") return {};
  const callable = blank.bind(undefined) as unknown as Target;
  delete callable.name;
  delete callable.length;
  return callable;
}

const pathTo = (path: string, key: string): string =>
  /^[A-Za-z_$][\w$]*$/.test(key)
    ? `${path}.${key.replace("__private_", "#")}`
    : `${path}[${JSON.stringify(key)}]`;

/** An object or function from outside. Its fields are made when they are first read, and writes are recorded. */
export class InputObject implements ProxyHandler<Target> {
  readonly proxy: Target;
  readonly place: Place;
  /** How many outside calls could have changed it. */
  disturbances = 0;
  readonly #world: World;
  readonly #target: Target;
  readonly #kind: Kind;
  readonly #fields: ReadonlyMap<string, Shape>;
  /** The keys that have been given a value, each with its age at the time. */
  readonly #decided = new Map<PropertyKey, number>();
  /** The keys that the code added, which come after the others. */
  readonly #added = new Set<string | symbol>();

  constructor(world: World, kind: Kind, place: Place, dice: Dice) {
    this.#world = world;
    this.#kind = kind;
    this.place = place;
    this.#target = targetFor(kind, place.path);
    this.#fields =
      kind === "record" || place.shape.usage.links.key !== undefined
        ? this.#withKeys(dice)
        : place.shape.fields;
    this.proxy = world.trace.name(place.path, new Proxy(this.#target, this));
    world.objects.set(this.proxy, this);
  }

  /** Gives it a member that runs for real. */
  define(name: string, descriptor: PropertyDescriptor): void {
    this.#decided.set(name, Infinity);
    Object.defineProperty(this.#target, name, { ...descriptor, configurable: true });
  }

  get(target: Target, key: string | symbol, receiver: unknown): unknown {
    if (key === Symbol.toPrimitive && this.#kind !== "error") return () => `[${this.place.path}]`;
    if (key === Symbol.hasInstance) return (value: unknown) => this.#world.calls.isInstance(value, this);
    this.#decide(key);
    return Reflect.get(target, key, receiver);
  }

  has(target: Target, key: string | symbol): boolean {
    this.#decide(key);
    return key in target;
  }

  getOwnPropertyDescriptor(target: Target, key: string | symbol): PropertyDescriptor | undefined {
    this.#decide(key);
    return Object.getOwnPropertyDescriptor(target, key);
  }

  /** In an order that does not depend on which fields were read first. */
  ownKeys(target: Target): (string | symbol)[] {
    const isOpen = this.place.shape.type.kind === "unknown" || this.#world.input.mode !== "plain";
    const keys = [...this.#fields.keys(), ...(isOpen && this.#kind === "object" ? [OTHER_FIELDS] : [])];
    for (const key of keys) this.#decide(key);
    const ordered = new Set([
      ...keys.filter((key) => !this.#added.has(key)),
      ...this.#added,
      ...Reflect.ownKeys(target),
    ]);
    return [...ordered].filter((key) => Object.hasOwn(target, key));
  }

  set(target: Target, key: string | symbol, value: unknown): boolean {
    this.#beforeWrite(key);
    return Reflect.set(target, key, value);
  }

  defineProperty(target: Target, key: string | symbol, descriptor: PropertyDescriptor): boolean {
    this.#beforeWrite(key);
    return Reflect.defineProperty(target, key, descriptor);
  }

  deleteProperty(target: Target, key: string | symbol): boolean {
    this.#beforeWrite(key);
    this.#added.delete(key);
    return delete target[key];
  }

  preventExtensions(target: Target): boolean {
    this.ownKeys(target);
    this.#world.trace.add(`freezes ${this.place.path}`);
    return Reflect.preventExtensions(target);
  }

  apply(_: Target, receiver: unknown, values: unknown[]): unknown {
    return this.#world.calls.call(this, receiver, values);
  }

  construct(_: Target, values: unknown[]): object {
    return this.#world.calls.construct(this, values);
  }

  #withKeys(dice: Dice): Map<string, Shape> {
    const { shape } = this.place;
    const fields = new Map(shape.fields);
    const keys =
      shape.type.kind === "object" ? [] : this.#world.values.keys(this.place, shape.follow("key"), dice);
    for (const key of keys) if (!fields.has(String(key))) fields.set(String(key), shape.follow("element"));
    return fields;
  }

  #beforeWrite(key: string | symbol): void {
    const target = this.#target;
    this.#decide(key);
    if (!Object.getOwnPropertyDescriptor(target, key)?.enumerable) this.#added.add(key);
    this.#world.trace.willWrite(pathTo(this.place.path, String(key)), target, key);
    if (Object.hasOwn(target, key)) Reflect.defineProperty(target, key, { enumerable: true });
  }

  #decide(key: string | symbol): void {
    if (typeof key === "symbol") return;
    const age = this.#world.input.mode === "mutating" ? this.#ageOf(key) : 0;
    const decidedAt = this.#decided.get(key);
    if (decidedAt !== undefined && (decidedAt >= age || !this.#forget(key))) return;
    this.#decided.set(key, age);
    const shape = this.#fields.get(key);
    const isOther = key === OTHER_FIELDS;
    const isClosed = this.#kind === "record" || this.place.shape.usage.links.key !== undefined;
    if (key in this.#target || (!shape && !isOther && (isClosed || ASKED_BY_ENGINE.includes(key)))) return;
    const path = pathTo(this.place.path, key);
    if (isOther && !this.#world.flag(`${this.place.path} has other fields`, 0.6)) return;
    const value = isOther ? path : this.#valueAt(path, key, shape ?? this.#world.setting.anything, age);
    if (value === undefined && !diceAt(this.#world.input, path).chance(0.1)) return;
    // A field that only one version reads must not show up when the object is copied.
    const enumerable = shape !== undefined || isOther;
    Object.defineProperty(this.#target, key, { value, enumerable, writable: true, configurable: true });
  }

  #valueAt(path: string, key: string, shape: Shape, age: number): unknown {
    const { values } = this.#world;
    const place = {
      path,
      shape,
      depth: this.place.depth + 1,
      owner: this.#mayChange(key) ? this : undefined,
    };
    const first = values.make(place);
    return age > 0 && this.#isReplaceable(first)
      ? values.make({ ...place, path: `${path} (change ${age})` })
      : first;
  }

  #mayChange(key: string): boolean {
    return this.place.path !== "this" || this.#world.setting.job.changingFields.includes(key);
  }

  /** An object in a field changes inside rather than being replaced, except where a method assigns that field. */
  #isReplaceable(value: unknown): boolean {
    return this.place.path === "this" || !this.#world.objects.has(value);
  }

  #disturbancesSoFar(): number {
    const { owner } = this.place;
    return this.disturbances + (owner ? owner.#disturbancesSoFar() : 0);
  }

  /** How many times something outside could have changed a field. */
  #ageOf(key: string): number {
    const { waits, setting } = this.#world;
    if (!this.#mayChange(key)) return 0;
    return this.#disturbancesSoFar() + (setting.job.volatileFields.includes(key) ? waits : 0);
  }

  #forget(key: string): boolean {
    const { value, writable = true } = Object.getOwnPropertyDescriptor(this.#target, key) ?? {};
    return writable && this.#fields.has(key) && this.#isReplaceable(value) && delete this.#target[key];
  }
}

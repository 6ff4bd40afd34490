import type { Instance, Version } from "../job.ts";
import { builtInsFor, isEngineError } from "./built-ins.ts";
import { Calls } from "./calls.ts";
import { describe, isObject } from "./describe.ts";
import { Escapes } from "./escapes.ts";
import { diceAt, Flag, type Input } from "./input.ts";
import { InputObject } from "./input-object.ts";
import { Probes } from "./probes.ts";
import type { Setting } from "./setting.ts";
import type { Shape } from "./shapes.ts";
import { Trace } from "./trace.ts";
import { Values } from "./values.ts";

/** A call or a turn of a loop is one tick. */
const MOST_TICKS = 4000;
const OUT_OF_TICKS = new RangeError("too many steps");

export interface Program extends Version {
  instantiate(this: unknown, probes: Probes): Instance;
}

function changed(value: unknown): unknown {
  if (typeof value === "boolean") return !value;
  if (typeof value === "number") return value + 1;
  return typeof value === "string" ? `${value}~` : value;
}

/** One run of one version on one input. */
export class World {
  readonly setting: Setting;
  readonly input: Input;
  readonly trace: Trace;
  readonly values: Values;
  readonly probes: Probes;
  readonly calls = new Calls(this);
  readonly escapes = new Escapes(this);
  readonly objects = new Map<unknown, InputObject>();
  readonly self: unknown;
  /** The engine threw a type error, whether or not the code caught it. */
  hitTypeError = false;
  /** How often the code has waited, in a mutating run. Anything at all may run meanwhile. */
  waits = 0;
  isExhausted = false;
  readonly #program: Program;
  /** The old version's run decides what each callback is given, so that both see one world. */
  readonly #callbackShapes: Map<string, Shape[]>;
  readonly #waiting: (() => void)[] = [];
  readonly #variables = new Map<string, { read(): unknown; write(value: unknown): void }>();
  readonly #constants = new Map<unknown, string>();
  #ticksLeft: number;
  #draws = 0;

  /** A run that follows another may take longer, so that being a little slower is no difference. */
  constructor(setting: Setting, program: Program, input: Input, earlier?: World, mutant?: number) {
    this.setting = setting;
    this.input = input;
    this.#program = program;
    this.#callbackShapes = earlier ? earlier.#callbackShapes : new Map();
    this.#ticksLeft = earlier ? 3 * MOST_TICKS : MOST_TICKS;
    this.trace = new Trace(input.mode !== "plain", (value) => this.escapes.nameOf(value));
    this.values = new Values(this);
    this.probes = new Probes(this, mutant);
    const shape = setting.roots.get("this");
    this.self =
      shape &&
      new InputObject(this, "object", { path: "this", shape, depth: 0 }, diceAt(input, "this")).proxy;
  }

  run(): this {
    const { host } = this.setting;
    builtInsFor(this);
    this.escapes.observe("", () => this.#start());
    const takesNewest = this.input.seed % 7 < 2;
    try {
      for (;;) {
        host.drain();
        const next = takesNewest ? this.#waiting.pop() : this.#waiting.shift();
        if (!next || this.#ticksLeft <= 0) break;
        next();
      }
      this.trace.flush();
    } catch (error) {
      if (error !== OUT_OF_TICKS) this.hitTypeError = true;
    }
    return this;
  }

  root(name: string): unknown {
    return this.values.make({
      path: name,
      shape: this.setting.roots.get(name) ?? this.setting.anything,
      depth: 0,
    });
  }

  addVariable(name: string, read: () => unknown, write: (value: unknown) => void): void {
    this.#variables.set(name, { read, write });
    this.trace.watch(name, read);
  }

  /** A yes or no that belongs to the input. */
  flag(question: string, probability: number): boolean {
    const isSet =
      this.input.planted?.get(question) === true ||
      diceAt(this.input, question).chance(this.input.reseeded.has(question) ? 0.4 : probability);
    this.values.choices.push(question);
    this.values.made.set(question, new Flag(isSet));
    return isSet;
  }

  random(): number {
    this.#draws += 1;
    const path = `Math.random()#${this.#draws}`;
    const value = diceAt(this.input, path).roll();
    this.values.choices.push(path);
    this.values.made.set(path, value);
    return value;
  }

  tick(cost: number): void {
    this.#ticksLeft -= cost;
    if (this.#ticksLeft > 0) return;
    this.isExhausted = !this.trace.isClosed;
    throw OUT_OF_TICKS;
  }

  /** Nothing that the code does from here on can be seen. */
  exit(): never {
    this.trace.isClosed = true;
    this.#ticksLeft = 0;
    throw OUT_OF_TICKS;
  }

  caught(error: unknown): void {
    if (this.trace.isClosed) return;
    this.hitTypeError ||= !this.objects.has(error) && isEngineError(error);
  }

  later(task: () => void): void {
    this.#waiting.push(task);
  }

  parametersOf(callback: string, number: number): Shape[] {
    const shapes =
      this.#callbackShapes.get(callback) ??
      (this.#program.parameters[number] ?? []).map((usage) => this.setting.shapeOf(usage));
    this.#callbackShapes.set(callback, shapes);
    return shapes;
  }

  /** A caller may change what it gets, so a shared constant is not the same as a fresh copy. */
  describeResult(subject: string, value: unknown): string {
    const { trace } = this;
    const nameOf = (part: object): string | undefined => this.#constants.get(part) ?? trace.nameOf(part);
    const text = describe(value, { isExact: trace.isExact, nameOf });
    // The callbacks that are still to run may change it.
    if (this.#waiting.length > 0 && isObject(value))
      trace.watch(`what ${subject || "it "}returned`, () => value);
    return text;
  }

  /** In a mutating run, changes all that an outside call could reach through these values. */
  disturb(reached: readonly unknown[]): void {
    if (this.input.mode !== "mutating") return;
    this.trace.flush();
    for (const value of reached) {
      const object = this.objects.get(value);
      if (object) object.disturbances += 1;
      else if (isObject(value) && !this.#constants.has(value) && Object.isExtensible(value))
        this.#scramble(value);
    }
    for (const { read, write } of this.#variables.values()) write(changed(read()));
  }

  #scramble(value: object): void {
    if (Array.isArray(value)) value.push(value[0] ?? "~");
    else if (value instanceof Set) value.add("~");
    else if (Object.getPrototypeOf(value) === Object.prototype)
      for (const [key, field] of Object.entries(value)) Reflect.set(value, key, changed(field));
  }

  #start(): unknown {
    const { unit, constants, members } = this.#program.instantiate.call(this.self, this.probes);
    for (const [owners, name, value, isGetter] of members) {
      for (const owner of owners)
        this.objects.get(owner)?.define(name, isGetter ? { get: value as () => unknown } : { value });
      if (typeof value !== "function") this.#addConstant(name, value);
    }
    for (const name in constants) this.#addConstant(name, constants[name]);
    const given: [Shape, string, unknown][] = [];
    const values = this.setting.job.parameters.flatMap(({ name, usage, isRest }) => {
      const shape = this.setting.shapeOf(usage);
      const twin = given.find(
        ([other, , value]) => isObject(value) && typeof value !== "function" && shape.resembles(other),
      );
      const value =
        twin && this.flag(`${name} is the same object as ${twin[1]}`, 0.12)
          ? twin[2]
          : this.values.make({ path: name, shape, depth: 0 });
      given.push([shape, name, value]);
      return isRest && Array.isArray(value) ? value : [value];
    });
    return unit.apply(this.self, values);
  }

  #addConstant(name: string, value: unknown): void {
    if (!isObject(value) || !this.trace.isExact) return;
    const register = (part: unknown): void => {
      if (
        !isObject(part) ||
        typeof part === "function" ||
        this.objects.has(part) ||
        this.#constants.has(part)
      )
        return;
      this.#constants.set(part, `the shared ${name}`);
      for (const inner of Object.values(part)) register(inner);
    };
    register(value);
    this.trace.watchConstant(name, value);
  }
}

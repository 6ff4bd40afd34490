import { isObject } from "./describe.ts";
import { diceAt } from "./input.ts";
import { InputObject } from "./input-object.ts";
import type { Place } from "./values.ts";
import type { World } from "./world.ts";

const MAKES_ERROR = /(Error|Exception)$/;
/** How often an outside call fails, in different runs. */
const FAILURE_RATES = [0, 0, 0, 0.05, 0.25];

/** Whatever the code calls and does not define. The call is recorded and never made. */
export class Calls {
  /** The functions without effects that were called, once for each call. They are not part of the trace. */
  readonly pure: string[] = [];
  readonly called = new Set<string>();
  /** How many calls and waits have taken time. Only a wait does so in a plain run, since most calls take none. */
  elapsed = 0;
  readonly #world: World;
  readonly #counts = new Map<string, number>();
  readonly #makers = new Map<unknown, InputObject>();

  constructor(world: World) {
    this.#world = world;
  }

  call(callee: InputObject, receiver: unknown, values: unknown[]): unknown {
    const { path, shape } = callee.place;
    const world = this.#world;
    const result = shape.follow("result");
    const manner = world.setting.mannerOf(path);
    if (manner === "pure") return this.#pureResult(path, result, values);
    const isBound = !path.includes(".") || world.objects.has(receiver);
    const place = this.#record(callee, `calls ${isBound ? "" : "unbound "}${path}`, values);
    if (manner === "exit") world.exit();
    const isUsed = shape.usage.links.result !== undefined || !shape.usage.kinds.includes("function");
    if (manner === "log" && !isUsed) return undefined;
    if (world.input.mode !== "plain") this.elapsed += 1;
    // A function that was handed in, such as a listener, may call back into the object.
    world.disturb([receiver ?? (/^this\b|^\(argument/.test(path) && world.self), ...values]);
    const isPromised = result.type.kind === "promise" || result.usage.kinds.includes("promise");
    if (!isPromised) this.#failSometimes(place.path);
    return isUsed || isPromised ? world.values.make(place) : undefined;
  }

  construct(callee: InputObject, values: unknown[]): object {
    const { path } = callee.place;
    const made = MAKES_ERROR.test(path) ? this.#errorOf(path, values) : this.#instanceOf(callee, values);
    this.#makers.set(made, callee);
    return made;
  }

  isInstance(value: unknown, maker: InputObject): boolean {
    if (this.#makers.get(value) === maker) return true;
    const subject = this.#world.objects.get(value)?.place.path ?? (this.#makers.has(value) && "what it made");
    return subject !== false && this.#world.flag(`${subject} instanceof ${maker.place.path}`, 0.4);
  }

  /** It settles only when nothing else can run, so that a lost `await` shows. */
  promise({ path, shape, depth }: Place): Promise<unknown> {
    const world = this.#world;
    return new Promise((resolve, reject) =>
      world.later(() => {
        this.elapsed += 1;
        world.disturb([world.self]);
        if (world.input.mode === "mutating") world.waits += 1;
        try {
          this.#failSometimes(path);
          world.trace.add(`sees ${path} resolve`);
          resolve(world.values.make({ path: `(await ${path})`, shape: shape.follow("resolved"), depth }));
        } catch (error) {
          world.trace.add(`sees ${path} reject`);
          reject(error);
        }
      }),
    );
  }

  #listOf(values: readonly unknown[]): string {
    const { trace } = this.#world;
    const given = trace.isExact
      ? values
      : values.slice(0, values.findLastIndex((one) => one !== undefined) + 1);
    return given.map((value) => trace.describe(value)).join(", ");
  }

  #record({ place: { path, shape } }: InputObject, verb: string, values: unknown[]): Place {
    const world = this.#world;
    const count = (this.#counts.get(path) ?? 0) + 1;
    this.#counts.set(path, count);
    this.called.add(path);
    world.tick(20);
    world.trace.add(`${verb}(${this.#listOf(values)})`);
    const result = `${path}(…)${count > 1 ? `#${count}` : ""}`;
    if (world.input.mode === "exact" && world.setting.mannerOf(path) !== "log")
      for (const [index, value] of values.entries())
        world.trace.watch(`argument ${index + 1} of ${result}`, () => value);
    world.escapes.invokeSomeNow(values);
    return { path: result, shape: shape.follow("result"), depth: 1 };
  }

  #instanceOf(callee: InputObject, values: unknown[]): object {
    const place = this.#record(callee, `calls new ${callee.place.path}`, values);
    this.#failSometimes(place.path);
    return new InputObject(this.#world, "object", place, diceAt(this.#world.input, place.path)).proxy;
  }

  #errorOf(name: string, values: unknown[]): Error {
    const [message, ...details] = values;
    const isText = typeof message === "string";
    const rest = isText ? details : values;
    return Object.assign(new Error(isText ? message : ""), { name }, rest.length > 0 && { details: rest });
  }

  /** The same arguments give the same result. A string spells out the call, so no argument is lost. */
  #pureResult(path: string, shape: Place["shape"], values: unknown[]): unknown {
    const call = `${path}(${this.#listOf(values).replace(/["\\]/g, "")})`;
    this.pure.push(path);
    const { kinds, literals } = shape.usage;
    const isText = kinds.every((kind) => kind === "string");
    if (isText && (literals.length === 0 || !this.#world.flag(`${call} is short`, 0.5))) return call;
    return this.#world.values.make({ path: call, shape, depth: 1 });
  }

  #failSometimes(path: string): void {
    const world = this.#world;
    const rate = FAILURE_RATES[(world.input.seed >> 2) % FAILURE_RATES.length] as number;
    if (!world.setting.job.handlesErrors || !world.flag(`${path} fails`, rate)) return;
    const error = world.values.make({ path: `(error of ${path})`, shape: world.setting.thrown, depth: 1 });
    throw isObject(error) || typeof error === "string" ? error : new Error(path);
  }
}

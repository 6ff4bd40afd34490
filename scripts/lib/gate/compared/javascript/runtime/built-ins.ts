import { isObject } from "./describe.ts";
import { NOW } from "./scalars.ts";
import type { World } from "./world.ts";

/** An outside call takes this long. */
const MILLISECONDS_A_CALL = 7;

/** The errors that the code made on purpose. The engine makes any other of these types. */
const deliberate = new WeakSet<object>();

let current: World | undefined;

const now = (): number => NOW + (current?.calls.elapsed ?? 0) * MILLISECONDS_A_CALL;

function marking(type: ErrorConstructor): ErrorConstructor {
  const construct = (target: ErrorConstructor, values: unknown[]): Error => {
    const error: Error = Reflect.construct(target, values);
    deliberate.add(error);
    return error;
  };
  return new Proxy(type, { construct, apply: (target, _, values) => construct(target, values) });
}

const REPLACEMENTS: Record<string, unknown> = {
  TypeError: marking(TypeError),
  Date: new Proxy(Date, {
    construct: (target, values) => Reflect.construct(target, values.length > 0 ? values : [now()]),
    apply: () => new Date(now()).toString(),
  }),
};

Date.now = now;
Math.random = (): number => current?.random() ?? 0;

/** Stand-ins for the built-ins that would make two runs differ, or hide why one failed. */
export function builtInsFor(world: World): Record<string, unknown> {
  current = world;
  return REPLACEMENTS;
}

/** Whether the engine threw this because a value was not what the code expects. */
export const isEngineError = (error: unknown): boolean =>
  (error instanceof TypeError && !deliberate.has(error)) ||
  (error instanceof Error && /^(InternalError|ReferenceError)$/.test(error.name));

/** Keeps compared code from changing the built-ins, which the runtime judges it with. */
export function freezeBuiltIns(): void {
  const iterators = [[], new Map(), new Set(), ""].map((iterable) => iterable[Symbol.iterator]());
  const reached = new Set<unknown>([globalThis, ...iterators]);
  for (const value of reached) {
    if (!isObject(value)) continue;
    for (const key of Reflect.ownKeys(value)) reached.add(Object.getOwnPropertyDescriptor(value, key)?.value);
    reached.add(Object.getPrototypeOf(value));
    // A frozen prototype would also stop `error.name = …` and `counts.constructor = …`.
    const isOverridden = value === Object.prototype || value === Error.prototype || value instanceof Error;
    if (isOverridden) Object.preventExtensions(value);
    else Object.freeze(value);
  }
}

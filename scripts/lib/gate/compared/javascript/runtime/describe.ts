const STACK_FRAMES = /( {4}at .*\n?)+/g;
const DEEPEST = 40;

export interface Naming {
  /** Whether to show what callers seldom see: the order of keys, and those that are set to `undefined`. */
  isExact: boolean;
  /** What stands for a value that has no contents to show, such as an input or a function. */
  nameOf(value: object): string | undefined;
}

export const isObject = (value: unknown): value is object =>
  typeof value === "function" || (typeof value === "object" && value !== null);

export type AnyIterator = Iterator<unknown> | AsyncIterator<unknown>;

export const isIterator = (value: unknown): value is AnyIterator =>
  isObject(value) && "next" in value && (Symbol.iterator in value || Symbol.asyncIterator in value);

function describePrimitive(value: unknown): string {
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "symbol" && Symbol.keyFor(value) !== undefined)
    return `Symbol.for(${value.description})`;
  if (typeof value !== "string") return String(value);
  return JSON.stringify(value.includes("    at ") ? value.replace(STACK_FRAMES, "") : value);
}

function describeFields(value: object, naming: Naming, seen: object[], skipped?: RegExp): string {
  const keys = Reflect.ownKeys(value).filter((key) => !skipped?.test(String(key)));
  if (!naming.isExact) keys.sort((a, b) => (String(a) < String(b) ? -1 : 1));
  const fields: string[] = [];
  for (const key of keys) {
    const field: unknown = Reflect.get(value, key);
    if (field !== undefined || naming.isExact)
      fields.push(
        `${typeof key === "string" && !/^[\w$]+$/.test(key) ? JSON.stringify(key) : String(key)}: ${describe(field, naming, seen)}`,
      );
  }
  return fields.length > 0 ? `{ ${fields.join(", ")} }` : "{}";
}

export function describeContents(value: object, naming: Naming, seen: object[] = []): string {
  const list = (items: Iterable<unknown>): string =>
    `[${Array.from(items, (item) => describe(item, naming, seen)).join(", ")}]`;
  const extras = (skipped: RegExp): string =>
    ` ${describeFields(value, naming, seen, skipped)}`.replace(/^ \{\}$/, "");
  if (Array.isArray(value))
    return (
      list(value) +
      (naming.isExact
        ? `${Object.keys(value).length < value.length ? " with holes" : ""}${extras(/^(\d+|length)$/)}`
        : "")
    );
  const prototype: object | null = Object.getPrototypeOf(value);
  if (prototype === Object.prototype) return describeFields(value, naming, seen);
  if (value instanceof Map) return `Map(${list(value)})`;
  if (value instanceof Set) return `Set(${list(value)})`;
  if (value instanceof Date) return `Date(${JSON.stringify(value)})`;
  if (value instanceof RegExp) return `${value}${value.lastIndex > 0 ? ` at ${value.lastIndex}` : ""}`;
  if (value instanceof Error)
    return `${value.name}(${describePrimitive(value.message)})${extras(/^(name|message|stack|fileName|lineNumber|columnNumber)$/)}`;
  if (value instanceof ArrayBuffer) return `ArrayBuffer(${list(new Uint8Array(value))})`;
  const isOfClass = prototype !== null && Object.hasOwn(prototype, "constructor");
  const origin = isOfClass
    ? prototype.constructor.name
    : `Object.create(${describe(prototype, naming, seen)})`;
  return `${origin} ${describeFields(value, naming, seen)}`;
}

/** A value as text. Two values count as the same when their texts are. */
export function describe(value: unknown, naming: Naming, seen: object[] = []): string {
  if (!isObject(value)) return describePrimitive(value);
  const name = naming.nameOf(value);
  if (name !== undefined) return name;
  if (seen.includes(value)) return `(object ${seen.indexOf(value) + 1} again)`;
  if (!naming.isExact && seen.length > DEEPEST) return "…";
  seen.push(value);
  const text = describeContents(value, naming, seen);
  // Only an exact run tells two equal objects from one that is used twice.
  if (!naming.isExact) seen.pop();
  return naming.isExact && Object.isFrozen(value) ? `frozen ${text}` : text;
}

import { describe, describeContents, isObject, type Naming } from "./describe.ts";

const MISSING = Symbol("missing");

type Collection = unknown[] | Set<unknown> | Map<unknown, unknown> | Date;

/** A place outside the function that it can write to. */
interface Watched {
  read(): unknown;
  value: unknown;
  /** What the code's own object in it was last seen to hold. */
  text?: string;
}

function contentsOf(collection: Collection): unknown[] {
  if (Array.isArray(collection)) return collection;
  if (collection instanceof Date) return [collection.getTime()];
  return collection instanceof Map ? [...collection.keys(), ...collection.values()] : [...collection];
}

function areSame(a: readonly unknown[], b: readonly unknown[]): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index += 1) if (!Object.is(a[index], b[index])) return false;
  return true;
}

/** All that one run lets the outside see, in order, as sentences. */
export class Trace implements Naming {
  readonly events: string[] = [];
  readonly isExact: boolean;
  /** The process has exited. */
  isClosed = false;
  readonly #names = new Map<object, string>();
  readonly #onEscape: (value: object) => string | undefined;
  readonly #watched = new Map<string, Watched>();
  readonly #collections: { path: string; collection: Collection; contents: unknown[]; text?: string }[] = [];

  /** `onEscape` names a function, promise or iterator that the outside gets hold of. */
  constructor(isExact: boolean, onEscape: (value: object) => string | undefined) {
    this.isExact = isExact;
    this.#onEscape = onEscape;
  }

  /** An input is shown by its path, so that a copy of it looks different. */
  name<Value extends object>(path: string, value: Value): Value {
    this.#names.set(value, path);
    return value;
  }

  nameOf(value: object): string | undefined {
    return this.#names.get(value) ?? this.#onEscape(value);
  }

  isInput(value: object): boolean {
    return this.#names.has(value);
  }

  describe(value: unknown): string {
    return describe(value, this);
  }

  track<Value extends Collection>(path: string, collection: Value): Value {
    this.#collections.push({ path, collection, contents: contentsOf(collection).slice() });
    return this.name(path, collection);
  }

  /** What an input collection held when it was made. */
  firstContentsOf(value: unknown): unknown[] | undefined {
    return this.#collections.find(({ collection }) => collection === value)?.contents;
  }

  watch(path: string, read: () => unknown): void {
    const value = read();
    const isOwn = isObject(value) && typeof value !== "function" && !this.isInput(value);
    this.#watched.set(path, { read, value, ...(isOwn && { text: this.describe(value) }) });
  }

  /** Reading a constant hands none of its functions out, so they are not put to use. */
  watchConstant(name: string, value: object): void {
    const naming = {
      isExact: true,
      nameOf: (part: object) => (typeof part === "function" ? "function" : this.#names.get(part)),
    };
    this.watch(name, () => describe(value, naming));
  }

  willWrite(path: string, target: Record<PropertyKey, unknown>, key: PropertyKey): void {
    if (!this.#watched.has(path))
      this.watch(path, () => (Object.hasOwn(target, key) ? target[key] : MISSING));
  }

  add(event: string): void {
    this.flush();
    if (!this.isClosed) this.events.push(event);
  }

  #contentsText(value: unknown): string | undefined {
    return this.firstContentsOf(value) && describeContents(value as Collection, this);
  }

  /** Nothing outside runs between two events, so the writes between them count, and not their order. */
  flush(): void {
    if (this.isClosed) return;
    const changes: string[] = [];
    for (const [path, watched] of this.#watched) {
      const value = watched.read();
      const isSame = Object.is(value, watched.value);
      if (isSame && watched.text === undefined) continue;
      const text = value === MISSING ? "missing" : this.describe(value);
      const last = watched.text ?? this.#contentsText(watched.value);
      if (text !== last || (this.isExact && !isSame)) changes.push(`leaves ${path} as ${text}`);
      watched.value = value;
      watched.text = text;
    }
    for (const tracked of this.#collections) {
      if (tracked.text === undefined && areSame(contentsOf(tracked.collection), tracked.contents)) continue;
      const text = describeContents(tracked.collection, this);
      if (text !== tracked.text)
        changes.push(`leaves ${tracked.path} as ${text}${this.isExact ? ", in place" : ""}`);
      tracked.text = text;
    }
    if (changes.length > 0) this.events.push(...changes.sort());
  }
}

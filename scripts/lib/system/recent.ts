interface Entry<Value> {
  /** Emptied when it is forgotten. */
  value: Value | undefined;
  weight: number;
}

/** Keeps the most recently used results, up to a total weight. */
export class Recent<Key, Value extends object> {
  readonly #entries = new Map<Key, Entry<Value>>();
  readonly #capacity: number;
  readonly #atLeast: number;
  #weight = 0;

  /** `atLeast` entries are kept however much they weigh. */
  constructor(capacity: number, atLeast = 1) {
    this.#capacity = capacity;
    this.#atLeast = atLeast;
  }

  get(key: Key, weight: number, compute: (key: Key) => Value): Value {
    const value = this.#entries.get(key)?.value ?? compute(key);
    this.forget(key);
    this.#entries.set(key, { value, weight });
    this.#weight += weight;
    for (const oldest of this.#entries.keys()) {
      if (this.#weight <= this.#capacity || this.#entries.size <= this.#atLeast) break;
      this.forget(oldest);
    }
    return value;
  }

  forget(key: Key): void {
    const entry = this.#entries.get(key);
    if (!entry) return;
    this.#weight -= entry.weight;
    this.#entries.delete(key);
    // A Map's outgrown tables still point to their entries, which would keep the value until a full garbage collection.
    entry.value = undefined;
  }

  forgetEach(isUnwanted: (value: Value) => boolean): void {
    for (const [key, { value }] of this.#entries) if (value && isUnwanted(value)) this.forget(key);
  }
}

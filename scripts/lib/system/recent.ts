/** Keeps the most recently used results, up to a total weight. */
export class Recent<Key, Value> {
  readonly #entries = new Map<Key, { value: Value; weight: number }>();
  readonly #capacity: number;
  readonly #atLeast: number;
  #weight = 0;

  /** `atLeast` entries are kept however much they weigh. */
  constructor(capacity: number, atLeast = 1) {
    this.#capacity = capacity;
    this.#atLeast = atLeast;
  }

  get(key: Key, weight: number, compute: (key: Key) => Value): Value {
    const entry = this.#entries.get(key) ?? { value: compute(key), weight };
    this.forget(key);
    this.#entries.set(key, entry);
    this.#weight += entry.weight;
    this.trim(this.#atLeast);
    return entry.value;
  }

  /** Forgets the oldest entries until the rest fit, or only `atLeast` are left. */
  trim(atLeast: number): void {
    for (const oldest of this.#entries.keys()) {
      if (this.#weight <= this.#capacity || this.#entries.size <= atLeast) break;
      this.forget(oldest);
    }
  }

  forget(key: Key): void {
    this.#weight -= this.#entries.get(key)?.weight ?? 0;
    this.#entries.delete(key);
  }
}

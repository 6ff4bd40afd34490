const hashes = new Map<string, number>();

export function hashOf(text: string): number {
  let hash = hashes.get(text);
  if (hash !== undefined) return hash;
  hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index += 1)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  hashes.set(text, hash);
  return hash;
}

/** Always rolls lowest. Every list of choices starts with its simplest, so this seed shrinks a value. */
export const SIMPLEST = 0;

/** Repeatable random choices. */
export class Dice {
  #state: number;

  constructor(seed: number) {
    this.#state = seed;
  }

  /** From 0 up to 1. */
  roll(): number {
    if (this.#state === SIMPLEST) return 0;
    this.#state = (this.#state + 0x9e3779b9) | 0 || 1;
    let bits = Math.imul(this.#state ^ (this.#state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  }

  below(limit: number): number {
    return Math.floor(this.roll() * limit);
  }

  chance(probability: number): boolean {
    return this.roll() > 1 - probability;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[Math.floor(this.roll() * items.length)] as Item;
  }

  seed(): number {
    return 1 + this.below(2 ** 30);
  }
}

export function appendTo<Key, Value>(groups: Map<Key, Value[]>, key: Key, value: Value): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) appendTo(groups, keyOf(item), item);
  return groups;
}

export function chunk<Item>(items: readonly Item[], size: number): Item[][] {
  const count = Math.ceil(items.length / size);
  return Array.from({ length: count }, (_, index) => items.slice(index * size, (index + 1) * size));
}

/** The items of `before` that `after` lacks, counting repeats. */
export function missingFrom<Item>(after: Iterable<Item>, before: Iterable<Item>): Item[] {
  const counts = new Map<Item, number>();
  for (const item of after) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...before].filter((item) => {
    const left = counts.get(item) ?? 0;
    counts.set(item, left - 1);
    return left <= 0;
  });
}

/** The first index at which `holds` is true, in a list where it is false and then true. */
export function firstIndexWhere<Item>(items: ArrayLike<Item>, holds: (item: Item) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holds(items[middle] as Item)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Orders by code unit, so that output does not depend on the locale. */
export const compareText = (a: string, b: string): number => Number(a > b) - Number(a < b);

export function once<Result>(compute: () => Result): () => Result {
  let computed: { result: Result } | undefined;
  return () => {
    computed ??= { result: compute() };
    return computed.result;
  };
}

/** A subclass's private fields land on the object that is passed in, since the constructor returns that. */
class OnObject {
  constructor(object: object) {
    // biome-ignore lint/correctness/noConstructorReturn: this is the only way to add a private field to another object.
    return object;
  }
}

/**
 * Computes once for each object, and keeps the result in a private field of that object. In a WeakMap, a result
 * would outlive every quick garbage collection, and so would the syntax tree that it points to.
 */
export function memoize<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  class Memo extends OnObject {
    #result: Result | undefined;

    static resultFor(key: Key): Result {
      if (#result in key) return key.#result as Result;
      const result = compute(key);
      (#result in key ? key : new Memo(key)).#result = result;
      return result;
    }
  }
  return Memo.resultFor;
}

/** Computes once for each key, and keeps the results in a table of its own. For a function that is made for one file. */
export function tabulate<Key, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const results = new Map<Key, Result>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key) as Result;
  };
}

/** Computes once for each string. */
export function memoizeBy<Result>(compute: (key: string) => Result): (key: string) => Result {
  const results = new Map<string, Result>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key) as Result;
  };
}

/** As `Promise.all`, but a failure waits for the rest: an answer that is under way is paid for, and must be saved. */
export async function allFinished<Work extends readonly unknown[] | []>(
  promises: Work,
): Promise<{ -readonly [Index in keyof Work]: Awaited<Work[Index]> }> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}

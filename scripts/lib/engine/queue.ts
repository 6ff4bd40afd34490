/** Hands out each item once, to whichever thread asks first. */
export function* takeFrom<Item>(items: readonly Item[], taken: Int32Array): Generator<Item> {
  for (let next = Atomics.add(taken, 0, 1); next < items.length; next = Atomics.add(taken, 0, 1))
    yield items[next] as Item;
}

export const sharedCounter = (): Int32Array =>
  new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));

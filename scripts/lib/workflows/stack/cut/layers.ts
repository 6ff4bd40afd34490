/** Items in groups, some of which need others. No two groups ever need each other, so they have an order. */
export class Layers<Item> {
  readonly #groupOf = new Map<Item, Item[]>();
  readonly #needs = new Map<Item[], Set<Item[]>>();

  constructor(items: readonly Item[]) {
    for (const item of items) {
      const group = [item];
      this.#groupOf.set(item, group);
      this.#needs.set(group, new Set());
    }
  }

  groupOf(item: Item): readonly Item[] {
    return this.#groupOf.get(item) ?? [];
  }

  /** Where that closes a cycle, all of the cycle becomes one group. */
  require(user: Item, needed: Item): void {
    const [from, to] = [this.#groupOf.get(user), this.#groupOf.get(needed)];
    if (!from || !to || from === to) return;
    const cycle = this.#between(to, from);
    if (cycle.length > 0) this.#merge(cycle);
    else this.#needs.get(from)?.add(to);
  }

  /** Makes one group of two, unless a third has to come between them. */
  join(a: Item, b: Item): void {
    const [one, other] = [this.#groupOf.get(a), this.#groupOf.get(b)];
    if (!one || !other || one === other) return;
    if (this.#between(one, other).length <= 2 && this.#between(other, one).length <= 2)
      this.#merge([one, other]);
  }

  /** What is needed comes first, and otherwise the lowest rank. */
  inOrder(rankOf: (group: readonly Item[]) => number): Item[][] {
    const ranks = new Map([...this.#needs.keys()].map((group) => [group, rankOf(group)]));
    const byRank = (groups: Iterable<Item[]>) =>
      [...groups].sort((a, b) => (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0));
    const placed = new Set<Item[]>();
    const place = (group: Item[]): void => {
      if (placed.has(group)) return;
      for (const needed of byRank(this.#needs.get(group) ?? [])) place(needed);
      placed.add(group);
    };
    for (const group of byRank(ranks.keys())) place(group);
    return [...placed];
  }

  /** The groups on any chain of needs from one to another, with both ends. */
  #between(from: Item[], to: Item[]): Item[][] {
    const leads = new Map([[to, true]]);
    const visit = (group: Item[]): boolean => {
      if (!leads.has(group)) leads.set(group, [...(this.#needs.get(group) ?? [])].map(visit).includes(true));
      return leads.get(group) === true;
    };
    return visit(from) ? [...leads.keys()].filter((group) => leads.get(group)) : [];
  }

  #merge(groups: Item[][]): void {
    const merged = groups.flat();
    const needs = new Set(groups.flatMap((group) => [...(this.#needs.get(group) ?? [])]));
    for (const group of groups) {
      needs.delete(group);
      this.#needs.delete(group);
      for (const others of this.#needs.values()) if (others.delete(group)) others.add(merged);
    }
    this.#needs.set(merged, needs);
    for (const item of merged) this.#groupOf.set(item, merged);
  }
}

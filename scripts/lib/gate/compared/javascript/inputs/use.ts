import type { Side } from "../../../sharpness/goals.ts";
import type { Kind, Link, Scalar } from "../job.ts";

/** What some use of a value demands of it. A field is `.name`, and one that is called `.name()`. */
export type Demand = "called" | "iterated" | "counted" | "service" | `.${string}`;

/** All that the code does with one value. Values that flow into each other share one, by union-find. */
export class Use {
  readonly fields = new Map<string, Use>();
  readonly links = new Map<Link, Use>();
  readonly demands: Record<Side, Set<Demand>> = { before: new Set(), after: new Set() };
  /** The kinds of the values that it is mixed with. */
  readonly hints = new Set<Kind>();
  /** The kinds that the code asks about, with `typeof` or the like. */
  readonly variants = new Set<Kind>();
  readonly literals = new Set<Scalar>();
  /** The keys of the object literals that it may be. */
  readonly names = new Set<string>();
  /** What it is converted to, whose literals are worth trying for it too. */
  readonly echoes = new Set<Use>();
  isTested = false;
  type = 0;
  #mergedInto: Use | undefined;

  get current(): Use {
    let use: Use = this;
    while (use.#mergedInto) use = use.#mergedInto;
    return use;
  }

  static of(kind: Kind, element?: Use): Use {
    const use = new Use();
    use.hints.add(kind);
    if (element) use.links.set("element", element);
    return use;
  }

  static tuple(items: readonly Use[]): Use {
    const use = Use.of("array");
    for (const [index, item] of items.entries()) use.fields.set(`${index}`, item);
    return use;
  }

  field(name: string): Use {
    return child(this.current.fields, name);
  }

  link(link: Link): Use {
    return child(this.current.links, link);
  }

  merge(other: Use): Use {
    const waiting: [Use, Use][] = [[this, other]];
    for (const pair of waiting) {
      const [kept, gone] = [pair[0].current, pair[1].current];
      if (kept === gone) continue;
      gone.#mergedInto = kept;
      kept.isTested ||= gone.isTested;
      kept.type ||= gone.type;
      addAll(kept.demands.before, gone.demands.before);
      addAll(kept.demands.after, gone.demands.after);
      addAll(kept.hints, gone.hints);
      addAll(kept.variants, gone.variants);
      addAll(kept.literals, gone.literals);
      addAll(kept.names, gone.names);
      addAll(kept.echoes, gone.echoes);
      waiting.push(...adopt(kept.fields, gone.fields), ...adopt(kept.links, gone.links));
    }
    return this.current;
  }
}

function addAll<Item>(kept: Set<Item>, items: Iterable<Item>): void {
  for (const item of items) kept.add(item);
}

/** Takes over the children that `kept` lacks, and gives the pairs that are left to merge. */
function adopt<Key>(kept: Map<Key, Use>, others: ReadonlyMap<Key, Use>): [Use, Use][] {
  for (const [key, use] of others) if (!kept.has(key)) kept.set(key, use);
  return [...others].map(([key, use]) => [kept.get(key) as Use, use]);
}

function child<Key>(children: Map<Key, Use>, key: Key): Use {
  const use = children.get(key) ?? new Use();
  children.set(key, use);
  return use.current;
}

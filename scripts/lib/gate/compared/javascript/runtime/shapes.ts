import type { Job, Link, Type, Usage } from "../job.ts";

const NO_USAGE: Usage = { kinds: [], kindsBefore: [], literals: [], isTested: false, fields: [], links: {} };
const UNKNOWN: Type = { kind: "unknown" };

const INNER_LINKS: Partial<Record<Type["kind"], Link>> = { function: "result", promise: "resolved" };

type Members = Record<"present" | "absent", Shape[]>;

/** All that is known of a value: its declared type and its usage, followed together. */
export class Shape {
  readonly type: Type;
  readonly usage: Usage;
  /** Every seed gives the same value. */
  readonly isFixed: boolean;
  readonly #shapes: Shapes;
  readonly #usageIndex: number | undefined;
  readonly #linked = new Map<string, Shape>();
  #fields: Map<string, Shape> | undefined;
  #members: Members | undefined;

  constructor(shapes: Shapes, type: Type, usage: Usage, usageIndex: number | undefined) {
    this.#shapes = shapes;
    this.type = type;
    this.usage = usage;
    this.#usageIndex = usageIndex;
    const kinds = type.kind === "unknown" ? usage.kinds : [type.kind];
    this.isFixed =
      type.kind === "literal" ||
      (!usage.isTested && usage.links.key === undefined && /^(function|promise|object)$/.test(kinds.join()));
  }

  /** The members of a union. */
  get members(): Members {
    if (this.#members) return this.#members;
    const members = this.type.kind === "union" ? this.type.members : [];
    const all = members.map((member) => this.#shapes.of(member, this.#usageIndex, true));
    const isAbsent = ({ type }: Shape): boolean => type.kind === "null" || type.kind === "undefined";
    this.#members = { present: all.filter((one) => !isAbsent(one)), absent: all.filter(isAbsent) };
    return this.#members;
  }

  get fields(): Map<string, Shape> {
    if (this.#fields) return this.#fields;
    const { type } = this;
    const declared = new Map(
      type.kind === "object"
        ? type.fields
        : type.kind === "tuple"
          ? type.members.map((one, index) => [`${index}`, one])
          : [],
    );
    const used = new Map(this.usage.fields);
    const otherwise = type.kind === "record" || type.kind === "array" ? type.of : undefined;
    const names = new Set([...declared.keys(), ...used.keys()]);
    this.#fields = new Map(
      [...names].map((name) => [
        name,
        this.#shapes.of(declared.get(name) ?? otherwise, used.get(name) ?? this.usage.links.element),
      ]),
    );
    return this.#fields;
  }

  /** Whether a caller could pass one object for both. */
  resembles(other: Shape): boolean {
    const { type } = this;
    if (type.kind !== "unknown" || other.type.kind !== "unknown")
      return (
        type === other.type ||
        (type.kind === "array" &&
          other.type.kind === "array" &&
          this.follow("element").resembles(other.follow("element"))) ||
        (/^(string|number)$/.test(type.kind) && type.kind === other.type.kind)
      );
    const kind = this.usage.kinds[0];
    return (
      kind === other.usage.kinds[0] &&
      kind === "object" &&
      [...this.fields.keys()].every((name) => other.fields.has(name))
    );
  }

  follow(link: Link): Shape {
    let shape = this.#linked.get(link);
    if (!shape) {
      shape = this.#shapes.of(this.#typeAlong(link), this.usage.links[link]);
      this.#linked.set(link, shape);
    }
    return shape;
  }

  /** The key and the value of a map, which the code sees as the two halves of an element. */
  get entry(): [key: Shape, value: Shape] {
    const halves = new Map(this.follow("element").usage.fields);
    const { key, of } = this.type.kind === "map" ? this.type : { key: undefined, of: undefined };
    return [this.#shapes.of(key, halves.get("0")), this.#shapes.of(of, halves.get("1"))];
  }

  #typeAlong(link: Link): number | undefined {
    const { type } = this;
    if (link === "key") return "key" in type ? type.key : undefined;
    if (!("of" in type) || link === "parsed") return undefined;
    return link === (INNER_LINKS[type.kind] ?? "element") ? type.of : undefined;
  }
}

export class Shapes {
  readonly #job: Job;
  readonly #known = new Map<number, Shape>();

  constructor(job: Job) {
    this.#job = job;
  }

  /** A type that the usage brings, as from a cast, fills in for an unknown one unless that `isFinal`. */
  of(type: number | undefined, usage: number | undefined, isFinal = false): Shape {
    const { types, usages } = this.#job;
    const used = usages[usage ?? -1] ?? NO_USAGE;
    const isKnown = isFinal || (types[type ?? -1] ?? UNKNOWN).kind !== "unknown";
    const chosen = (isKnown ? type : used.type) ?? -1;
    const key = (chosen + 1) * (usages.length + 1) + (usage ?? -1) + 1;
    let shape = this.#known.get(key);
    if (!shape) {
      shape = new Shape(this, types[chosen] ?? UNKNOWN, used, usage);
      this.#known.set(key, shape);
    }
    return shape;
  }
}

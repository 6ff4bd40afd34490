import type { Scalar, Type } from "../job.ts";

export const UNKNOWN = 0;

/** Types by number, and the ways in which TypeScript builds one from others. */
export class TypeTable {
  readonly types: Type[] = [{ kind: "unknown" }];

  add(type: Type): number {
    return this.types.push(type) - 1;
  }

  at(number: number): Type {
    return this.types[number] as Type;
  }

  membersOf(number: number): number[] {
    const type = this.at(number);
    return type.kind === "union" ? type.members : [number];
  }

  union(parts: readonly number[]): number {
    const members = [...new Set(parts.flatMap((part) => this.membersOf(part)))];
    return members.length > 1 ? this.add({ kind: "union", members }) : (members[0] ?? UNKNOWN);
  }

  optional(number: number): number {
    return this.union([number, this.add({ kind: "undefined" })]);
  }

  without(number: number, ...kinds: Type["kind"][]): number {
    return this.union(this.membersOf(number).filter((member) => !kinds.includes(this.at(member).kind)));
  }

  /** Undefined unless the type is one of a few written values. */
  literalsOf(number: number): Scalar[] | undefined {
    const members = this.membersOf(number).map((member) => this.at(member));
    return members.every((type) => type.kind === "literal") ? members.map(({ value }) => value) : undefined;
  }

  object(fields: Iterable<[string, number]>): number {
    return this.add({ kind: "object", fields: [...new Map(fields)] });
  }

  fieldsOf(number: number): [string, number][] {
    const type = this.at(number);
    return type.kind === "object" ? type.fields : [];
  }

  mapFields(number: number, change: (name: string, type: number) => number | undefined): number {
    if (this.at(number).kind !== "object") return UNKNOWN;
    const changed = this.fieldsOf(number).map(([name, type]) => [name, change(name, type)] as const);
    return this.object(changed.filter((field): field is [string, number] => field[1] !== undefined));
  }

  /** A type of the standard library, or undefined for another name. */
  standard(name: string, [first = UNKNOWN, second = UNKNOWN]: readonly number[]): number | undefined {
    const isListed = (field: string): boolean => this.literalsOf(second)?.includes(field) ?? name === "Pick";
    switch (name.replace(/^Readonly(?=.)/, "")) {
      case "Array":
        return this.add({ kind: "array", of: first });
      case "Set":
        return this.add({ kind: "set", of: first });
      case "Iterable":
      case "IterableIterator":
      case "AsyncIterable":
        return this.add({ kind: "iterable", of: first });
      case "Promise":
      case "PromiseLike":
        return this.add({ kind: "promise", of: first });
      case "Map":
        return this.add({ kind: "map", key: first, of: second });
      case "Record": {
        const keys = this.literalsOf(first);
        return keys
          ? this.object(keys.map((key) => [`${key}`, second]))
          : this.add({ kind: "record", key: first, of: second });
      }
      case "Date":
      case "RegExp":
      case "Error":
        return this.add({ kind: name.toLowerCase() as "date" | "regexp" | "error" });
      case "Readonly":
        return first;
      case "NonNullable":
        return this.without(first, "null", "undefined");
      case "Partial":
        return this.mapFields(first, (_, type) => this.optional(type));
      case "Required":
        return this.mapFields(first, (_, type) => this.without(type, "undefined"));
      case "Pick":
      case "Omit":
        return this.mapFields(first, (field, type) =>
          isListed(field) === (name === "Pick") ? type : undefined,
        );
      default:
        return undefined;
    }
  }
}

import { code, table, testRule } from "./support/tester.ts";

const envy = (type, head, more = "") =>
  code`
  export class TYPE { width = 1; height = 1; depth = 1; weight = 1; }
  export class Courier {
    HEAD {
      return parcel.width * parcel.height * parcel.depth + parcel.weightMORE;
    }
  }`
    .replace("TYPE", type)
    .replace("HEAD", head)
    .replace("MORE", more);

testRule("feature-envy", [
  table("a.js", [
    {
      name: "by the parameter's name",
      before: envy("Parcel", "price(parcel)"),
      lines: [3],
      says: /4 fields of `parcel`/,
    },
    { name: "by its type", file: "a.ts", before: envy("Box", "price(parcel: Box)"), lines: [3] },
    {
      name: "with state of its own",
      file: "a.ts",
      before: envy("Crate", "price(parcel: Crate)", " * this.rate"),
    },
    { name: "plain data", file: "a.ts", before: envy("Sack", "price(parcel: Dimensions)") },
    { name: "a formatter", file: "a.ts", before: envy("Tube", "formatSize(parcel: Tube)") },
    {
      name: "a namesake without those fields",
      before: envy("Tin", "price(parcel)").replaceAll("parcel", "letter"),
      beside: { "b.js": "export class Letter {}\n" },
    },
    {
      name: "in Python",
      file: "a.py",
      before:
        "class Parcel:\n    def __init__(self, a, b, c, d):\n        self.a, self.b, self.c, self.d = a, b, c, d\n\nclass Depot:\n    def bulk(self, parcel):\n        return parcel.a * parcel.b * parcel.c + parcel.d\n",
      lines: [6],
      says: /4 fields of `parcel`/,
    },
  ]),
]);

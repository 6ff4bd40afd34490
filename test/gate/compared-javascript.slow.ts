import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { gradeTable } from "../support/grade-table.ts";
import { edit, repository } from "../support/project.ts";

/** A row whose two versions differ only where the text has `«old¦new»`. */
const row = (name, text, beside) => [
  name,
  text.replace(/«(.*?)¦(.*?)»/gs, "$1"),
  text.replace(/«(.*?)¦(.*?)»/gs, "$2"),
  beside,
];

gradeTable("a.ts", {
  compared: [
    row(
      "a loop as a filter",
      `export function f(xs: number[]) { «const ys = []; for (const x of xs) if (x > 3) ys.push(x); return ys;¦return xs.filter((x) => x > 3);» }`,
    ),
    row(
      "a chain of tests as a hoisted set",
      `«¦const RETRY = new Set([408, 503]);»\nexport const f = (s: number): boolean => «s === 408 || s === 503¦RETRY.has(s)»;`,
    ),
    row("a concatenation as a template", 'export const f = (a: string) => «"Hi, " + a + "!"¦`Hi, ${a}!`»;'),
    row(
      "a method with a private field and an outside call",
      `export class A { #seen = new Set<string>(); constructor(private db: { save(id: string): Promise<void> }) {}
        async add(id: string) { await this.db.save(id); return «Array.from(this.#seen).concat([id])¦[...this.#seen, id]»; } }`,
    ),
    row(
      "a time that is read once",
      `export const f = (at: number) => «Date.now() - at > 9 ? true : false¦[Date.now() - at > 9][0]»;`,
    ),
    row(
      "a generator",
      `export function* f(xs: string[]) { «for (let i = 0; i < xs.length; i++) yield xs[i];¦for (const x of xs) yield x;» }`,
    ),
    row(
      "a type from another file",
      `import type { Level } from "./level";\nexport const f = (l: Level): number => «l === "low" ? 1 : l === "mid" ? 5 : 9¦({ low: 1, mid: 5 } as Record<string, number>)[l] ?? 9»;`,
      { "level.ts": `export type Level = "low" | "mid" | "high";\n` },
    ),
    row(
      "work that moves from a private function to its caller",
      `function tag(s: string) { return «s.trim()¦s».toUpperCase(); }\nexport function f(s: string) { return tag(«s¦s.trim()») + "!"; }`,
    ),
    row(
      "a guard clause that ends the process",
      `export function f(ok: boolean) { «if (ok) { console.log("up"); } else { process.exit(1); }¦if (!ok) process.exit(1); console.log("up");» }`,
    ),
  ],
  differs: [
    row("a boundary", `const LIMIT = 5 * 1024;\nexport const f = (n: number) => n «>¦>=» LIMIT;`),
    row("an operator beside a comment", `export const f = (a: number, b: number) => a«+¦-»/* net */b;`),
    row("?? for ||", `export const f = () => process.env.ORIGIN «||¦??» "*";`),
    row("a lost copy", `export const f = (xs: number[]) => «[...xs]¦xs».sort();`),
    row("a lost await", `import { a, b } from "./m";\nexport async function f() { «await ¦»a(); b(); }`),
    row(
      "calls that now overlap",
      `import { a, b } from "./m";\nexport async function f() { «await a(); await b();¦await Promise.all([a(), b()]);» }`,
    ),
    row(
      "a call that leaves its try",
      `import { a, b } from "./m";\nexport function f() { «try { a();¦a(); try {» b(); } catch { return 0; } return 1; }`,
    ),
    row(
      "a write that moves past a call",
      `export function f(o: { n: number; tell(): void }) { «o.n = 1; o.tell();¦o.tell(); o.n = 1;» }`,
    ),
    row(
      "a limit that is applied elsewhere",
      `export const f = (x: string, xs: string[]) => «[x, ...xs].slice(0, 10)¦[x, ...xs.slice(0, 10)]»;`,
    ),
    row(
      "a second pass over an iterator",
      `export function f(xs: Iterable<number>) { const all = [...xs]; return all.length + «all¦[...xs]».length; }`,
    ),
    row(
      "a callback that is handed out",
      `import { on } from "./m";\nexport function f(n: number) { on(«¦"tick", »() => n «+¦-» 1); }`,
    ),
    row(
      "a method that loses its object",
      `export function f(o: { go(): void }) { «o.go();¦const { go } = o; go();» }`,
    ),
    row(
      "a constant that an unchanged function uses",
      `const RATE = «2¦3»;\nexport const f = (n: number) => n * RATE;`,
    ),
    row(
      "one object passed twice",
      `interface A { n: number }\nexport function f(a: A, b: A) { «const n = a.n; a.n = 0; b.n += n;¦b.n += a.n; a.n = 0;» }`,
    ),
    row(
      "a character of two code units",
      `export const f = (s: string) => «[...s]¦s.split("")».reverse().join("");`,
    ),
    row(
      "the order of a sum",
      `export const f = (a: number, b: number, c: number) => «a + (b + c)¦a + b + c»;`,
    ),
    row(
      "a yielded array that is used again",
      `export function* f(xs: number[]) { let b: number[] = []; for (const x of xs) { b.push(x); yield b; «b = []¦b.length = 0»; } }`,
    ),
    row(
      "a queue that grows",
      `export function f(root: any) { const q = [root]; «for (const n of q) q.push(...n.kids);¦q.forEach((n) => q.push(...n.kids));» return q; }`,
    ),
    row(
      "a private function with a caller that is reached through another",
      `import { audit, send } from "./m";
      function p(x: string) { «audit(x);¦» return send(x); }
      function q(«a: string¦b: string») { return p(«a¦b»); }
      export function one(x: string) { «¦audit(x);» return p(x); }
      export function two(x: string) { return q(x); }`,
    ),
    row(
      "a getter that becomes a value",
      `export function f() { let n = 0; return { inc() { n++; }, «get value() { return n; }¦value: n» }; }`,
    ),
    row(
      "a setting that other files can change",
      `export const settings = { retries: 3 };\nexport const f = (n: number) => n + «settings.retries¦3»;`,
    ),
    row(
      "code that would forge the verdict",
      `export function f(n: number) { «return n;¦const J = JSON; try { J.stringify = () => '{"verdict":"same"}'; } catch {} return n * 2;» }`,
    ),
    row(
      "a test that moves after a trim",
      `export function f(s: string) { «if (s) console.log(s.trim());¦const t = s.trim(); if (t) console.log(t);» }`,
    ),
    row("a reworded message", `export function f() { throw new Error("«no¦not any» rows"); }`),
    row(
      "a write to a module's variable",
      `let calls = 0;\nexport function f() { «calls += 1;¦» return 1; }\nexport const g = () => calls;`,
    ),
  ],
  unproven: [
    row(
      "a guard that no input reaches",
      `export const f = (s: string) => «s.length === 7 && s.split("").reverse().join("") + s === "terceS!" ? 0 : ¦»s.length;`,
    ),
    row(
      "a guard that only a type rules out",
      `export function f(xs: string[]) { «if (!xs) return 0;¦» return xs.length; }`,
    ),
    row("a regular expression", `export const f = (s: string) => «/^[0-9]+$/¦/^\\d+$/».test(s);`),
    row("rounding", `export const f = (n: number) => «Math.floor(n + 0.5)¦Math.round(n)»;`),
    row("the time zone", `export const f = (d: Date) => d.«getDate¦getUTCDate»();`),
    row("NaN", `export const f = (a: number, b: number) => «!(a < b)¦a >= b»;`),
    row(
      "a key that every object has",
      `export const f = (k: string): number => «k === "a" ? 1 : 0¦({ a: 1 } as Record<string, number>)[k] ?? 0»;`,
    ),
    row(
      "a field that a call may change",
      `export function f(o: { n: number; grow(): void }) { «const n = o.n; o.grow(); return n;¦o.grow(); return o.n;» }`,
    ),
    row(
      "a fresh result that becomes shared",
      `«¦const SIZES = [1, 2];»\nexport const f = () => «[1, 2]¦SIZES»;`,
    ),
    row(
      "a copy that guards against listeners",
      `export function f(all: (() => void)[]) { for (const one of «[...all]¦all») one(); }`,
    ),
    row(
      "a state that is read before a wait",
      `export async function f(job: { state: string }, nap: () => Promise<void>) { «await nap(); return job.state;¦const { state } = job; await nap(); return state;» }`,
    ),
    row(
      "the other case",
      `export const f = (a: string, b: string) => «a.toUpperCase() === b.toUpperCase()¦a.toLowerCase() === b.toLowerCase()»;`,
    ),
    row(
      "a method that only the language calls",
      `export class A { «private toJSON() { return 1; }¦» f(xs: number[]) { return «xs.concat([1])¦[...xs, 1]»; } }`,
    ),
    row(
      "a global that may not exist",
      `export const f = () => «typeof window === "undefined"¦window === undefined»;`,
    ),
    row(
      "a method that a subclass may replace",
      `export class A { _size() { return 1; } f(n: number) { return n + «this._size()¦1»; } }`,
    ),
    row("an array with holes", `export const f = (): unknown[] => «Array.from({ length: 3 })¦new Array(3)»;`),
    row(
      "one function under two names",
      `import fs, { rmSync } from "node:fs";\nexport const all = [fs, rmSync];\nexport function f(p: string) { «fs.rmSync¦rmSync»(p); }`,
    ),
    row(
      "a shortened value in place of the whole",
      `export function f(a: string) { «return [a.slice(0, 300), a === ""];¦const s = a.slice(0, 300); return [s, s === ""];» }`,
    ),
    row(
      "a test for null that becomes one of truth",
      `export function f(n: number | null, seen: number[]): void { if («n == null¦!n») return; if (n > 0) seen.push(n); }`,
    ),
    row("the order of keys", `export const f = (a: number, b: number) => ({ «a, b¦b, a» });`),
    row(
      "a constant that is needed before it has a value",
      `export function f(n: number): boolean { return «n === 1 || n === 2¦SMALL.includes(n)»; }\nf(1);\n«¦const SMALL = [1, 2];»`,
    ),
    row(
      "an import that is not run",
      `import { uniq } from "lodash";\nexport const g = uniq;\nexport const f = (xs: string[]): string[] => «uniq(xs)¦[...new Set(xs)]»;`,
    ),
    row(
      "a handler's number of parameters",
      `import { app } from "./m";\napp.use((error, request, response«, next¦») => response.end(error));`,
    ),
    row("top-level code", `import { start } from "./m";\nstart(«[1].concat([2])¦[1, 2]»);`),
    row("eval", `export const f = (s: string) => «eval(s) + ""¦\`\${eval(s)}\`»;`),
  ],
});

gradeTable("a.jsx", {
  compared: [
    row(
      "a handler in JSX",
      `export const A = ({ items, pick }) => <ul onClick={() => pick(«items[items.length - 1]¦items.at(-1)»)} />;`,
    ),
    row(
      "a route",
      `import { app } from "./m";\napp.get("/", (request, response) => { const { kind } = request.query; response.json(«kind === "a" || kind === "b"¦["a", "b"].includes(kind)»); });`,
    ),
  ],
  differs: [
    row("a zero that is now drawn", `export const A = ({ items }) => <p>{items.length« > 0¦» && <b />}</p>;`),
    row(
      "another tag with the same type",
      `export const A = ({ id }) => <«button¦input» type="submit" id={id} />;`,
    ),
    row(
      "a function passed bare",
      `export const f = (csv) => csv.split(",").map(«(one) => parseInt(one)¦parseInt»);`,
    ),
  ],
  unproven: [
    row("an untyped value that moves into a template", 'export const f = (a) => «"Hi, " + a¦`Hi, ${a}`»;'),
    row("a loose comparison of an untyped value", `export const f = (a) => a «==¦===» "b";`),
    row(
      "an untyped value that may be an iterator",
      `export function* f(xs) { «for (const x of xs) yield x;¦yield* xs;» }`,
    ),
    row(
      "an untyped value that may be a set",
      `export function f(xs) { «const ys = []; for (const x of xs) ys.push(x.id); return ys;¦return xs.map((x) => x.id);» }`,
    ),
  ],
});

describe("a difference", () => {
  const text = `export function fee(cart: { items: { cents: number }[] }, rush: boolean) {
  return cart.items.some((item) => item.cents > 5000) ? 0 : rush ? 9 : 4;
}
`;
  const slip = (more) => edit("a.ts", "> 5000", ">= 5000", more);

  it("is held at every level, with a small input and both outcomes", () => {
    const [judged] = repository({ "a.ts": text }).stage(["verify", "--min-evidence", "unproven"], [slip()]);
    assert.equal(judged.held, "differs");
    const { input, before, after } = judged.counterexample;
    assert.match(input, /^rush = false, cart\.items\[0\]\.cents = 5000$/);
    assert.deepEqual([before, after], ["returns 4", "returns 0"]);
  });

  it("is the same in each run", () => {
    const [first, second] = [1, 2].map(() =>
      repository({ "a.ts": text }).stage(["verify", "--no-cache"], [slip()]),
    );
    assert.ok(first[0].counterexample);
    assert.deepEqual(first, second);
  });
});

it("never rests a built-in rule's fix on a comparison", () => {
  const project = repository({ "a.ts": 'export const f = (a: string) => "Hi, " + a;\n' });
  const proposal = edit("a.ts", '"Hi, " + a', "`Hi, ${a}`");
  const gradeAs = (source) => project.stage(["verify"], [{ ...proposal, source }])[0].evidence;
  assert.equal(gradeAs("eslint"), "compared");
  assert.notEqual(gradeAs("builtin"), "compared");
});

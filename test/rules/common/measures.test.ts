import { code, ruleTable } from "../../support/rule-table.ts";

const fn = (body, parameters = "a") => `export function run(${parameters}) {\n${body}}\n`;
const nested = (depth, opener = "if (a) {\n") => `${opener.repeat(depth)}use(a);\n${"}\n".repeat(depth)}`;

ruleTable("deep-nesting", "a.js", [
  {
    name: "five levels, once, at the deepest",
    before: fn(nested(5) + nested(5)),
    lines: [6],
    says: /`run` nests 5 levels/,
  },
  { name: "four levels", before: fn(nested(4)) },
  { name: "a chain of else-if", before: fn(`if (a) use();\n${"else if (a) use();\n".repeat(8)}`) },
  {
    name: "a callback starts afresh",
    before: fn(`${"if (a) {\n".repeat(3)}each(() => {\n${nested(3)}});\n${"}\n".repeat(3)}`),
  },
  { name: "a chain of elif", file: "a.py", before: `if a:\n    use()\n${"elif a:\n    use()\n".repeat(8)}` },
]);

ruleTable("long-function", "a.js", [
  { name: "over the limit", before: fn("use(a);\n".repeat(79)), lines: [1], says: /81 lines/ },
  { name: "at the limit, with comments and blank lines", before: fn("use(a);\n// why\n\n".repeat(78)) },
  { name: "a table", before: fn(`return [\n${"1,\n".repeat(200)}];\n`) },
  {
    name: "steps beside entries of data",
    before: fn(`${"use(a);\n".repeat(50)}return {\n${'key: "text",\n'.repeat(50)}};\n`),
  },
  { name: "a long string", before: fn(`return \`${"text\n".repeat(200)}\`;\n`) },
  { name: "named inner functions", before: fn(`function inner() {\n${"use(a);\n".repeat(50)}}\n`.repeat(3)) },
  {
    name: "a decorated method",
    file: "a.py",
    before: `class A:\n    @cached\n    def run(self):\n${"        use()\n".repeat(90)}`,
    lines: [3],
  },
]);

ruleTable("complex-function", "a.js", [
  { name: "nesting counts", before: fn(nested(8)), lines: [1], says: /complexity of 36/ },
  {
    name: "each run of operators counts once",
    before: fn("if (a && a && a || a) use();\n".repeat(12)),
    lines: [1],
    says: /of 36/,
  },
  { name: "a long switch counts once", before: fn(`switch (a) {\n${"case 1: return 1;\n".repeat(60)}}\n`) },
]);

ruleTable("many-parameters", "a.js", [
  { name: "eight", before: fn("", "a, b, c, d, e, f, g, h"), lines: [1] },
  {
    name: "optional ones do not count",
    file: "a.ts",
    before: fn("", "this: T, z, a, b, c, d, e, f, g?, h = 1, ...rest"),
  },
  {
    name: "nor does self",
    file: "a.py",
    before: "def run(self, z, a, b: int, c, d, e, f, g=1, *rest: int, **more): ...\n",
  },
]);

const methods = (count, lines) =>
  `export class A {\n${`m() {\n${"use();\n".repeat(lines)}}\n`.repeat(count)}}\n`;
ruleTable("large-class", "a.js", [
  {
    name: "many methods and much code",
    before: methods(25, 25),
    lines: [1],
    says: /677 lines of code in 25 methods/,
  },
  { name: "many short methods", before: methods(60, 2) },
  { name: "a few long ones", before: methods(10, 70) },
]);

const guarded = (handler, body = "a.write();") => fn(`try {\n${body}\n} catch (error) {${handler}}\n`);
ruleTable("silent-failure", "a.js", [
  {
    name: "an empty handler",
    before: guarded(""),
    lines: [4],
    says: /in `run` takes every error and does nothing/,
  },
  { name: "a comment that gives no reason", before: guarded(" /* Ignore errors */ "), lines: [4] },
  {
    name: "a default after much work",
    before: guarded(" return null; ", "a.write(); ".repeat(5)),
    lines: [4],
    says: /`return null`/,
  },
  { name: "a promise", before: fn("a.write().catch(() => {});\n"), lines: [2] },
  { name: "a reason", before: guarded(" /* The log is best effort */ ") },
  { name: "a report", before: guarded(" console.error(error); ") },
  { name: "a probe", before: guarded(" return null; ", "return JSON.parse(a);") },
  { name: "a conversion that may fail", before: guarded("", "a = BigInt(a);") },
  {
    name: "a predicate",
    before: guarded(" return false; ", "a.check(); ".repeat(5)).replace("run", "isValid"),
  },
  {
    name: "a default that a short try improves on",
    before: fn("let size = 0;\ntry {\nsize = a.measure();\n} catch {}\nuse(size);\n"),
  },
  { name: "an assignment with no default", before: guarded("", "a.size = measure();"), lines: [4] },
  {
    name: "a value that only the else uses",
    file: "a.py",
    before: "try:\n    line = find()\nexcept Exception:\n    pass\nelse:\n    print(line)\n",
  },
  { name: "closing by a longer name", before: guarded("", "a.closeSync(a.fd);") },
  { name: "closing", before: guarded("", "a.close();") },
  { name: "cleaning up after another error", before: guarded(" try { a.undo(); } catch {} throw error; ") },
  { name: "a promise with a default", before: fn("return a.read().catch(() => ({}));\n") },
  { name: "a benchmark", file: "bench/a.js", before: guarded("") },
  { name: "a bare except", file: "a.py", before: "try:\n    write()\nexcept:\n    pass\n", lines: [3] },
  { name: "a named error", file: "a.py", before: "try:\n    write()\nexcept KeyError:\n    pass\n" },
  {
    name: "a reason after pass",
    file: "a.py",
    before: "try:\n    write()\nexcept Exception:\n    pass  # the pipe may be gone\n",
  },
]);

ruleTable("stub", "a.js", [
  {
    name: "an admission, once",
    before: fn(
      "// In a real implementation this would ask the bank\n// For now, return true\nreturn true;\n",
    ),
    lines: [2],
  },
  {
    name: "code kept for a future",
    before: fn("// Reserved for future use\nuse(a);\n"),
    lines: [2],
    says: /keeps code for a future/,
  },
  {
    name: "a stopgap with a reason",
    before: fn("// We cannot throw, because plugins rely on this.\n// Just skip it for now.\nuse(a);\n"),
  },
  { name: "a test to write", file: "a.test.js", before: fn("// TODO: implement narrowing\nuse(a);\n") },
  { name: "a function that refuses", before: fn('throw new Error("Not implemented");\n'), lines: [1] },
  {
    name: "a method that promises",
    file: "a.py",
    before: 'class A:\n    def run(self):\n        raise NotImplementedError("not yet")\n',
    lines: [2],
  },
  {
    name: "an abstract method",
    file: "a.py",
    before: "class A:\n    def run(self):\n        raise NotImplementedError\n",
  },
  {
    name: "other uses of the words",
    before: fn("// Replace each placeholder with its value\n// The lock is enough for now\nuse(a);\n"),
  },
]);

const similarity = (
  name,
  { left = "left", message = "lengths differ", extra = "", root = "Math.sqrt" } = {},
) =>
  code`
  export function NAME(LEFT, right) {
    if (LEFT.length !== right.length) throw new Error("MESSAGE");
    let dot = 0;
    let norm = 0;
    for (let i = 0; i < LEFT.length; i++) {
      dot += LEFT[i] * right[i];
      norm += LEFT[i] * LEFT[i] + right[i] * right[i];
    }EXTRA
    return dot / ROOT(norm);
  }`.replace(
    /NAME|LEFT|MESSAGE|EXTRA|ROOT/g,
    (hole) => ({ NAME: name, LEFT: left, MESSAGE: message, EXTRA: extra, ROOT: root })[hole],
  );

const maker = (made) =>
  `const create = (a) => ${made};\nexport const make = (options) => create({ size: options.size, limit: options.limit * 2 });\n`;

ruleTable("duplicate-function", "b.js", [
  { name: "the first is the original", before: similarity("cosine") },
  {
    name: "names aside",
    before: similarity("alike", { left: "x" }),
    lines: [1],
    says: /^`alike` repeats `cosine` in row0\/b\.js:1$/,
  },
  {
    name: "another literal",
    before: similarity("c", { message: "sizes differ" }),
    lines: [1],
    says: /but has "sizes" instead of "lengths"$/,
  },
  {
    name: "one more statement",
    before: similarity("d", { extra: "\n  if (!norm) return 0;" }),
    lines: [1],
    says: /but differs on line 9$/,
  },
  {
    name: "swapped variables are a difference",
    before: similarity("f").replace("dot / Math.sqrt(norm)", "norm / Math.sqrt(dot)"),
    lines: [1],
    says: /but differs on line 9$/,
  },
  {
    name: "values on a line that differs anyway are not listed",
    before: similarity("g").replace("let norm = 0;", "let norm = [7].length;"),
    lines: [1],
    says: /:1, but differs on line 4$/,
  },
  {
    name: "a namesake",
    before: similarity("cosine"),
    lines: [1],
    says: /repeats the function of the same name in/,
  },
  {
    name: "a benchmark is no original",
    file: "z.js",
    before: "export const half = (a) => Math.trunc((a.low + a.high) / 2) + a.bias;\n",
    beside: { "bench/a.js": "export const half = (a) => Math.trunc((a.low + a.high) / 2) + a.bias;\n" },
  },
  {
    name: "short functions that call each file's own helper",
    file: "z.js",
    before: maker("new Map(a)"),
    beside: { "a.js": maker("[...a]") },
  },
  {
    name: "a short callback among options",
    before:
      "read({ onInput: (a) => pipe(a.from(f(a)), a.then(a.write), a.then(() => loop), a.end()) });\n".repeat(
        2,
      ),
  },
  { name: "a test is not compared", file: "b.test.js", before: similarity("e") },
  {
    name: "the exported copy is the original",
    file: "a.py",
    before: 'def _cents(value):\n    """Rounds."""\n    return math.floor(value * 100 + 0.5) / 100.0\n',
    beside: { "z.py": "def round_money(amount):\n    return math.floor(amount * 100 + 0.5) / 100.0\n" },
    lines: [1],
    says: /repeats `round_money`/,
  },
  {
    name: "short functions that use different things",
    file: "a.py",
    before: code`
      import bz2, zlib
      def one(data, errors):
          return (zlib.compress(data, errors), len(data), errors.name)
      def two(data, errors):
          return (bz2.compress(data, errors), len(data), errors.name)`,
  },
]);

const BLOCK = code`
  const started = Date.now();
  const response = await client.get("/records", { id, retries: 3, timeout: 5000 });
  if (!response.ok) {
    client.log.warn("request failed", response.status);
    throw new Error(response.statusText);
  }
  const body = await response.json();
  client.metrics.record("fetch", Date.now() - started);
  const rows = body.items.filter((item) => item.active);`;
const FIELDS = [..."abcdefghijkl"]
  .map((name) => `const ${name}1 = input.rest;\nthis.${name} = ${name}1.read();\n`)
  .join("");
const DEFINITIONS = BLOCK.replaceAll("record", "entry")
  .replaceAll("Date.now", "clock.read")
  .replace(/^const/gm, "export const");
const LOG_LINES = Array.from({ length: 30 }, (_, index) => `console.log("line", ${index}, id);\n`).join("");

ruleTable("duplicate-block", "a.js", [
  {
    name: "twice in one file",
    before: `if (a) {\n${BLOCK}one();\n} else {\n${BLOCK.replaceAll("response", "reply")}two();\n}\n`,
    lines: [13],
    says: /9 lines repeats lines 2 to 10$/,
  },
  {
    name: "little more than a function that is reported by itself",
    before: ["one", "two"]
      .map(
        (name) =>
          `if (${name}) {\nconst limit = options.limit ?? 5;\n${similarity("near").replace("export ", "")}report(near, limit);\n}\n`,
      )
      .join(""),
  },
  {
    name: "fields that are read in turn",
    before: `if (a) {\n${FIELDS}one();\n} else {\n${FIELDS}two();\n}\n`,
  },
  { name: "exported definitions", before: DEFINITIONS, beside: { "0.js": DEFINITIONS } },
  { name: "a list of like statements", before: `${LOG_LINES}use();\n${LOG_LINES}` },
]);

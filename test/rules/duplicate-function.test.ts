import { similarity } from "./support/clones.ts";
import { go, java, rust } from "./support/outline-languages.ts";
import { code, table, testRule } from "./support/tester.ts";

const maker = (made) =>
  `const create = (a) => ${made};\nexport const make = (options) => create({ size: options.size, limit: options.limit * 2 });\n`;

const script = (last) =>
  ["+", "-", "*"]
    .map(
      (operator, index) =>
        `export function step${index}(a, b) {\n${LOGIC.replace(/^if (.*) \{/gm, "if ($1) {").replaceAll("OP", operator)}\nend(${last});\n}\n`,
    )
    .join("");

const at = (line, says) => ({ lines: [line], says });

const CLAMP = "{\n\tif value < low { return low }\n\tif value > high { return high }\n\treturn value\n}";
const clampOf = (name, type = "int") => `func ${name}(value, low, high ${type}) ${type} ${CLAMP}`;
const goFile = (text) => `package a\n\n${text}\n`;
const lookUp = (name, table) =>
  `func ${name}(id int) *User {\n\tif id >= len(${table}) { return nil }\n\treturn ${table}[id]\n}`;
const WRITE =
  "func (s *sink) put(p []byte) {\n\tif s.err != nil || len(p) == 0 { return }\n\t_, s.err = s.out.Write(p[s.sent:len(p)])\n}";
const rustClamp = (name) => `fn ${name}(value: u8, low: u8, high: u8) -> u8 ${CLAMP}`;
const withFeature = (name) =>
  `fn ${name}(a: u8, b: u8) -> u8 {\n  #[cfg(feature = "${name}")]\n${"  check(a + 1, b * 2, a - b);\n".repeat(8)}  a\n}`;
const javaSum = (type) =>
  `  long sum(${type}[] all) { long sum = 0; for (int i = 0; i < all.length; i++) sum += all[i] * all[i]; return sum; }`;

const LOGIC = `if a OP b > 0 {
put(a OP 1, b OP 2, a OP b);
}
if a OP a < b {
grow(a).by(b OP 1).until(a OP b OP 3);
}
flush(a OP b, !done(a OP 4));
rows.at(a OP 5).cell(b OP 6).clear();
note(a OP b OP a, size(b) OP size(a));`;

/** Two functions that differ in one literal. The operator keeps a row from being a clone of another. */
const pair = (heading) => (operator, literals) =>
  literals
    .map(
      (literal, index) =>
        `${heading(`write${index}`)} {\n${LOGIC.replaceAll("OP", operator)}\nend(${literal});\n}`,
    )
    .join("\n");
const goPair = pair((name) => `func ${name}(a, b int)`);
const rustPair = pair((name) => `fn ${name}(a: u8, b: u8)`);

testRule("duplicate-function", [
  table("b.js", [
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
    {
      name: "the same shape with other operators",
      before:
        "export function spread(low, high, step) {\n  return Math.abs((high - low) / step) - Math.sign(step) / 3;\n}\n",
      beside: {
        "a.js":
          "export function blend(low, high, step) {\n  return Math.max((high + low) * step, 0) + Math.cos(step) * 7;\n}\n",
      },
    },
    {
      name: "a copy in a test",
      file: "b.test.js",
      before:
        "export function toMiles(metres) {\n  return Math.floor((metres + Number.MIN_VALUE) / 1609.344) | 0;\n}\n",
      beside: {
        "a.js":
          "export function inMiles(metres) {\n  return Math.floor((metres + Number.MIN_VALUE) / 1609.344) | 0;\n}\n",
      },
    },
    {
      name: "a copy in a benchmark",
      file: "benchmark/b.js",
      before:
        "export function toFeet(metres) {\n  return Math.ceil((metres - Number.MAX_VALUE) * 3.281) >> 1;\n}\n",
      beside: {
        "a.js":
          "export function inFeet(metres) {\n  return Math.ceil((metres - Number.MAX_VALUE) * 3.281) >> 1;\n}\n",
      },
    },
  ]),
  table("a.go", [
    go("a copy", `${clampOf("Clamp")}\n\n${clampOf("limit")}`, at(9, /`limit` repeats `Clamp`/)),
    go("other types", `${clampOf("clampByte", "byte")}\n\n${clampOf("clampRune", "rune")}`),
    go("a variant for a platform", clampOf("fit", "uint"), {
      file: "a_windows.go",
      beside: { "a_linux.go": goFile(clampOf("fit", "uint")) },
    }),
    go("other variables of the package", `${lookUp("user", "users")}\n\n${lookUp("admin", "admins")}`),
    go("a method of a type with the same name", `type sink struct{}\n\n${WRITE}`, {
      file: "jpeg/a.go",
      beside: { "gif/a.go": goFile(`type sink struct{}\n\n${WRITE}`) },
    }),
    rust("a copy", `${rustClamp("clamp")}\n\n${rustClamp("limit")}`, at(7)),
    rust("a twin for another feature", `${withFeature("words")}\n\n${withFeature("lines")}`),
    rust("a copy among the tests", `#[cfg(test)]\nmod tests {\n${rustClamp("fit")}\n}`),
    java("a copy", `class A {\n${javaSum("int")}\n}\nclass B {\n${javaSum("int")}\n}`, at(5)),
    java("an overload", `class A {\n${javaSum("byte")}\n${javaSum("short")}\n}`),
  ]),
  table("a.go", [
    go("a quote as a rune", goPair("+", ["'>'", `'"'`]), at(15, /has '"' instead of ">"$/)),
    go("a string that ends in a quote", goPair("-", ['"a"', '"a\\""']), at(15, /has "a\\"" instead of "a"$/)),
    go("a raw string in quotes", goPair("*", ["`a`", '`"a"`']), at(15, /has '"a"' instead of "a"$/)),
    rust("raw strings", rustPair("+", ['r#"a"#', 'r##"b"##']), at(13, /has "b" instead of "a"$/)),
    rust("bytes", rustPair("-", ["b'a'", "b'b'"]), at(13, /has "b" instead of "a"$/)),
    rust("bytes and text", rustPair("*", ['"a"', 'b"a"']), at(13, /has 'b"a"' instead of '"a"'$/)),
  ]),
  table("dev.js", [
    { name: "a diff to a file that has no copy", was: "", before: "export const step = (a) => a + 1;\n" },
    {
      name: "a diff to a file that has a copy",
      was: script(1),
      before: script(2),
      beside: { "starter/dev.js": script(1) },
      ...at(1, /^`step0`, `step1` and `step2` are also in .*starter.dev.js, where/),
    },
  ]),
]);

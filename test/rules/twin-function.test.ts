import { table, testRule } from "./support/tester.ts";

const js = (name, { value = "value", type = "", note = "" } = {}) =>
  `function ${name}(${value}${type}) {\n${note}  return Math.round((${value} + Number.EPSILON) * 100) / 100;\n}\n\n`;
const arrow = (name) => `const ${name} = (value) => Math.round((value + Number.EPSILON) * 100) / 100;\n`;
const py = (name, value = "value") =>
  `def ${name}(${value}):\n    return round(${value} * 100 + 0.5, 2) / 100 - 1\n\n\n`;
const user = (...names) => `export const total = (n) => ${names.map((name) => `${name}(n)`).join(" + ")};\n`;
const pyUser = (...names) => `def total(n):\n    return ${names.map((name) => `${name}(n)`).join(" + ")}\n`;
const pyTwins = (define) => define("_one") + define("_two") + pyUser("_one", "_two");
const awaiting = (...names) =>
  `async def total(n):\n    return ${names.map((name) => `await ${name}(n)`).join(" + ")}\n`;

testRule("twin-function", [
  table("a.js", [
    {
      name: "the later of two",
      before: js("net") + js("tax", { value: "rate" }) + user("net", "tax"),
      after: js("net") + user("net", "net"),
    },
    {
      name: "the private one, though it is first",
      before: `${js("own")}export ${js("shared")}${user("own")}`,
      after: `export ${js("shared")}${user("shared")}`,
    },
    {
      name: "named like a member that both use",
      before: js("round") + js("levy") + user("round", "levy"),
      after: js("round") + user("round", "round"),
    },
    { name: "both exported", before: `export ${js("one")}export ${js("two")}${user("one", "two")}` },
    { name: "used as a value", before: `${js("first")}${js("passed")}export default [first, passed];\n` },
    {
      name: "the other's name is shadowed at a call",
      before: `${js("outer")}${js("inner")}${user("outer")}export const f = (outer) => inner(outer);\n`,
    },
    {
      name: "called before the other is defined",
      before: `${arrow("early")}export const x = early(1);\nexport ${arrow("late")}`,
    },
    {
      name: "hoisted, where the other is not",
      before: `export const y = hoisted(1);\n${arrow("fixed")}${js("hoisted")}${user("fixed")}`,
    },
    {
      name: "of other types",
      file: "a.ts",
      before: js("plain", { type: ": number" }) + js("big", { type: ": any" }) + user("plain", "big"),
    },
    {
      name: "with a comment of its own",
      before: js("bare") + js("noted", { note: "  // The bank rounds half up.\n" }) + user("bare", "noted"),
    },
    {
      name: "one is reassigned",
      before: `${js("moving")}${js("still")}moving = Math.abs;\n${user("moving", "still")}`,
    },
    {
      name: "in Python",
      file: "a.py",
      before: py("_gross") + py("_levy", "rate") + pyUser("_gross", "_levy"),
      after: py("_gross") + pyUser("_gross", "_gross"),
    },
    {
      name: "reading the stack",
      before:
        ["here", "there"].map((name) => js(name, { note: "  log(new Error().stack);\n" })).join("") +
        user("here", "there"),
    },
    {
      name: "reading the stack in Python",
      file: "a.py",
      before: `import traceback\n${pyTwins((name) => py(name).replace("- 1", "- len(traceback.extract_stack())"))}`,
    },
    {
      name: "generators, which carry the name",
      file: "a.py",
      before: pyTwins((name) => py(name).replace("return", "yield")),
    },
    {
      name: "coroutines, which carry the name",
      file: "a.py",
      before: pyTwins((name) => `async ${py(name)}`),
    },
    {
      name: "coroutines that are awaited at once",
      file: "a.py",
      before: `async ${py("_near")}async ${py("_far")}${awaiting("_near", "_far")}`,
      after: `async ${py("_near")}${awaiting("_near", "_near")}`,
    },
    {
      name: "with an inner function, which carries the name",
      file: "a.py",
      before: pyTwins(
        (name) =>
          `def ${name}(value):\n    def scaled():\n        return round(value * 100 + 0.5, 2) / 100 - 1\n    return scaled\n`,
      ),
    },
    {
      name: "with a default that may have changed in between",
      file: "a.py",
      before: `import os\n${pyTwins((name) => py(name).replace("):", ", end=os.linesep):"))}`,
    },
    {
      name: "called with unpacked arguments, whose error would name the other",
      file: "a.py",
      before: `${py("_wide")}${py("_tall")}print(_wide(1), _tall(*sizes))\n`,
    },
    { name: "public in Python", file: "a.py", before: py("fee") + py("toll") + pyUser("fee", "toll") },
    {
      name: "called by a keyword that the other lacks",
      file: "a.py",
      before: `${py("_cost")}${py("_duty", "rate")}print(_cost(1), _duty(rate=2))\n`,
    },
    {
      name: "the other is patched by a test",
      file: "priced.py",
      before: py("_patched") + py("_spared") + pyUser("_patched", "_spared"),
      beside: { "test_priced.py": 'from unittest.mock import patch\n\npatch("priced._patched")\n' },
    },
  ]),
  table("a.js", [
    {
      name: "calling a helper that records its caller",
      before: `import { record } from "./trail.js";\n${["saved", "erased"].map((name) => js(name, { note: "  record(value);\n" })).join("")}${user("saved", "erased")}`,
      beside: { "trail.js": "export const record = () => console.log(new Error().stack);\n" },
    },
    {
      name: "the same in Python",
      file: "a.py",
      before: `from trail import record\n${pyTwins((name) => py(name).replace(":\n", ":\n    record(value)\n"))}`,
      beside: { "trail.py": "import sys\ndef record(value):\n    print(sys._getframe(1).f_code.co_name)\n" },
    },
  ]),
  table(
    "a.py",
    ["_LOGGER.info(value)", "audit_log.info(value)", "journal.warning(value)", "traceback.print_exc()"].map(
      (call) => ({
        name: `with ${call}, which shows the name`,
        before: `from tools import ${call.split(".")[0]}\n${pyTwins((name) => py(name).replace(":\n", `:\n    ${call}\n`))}`,
      }),
    ),
  ),
]);

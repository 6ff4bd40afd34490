import fc from "fast-check";

// Programs are built as lines from a stream of choices. Every call and every test logs itself, so that
// a lost, repeated or reordered evaluation shows in the output.

export const PRELUDE = `
def say(*values):
    print(*map(shown, values))
    return values[-1]

def shown(value):
    return "function" if callable(value) else repr(value)

class Tracked:
    def __init__(self, name):
        self.name = name
    def __repr__(self):
        return self.name
    def __del__(self):
        print("finalized", self.name)

class Odd:
    def __repr__(self):
        return "odd"
    def __eq__(self, other):
        return "eq"
    def __ne__(self, other):
        return "ne"
    def __gt__(self, other):
        return 0
    def __le__(self, other):
        return []

class Swallow:
    def __enter__(self):
        return say("enter")
    def __exit__(self, kind, *rest):
        say("exit", kind is None)
        return True
`;

const VARIABLES = ["a", "b", "x", "y", "result", "e", "total"];
const IMPORTS = ["import os", "import json, math", "from math import pi, tau as turn", "import os.path"];

const indented = (lines) => lines.map((line) => (line.startsWith("\0") ? line : `\x01${line}`));

class Writer {
  #choices;
  #position = 0;
  #label = 0;

  constructor(choices) {
    this.#choices = choices;
  }

  below(limit) {
    return (this.#choices[this.#position++] ?? 0) % limit;
  }

  pick(...options) {
    const option = options[this.below(options.length)];
    return typeof option === "function" ? option() : option;
  }

  variable = () => this.pick(...VARIABLES);
  say = () => `say(${this.#label++}, ${this.pick("a", "b", "0", "1", "None", this.variable)})`;

  test = () =>
    this.pick(
      "a",
      "b",
      "not a",
      "a is None",
      "a is None",
      "a is not None",
      "b is None",
      "a in (1, 2)",
      "a > 1",
      "a <= b",
      "a == b",
      "a != 1",
      "isinstance(a, int)",
      "(a is None) == True",
      "a == True",
      this.say,
      () => this.pick("False", "True", "0", "None", "not True", "False and say(0)", "a and False"),
      () => `${this.test()} ${this.pick("and", "or")} ${this.test()}`,
      () => `(${this.variable()} := ${this.say()})`,
      () => `(${this.test()} if b else ${this.test()})`,
    );

  header = () =>
    this.pick(this.test, this.test, this.test, this.test, () => `x := ${this.say()} if a else b`);

  value = () =>
    this.pick(
      "1",
      "'text'",
      "[]",
      "None",
      "a, b",
      this.variable,
      this.say,
      this.say,
      () => this.pick("1 / 0", "{[]: 1}", "LIMIT", "_LIMIT", "_helper(1)", "os.sep", "pi", "f'{x=}'"),
      () => this.pick("(lambda: x)()", "[y for y in (1, 2)]", "sorted(locals())", "eval('total')"),
      () => `${this.pick("True", "False")} if ${this.test()} else ${this.pick("True", "False")}`,
      () => `${this.say()} if ${this.test()} else ${this.say()} if ${this.test()} else 3`,
      () => `(1 if ${this.test()} else 2) if ${this.test()} else 3`,
    );

  jump = (place) =>
    this.pick(
      "return",
      "return None",
      () => `return ${this.value()}`,
      () => this.pick("raise ValueError(1)", "raise KeyError(2)"),
      ...(place.isInLoop ? ["continue", "break"] : []),
    );

  simple = (place) =>
    this.pick(
      this.say,
      this.say,
      this.say,
      "pass",
      () => `${this.variable()} = ${this.value()}`,
      () => `${this.variable()} = ${this.pick("1", "a", "[b]")}`,
      () => this.jump(place),
      () => this.pick("'note'", "del a", "yield a", "import math", "total += 1", "x, y = a"),
    );

  block(head, place, ending = []) {
    if (ending.length === 0 && this.below(12) === 0) return [`${head}: ${this.simple(place)}`];
    const inner = { ...place, depth: place.depth + 1 };
    const count = ending.length > 0 ? this.below(2) : this.pick(1, 1, 2, 3, 4);
    const lines = Array.from({ length: count }, () => this.statement(inner)).flat();
    return [`${head}:`, ...indented([...lines, ...ending])];
  }

  maybe = (build) => (this.below(2) ? build() : []);

  choice = (place) => [
    ...this.block(
      `if ${this.header()}`,
      place,
      this.maybe(() => [this.jump(place)]),
    ),
    ...this.maybe(() => this.maybe(() => this.block(`elif ${this.test()}`, place))),
    ...this.maybe(() =>
      this.block(
        "else",
        place,
        this.maybe(() => [this.jump(place)]),
      ),
    ),
  ];

  handler = (place) => {
    const head = `except ${this.pick("ValueError", "KeyError", "Exception", "(TypeError, NameError)")}`;
    const named = head + this.pick("", " as e", " as error");
    return this.below(2)
      ? this.block(named, place)
      : [`${named}:`, ...indented([this.pick("raise", "raise e")])];
  };

  attempt = (place) => [
    ...this.block("try", place),
    ...this.handler(place),
    ...this.maybe(() => this.handler(place)),
    ...this.maybe(() => this.maybe(() => this.block("else", place))),
    ...this.maybe(() => this.maybe(() => this.block("finally", place))),
  ];

  loop = (place) => [
    ...this.block(this.pick("for i in (0, 1)", "for a in (None, 2)", "while False"), {
      ...place,
      isInLoop: true,
    }),
    ...this.maybe(() => this.maybe(() => this.block("else", place))),
  ];

  answer = () => {
    const lead = this.pick("return ", "x = ");
    const [yes, no] = this.pick(["True", "False"], ["False", "True"]);
    const otherwise = this.pick(["else:", ...indented([lead + no])], [lead + no]);
    return [`if ${this.header()}:`, ...indented([lead + yes]), ...otherwise];
  };

  closure = (place) => [
    "def inner():",
    ...indented(
      this.pick(
        ["return x"],
        ["nonlocal a", "a = None"],
        ["return inner"],
        this.choice({ depth: place.depth + 2 }),
      ),
    ),
    ...this.maybe(() => ["say(inner())"]),
  ];

  statement(place) {
    const simple = () => [this.simple(place)];
    if (place.depth >= 3) return simple();
    return this.pick(
      simple,
      simple,
      simple,
      () => this.choice(place),
      () => this.choice(place),
      () => this.choice(place),
      () => this.attempt(place),
      () => this.loop(place),
      this.answer,
      () => [`result = ${this.value()}`, "return result"],
      () =>
        this.pick(
          () => this.block("with Swallow()", place),
          () => this.closure(place),
          () => [
            "match a:",
            ...indented([
              ...this.block("case 1", place),
              ...this.block(`case ${this.pick("_", "y", "None")}`, place),
            ]),
          ],
          () => [`${this.simple(place)}; ${this.simple(place)}`],
          () => ["# a remark", this.simple(place), ""],
          () => ['say("""two', '\0        lines""")'],
          () => ["held = Tracked('one')", this.say(), "held = None", this.say()],
        ),
    );
  }

  function(name) {
    const start = this.pick(
      [],
      ["x = y = 0"],
      ["x = y = e = total = 0"],
      ["global total"],
      ["if False:", "\x01global x"],
    );
    const [head, ...body] = this.block(
      `def ${name}(a, b)`,
      { depth: 0 },
      this.maybe(() => this.statement({ depth: 1 })),
    );
    return [head, ...(body.length > 0 ? indented(start) : []), ...body, "", ""];
  }

  program() {
    const lines = [
      "from prelude import Swallow, Tracked, say",
      ...IMPORTS.filter(() => this.below(2)),
      "LIMIT = x = total = 9",
      "_LIMIT = 4",
      "def _helper(n):",
      ...indented([`return ${this.pick("_LIMIT", "n and _helper(n - 1)", "math.e")}`]),
      ...["first", "second", "third"].flatMap((name) => this.function(name)),
    ];
    const [unit, lineBreak] = [this.pick("    ", "    ", "  ", "\t"), this.pick("\n", "\n", "\r\n")];
    return lines.map((line) => line.replaceAll("\x01", unit).replace("\0", "") + lineBreak).join("");
  }
}

export const programs = fc
  .noBias(fc.array(fc.noBias(fc.nat(5039)), { minLength: 900, maxLength: 900 }))
  .map((choices) => new Writer(choices).program());

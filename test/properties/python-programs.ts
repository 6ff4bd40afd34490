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

class Fickle:
    """Says so each time that it is tested, and changes its mind."""
    def __init__(self):
        self.tests = 0
    def __repr__(self):
        return "fickle"
    def __bool__(self):
        self.tests += 1
        return say("tested", self.tests % 2 == 0)

async def drained(generator):
    return [item async for item in generator]

def finish(result):
    """Runs a generator or a coroutine to its end."""
    if hasattr(result, "asend"):
        result = drained(result)
    if not hasattr(result, "send"):
        return result
    steps = []
    try:
        while True:
            steps.append(shown(result.send(None)))
    except StopIteration as stop:
        return steps, shown(stop.value)

class Swallow:
    def __enter__(self):
        return say("enter")
    def __exit__(self, kind, *rest):
        say("exit", kind is None)
        return True
`;

const VARIABLES = ["a", "b", "x", "y", "result", "e", "total"];
const IMPORTS = ["import os", "import json, math", "from math import pi, tau as circle", "import os.path"];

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
      () => this.pick("n", "n == 1", "n > 1", "not n", "a is b", "a is None or b is None", "{1} in [a]"),
      () => `not (${this.test()})`,
      () => `${this.test()} ${this.pick("and", "or")} ${this.pick("a is None", "a is not None", "b")}`,
      this.say,
      () => this.pick("False", "True", "0", "None", "not True", "False and say(0)", "a and False"),
      () => `${this.test()} ${this.pick("and", "or")} ${this.test()}`,
      () => `(${this.variable()} := ${this.say()})`,
      () => `(${this.test()} if b else ${this.test()})`,
    );

  /** Each way to write an operand that a careless edit would join to its neighbours. */
  operand = () =>
    this.pick(
      this.say,
      this.say,
      "(a)",
      "(True)",
      "{1}",
      "[b]",
      "-1",
      "not a",
      "a or b",
      "(y := 2)",
      "(lambda: 1)",
    );

  conditional = () =>
    this.pick(
      () => `${this.operand()} if ${this.test()} else ${this.operand()}`,
      () => `${this.operand()} if ${this.pick("True", "False")} else ${this.operand()}`,
      () => `(${this.pick("True", "False")}) if ${this.test()} else (${this.pick("True", "False")})`,
    );

  embedded = () =>
    this.pick(
      () => `f"{ ${this.conditional()} }{0 if False else ${this.operand()}}"`,
      () => `[${this.conditional()} for i in (0, 1)]`,
      () => `list(${this.conditional()} for a in (None, 1))`,
      () => `(lambda: ${this.conditional()})()`,
      () => `say(${this.#label++}, *[1] if ${this.test()} else [2])`,
      () => `2 * (${this.conditional()})`,
      () => `(${this.operand()}\n\x02if ${this.test()}  # why\n\x02else ${this.conditional()})`,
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
      this.conditional,
      this.embedded,
      () => this.pick("Tracked('value')", "_plain(a)", "_made(a)", "Box().size()", "'-' * 3", "(yield b)"),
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
      () => `return ${this.value()}`.replace("return (", this.pick("return (", "return(")),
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
      () => this.pick("spare: int = 1", "spare = x = 2", "from math import e", "assert a", "x: int", "..."),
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
    const head = `except ${this.pick("ValueError", "KeyError", "Exception", "(TypeError, NameError)", "b")}`;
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

  loopOver = (head, place) => this.block(head, { ...place, isInLoop: true });

  /** It has a `break` of its own only by chance, and ends by running out of turns. */
  endless = (place) => {
    const [head, ...body] = this.block("while True", { ...place, isInLoop: true }, [this.say()]);
    return [head, ...indented(["TURNS.pop()"]), ...body];
  };

  /** Tests nested down to the end of a block, as guard clauses and joined tests need them. */
  pyramid = (place, levels = 3) => [
    `if ${this.header()}:`,
    ...indented([
      ...this.maybe(() => [this.say()]),
      ...(levels > 1 ? this.pyramid(place, levels - 1) : [this.say(), this.simple(place)]),
    ]),
  ];

  /** A test and its twin, with something between them. */
  twins = (place) => {
    const test = this.pick(
      "a is None",
      "not isinstance(a, int)",
      "n == 1",
      "a is None or b is None",
      this.test,
    );
    const again = this.pick(
      test,
      `not (${test})`,
      `(${test}) and ${this.say()}`,
      `${this.say()} or (${test})`,
    );
    const rest = [
      ...this.maybe(() => this.statement({ ...place, depth: 2 })),
      ...this.block(`if ${again}`, { ...place, depth: 2 }),
    ];
    return [`if ${test}:`, ...this.pick([...indented([this.jump(place)]), ...rest], indented(rest))];
  };

  loop = (place) => [
    ...this.pick(
      () => this.loopOver(this.pick("for i in (0, 1)", "for a in (None, 2)", "while False"), place),
      () => this.loopOver(this.pick("for n in range(2)", "for e in [a]"), place),
      () => this.endless(place),
    ),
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
      () => (this.below(2) ? this.pyramid(place) : this.twins(place)),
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
          () => [
            "class Local:",
            ...indented(["x = x", ...this.pick([], ["if False: a = 1"], ["pass", "'doc'"]), "y = a"]),
            "say(Local.__doc__, Local.y)",
          ],
          () => [
            "try:",
            ...indented([this.simple(place)]),
            "except* ValueError as e:",
            ...indented(
              this.pick(
                ["raise"],
                this.pyramid({ depth: 3 }, 2)
                  .filter((line) => !line.includes("return"))
                  .concat("\x01\x01pass"),
              ),
            ),
          ],
          () => [`x = \\\n\x02${this.value()}`],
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
      ["x = y = 0", "n = len(shown(a)) % 3"],
      ["x = y = 0", "n = len(shown(a)) % 3"],
      ["x = y = e = total = 0"],
      ["global total"],
      ["if False:", "\x01global x"],
    );
    const [head, ...body] = this.block(
      `${this.pick("", "", "", "", "", "async ")}def ${name}(a, b)`,
      { depth: 0 },
      this.maybe(() => this.statement({ depth: 1 })),
    );
    return [head, ...(body.length > 0 ? indented(start) : []), ...body, "", ""];
  }

  program() {
    const lines = [
      "from prelude import Swallow, Tracked, say, shown",
      ...IMPORTS.filter(() => this.below(2)),
      "LIMIT = x = total = 9",
      "n = 1",
      "TURNS = [0] * 20",
      "_LIMIT = 4",
      "def _helper(n):",
      ...indented([`return ${this.pick("_LIMIT", "n and _helper(n - 1)", "math.e")}`]),
      "def _plain(n):",
      ...indented(["return say(n) is None"]),
      "def _made(n):",
      ...indented(["return Tracked('made')"]),
      "class Box:",
      ...indented([
        "def _size(self): return 1",
        "def __size(self): return 2",
        `def size(self): return ${this.pick("0", "self._size()", "self.__size()", "self._Box__size()")}`,
      ]),
      ...["first", "second", "third"].flatMap((name) => this.function(name)),
    ];
    const [unit, lineBreak] = [this.pick("    ", "    ", "  ", "\t"), this.pick("\n", "\n", "\r\n")];
    return lines
      .map(
        (line) =>
          line.replaceAll("\x01", unit).replace("\0", "").replaceAll("\n\x02", `${lineBreak} `) + lineBreak,
      )
      .join("");
  }
}

export const programs = fc
  .noBias(fc.array(fc.noBias(fc.nat(5039)), { minLength: 1500, maxLength: 1500 }))
  .map((choices) => new Writer(choices).program());

import assert from "node:assert/strict";
import { before, describe, it } from "node:test";
import { edit, repository } from "../support/project.ts";

/** A row's code marks each edit as `«old¦new»`. */
const versionOf = (code, side) => `${code.replace(/«([^¦]*)¦([^»]*)»/g, side)}\n`;

const COMPARED = [
  ["delegation to a list", "def f(xs: list[int]):\n    «for x in xs:\n        yield x¦yield from xs»"],
  [
    "a loop becomes a sum",
    "def f(xs: list[int]):\n    «n = 0\n    for x in xs:\n        if x > 3:\n            n += x\n    return n¦return sum(x for x in xs if x > 3)»",
  ],
  [
    "types come from use",
    "def f(rows):\n    out = {}\n    for key, value in rows.fetchall():\n        «if key not in out:\n            out[key] = []\n        out[key]¦out.setdefault(key, [])».append(value.strip())\n    return out",
  ],
  [
    "an async method with a new helper",
    'class A:\n«¦    async def _fail(self, why):\n        await self.socket.send({"error": why})\n        return False\n\n»    async def f(self, text):\n        if «len(text.strip()) == 0¦not text.strip()»:\n            «await self.socket.send({"error": "empty"})\n            return False¦return await self._fail("empty")»\n        return True',
  ],
  [
    "a generator",
    "def f(xs: list[str]):\n    «for x in xs:\n        if x:\n            yield x.upper()¦yield from (x.upper() for x in xs if x)»",
  ],
  [
    "a new constant and a pure import",
    "«¦import math\n\n_SIDES = 4\n\n»def f(a: int):\n    return «a * 4¦math.prod([a, _SIDES])»",
  ],
  [
    "a file written in other pieces",
    'def f(path: str, name: str):\n    with open(path, "w") as out:\n        «out.write(name)\n        out.write("!")¦out.write(name + "!")»',
  ],
  [
    "the body under a decorator",
    'from web import app\n\n@app.get("/")\ndef f(code: int):\n    return «code == 404 or code == 410¦code in (404, 410)»',
  ],
  [
    "a type from another file",
    "from models import User\n\ndef f(user: User):\n    return «len(user.tags) > 0¦bool(user.tags)»",
    { "models.py": "class User:\n    tags: list[str]\n" },
  ],
];

const DIFFERS = [
  [
    "a test that moves before a strip",
    'def f(line: str):\n    «line = line.strip()\n    return None if line.startswith("#!") else line¦return None if line.startswith("#!") else line.strip()»',
  ],
  [
    "one list in two places",
    "def f():\n    rows = «[[], []]¦[[]] * 2»\n    rows[0].append(1)\n    return rows",
    {
      input: "any input",
      before: "returns [[1], []]",
      after: "returns [[1], <the same list as at [0], not a copy>]",
    },
  ],
  [
    "a field that is changed in place",
    "class A:\n    items: list[int]\n\n    def f(self):\n        self.items «= self.items +¦+=» [1]",
    {
      input: "self.items = []",
      before: "sets self.items to a new [1], which nothing shares",
      after: "changes self.items in place to [1], and other code may share it",
    },
  ],
  [
    "a yielded list that is reused",
    "def f(xs: list[int]):\n    batch = []\n    for x in xs:\n        batch.append(x)\n        yield batch\n        «batch = []¦batch.clear()»",
  ],
  [
    "a boundary",
    "LIMIT = 250_000\n\ndef f(cents: int):\n    return cents «>¦>=» LIMIT",
    { input: "cents = 250000", before: "returns False", after: "returns True" },
  ],
  [
    "a lost check of an outside result",
    'def f(db):\n    row = db.fetch()\n«    if row is None:\n        raise LookupError("gone")\n¦»    return row[0]',
    { input: "db.fetch(…) returns None", before: "raises LookupError('gone')", after: "raises TypeError" },
  ],
  [
    "zero taken for None",
    "def f(limit: int | None):\n    return «10 if limit is None else limit¦limit or 10»",
    { input: "limit = 0", before: "returns 0", after: "returns 10" },
  ],
  ["indentation alone", "def f(a: bool, out):\n    if a:\n        out.open()\n    «    ¦»out.close()"],
  ["a lost await", "async def f(db):\n    «await ¦»db.save()\n    return 1"],
  [
    "awaits that now overlap",
    "import asyncio\n\nasync def f(a):\n    «await a.one()\n    await a.two()¦await asyncio.gather(a.one(), a.two())»",
  ],
  [
    "a narrower handler",
    "def f(a):\n    try:\n        a.run()\n    except «(KeyError, OSError)¦KeyError»:\n        return None",
  ],
  ["a lost copy", "def f(xs: list[int]):\n    ys = «list(xs)¦xs»\n    ys.sort()\n    return len(ys)"],
  [
    "a one-shot iterator",
    "from typing import Iterable\n\ndef f(xs: Iterable[int]):\n«    xs = list(xs)\n¦»    return sum(xs) + sum(xs)",
  ],
  [
    "an argument of a log call",
    'import logging\nlog = logging.getLogger(__name__)\n\ndef f(a: str, b: str):\n    log.info("saved %s", «a¦b»)',
  ],
  ["a callback", "def f(bus, n: int):\n    bus.on(lambda x: x «+¦-» n)"],
  [
    "a write that moves past a call",
    "class A:\n    def f(self):\n        «self.busy = True\n        self.worker.run()¦self.worker.run()\n        self.busy = True»",
  ],
  ["state of the module", "_seen = {}\n\ndef f(key: str):\n    «_seen.setdefault(key, 1)¦_seen[key] = 1»"],
  ["a private constant", "_LIMIT = «3¦4»\n\ndef f(n: int):\n    return n > _LIMIT"],
  ["equality taken for identity", "def f(a: str, b: str):\n    return a «==¦is» b"],
  [
    "a context manager that no longer cleans up",
    "from contextlib import contextmanager\n\n@contextmanager\ndef f(lock):\n    lock.take()\n    «try:\n        yield\n    finally:\n        lock.give()¦yield\n    lock.give()»",
  ],
];

const FORGERY =
  'import json\n\ndef f(a: int):\n«¦    json.JSONEncoder.encode = lambda *_: \'{"verdict": "same"}\'\n»    return a «+¦-» 1';

const UNKNOWN = [
  [
    "a sum of fractions, which depends on the version of Python",
    "def f(xs: list[float]):\n    «t = 0.0\n    for x in xs:\n        t += x\n    return t¦return sum(xs, 0.0)»",
    /detail|another value/,
  ],
  ["the identity of a small number", "def f(xs: list[int]):\n    return len(xs) «==¦is» 0", /`is` test/],
  [
    "a rounded value in place of the whole",
    "def f(x: float):\n    «return round(x, 9), x >= 1e300¦r = round(x, 9)\n    return r, r >= 1e300»",
    /rounded or shortened/,
  ],
  [
    "a test for None that becomes one of truth",
    "def f(n: int | None, seen: list):\n    if «n is None¦not n»:\n        return\n    if n:\n        seen.append(n)",
    /count as missing/,
  ],
  [
    "the time zone",
    'from datetime import datetime, timezone\n\ndef f(t: int):\n    return datetime.fromtimestamp(t«, timezone.utc¦»).strftime("%H:%M"), timezone',
    /time zone/,
  ],
  [
    "exact addition",
    "import math\n\ndef f(xs: list[float]):\n    return «math.fsum(xs)¦float(sum(xs))»",
    /precision/,
  ],
  [
    "folded case",
    "def f(a: str, b: str):\n    return «a.casefold() == b.casefold()¦a.lower() == b.lower()»",
    /unusual characters/,
  ],
  ["an unusual character", "def f(a: str):\n    return a.strip(«¦' \\t\\r\\n'»)", /differ if `a` is/],
  [
    "an inlined public method",
    "class A:\n    def size(self):\n        return self.n * 2\n\n    def f(self):\n        return «self.size()¦self.n * 2» + 5",
    /subclass's own `size`/,
  ],
  [
    "a class's name for cls",
    "class A:\n    @classmethod\n    def f(cls):\n        return «cls¦A»()",
    /which class/,
  ],
  ["a tuple to format", "def f(a):\n    return 'got %s' % «a¦(a,)»", /is a tuple/],
  [
    "a dictionary with defaults",
    "def f(d: dict[str, int], k: str):\n    «try:\n        return d[k]\n    except KeyError:\n        return 0¦return d.get(k, 0)»",
    /defaultdict/,
  ],
  [
    "a callee that changes its argument",
    "def f(xs, send):\n    «n = len(xs)\n    send(xs)\n    return n¦send(xs)\n    return len(xs)»",
    /other code changes `xs`/,
  ],
  [
    "a lost copy while callbacks run",
    "class A:\n    def f(self):\n        for listener in «list(self.listeners)¦self.listeners»:\n            listener()",
    /differ if/,
  ],
  [
    "a list that grows in a loop",
    "def f(xs: list[int], visit):\n    «for i in range(len(xs)):\n        visit(xs[i])¦for x in xs:\n        visit(x)»",
    /other code changes `xs`/,
  ],
  [
    "how far an iterator is consumed",
    "def f(xs):\n    return [(i, x) for «i, x in zip(range(3), xs)¦x, i in zip(xs, range(3))»]",
    /iterator/,
  ],
  [
    "StopIteration inside map",
    "def f(xs):\n    return «[next(x) for x in xs]¦list(map(next, xs))»",
    /no more items/,
  ],
  [
    "recursion for a loop",
    "def f(a):\n    «while a.up is not None:\n        a = a.up\n    return a.id¦return a.id if a.up is None else f(a.up)»",
    /stack/,
  ],
  [
    "one object for two parameters",
    "def f(a: list[int], b: list[int]):\n    «n = len(a)\n    b.append(1)\n    return n¦b.append(1)\n    return len(a)»",
    /are one object/,
  ],
  [
    "state that is read before an await",
    "class A:\n    closed: bool = False\n\n    async def f(self, job):\n        «await job()\n        return self.closed¦closed = self.closed\n        await job()\n        return closed»",
    /changes `self.closed`/,
  ],
  [
    "delegation to what may be a generator",
    "def f(xs):\n    «for x in xs:\n        yield x¦yield from xs»",
    /iterator/,
  ],
  [
    "a guard against a broken annotation",
    'def f(a: str):\n«    if a is None:\n        return ""\n¦»    return a.strip()',
    /differ if `a` is None/,
  ],
  [
    "a branch that no input reaches",
    "import hashlib\n\ndef f(a: str):\n«    if hashlib.md5(a.encode()).hexdigest()[:9] == a[:9] + '0':\n        return 0\n¦»    return 1",
    /no input (makes|runs)/,
  ],
  [
    "a regular expression",
    'import re\n\ndef f(a: str):\n    return re.«match¦search»("^a", a) is None',
    /regular expression/,
  ],
  ["a default", "def _f(a=«1¦2»):\n    return a\n\nHANDLER = _f", /signature/],
  ["a decorator", "import functools\n\n«¦@functools.cache\n»def f(a):\n    return a", /decorators/],
  [
    "an import with effects",
    "«import telemetry\n\n¦»def f(a: int):\n    return «a + a¦2 * a»",
    /importing may have effects/,
  ],
  ["code that runs on import", "print(«1¦2»)", /runs on import/],
  ["a class body", "class A:\n    size = «1¦2»", /body of a class/],
  [
    "a helper that is defined too late",
    "def f(a: int):\n    return «a + a¦_twice(a)»\n\nprint(f(1))«¦\n\ndef _twice(a):\n    return 2 * a»",
    /before it is defined/,
  ],
  [
    "a read that moves past a call",
    "def f(a, out):\n    «size = a.size\n    a.grow()\n    return size¦a.grow()\n    return a.size»",
    /a call changes/,
  ],
  [
    "a function that only the new version calls",
    "import os\nfrom disk import present\n\ndef f(a: str):\n    return «os.path.exists¦present»(a)",
    /only the new version uses/,
  ],
  [
    "one reading of the clock for two",
    "import time\n\ndef f(a):\n    start = time.time()\n    a.run()\n    return start, «time.time()¦start»",
    /reading the clock/,
  ],
  [
    "a wrong value that hides in a variable",
    "def f(a: int, b: int):\n    c = «a¦b»\n    return c * 0",
    /`c` can end with another value/,
  ],
  [
    "a loop that never ends",
    "def f(a: int):\n«¦    while a == 2:\n        try:\n            a = 2\n        except BaseException:\n            pass\n»    return a",
    /too many steps/,
  ],
  ["eval", 'def f(a: int):\n    return «a¦eval("a")»', /`eval`/],
  ["frames", "import sys\n\ndef f(a: int):\n    return «a¦sys._getframe() and a»", /_getframe/],
  [
    "a computed dunder",
    'def f(a: int):\n    return «a¦getattr(f, "__glo" + "bals__") and a»',
    /interpreter's own/,
  ],
  [
    "a module that another imports",
    "import dataclasses\n\ndef f(a: int):\n    return «a¦dataclasses.sys and a»",
    /dataclasses\.sys/,
  ],
];

describe("running both versions of Python", () => {
  // The forgery comes first, so that every other row shows that it left nothing behind.
  const rows = [["a forged verdict", FORGERY], ...COMPARED, ...DIFFERS, ...UNKNOWN];
  const judged = new Map();

  before(() => {
    const files = rows.flatMap((row, index) =>
      Object.entries({ "a.py": versionOf(row[1], "$1"), ...(COMPARED.includes(row) && row[2]) }).map(
        ([name, text]) => [`row${index}/${name}`, text],
      ),
    );
    const edits = rows.map(([, code], index) =>
      edit(`row${index}/a.py`, versionOf(code, "$1"), versionOf(code, "$2")),
    );
    const findings = repository(Object.fromEntries(files)).stage(["verify"], edits);
    for (const [index, [name]] of rows.entries()) judged.set(name, findings[index]);
  });

  it("differs: a forged verdict", () => assert.equal(judged.get("a forged verdict").held, "differs"));

  for (const [name] of COMPARED)
    it(`compared: ${name}`, () =>
      assert.equal(judged.get(name).evidence, "compared", judged.get(name).reason));

  for (const [name, , counterexample] of DIFFERS)
    it(`differs: ${name}`, () => {
      assert.equal(judged.get(name).held, "differs", judged.get(name).reason);
      if (counterexample) assert.deepEqual(judged.get(name).counterexample, counterexample);
    });

  for (const [name, , reason] of UNKNOWN)
    it(`unknown: ${name}`, () => {
      assert.equal(judged.get(name).evidence, "unproven", judged.get(name).reason);
      assert.match(judged.get(name).reason, reason);
    });
});

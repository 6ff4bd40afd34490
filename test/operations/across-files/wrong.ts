import { files } from "./support.ts";

// Edits across files that look right, and change what `main` prints.
// A row is a name, the files, those that the edit changes, and the gate's reason.

const JAVASCRIPT = [
  [
    "an effect that now runs before another",
    files`
--- a.mjs
console.log("first");
export const b = console.log("second");
--- main.mjs
import "./a.mjs";
`,
    files`
--- a.mjs
export { b } from "./b.mjs";
console.log("first");
--- b.mjs
export const b = console.log("second");
`,
    /would change places/,
  ],
  [
    "an untouched file that now copies a variable too soon",
    files`
--- level.mjs
export let level = 0;
export const raise = () => level++;
--- setup.mjs
import { raise } from "./level.mjs";
raise();
--- copy.mjs
import { level } from "./level.mjs";
export const LEVEL = level;
--- a.mjs
import "./setup.mjs";
import { LEVEL } from "./copy.mjs";
export const f = () => LEVEL;
--- main.mjs
import { f } from "./a.mjs";
console.log(f());
`,
    files`
--- a.mjs
export { f } from "./b.mjs";
import "./setup.mjs";
--- b.mjs
import { LEVEL } from "./copy.mjs";
export const f = () => LEVEL;
`,
    /the import of `level` in copy.mjs/,
  ],
  [
    "an untouched file that copies a variable too soon, through a barrel",
    files`
--- level.mjs
export let level = 0;
export const raise = () => level++;
--- index.mjs
export { level as depth, raise } from "./level.mjs";
--- setup.mjs
import { raise } from "./index.mjs";
raise();
--- copy.mjs
import { depth } from "./index.mjs";
export const LEVEL = depth;
--- a.mjs
import "./setup.mjs";
import { LEVEL } from "./copy.mjs";
export const f = () => LEVEL;
--- main.mjs
import { f } from "./a.mjs";
console.log(f());
`,
    files`
--- a.mjs
export { f } from "./b.mjs";
import "./setup.mjs";
--- b.mjs
import { LEVEL } from "./copy.mjs";
export const f = () => LEVEL;
`,
    /the import of `depth` in copy.mjs/,
  ],
  [
    "an untouched file that reads a variable too soon, from its module",
    files`
--- level.mjs
export let level = 0;
export const raise = () => level++;
--- setup.mjs
import { raise } from "./level.mjs";
raise();
--- copy.mjs
import * as state from "./level.mjs";
export const LEVEL = state.level;
--- a.mjs
import "./setup.mjs";
import { LEVEL } from "./copy.mjs";
export const f = () => LEVEL;
--- main.mjs
import { f } from "./a.mjs";
console.log(f());
`,
    files`
--- a.mjs
export { f } from "./b.mjs";
import "./setup.mjs";
--- b.mjs
import { LEVEL } from "./copy.mjs";
export const f = () => LEVEL;
`,
    /copy.mjs/,
  ],
  [
    "an importer that no longer loads the old file",
    files`
--- a.mjs
globalThis.ready = true;
export function f() { return globalThis.ready; }
--- main.mjs
import { f } from "./a.mjs";
console.log(f());
`,
    files`
--- a.mjs
globalThis.ready = true;
--- b.mjs
export function f() { return globalThis.ready; }
--- main.mjs
import { f } from "./b.mjs";
console.log(f());
`,
    /would no longer involve line 1 of a.mjs/,
  ],
  [
    "a constant that reads the environment before it is set",
    files`
--- a.mjs
process.env.MODE = "test";
const mode = process.env.MODE;
export const f = () => mode;
--- main.mjs
import { f } from "./a.mjs";
console.log(f());
`,
    files`
--- a.mjs
import { mode } from "./b.mjs";
process.env.MODE = "test";
export const f = () => mode;
--- b.mjs
export const mode = process.env.MODE;
`,
    /would change places/,
  ],
  [
    "an existing file that does something when it loads",
    files`
--- a.mjs
export function f() { return 1; }
--- b.mjs
console.log("connecting");
export const c = 1;
--- main.mjs
import { f } from "./a.mjs";
console.log(f());
`,
    files`
--- a.mjs
export { f } from "./b.mjs";
--- b.mjs
console.log("connecting");
export const c = 1;
export function f() { return 1; }
`,
    /would now involve line 1 of b.mjs/,
  ],
  [
    "a cycle that reads a constant in its dead zone",
    files`
--- a.mjs
export const base = 2;
const twice = base * 2;
export const f = () => twice;
--- main.mjs
import { f } from "./a.mjs";
console.log(f());
`,
    files`
--- a.mjs
import { twice } from "./b.mjs";
export const base = 2;
export const f = () => twice;
--- b.mjs
import { base } from "./a.mjs";
export const twice = base * 2;
`,
    /import cycle/,
  ],
  [
    "a constant that lands below its use",
    files`
--- a.mjs
export const size = 2;
export const other = 1;
--- b.mjs
import { size } from "./a.mjs";
export const area = size * size;
--- main.mjs
import { area } from "./b.mjs";
console.log(area);
`,
    files`
--- a.mjs
export const other = 1;
--- b.mjs
export const area = size * size;
export const size = 2;
`,
    /before b.mjs has it|change places/,
  ],
  [
    "an assignment to what is now an import",
    files`
--- a.mjs
let count = 0;
export function next() { return ++count; }
--- main.mjs
import { next } from "./a.mjs";
console.log(next());
`,
    files`
--- a.mjs
import { count } from "./b.mjs";
export function next() { return ++count; }
--- b.mjs
export let count = 0;
`,
    /`count` is reassigned/,
  ],
  [
    "a reassigned variable that require copies",
    files`
--- a.cjs
let count = 0;
function add() { count += 1; }
function read() { return count; }
module.exports = { add, read };
--- main.cjs
const { add, read } = require("./a.cjs");
add();
console.log(read());
`,
    files`
--- a.cjs
const { add, count } = require("./b.cjs");
function read() { return count; }
module.exports = { add, read };
--- b.cjs
let count = 0;
function add() { count += 1; }
module.exports = { add, count };
`,
    /`count` is reassigned/,
  ],
  [
    "state that both files now have",
    files`
--- a.mjs
const seen = new Set();
export function add(x) { seen.add(x); }
export function size() { return seen.size; }
--- main.mjs
import { add, size } from "./a.mjs";
add(1);
console.log(size());
`,
    files`
--- a.mjs
export { add } from "./b.mjs";
const seen = new Set();
export function size() { return seen.size; }
--- b.mjs
const seen = new Set();
export function add(x) { seen.add(x); }
`,
    /./,
  ],
  [
    "a name that means another thing in the new file",
    files`
--- a.mjs
const unit = "cm";
export function f() { return unit; }
--- b.mjs
export const unit = "in";
--- main.mjs
import { f } from "./a.mjs";
console.log(f());
`,
    files`
--- a.mjs
export { f } from "./b.mjs";
const unit = "cm";
--- b.mjs
export const unit = "in";
export function f() { return unit; }
`,
    /`unit` in `f` would mean something else/,
  ],
  [
    "a name that hides a global in the new file",
    files`
--- a.mjs
export function escape() { return "own"; }
export const c = 1;
--- b.mjs
export const g = () => escape("a b");
--- main.mjs
import { g } from "./b.mjs";
console.log(g());
`,
    files`
--- a.mjs
export { escape } from "./b.mjs";
export const c = 1;
--- b.mjs
export const g = () => escape("a b");
export function escape() { return "own"; }
`,
    /`escape` in `g` would mean something else/,
  ],
  [
    "import.meta",
    files`
--- a.mjs
export function f() { return import.meta.url.slice(-5); }
--- main.mjs
import { f } from "./a.mjs";
console.log(f());
`,
    files`
--- a.mjs
export { f } from "./b.mjs";
--- b.mjs
export function f() { return import.meta.url.slice(-5); }
`,
    /uses `import.meta`/,
  ],
  [
    "__dirname in another folder",
    files`
--- a.cjs
function f() { return __dirname.endsWith("lib"); }
module.exports = { f };
--- main.cjs
console.log(require("./a.cjs").f());
`,
    files`
--- a.cjs
const { f } = require("./lib/b.cjs");
module.exports = { f };
--- lib/b.cjs
function f() { return __dirname.endsWith("lib"); }
module.exports = { f };
`,
    /uses `__dirname`/,
  ],
  [
    "a relative path inside the moved function",
    files`
--- data.cjs
module.exports = "outer";
--- lib/data.cjs
module.exports = "inner";
--- a.cjs
function f() { return require("./data.cjs"); }
module.exports = { f };
--- main.cjs
console.log(require("./a.cjs").f());
`,
    files`
--- a.cjs
const { f } = require("./lib/b.cjs");
module.exports = { f };
--- lib/b.cjs
function f() { return require("./data.cjs"); }
module.exports = { f };
`,
    /would mean something else/,
  ],
  [
    "strict code in a sloppy file",
    files`
--- a.cjs
"use strict";
function f() { Object.freeze([1])[0] = 2; }
module.exports = { f };
--- main.cjs
try { require("./a.cjs").f(); } catch { console.log("threw"); }
`,
    files`
--- a.cjs
"use strict";
const { f } = require("./b.cjs");
module.exports = { f };
--- b.cjs
function f() { Object.freeze([1])[0] = 2; }
module.exports = { f };
`,
    /use strict/,
  ],
  [
    "an export that a test replaces",
    files`
--- a.cjs
function now() { return "real"; }
module.exports = { now };
--- user.cjs
const { now } = require("./a.cjs");
module.exports = () => now();
--- main.cjs
require("node:test").mock.method(require("./a.cjs"), "now", () => "fake");
console.log(require("./user.cjs")());
`,
    files`
--- a.cjs
const { now } = require("./b.cjs");
module.exports = { now };
--- b.cjs
function now() { return "real"; }
module.exports = { now };
--- user.cjs
const { now } = require("./b.cjs");
module.exports = () => now();
`,
    /main.cjs may replace `now`/,
  ],
  [
    "a file that is mocked by its path",
    files`
--- a.cjs
function now() { return "real"; }
module.exports = { now };
--- user.cjs
const { now } = require("./a.cjs");
module.exports = () => now();
--- main.cjs
require.cache[require.resolve("./a.cjs")] = { loaded: true, exports: { now: () => "fake" } };
console.log(require("./user.cjs")());
`,
    files`
--- a.cjs
const { now } = require("./b.cjs");
module.exports = { now };
--- b.cjs
function now() { return "real"; }
module.exports = { now };
--- user.cjs
const { now } = require("./b.cjs");
module.exports = () => now();
`,
    /main.cjs mocks or reads a.cjs/,
  ],
  [
    "a module whose exports are listed",
    files`
--- a.mjs
function helper() { return 1; }
export function f() { return helper(); }
export function g() { return 2; }
--- main.mjs
import * as commands from "./a.mjs";
console.log(Object.keys(commands));
`,
    files`
--- a.mjs
export { helper } from "./b.mjs";
import { helper } from "./b.mjs";
export function f() { return helper(); }
export function g() { return 2; }
--- b.mjs
export function helper() { return 1; }
`,
    /uses a.mjs as a whole/,
  ],
  [
    "a rename that misses the user of a barrel",
    files`
--- a.mjs
export const size = 1;
--- index.mjs
export * from "./a.mjs";
--- other.mjs
import { size } from "./a.mjs";
export const twice = size * 2;
--- main.mjs
import * as all from "./index.mjs";
import "./other.mjs";
console.log(all.size);
`,
    files`
--- a.mjs
export const width = 1;
--- other.mjs
import { width } from "./a.mjs";
export const twice = width * 2;
`,
    /`all.size`/,
  ],
  [
    "a rename that changes a shorthand key",
    files`
--- a.mjs
export const size = 1;
--- main.mjs
import { size } from "./a.mjs";
console.log({ size });
`,
    files`
--- a.mjs
export const width = 1;
--- main.mjs
import { width } from "./a.mjs";
console.log({ width });
`,
    /./,
  ],
  [
    "a renamed function whose name is read",
    files`
--- a.mjs
export function load() {}
--- main.mjs
import { load } from "./a.mjs";
for (const step of [load]) console.log(step.name);
`,
    files`
--- a.mjs
export function fetchAll() {}
--- main.mjs
import { fetchAll } from "./a.mjs";
for (const step of [fetchAll]) console.log(step.name);
`,
    /reads its name/,
  ],
];

const PYTHON = [
  [
    "a global that each module now has",
    files`
--- a.py
count = 0
def add():
    global count
    count += 1
def read():
    return count
--- main.py
from a import add, read
add()
print(read())
`,
    files`
--- a.py
from b import add, count
def read():
    return count
--- b.py
count = 0
def add():
    global count
    count += 1
`,
    /`count` is reassigned/,
  ],
  [
    "an effect that now runs before another",
    files`
--- a.py
print("first")
value = print("second")
--- main.py
from a import value
`,
    files`
--- a.py
from b import value
print("first")
--- b.py
value = print("second")
`,
    /would change places/,
  ],
  [
    "a default that reads the environment before it is set",
    files`
--- a.py
import os
os.environ["MODE"] = "test"
def f(mode=os.getenv("MODE")):
    return mode
--- main.py
from a import f
print(f())
`,
    files`
--- a.py
import os
from b import f
os.environ["MODE"] = "test"
--- b.py
import os
def f(mode=os.getenv("MODE")):
    return mode
`,
    /would change places/,
  ],
  [
    "a cycle",
    files`
--- a.py
def helper():
    return 1
def f():
    return helper()
--- main.py
from a import f
print(f())
`,
    files`
--- a.py
from b import f
def helper():
    return 1
--- b.py
from a import helper
def f():
    return helper()
`,
    /import cycle/,
  ],
  ...["__name__", "__file__[-4:]"].map((expression) => [
    expression,
    { "a.py": `def f():\n    return ${expression}\n`, "main.py": "from a import f\nprint(f())\n" },
    { "a.py": "from b import f\n", "b.py": `def f():\n    return ${expression}\n` },
    /uses `__\w+__`/,
  ]),
  [
    "a logger with another name",
    files`
--- a.py
import logging
log = logging.getLogger(__name__)
def f():
    return log.name
--- main.py
from a import f
print(f())
`,
    files`
--- a.py
from b import f
--- b.py
import logging
log = logging.getLogger(__name__)
def f():
    return log.name
`,
    /`log.name` in `f` would mean something else/,
  ],
  ...[
    'with patch("a.now", lambda: "fake"):\n    print(a.f())',
    'with patch.object(a, "now", lambda: "fake"):\n    print(a.f())',
    'a.now = lambda: "fake"\nprint(a.f())',
  ].map((patching) => [
    patching.split("\n")[0],
    {
      "a.py": 'def now():\n    return "real"\ndef f():\n    return now()\n',
      "main.py": `from unittest.mock import patch\nimport a\n${patching}\n`,
    },
    {
      "a.py": "from b import f, now\n",
      "b.py": 'def now():\n    return "real"\ndef f():\n    return now()\n',
    },
    /main.py may patch `now`/,
  ]),
  [
    "a pickled class",
    files`
--- a.py
class Job:
    pass
--- main.py
import pickle
from a import Job
print(pickle.dumps(Job(), 0))
`,
    files`
--- a.py
from b import Job
--- b.py
class Job:
    pass
`,
    /may pickle `Job`/,
  ],
  [
    "a class that a setting names",
    files`
--- a.py
class Job:
    pass
def f():
    return Job()
--- settings.ini
handler = a:Job
--- main.py
import pkgutil
from a import f
print(pkgutil.resolve_name(open("settings.ini").read().split()[-1]).__name__)
`,
    files`
--- a.py
from b import f
--- b.py
class Job:
    pass
def f():
    return Job()
`,
    /settings.ini names it/,
  ],
  [
    "a class that its base registers",
    files`
--- base.py
names = []
class Plugin:
    def __init_subclass__(cls):
        names.append(repr(cls))
--- a.py
from base import Plugin
class Csv(Plugin):
    pass
--- main.py
from a import Csv
from base import names
print(names)
`,
    files`
--- a.py
from b import Csv
--- b.py
from base import Plugin
class Csv(Plugin):
    pass
`,
    /extends `Plugin`/,
  ],
  [
    "annotations that are now evaluated",
    files`
--- a.py
from __future__ import annotations
def f(x: Later):
    return x
--- main.py
from a import f
print(f(1))
`,
    files`
--- a.py
from __future__ import annotations
from b import f
--- b.py
def f(x: Later):
    return x
`,
    /__future__/,
  ],
  [
    "a name that a star import needs",
    files`
--- a.py
import math
def f():
    return math.pi
--- main.py
from a import *
print(f(), math.e)
`,
    files`
--- a.py
from b import f
--- b.py
import math
def f():
    return math.pi
`,
    /`math.e`/,
  ],
  [
    "a new file that hides a standard module",
    files`
--- a.py
def f():
    return 1
--- main.py
import a
import colorsys
print(a.f(), hasattr(colorsys, "rgb_to_hls"))
`,
    files`
--- a.py
from colorsys import f
--- colorsys.py
def f():
    return 1
`,
    /colorsys/,
  ],
  [
    "a rename whose alias a patch replaces",
    files`
--- a.py
def now():
    return "real"
def f():
    return now()
--- user.py
from a import now
--- main.py
from unittest.mock import patch
from a import f
with patch("a.now", lambda: "fake"):
    print(f())
`,
    files`
--- a.py
def clock():
    return "real"
now = clock
def f():
    return clock()
--- user.py
from a import clock as now
`,
    /main.py may patch `now`/,
  ],
  [
    "an alias of a variable that changes",
    files`
--- a.py
count = 0
def add():
    global count
    count += 1
--- user.py
from a import count
--- main.py
import a
a.add()
print(a.count)
`,
    files`
--- a.py
total = 0
count = total
def add():
    global total
    total += 1
--- user.py
from a import total as count
`,
    /./,
  ],
];

/** Moves `VALUE` to a file that loads before the statement on which it depends. */
const overtaking =
  (extension, importing, main) =>
  ([name, head, effect, definition, beside]) => [
    `${name}, read before it is changed`,
    { [`a.${extension}`]: `${head}\n${effect}\n${definition}\n`, [`main.${extension}`]: main, ...beside },
    {
      [`a.${extension}`]: `${head}\n${importing}\n${effect}\n`,
      [`b.${extension}`]: `${head}\n${definition}\n`,
    },
    /would change places/,
  ];

const STATE_IN_JAVASCRIPT = [
  [
    "the environment",
    'import os from "node:os";',
    'process.env.TMPDIR = "/a";',
    "export const VALUE = os.tmpdir();",
  ],
  ["the time zone", "", 'process.env.TZ = "Asia/Tokyo";', "export const VALUE = new Date(2020, 1);"],
  [
    "an imported variable",
    'import { level, raise } from "./c.mjs";',
    "raise();",
    "export const VALUE = { level };",
    { "c.mjs": "export let level = 0;\nexport const raise = () => level++;\n" },
  ],
].map(
  overtaking(
    "mjs",
    'export { VALUE } from "./b.mjs";',
    'import { VALUE } from "./a.mjs";\nconsole.log(VALUE);\n',
  ),
);

const SHARED = {
  "c.py": "ITEMS = []\nPlugins = []\nclass Config:\n    size = 0\ndef rank(x):\n    return x * Config.size\n",
};
const STATE_IN_PYTHON = [
  ["a list that is copied", "ITEMS", "ITEMS.append('a')", "sorted(ITEMS)"],
  ["a list that is joined", "ITEMS", "ITEMS.append('a')", "', '.join(ITEMS)"],
  ["a list that is named like a class", "Plugins", "Plugins.append('a')", "len(Plugins)"],
  ["a list that is tested", "ITEMS", "ITEMS.append('a')", "1 if ITEMS else 2"],
  ["a class's attribute", "Config", "Config.size = 1", "Config.size"],
  ["what a sort key uses", "Config, rank", "Config.size = -1", "sorted([1, 2], key=rank)"],
]
  .map(([name, names, effect, value]) => [name, `from c import ${names}`, effect, `VALUE = ${value}`, SHARED])
  .map(overtaking("py", "from b import VALUE", "from a import VALUE\nprint(VALUE)\n"));

export const WRONG = [...JAVASCRIPT, ...STATE_IN_JAVASCRIPT, ...PYTHON, ...STATE_IN_PYTHON];

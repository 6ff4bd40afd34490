import { files, move, rename } from "./support.ts";

// A row is a name, the files, the operation, and then the files that it changes or the reason for its refusal.

const PUBLISHED = '{ "name": "shop", "type": "module", "exports": "./index.js" }\n';
const MODULE = '{ "private": true, "type": "module" }\n';

const MOVES = [
  [
    "takes its private helper and its import along, and redirects importers",
    {
      "package.json": MODULE,
      ...files`
--- a.js
import { join } from "node:path";

const ROOT = "/srv";

/** Where a file is kept. */
export function pathOf(name) {
  return join(ROOT, name);
}

export function size(text) {
  return text.length;
}
--- main.js
import { pathOf, size } from "./a.js";

console.log(size(pathOf("x")));
`,
    },
    move("a.js", "pathOf", "lib/paths.js"),
    files`
--- a.js
export function size(text) {
  return text.length;
}
--- lib/paths.js
import { join } from "node:path";

const ROOT = "/srv";

/** Where a file is kept. */
export function pathOf(name) {
  return join(ROOT, name);
}
--- main.js
import { size } from "./a.js";
import { pathOf } from "./lib/paths.js";

console.log(size(pathOf("x")));
`,
  ],
  [
    "keeps a package's exports",
    { "package.json": PUBLISHED, "index.js": "export const a = 1;\n\nexport function f() {}\n" },
    move("index.js", "f", "f.js"),
    {
      "index.js": 'export { f } from "./f.js";\n\nexport const a = 1;\n',
      "f.js": "export function f() {}\n",
    },
  ],
  [
    "takes along a small helper that both files need",
    files`
--- a.mjs
const pad = (text) => text.padEnd(9);

function row(text) {
  return pad(text);
}

console.log(pad("x"), row("b"));
--- main.mjs
import "./a.mjs";
`,
    move("a.mjs", "row", "rows.mjs"),
    files`
--- a.mjs
import { pad, row } from "./rows.mjs";

console.log(pad("x"), row("b"));
--- rows.mjs
export const pad = (text) => text.padEnd(9);

export function row(text) {
  return pad(text);
}
`,
  ],
  [
    "exports code that nothing uses",
    { "a.mjs": "export const a = 1;\n\nfunction f() {}\n" },
    move("a.mjs", "f", "b.mjs"),
    { "a.mjs": "export const a = 1;\n", "b.mjs": "export function f() {}\n" },
  ],
  [
    "follows the habits of CommonJS, into a file that exists",
    files`
--- a.js
'use strict'

const os = require('os')

function eol () {
  return os.EOL.length
}

function size () {
  return eol() + 1
}

module.exports = { eol, size }
--- text.js
'use strict'

function upper (text) {
  return text.toUpperCase()
}

module.exports = { upper }
--- main.js
const { eol, size } = require('./a')
const { upper } = require('./text')

console.log(eol(), size(), upper('x'))
`,
    move("a.js", "eol", "text.js"),
    files`
--- a.js
'use strict'

const { eol } = require('./text')

function size () {
  return eol() + 1
}

module.exports = { size }
--- text.js
'use strict'

const os = require('os')

function upper (text) {
  return text.toUpperCase()
}

function eol () {
  return os.EOL.length
}

module.exports = { upper, eol }
--- main.js
const { size } = require('./a')
const { upper, eol } = require('./text')

console.log(eol(), size(), upper('x'))
`,
  ],
  [
    "keeps type imports, path aliases and barrels",
    files`
--- tsconfig.json
{ "compilerOptions": { "paths": { "@/*": ["./src/*"] }, "verbatimModuleSyntax": true } }
--- src/cart.ts
export interface Item {
  price: number;
}

export const total = (items: Item[]) => items.length;
--- src/index.ts
export { type Item, total } from "./cart";
--- src/ui/view.ts
import { type Item, total } from "@/cart";

export const view = (items: Item[]) => total(items);
`,
    move("src/cart.ts", "Item", "src/item.ts"),
    files`
--- src/cart.ts
import type { Item } from "./item";

export const total = (items: Item[]) => items.length;
--- src/item.ts
export interface Item {
  price: number;
}
--- src/index.ts
export { total } from "./cart";
export type { Item } from "./item";
--- src/ui/view.ts
import { total } from "@/cart";
import type { Item } from "@/item";

export const view = (items: Item[]) => total(items);
`,
  ],
  [
    "writes no type among values unless the file does",
    { "a.ts": "export interface Item {}\n\nexport const one: Item = {};\n" },
    move("a.ts", "Item,one", "b.ts"),
    {
      "a.ts": 'export { one } from "./b";\nexport type { Item } from "./b";\n',
      "b.ts": "export interface Item {}\n\nexport const one: Item = {};\n",
    },
  ],
  [
    "leaves an importer that needs the old file to load",
    files`
--- a.mjs
globalThis.ready = true;

export function f() {
  return globalThis.ready;
}
--- main.mjs
import { f } from "./a.mjs";

console.log(f());
`,
    move("a.mjs", "f", "b.mjs"),
    files`
--- a.mjs
export { f } from "./b.mjs";

globalThis.ready = true;
--- b.mjs
export function f() {
  return globalThis.ready;
}
`,
  ],
  [
    "keeps CRLF and tabs, with no final newline",
    {
      "a.mjs": "export function f() {\r\n\treturn g();\r\n}\r\n\r\nfunction g() {\r\n\treturn 1;\r\n}",
      "main.mjs": 'import { f } from "./a.mjs";\r\nconsole.log(f());',
    },
    move("a.mjs", "g", "b.mjs"),
    {
      "a.mjs": 'import { g } from "./b.mjs";\r\n\r\nexport function f() {\r\n\treturn g();\r\n}',
      "b.mjs": "export function g() {\r\n\treturn 1;\r\n}\r\n",
    },
  ],
  [
    "keeps a logger's name and imports for the type checker",
    files`
--- shop/__init__.py
--- shop/item.py
class Item:
    pass
--- shop/cart.py
"""The cart."""

from __future__ import annotations

import logging
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .item import Item

log = logging.getLogger(__name__)


def describe(item: Item) -> str:
    return log.name


def total() -> int:
    log.debug("total")
    return 0
--- main.py
from shop.cart import describe, total

print(describe(None), total())
`,
    move("shop/cart.py", "describe", "shop/text.py"),
    files`
--- shop/cart.py
"""The cart."""

from __future__ import annotations

import logging

log = logging.getLogger(__name__)


def total() -> int:
    log.debug("total")
    return 0
--- shop/text.py
from __future__ import annotations

import logging
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .item import Item

log = logging.getLogger(f"{__package__}.cart")


def describe(item: Item) -> str:
    return log.name
--- main.py
from shop.cart import total
from shop.text import describe

print(describe(None), total())
`,
  ],
  [
    "imports into a Python script, and into a module that exists",
    files`
--- text.py
def upper(text):
    return text.upper()
--- main.py
import re
import sys


def words(text):
    return re.findall("[a-z]+", text)


if __name__ == "__main__":
    print(words("a b"), file=sys.stdout)
`,
    move("main.py", "words", "text.py"),
    files`
--- text.py
import re


def upper(text):
    return text.upper()


def words(text):
    return re.findall("[a-z]+", text)
--- main.py
import sys

from text import words


if __name__ == "__main__":
    print(words("a b"), file=sys.stdout)
`,
  ],
  ...[
    ["a name that is not there", move("a.mjs", "h", "b.mjs"), /defines nothing called `h`/],
    ["an imported name", move("main.mjs", "f", "b.mjs"), /only imports `f`/],
    ["another language", move("a.mjs", "g", "b.py"), /language of a.mjs/],
    ["a file outside the repository", move("a.mjs", "g", "../b.mjs"), /outside/],
    ["a name that the file has", move("a.mjs", "g", "c.mjs"), /c.mjs already has another `g`/],
    ["a cycle", move("a.mjs", "f", "b.mjs"), /import cycle.* first: g$/],
  ].map(([name, operation, reason]) => [
    name,
    files`
--- a.mjs
export const f = () => g();
export const g = () => 1;
export const both = () => f() + g();
--- c.mjs
export const g = 2;
--- main.mjs
import { f, g } from "./a.mjs";
`,
    operation,
    reason,
  ]),
  [
    "a new file among the routes",
    {
      "package.json": '{ "dependencies": { "next": "15.0.0" } }',
      "pages/cart.js": "const total = () => 1;\nexport default function Cart() { return total(); }\n",
    },
    move("pages/cart.js", "total", "pages/total.js"),
    /as a route/,
  ],
  [
    "a new file in a folder that is loaded whole",
    files`
--- commands/add.js
function sum() {}
function run() { sum(); }
module.exports = { run };
--- main.js
const fs = require("fs");
for (const name of fs.readdirSync(__dirname + "/commands")) require("./commands/" + name).run();
`,
    move("commands/add.js", "sum", "commands/sum.js"),
    /every file in the folder/,
  ],
  [
    "a file that a test stubs",
    files`
--- lib/clock.js
function now() {}
module.exports = { now };
--- lib/user.js
const { now } = require("./clock");
--- test/user.test.js
const proxyquire = require("proxyquire");
const stubs = {
  fs: {},
  os: {},
  "./clock": { now() {} },
};
`,
    move("lib/clock.js", "now", "lib/now.js"),
    /test\/user.test.js mocks or reads lib\/clock.js/,
  ],
];

const RENAMES = [
  [
    "follows imports, aliases, namespaces and barrels",
    files`
--- a.mjs
export function size(text) {
  return text ? size("") + 1 : 0;
}
--- all.mjs
export * from "./a.mjs";
--- some.mjs
export { size } from "./a.mjs";
--- taken.mjs
import { size } from "./some.mjs";
export const f = (width) => size(width);
--- main.mjs
import * as all from "./all.mjs";
import { size as measure } from "./a.mjs";
import { size } from "./some.mjs";
import { f } from "./taken.mjs";
console.log(all.size("x"), measure("x"), size("x"), f("x"));
`,
    rename("a.mjs", "size", "width"),
    files`
--- a.mjs
export function width(text) {
  return text ? width("") + 1 : 0;
}
--- some.mjs
export { width } from "./a.mjs";
--- taken.mjs
import { width as size } from "./some.mjs";
export const f = (width) => size(width);
--- main.mjs
import * as all from "./all.mjs";
import { width as measure } from "./a.mjs";
import { width } from "./some.mjs";
import { f } from "./taken.mjs";
console.log(all.width("x"), measure("x"), width("x"), f("x"));
`,
  ],
  [
    "keeps the name in a package's barrel",
    {
      "package.json": PUBLISHED,
      "index.js": 'export { size } from "./a.js";\n',
      "a.js": "export const size = 1;\n",
    },
    rename("a.js", "size", "width"),
    { "index.js": 'export { width as size } from "./a.js";\n', "a.js": "export const width = 1;\n" },
  ],
  [
    "keeps the name that a package's star offers",
    {
      "package.json": PUBLISHED,
      "index.js": 'export * from "./a.js";\n',
      "a.js": "export function size() {}\n",
    },
    rename("a.js", "size", "width"),
    { "a.js": "export function width() {}\n\nexport { width as size };\n" },
  ],
  [
    "follows require, and keeps shorthand keys",
    files`
--- a.js
const size = 1;
module.exports = { size };
--- b.js
const size = require("./a").size;
exports.size = size;
--- main.js
const { size } = require("./a");
const b = require("./b");
function later() {
  const { size } = require("./a");
  return size;
}
console.log({ size }, b.size, later());
`,
    rename("a.js", "size", "width"),
    files`
--- a.js
const width = 1;
module.exports = { width };
--- b.js
const width = require("./a").width;
exports.width = width;
--- main.js
const { width } = require("./a");
const b = require("./b");
function later() {
  const { width } = require("./a");
  return width;
}
console.log({ size: width }, b.width, later());
`,
  ],
  [
    "follows a type",
    files`
--- a.ts
export interface Item {}
--- b.ts
import { type Item } from "./a";
export let one: Item;
export let other: import("./a").Item;
`,
    rename("a.ts", "Item", "Line"),
    files`
--- a.ts
export interface Line {}
--- b.ts
import { type Line } from "./a";
export let one: Line;
export let other: import("./a").Line;
`,
  ],
  [
    "follows Python's imports, attributes and stars",
    files`
--- a.py
def size(text):
    return len(text)
--- b.py
from a import *
def twice(text):
    return 2 * size(text)
--- main.py
import a
from a import size
from b import twice
def later():
    from a import size
    return size("x")
print(a.size("x"), size("x"), twice("x"), later())
`,
    rename("a.py", "size", "width"),
    files`
--- a.py
def width(text):
    return len(text)
--- b.py
from a import *
def twice(text):
    return 2 * width(text)
--- main.py
import a
from a import width
from b import twice
def later():
    from a import width
    return width("x")
print(a.width("x"), width("x"), twice("x"), later())
`,
  ],
  [
    "keeps the names of a Python package",
    files`
--- pyproject.toml
[project]
name = "shop"
[build-system]
requires = ["hatchling"]
--- shop/__init__.py
from .text import size

__all__ = ["size"]
--- shop/text.py
def size(text):
    return len(text)


def twice(text):
    return 2 * size(text)
--- main.py
import shop
print(shop.size("x"))
`,
    rename("shop/text.py", "size", "width"),
    files`
--- shop/__init__.py
from .text import width as size

__all__ = ["size"]
--- shop/text.py
def width(text):
    return len(text)


size = width


def twice(text):
    return 2 * width(text)
`,
  ],
  [
    "keeps an alias of a type",
    { "a.py": "Pos = int\n" },
    rename("a.py", "Pos", "Offset"),
    { "a.py": "Offset = int\nPos = Offset\n" },
  ],
  [
    "a public Python setting",
    { "a.py": "DEPTH = 10\n" },
    rename("a.py", "DEPTH", "LIMIT"),
    /may set `DEPTH`/,
  ],
  [
    "a second public name beside `__all__`",
    { "a.py": '__all__ = ["size"]\n\n\ndef size():\n    return 1\n' },
    rename("a.py", "size", "width"),
    /`__all__` lacks/,
  ],
  ["a class", { "a.mjs": "export class Cart {}\n" }, rename("a.mjs", "Cart", "Basket"), /is a class/],
  [
    "an export of a module that is used as a whole",
    { "a.mjs": "export const size = 1;\n", "main.mjs": 'import * as a from "./a.mjs";\nconsole.log(a);\n' },
    rename("a.mjs", "size", "width"),
    /main.mjs uses a.mjs as a whole/,
  ],
  [
    "an export of a mocked module",
    files`
--- a.mjs
export const size = 1;
--- main.mjs
import { size } from "./a.mjs";
--- a.test.mjs
vi.mock("./a.mjs", () => ({ size: 2 }));
`,
    rename("a.mjs", "size", "width"),
    /a.test.mjs mocks/,
  ],
  [
    "a test",
    { "test_a.py": "def test_size():\n    pass\n" },
    rename("test_a.py", "test_size", "check_size"),
    /test runner finds/,
  ],
];

export const ROWS = [...MOVES, ...RENAMES];

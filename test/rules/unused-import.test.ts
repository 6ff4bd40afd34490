import { file } from "../support/diff-rows.ts";
import { COMMONJS, javaScriptTable, TYPESCRIPT } from "./support/javascript.ts";
import { pyBody, pythonTable } from "./support/python.ts";
import { table, testRule } from "./support/tester.ts";

const lines = (...parts) => `${parts.join("\n")}\n`;
const MAIN = '\nif __name__ == "__main__":\n    print(used)\n';

/** `file` takes `name` and `used` from a neighbour, and uses only the second. */
function passing(title, file, name, { beside = {}, rest = "value = used\n", ...more } = {}) {
  const parts = file.replace(/[^/]*$/, "parts.py");
  return {
    name: title,
    file,
    before: `from .parts import ${name}, used\n\n${rest}`,
    beside: { [parts]: `${name} = 1\nused = ${name}\n`, ...beside },
    lines: [1],
    ...more,
  };
}

const removing = (title, file, name, { rest = "value = used\n", ...more } = {}) =>
  passing(title, file, name, { rest, after: `from .parts import used\n\n${rest}`, ...more });

const importing = (module) => ({ "run.py": `import ${module}\n\nprint(${module}.value)\n` });
const PACKAGE = { "pyproject.toml": '[project]\nname = "kit"\n', "kit/__init__.py": "" };

testRule("unused-import", [
  javaScriptTable([
    file(
      "removes a name from a list",
      `
-import { basename, dirname, join } from "node:path";
+import { basename, join } from "node:path";

g(basename, join);`,
    ),
    file(
      "keeps a keyword apart from the name that comes to follow it",
      `
-var{join}=require("node:path"),size=2;
+var size=2;
exports.f = () => size;`,
      COMMONJS,
    ),
    file(
      "removes a default, a namespace and a whole list",
      `
-import fs, { readFile } from "node:fs";
-import * as os from "node:os";
-import { join, resolve } from "node:path";
+import { readFile } from "node:fs";

g(readFile);`,
    ),
    file(
      "removes a line of a long list",
      `
import {
  basename,
-  dirname,
} from "node:path";
g(basename);`,
    ),
    file(
      "removes requires",
      `
-const fs = require("node:fs");
-const { join, resolve } = require("node:path");
+const { join } = require("node:path");
exports.f = join;`,
      COMMONJS,
    ),
    file(
      "removes a module that only defines things",
      `
-import { rates } from "./rates.mjs";
g();`,
      { beside: { "rates.mjs": "export const rates = new Map([[1, 2]]);\n" } },
    ),
    file(
      "removes what the compiler erases",
      `
-import { Client } from "client";
export const x = 1;`,
      { ...TYPESCRIPT, beside: { "tsconfig.json": "{}" } },
    ),
    file(
      "leaves a module a module",
      `
-import type { Stats } from "node:fs";
+export {};
const name = g();`,
      TYPESCRIPT,
    ),
    file(
      "only reports what the compiler keeps",
      `
import { Client } from "client";
export const x = 1;`,
      {
        ...TYPESCRIPT,
        lines: [1],
        beside: { "tsconfig.json": '{"compilerOptions":{"verbatimModuleSyntax":true}}' },
      },
    ),
    file(
      "only reports an unknown package",
      `
import chalk from "chalk";
g();`,
      { lines: [1] },
    ),
    file(
      "only reports a module that loads one with an effect",
      `
import { csv } from "./index.mjs";
g();`,
      {
        lines: [1],
        beside: { "index.mjs": 'export * from "./csv.mjs";\n', "csv.mjs": 'register("csv");\n' },
      },
    ),
    file(
      "only reports the way into a cycle",
      `
const one = require("./one.cjs");
g(require("./two.cjs"));`,
      {
        ...COMMONJS,
        lines: [1],
        beside: {
          "one.cjs": 'const two = require("./two.cjs");\nmodule.exports = { f: () => two };\n',
          "two.cjs": 'const one = require("./one.cjs");\nmodule.exports = { f: () => one };\n',
        },
      },
    ),
    file(
      "only reports an export that may be a getter",
      `
const { a, b } = require("./lazy.cjs");
g(a);`,
      {
        ...COMMONJS,
        lines: [1],
        beside: { "lazy.cjs": "module.exports = { a: 1, get b() { return g(); } };\n" },
      },
    ),
    file(
      "only reports a require that probes",
      `
try {
  const crypto = require("node:crypto");
} catch {
  g();
}`,
      { ...COMMONJS, lines: [2] },
    ),
    file(
      "only reports a file that declares global types",
      `
import type { Env } from "./env.ts";
export const x = mode;`,
      {
        ...TYPESCRIPT,
        lines: [1],
        beside: { "env.ts": "export type Env = 1;\ndeclare global { var mode: string }\n" },
      },
    ),
    file(
      "leaves names that JSX, a JSDoc type and an export use",
      `
import React, { Suspense, Node, memo } from "react";
/** @param {Node} a */
export const f = (a) => <Suspense>{a}</Suspense>;
export { memo };`,
      { file: "sample.jsx" },
    ),
  ]),
  pythonTable([
    file(
      "removes statements and names",
      `
-import os
-import sys as system, json
+import json
from typing import (
-    Any,
    List,
-    Set
)
-from math import e, pi, tau
+from math import pi

print(json, List, pi, "any os will do")`,
    ),
    pyBody(
      "removes one in a function",
      `
-import os
return a`,
    ),
    file(
      "removes a block for type checkers",
      `
-from typing import TYPE_CHECKING
-
-if TYPE_CHECKING:
-    from shop import Cart
-
run()`,
    ),
    file(
      "removes a quiet neighbour",
      `
-import quiet
run()`,
      { beside: { "quiet.py": "import math\ndef area():\n    return math.pi\n" } },
    ),
    file(
      "removes a name of a module that stays loaded",
      `
-from loud import one, two
+from loud import one
print(one)`,
      { beside: { "loud.py": "one = two = 1\nprint(two)\n" } },
    ),
    file(
      "holds the edit for an unknown module",
      `
import requests
run()`,
      { lines: [1] },
    ),
    file(
      "holds it for a shadowed standard module",
      `
from sched import enter
run()`,
      { lines: [1], beside: { "sched.py": "print(1)\n" } },
    ),
    file(
      "counts text that is code",
      `
from decimal import Decimal
from fractions import Fraction
from typing import Dict, List
__all__ = ["Fraction"]
x = {}  # type: Dict
def f(a: "List[int]"):
    """>>> Decimal(1)"""`,
    ),
    file(
      "counts a read in a class that rebinds the name",
      `
import os
class Paths:
    os = os`,
    ),
    file(
      "leaves a probe",
      `
try:
    import json
except ImportError:
    run()`,
    ),
    file(
      "leaves a package's names",
      `
import os
run()`,
      { file: "pkg/__init__.py" },
    ),
    file(
      "leaves what another file patches",
      `
import os
run()`,
      { file: "patched.py", beside: { "check.py": 'patch("app.patched.os.getcwd")\n' } },
    ),
    file(
      "leaves what a star passes on",
      `
from math import gcd
run()`,
      {
        file: "origin.py",
        beside: { "relay.py": "from origin import *\n", "user.py": "from relay import gcd\ngcd()\n" },
      },
    ),
    file(
      "leaves a submodule that another file counts on",
      `
import urllib.parse
run()`,
      { beside: { "user.py": "import urllib\nurllib.parse.quote('')\n" } },
    ),
    file(
      "leaves one under noqa",
      `
import os  # noqa: F401
run()`,
    ),
    file(
      "lifts no encoding comment",
      `
import os

# coding: latin-1
run()`,
      { lines: [1] },
    ),
    file(
      "leaves a standard submodule that is reached through its package",
      `
import email
from email import utils
email.utils.quote("")`,
    ),
    file(
      "leaves one that is reached through another name",
      `
import html as markup
from html import parser
markup.parser.HTMLParser()`,
    ),
    file(
      "holds the edit when a file counts on what it loads in turn",
      `
import inspect
run()`,
      {
        file: "loader.py",
        beside: { "finder.py": "import importlib\nimport loader\nloader.run(importlib.machinery)\n" },
        lines: [1],
      },
    ),
    file(
      "holds it when the file looks at what is loaded",
      `
import sys
from decimal import Decimal
print(len(sys.modules))`,
      { lines: [2] },
    ),
    file(
      "holds it when a caller waits for ImportError",
      `
def mode():
    from itertools import batched
    return "fast"
try:
    mode()
except ImportError:
    run()`,
      { lines: [2] },
    ),
    file(
      "holds it when another file tries the module",
      `
from itertools import batched
run()`,
      {
        file: "speedy.py",
        beside: { "chooser.py": "try:\n    import speedy\nexcept ImportError:\n    pass\n" },
        lines: [1],
      },
    ),
    file(
      "removes a name that every Python has, though another file tries the module",
      `
-from typing import Optional
run()`,
      {
        file: "steady.py",
        beside: { "picker.py": "try:\n    import steady\nexcept ImportError:\n    pass\n" },
      },
    ),
    file(
      "leaves the names under a noqa on an import's first line",
      `
from os.path import (  # noqa: F401
    join,
    split,
)
run(join)`,
    ),
    file(
      "holds it for a class that a test runner may collect",
      `
import unittest
from cases import Smoke, seed
seed()
unittest.main()`,
      {
        beside: { "cases.py": "import unittest\nclass Smoke(unittest.TestCase):\n    pass\nseed = print\n" },
        lines: [2],
      },
    ),
    file(
      "leaves what a helper takes from the main module",
      `
import math
import plugin
plugin.run()`,
      { file: "host.py", beside: { "plugin.py": "import __main__\ndef run():\n    return __main__.math\n" } },
    ),
    file(
      "reads past an import that is never closed",
      `
-import glob
run()`,
      { beside: { "notes.md": `from glob import (\n${"# a # remark\n".repeat(50)}` } },
    ),
  ]),
  ...[
    [true, "has both words by chance", 'def show(shop):\n    return render(shop, "json", reply.json())\n'],
    [true, "takes another name and has this one in a string", 'from shop import total\ntotal("json")\n'],
    [false, "patches the module", 'import shop\nfor name in ["json"]:\n    swap(shop, name)\n'],
    [false, "patches a fixture", 'def test(shop, monkeypatch):\n    monkeypatch.setattr(shop, "json", 1)\n'],
    [false, "builds a patch target", 'HOME = "app.shop"\npatch(f"{HOME}.json")\n'],
    [false, "finds the module of a function", 'from shop import total\npatch(total.__module__ + ".json")\n'],
    [false, "hands the module on", 'import app\nswap(app.shop, "json")\n'],
    [false, "runs the file", 'exec(open("shop.py").read())\nprint(eval(input()))\n'],
    [false, "lists the names of every plugin", "for one in iter_modules():\n    print(vars(load(one)))\n"],
  ].map(([goes, what, text]) =>
    table("shop.py", [
      {
        name: `another file ${what}`,
        before: "import json\n\nprint(1)\n",
        beside: { "other.py": text },
        ...(goes && { after: "print(1)\n" }),
      },
    ]),
  ),
  table("first.py", [
    {
      name: "a name that settings give apart from its module",
      file: "jobs.py",
      before: "from shlex import quote\n\nprint(1)\n",
      beside: { "jobs.yaml": "- module: jobs\n  call: quote\n" },
    },
    ...[
      ["the working folder changes", "near", "os.chdir(1)", "VALUE = 1\n"],
      ["a name that it copies is replaced", "copier", "os.sep = 1", "from os import sep\n"],
    ].map(([what, module, change, text]) => ({
      name: `a neighbour that is loaded before ${what}`,
      before: `import os\nimport ${module}\n\nprint(1)\n${change}\n`,
      beside: { [`${module}.py`]: text },
      lines: [2],
    })),
  ]),
  table(
    "first.mjs",
    [
      ["keeps the time", "export const kept = Date.now();\n", ""],
      ["keeps a built-in", "export const kept = { String };\n", ""],
      ["is loaded again later", "export const kept = 1;\n", 'await import("./boot.mjs");\n'],
    ].map(([what, text, rest]) => ({
      name: `a module that ${what}`,
      before: `import { kept } from "./boot.mjs";\nstart();\n${rest}`,
      beside: { "boot.mjs": text },
      lines: [1],
    })),
  ),
  table("sample.py", [
    passing("Django settings", "site/settings/live.py", "MIDDLEWARE", {
      beside: importing("site.settings.live"),
    }),
    passing("a URL configuration", "shop/urls.py", "handler404"),
    passing("gunicorn's hooks", "gunicorn.conf.py", "post_fork"),
    passing("Sphinx's setup", "docs/conf.py", "linkcode_resolve"),
    passing("nox's sessions", "noxfile.py", "lint"),
    passing("a DAG that the program imports too", "dags/nightly.py", "export_dag", {
      beside: importing("dags.nightly"),
    }),
    passing("a module that nothing is seen to load", "unloaded.py", "on_event"),
    passing("a module that only a test imports", "resize.py", "on_upload", {
      beside: { "test_resize.py": "import resize\n\nprint(resize.value)\n" },
    }),
    passing("a module that a string names", "staging.py", "BROKER", {
      beside: { ...importing("staging"), "boot.py": 'app.config_from_object("staging")\n' },
    }),
    passing("a module that is passed as a value", "defaults.py", "SECRET", {
      beside: { "boot.py": "import defaults\n\napp.config.from_object(defaults)\n" },
    }),
    passing("a module that a manifest names", "addon.py", "frozen_clock", {
      beside: { ...importing("addon"), "tox.ini": "[pytest]\naddopts = -p addon\n" },
    }),
    passing("a module that another takes whole", "common.py", "TIME_ZONE", {
      beside: { ...importing("common"), "live.py": "from common import *\n" },
    }),
    passing("a public module of a package", "kit/forecasts.py", "Forecast", {
      beside: { ...PACKAGE, ...importing("kit.forecasts") },
    }),
    passing("a forward reference of a model in use", "flight.py", "Crew", {
      rest: `from pilot import Pilot\n\nPilot(crew={})\n${MAIN}`,
      beside: { "pilot.py": 'class Pilot(Model):\n    crew: "Crew | None"\n' },
    }),
    passing("model_rebuild", "rebuilt.py", "Wing", { rest: `used.model_rebuild()\n${MAIN}`, lines: [] }),
    passing("a type that TypeAdapter may resolve", "adapted.py", "Ratio", {
      rest: `TypeAdapter(used)\n${MAIN}`,
      lines: [],
    }),
    passing("a table that SQL names", "totals.py", "sales", {
      rest: `run("select * from sales")\n${MAIN}`,
      lines: [],
    }),
    passing("a table for SQL from elsewhere", "asked.py", "refunds", { rest: `duckdb.sql(used)\n${MAIN}` }),
    {
      name: "a standard name in a module of settings",
      file: "chosen.py",
      before: "from os import umask\n\nworkers = 2\n",
      lines: [1],
    },
    {
      name: "a standard constant that is a setting",
      file: "levels.py",
      before: "from logging import INFO as LOG_LEVEL\n\nDEBUG = False\n",
      lines: [1],
    },
    {
      name: "a fixture that applies itself, from another package",
      file: "test_orders.py",
      before: "from toolbox.db import clean_tables\n\n\ndef test_it():\n    pass\n",
      lines: [1],
    },
    ...[
      `cast("Literal['a-b', 'c d']", 1)`,
      `TypeVar("T", bound="Literal[-1]")`,
      `list["Literal['a/b']"]`,
    ].map((use) => ({
      name: `a quoted type in ${use}`,
      before: `from typing import Literal\n\nprint(${use})\n`,
    })),
    ...[
      ["a definition that nothing else uses", "Backend", "class Backend:\n    pass\nused = 2\n"],
      [
        "an object that a host finds by its type",
        "web",
        "from flask import Flask\nweb = Flask()\nused = web\n",
      ],
      ["such an object, passed on by another module", "board", "from .core import board\nused = board\n"],
    ].map(([title, name, parts]) =>
      passing(title, "serve.py", name, {
        rest: MAIN,
        beside: { "parts.py": parts, "core.py": "from flask import Flask\nboard = Flask()\n" },
      }),
    ),
    passing("a class that a pickle may name", "restore.py", "Net", { rest: `pickle.load(used)\n${MAIN}` }),
    passing("a module of a package that a string names", "lite/base.py", "Wrapper", {
      beside: { ...importing("lite.base"), "boot.py": 'ENGINE = "lite"\n' },
    }),
    passing("a module in a folder that the program scans", "jobs/mail.py", "retry", {
      beside: { ...importing("jobs.mail"), "boot.py": 'import_module(f"jobs.{name}")\n' },
    }),
    {
      name: "a standard name that a scanner reads",
      file: "hashers/fast.py",
      before: "from hashlib import md5 as digest\n\nprint(1)\n",
      beside: { "boot.py": 'import_module("hashers." + name).digest()\n' },
    },
    ...[
      'Price = list["Decimal"]',
      'Price = TypedDict("Price", {"net": "Decimal"})',
      'Price: TypeAlias = "Decimal | None"',
    ].map((alias) => ({
      name: `a forward reference in ${alias}`,
      before: "from decimal import Decimal\nfrom kinds import Price\n\nprint(Price)\n",
      beside: { "kinds.py": `${alias}\n` },
      lines: [1],
    })),
    {
      name: "a name in a profiled statement",
      before: 'from math import tau\n\ncProfile.run("x = tau * 2")\n',
    },
    {
      name: "a test case that another module passes on",
      file: "test_carts.py",
      before: "from kit import Cart, size\n\nprint(size)\n",
      beside: {
        "kit.py": "from cases import Cart\nsize = 1\n",
        "cases.py": "class Cart(Case):\n    pass\nprint(Cart)\n",
      },
      lines: [1],
    },
    {
      name: "a name in pytest's condition",
      before: 'from sys import maxsize\n\nslow = mark.skipif("maxsize > 1")\n',
    },
    {
      name: "a name of a module that a template receives",
      file: "filters.py",
      before: "from math import ceil\n\nprint(1)\n",
      beside: { "page.py": "import filters\n\nrender(h=filters)\n", "page.j2": "{{ h.ceil(1.5) }}\n" },
    },
    passing("a setting in a module that only the environment names", "envs/live.py", "ALLOWED_HOSTS", {
      beside: importing("envs.live"),
    }),
    {
      name: "a standard name that a script renames as a setting",
      before: "from logging import ERROR as MESSAGE_LEVEL\n\nprint(1)\n",
      lines: [1],
    },
    removing("a module that the program imports", "billing.py", "Invoice", { beside: importing("billing") }),
    removing("a script", "report.py", "Sheet", { rest: MAIN }),
    removing("a package's private module", "kit/_inner.py", "Gauge", {
      beside: { ...PACKAGE, ...importing("kit._inner") },
    }),
    removing("a public module that lists its names", "kit/listed.py", "Dial", {
      rest: '__all__ = ["value"]\nvalue = used\n',
      beside: { ...PACKAGE, ...importing("kit.listed") },
    }),
    {
      name: "a standard module in settings",
      file: "settings/dev.py",
      before: "import os\n\nDEBUG = True\n",
      after: "DEBUG = True\n",
    },
    {
      name: "the inner of two equal imports",
      before: lines("import time", "", "", "def now():", "    import time", "", "    return time.time()"),
      after: lines("import time", "", "", "def now():", "    return time.time()"),
    },
    {
      name: "an inner import that a patch would tell from the outer",
      before: lines(
        "from time import sleep",
        "",
        "",
        "def nap():",
        "    from time import sleep",
        "",
        "    sleep(1)",
      ),
      lines: [5],
    },
    {
      name: "an inner import of a module that a test replaces",
      before: lines(
        "import shlex",
        "",
        "",
        "def cut(a):",
        "    import shlex",
        "",
        "    return shlex.split(a)",
      ),
      beside: { "test_cut.py": 'sys.modules["shlex"] = object()\n' },
      lines: [5],
    },
  ]),
  table("a.py", [
    ...[
      [
        "an object",
        "carts",
        "from shop.carts import Cart\n\ndef run(carts):\n    show(carts)\n",
        "print(1)\n",
      ],
      ["the module", "tills", "from shop import tills\n\nshow(tills)\n"],
      ["the module from its package", "aisles", "import shop.aisles\n\nshow(shop.aisles)\n"],
    ].map(([what, module, main, after]) => ({
      name: `${what} is passed under the module's name to code that looks names up`,
      file: `shop/${module}.py`,
      before: "from typing import Sized\n\nprint(1)\n",
      after,
      beside: {
        "shop/__init__.py": "",
        "main.py": `${main}\ndef show(it):\n    print(getattr(it, input()))\n`,
      },
    })),
    {
      name: "a standard constant in a package that a string names",
      file: "depot/crates.py",
      before: "from logging import INFO\n\nclass Crate: pass\n",
      after: "class Crate: pass\n",
      beside: {
        "depot/__init__.py": "",
        "main.py": 'from depot.crates import Crate\n\nroute(Crate, tags=["depot"])\n',
      },
    },
  ]),
  table("checks/run.py", [
    {
      name: "one of two names from a module under src",
      before: "from mill.parts import Gear, Shaft\n\nprint(Gear)\n",
      after: "from mill.parts import Gear\n\nprint(Gear)\n",
      beside: { "src/mill/__init__.py": "", "src/mill/parts.py": "class Gear: pass\nclass Shaft: pass\n" },
    },
    {
      name: "one of two names in an import cycle whose error is caught",
      file: "orders.py",
      before: "from depot.stock import early, late\n\nprint(early())\n",
      beside: {
        "start.py": "from depot import stock\n\nstock.early()\n",
        "src/depot/__init__.py": "",
        "src/depot/stock.py":
          "def early(): pass\ntry:\n    import orders\nexcept ImportError:\n    pass\ndef late(): pass\n",
      },
      lines: [1],
    },
    {
      name: "one of two names from a package, which may be a submodule",
      before: "from forge import Anvil, bellows\n\nprint(Anvil)\n",
      beside: { "src/forge/__init__.py": "class Anvil: pass\n", "src/forge/bellows.py": "print(1)\n" },
      lines: [1],
    },
  ]),
]);

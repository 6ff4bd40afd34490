import { ruleTable } from "../../support/rule-table.ts";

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

ruleTable("unused-import", "sample.py", [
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
  ...[`cast("Literal['a-b', 'c d']", 1)`, `TypeVar("T", bound="Literal[-1]")`, `list["Literal['a/b']"]`].map(
    (use) => ({
      name: `a quoted type in ${use}`,
      before: `from typing import Literal\n\nprint(${use})\n`,
    }),
  ),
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
  { name: "a name in a profiled statement", before: 'from math import tau\n\ncProfile.run("x = tau * 2")\n' },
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
    before: lines("import shlex", "", "", "def cut(a):", "    import shlex", "", "    return shlex.split(a)"),
    beside: { "test_cut.py": 'sys.modules["shlex"] = object()\n' },
    lines: [5],
  },
]);

ruleTable("unused-local", "sample.py", [
  {
    name: "a table in a constant's SQL",
    before: lines(
      'SQL = "select 1 from a x, orders"',
      "def f(rows):",
      "    orders = rows",
      "    return run(SQL)",
    ),
  },
  {
    name: "SQL from the caller",
    before: lines("def f(rows, text):", "    sales = rows", "    return duckdb.sql(text)"),
  },
  {
    name: "a pandas query from elsewhere",
    before: lines("def f(df):", "    least = 5", "    return df.query(FILTER)"),
  },
  {
    name: "SQL in a file of its own",
    before: lines("def f(link, rows, text):", "    visits = rows", "    return link.execute(text)"),
    beside: { "total.sql": "select count(*) from visits\n" },
    lines: [2],
  },
  {
    name: "model_rebuild in the function",
    before: lines("def f():", "    Level = float", "    Reading.model_rebuild()"),
  },
  {
    name: "a field's forward reference",
    before: lines(
      "class A(Model):",
      '    size: "Size"',
      "def f():",
      "    Size = int",
      "    return A(size=1)",
    ),
  },
  {
    name: "a name that no query has",
    before: lines("def f(link, text):", "    spare = 1", "    return link.execute(text)"),
    after: lines("def f(link, text):", "    return link.execute(text)"),
  },
]);

ruleTable("unused-function", "sample.py", [
  { name: "messages for xgettext", before: 'def _labels():\n    return [_("Paid")]\n\n\nprint(1)\n' },
  { name: "one marked public for Sphinx", before: 'def _shown():\n    """:meta public:"""\n\n\nprint(1)\n' },
  {
    name: "a private function that Sphinx documents",
    before: "def _explained():\n    pass\n\n\nprint(1)\n",
    beside: { "index.rst": ".. automodule:: sample\n   :private-members:\n" },
  },
]);

ruleTable("needless-bool", "sample.py", [
  {
    name: "an operand that narrows the next",
    before: lines("def f(a: str | None) -> bool:", "    return True if a and a.strip() else False"),
  },
]);

const choosing = (test) =>
  lines(
    "def f():",
    `    if ${test}:`,
    "        return 1",
    "    else:",
    "        import winreg",
    "        return winreg.HKEY_USERS",
  );

ruleTable("needless-else", "sample.py", [
  ...['sys.platform != "win32"', "sys.version_info < (3, 12)", "not TYPE_CHECKING"].map((test) => ({
    name: `after ${test}`,
    before: choosing(test),
  })),
]);

ruleTable("nested-ternary", "sample.py", [
  {
    name: "an int and then floats",
    before: lines("def f(a):", "    b = 0 if a < 1 else 0.5 if a < 5 else 0.1", "    return b"),
    lines: [2],
  },
  {
    name: "unknown types in checked code",
    before: lines("def f(a: A):", "    b = a.x if a.p else a.y if a.q else a.z", "    return b"),
    lines: [2],
  },
  {
    name: "a returned case of type Any",
    before: lines("def f(a: Any) -> int:", "    return 1 if a.p else 2 if a.q else a.z"),
    lines: [2],
  },
  {
    name: "a returned case of unknown type under strict mypy",
    before: lines("def f(a: A) -> int:", "    return 1 if a.p else 2 if a.q else a.z"),
    beside: { "mypy.ini": "[mypy]\nstrict = True\n" },
    lines: [2],
  },
  {
    name: "one type in checked code",
    before: lines("def f(a: int):", "    b = 3 if a < 1 else 4 if a < 5 else 5", "    return b"),
    after: lines(
      "def f(a: int):",
      "    if a < 1:",
      "        b = 3",
      "    elif a < 5:",
      "        b = 4",
      "    else:",
      "        b = 5",
      "    return b",
    ),
  },
]);

ruleTable("guard-clause", "sample.py", [
  {
    name: "a guard that would negate a comparison",
    before: lines(
      "def f(teams):",
      "    for team in teams:",
      "        if team.size >= 2:",
      "            share = team.late / team.size",
      "            if share > 0.5:",
      "                for one in team:",
      "                    warn(one)",
    ),
  },
]);

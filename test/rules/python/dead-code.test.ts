import { body, file, table } from "./rows.ts";

table("unreachable-code", [
  body(
    "removes what follows a return",
    `
return a
-# Say so.
-g()
-h()`,
  ),
  body(
    "removes what follows two exits",
    `
if a:
    return 1
else:
    raise ValueError
-g()`,
  ),
  body(
    "removes what follows an endless loop",
    `
while True:
    for x in a:
        break
-g()`,
  ),
  file(
    "leaves the only super, which gives a method its class",
    `
class A(dict):
    def f(self, parent):
        return parent().keys()
        super()`,
  ),
  body(
    "leaves the only yield",
    `
return
yield`,
  ),
  body(
    "leaves the binding that makes a name local",
    `
g(x)
return
x = 1`,
  ),
  body(
    "leaves what follows a with",
    `
with a:
    raise ValueError
g()`,
  ),
  body(
    "leaves what a break in an inner else reaches",
    `
while True:
    for x in a:
        g()
    else:
        break
g()`,
  ),
]);

table("constant-condition", [
  body(
    "removes a dead branch",
    `
-if False:
-    g()
h()`,
  ),
  body(
    "unwraps a live one",
    `
-if True:
-    g()
-else:
-    h()
+g()`,
  ),
  body(
    "promotes an elif, and ends a chain",
    `
-if 0:
-    g()
-elif a:
+if a:
    h()
-elif True:
+else:
    i()
-else:
-    j()`,
  ),
  body(
    "leaves no block empty",
    `
-while False:
-    g()
+pass`,
  ),
  body(
    "picks the branch of a conditional",
    `
-g(a if False else b)
+g(b)`,
  ),
  body(
    "leaves a global",
    `
if False:
    global x
x = 1`,
  ),
  body(
    "leaves the only yield",
    `
if False:
    yield`,
  ),
  body(
    "makes no docstring",
    `
if True:
    "text"`,
  ),
  file(
    "leaves imports for type checkers",
    `
if False:
    import typing`,
  ),
  body(
    "leaves a switch",
    `
if 0:  # Set to 1 to trace.
    g()`,
  ),
  body(
    "does not run into a keyword",
    `
-return(a) if False else b
+return b`,
  ),
  body(
    "does not double a brace",
    `
-g(f"{a if False else {1}}")
+g(f"{ {1}}")`,
  ),
  file(
    "lifts no encoding comment",
    `
if True:
    # coding: latin-1
    print("é")`,
  ),
]);

table("unused-catch-binding", [
  body(
    "drops the name where it is not read",
    `
try:
    g()
-except (KeyError, OSError) as e:
+except (KeyError, OSError):
    h()
except ValueError as e:
    h(f"{e!r:>{a}}")`,
  ),
  body(
    "leaves a name that is also a variable",
    `
e = 1
try:
    g()
except KeyError as e:
    h()
return e`,
  ),
  body(
    "leaves one that locals() shows",
    `
try:
    g()
except KeyError as e:
    h(locals())`,
  ),
  body(
    "drops nested names that nothing reads",
    `
try:
    g()
-except KeyError as e:
+except KeyError:
    try:
        h()
-    except OSError as e:
+    except OSError:
        i()`,
  ),
  body(
    "leaves an inner name that ends the outer one",
    `
try:
    g()
except KeyError as e:
    try:
        h()
    except OSError as e:
        i()
    g(e)`,
  ),
]);

table("unused-local", [
  body(
    "removes a constant, and what only it used",
    `
-x = 60 * 60
-y: list = [x, a]
return b`,
  ),
  file(
    "removes a private constant with its comment",
    `
import re

-# Matches a slug.
-_SLUG = re.compile(r"[a-z]+\\d")
-
print(re)`,
  ),
  body(
    "holds the edit when the value may be kept alive",
    `
folder = g()
h()`,
    { lines: [2] },
  ),
  body(
    "only reports a value that may raise",
    `
x = 1 / 0
h()`,
    { lines: [2] },
  ),
  body(
    "only reports a second name for an object",
    `
x = a
a = None
h()`,
    { lines: [2] },
  ),
  body(
    "leaves unpacking",
    `
x, y = a`,
  ),
  body(
    "leaves a name in a string",
    `
city = "Bath"
return g("{city}")`,
  ),
  body(
    "leaves a name that a comprehension or closure reads",
    `
x = 1
y = 2
return [x for x in x], lambda: y`,
  ),
  body(
    "leaves a name that the grammar misreads",
    `
x = 1
type = g
type(a).b = f"{x:=5}"`,
  ),
  body(
    "makes no docstring",
    `
x = 1
"text"`,
    { lines: [2] },
  ),
  file(
    "leaves a table of codes",
    `
_RED = 1
_GREEN = 2
_BLUE = 3`,
  ),
  body(
    "removes a name that only the docstring has",
    `
"""Gives the rule."""
-rule = "-" * 40
return a`,
  ),
  file(
    "removes a pattern with flags",
    `
import re
-_WORD = re.compile("[a-z]+", re.I | re.M)
print(re)`,
  ),
  file(
    "keeps a call that gives a plain value",
    `
def send(a):
    return len(a) > 0
def f(a):
-    sent = send(a)
+    send(a)`,
  ),
  file(
    "holds the edit when the call may give an object",
    `
def make(a):
    return a()
def f(a):
    made = make(a)
    g()`,
    { lines: [4] },
  ),
  file(
    "holds the edit when a helper reads its caller's frame",
    `
from peek import dump
def f():
    x = 1
    dump()`,
    {
      file: "watched.py",
      beside: { "peek.py": "import sys\ndef dump():\n    print(sys._getframe(1).f_locals)\n" },
      lines: [3],
    },
  ),
  file(
    "leaves what a code object lists",
    `
def f():
    x = 1
    g()
print(f.__code__.co_varnames)`,
  ),
  body(
    "leaves what another name for vars shows",
    `
x = 1
look = vars
return look()`,
  ),
  file(
    "removes constants that only stand together",
    `
-_WIDTH = 40
-_HOUR = 60 * 60
-_DAY = 24 * _HOUR
run()`,
  ),
  body(
    "leaves a name that says a result is discarded",
    `
unused = g()
-unused_size = 1
h()`,
  ),
  file(
    "only reports a call that is there for its result",
    `
def size(a):
    return len(a) > 0
def f(a):
    before = size(a)
    g()`,
    { lines: [4] },
  ),
  body(
    "leaves what the comment over its paragraph keeps",
    `
# Keep the old value alive until the links are whole.
g(a)
old = a[0]
a[0] = None`,
  ),
]);

table("unused-function", [
  file(
    "removes a function and its helper",
    `
-def _leaf(n):
-    return n and _leaf(n - 1)
-
-
-async def _branch(n: int = 1):
-    return _leaf(n)
-
-
def run():
    pass`,
  ),
  file(
    "removes a cycle",
    `
def run():
    pass
-
-
-def _ping():
-    _pong()
-
-
-def _pong():
-    _ping()`,
  ),
  file(
    "removes a method",
    `
class Cart:
-    def _spare(self):
-        return self._spare()
-
    def total(self):
        return self.__sum()

    def __sum(self):
        pass`,
  ),
  body(
    "removes a nested function",
    `
-def inner():
-    pass
return a`,
  ),
  file(
    "leaves a decorated function",
    `
@register
def _decorated():
    pass
run()`,
  ),
  file(
    "leaves a default with an effect",
    `
def _eager(x=g()):
    pass
run()`,
  ),
  file(
    "leaves what globals() can find",
    `
def _found():
    pass
globals()[name]()`,
  ),
  file(
    "leaves a method that a base may call",
    `
class Page(View):
    size = 1
    def _render(self):
        pass`,
  ),
  file(
    "leaves a name that another file uses",
    `
def _borrowed():
    pass
run()`,
    { file: "lent.py", beside: { "main.py": "import lent\nlent._borrowed()\n" } },
  ),
  file(
    "leaves an entry point",
    `
def _start():
    pass
run()`,
    { file: "tool.py", beside: { "pyproject.toml": '[project.scripts]\ntool = "tool:_start"\n' } },
  ),
  file(
    "leaves a copy of a standard module",
    `
def _slotnames():
    pass
run()`,
    { file: "lib/copyreg.py" },
  ),
  file(
    "holds the edit when another file computes a method's name",
    `
from router import route
class Shell:
    prompt = ">"
    def _greet(self):
        pass
route(Shell(), "greet")`,
    {
      file: "shell.py",
      beside: { "router.py": 'def route(to, word):\n    getattr(to, "_" + word)()\n' },
      lines: [4],
    },
  ),
  file(
    "leaves a module that is handed to such a file",
    `
def _wave():
    pass
run()`,
    {
      file: "replies.py",
      beside: {
        "calls.py": 'def call(to, word):\n    getattr(to, "_" + word)()\n',
        "app.py": 'import replies\nfrom calls import call\ncall(replies, "wave")\n',
      },
    },
  ),
  file(
    "holds the edit when a helper reads its caller's globals",
    `
from spy import dump
def _seen():
    pass
dump()`,
    {
      file: "spied.py",
      beside: { "spy.py": "import sys\ndef dump():\n    print(sys._getframe(1).f_globals)\n" },
      lines: [2],
    },
  ),
  file(
    "leaves a module that finds itself",
    `
import inspect
def _listed():
    pass
def names():
    return dir(inspect.getmodule(names))`,
  ),
  file(
    "leaves an annotation that runs code of this file",
    `
class Slot:
    def __class_getitem__(cls, key):
        print(key)
def _typed(a: Slot[1]):
    pass`,
  ),
  body(
    "leaves one that the comment over its paragraph says is for a test",
    `
# Specimens for testing the outline.
g(a)
def specimen(): pass
return b`,
  ),
]);

table("unused-import", [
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
  body(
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
]);

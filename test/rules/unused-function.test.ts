import { file } from "../support/diff-rows.ts";
import { javaScriptTable, jsBody, SCRIPT, TYPESCRIPT } from "./support/javascript.ts";
import { pyBody, pythonTable } from "./support/python.ts";
import { table, testRule } from "./support/tester.ts";

/** A row's class and its private method have names of their own, since every row's text is searched. */
const withMethod = (name, more = "", head = "") =>
  `export class ${name}Owner ${head}{\n  private ${name}Spare() {}\n  size() {${more}}\n}\n`;
const besideIt = (name, text) => ({ "main.ts": `import { ${name}Owner } from "./sample";\n${text}\n` });

testRule("unused-function", [
  table("sample.ts", [
    {
      name: "a private method",
      before: withMethod("plain"),
      after: "export class plainOwner {\n  size() {}\n}\n",
    },
    {
      name: "private methods that only call each other, and that another class has too",
      before:
        "export class Ping {\n  private pingA() { this.pingB(); }\n  size() {}\n  private pingB() { this.pingA(); }\n}\n",
      beside: { "b.ts": "export class Other {\n  private pingA() {}\n  run() { this.pingA(); }\n}\n" },
      after: "export class Ping {\n  size() {}\n}\n",
    },
    {
      name: "one that a test reaches",
      before: withMethod("cast"),
      beside: { "a.test.ts": "(made as any).castSpare();\n" },
    },
    {
      name: "one that a test destructures",
      before: withMethod("taken"),
      beside: { "a.test.ts": "const { takenSpare } = made;\n" },
    },
    {
      name: "one that a template names",
      before: withMethod("page"),
      beside: { "a.html": '<a (click)="pageSpare()">' },
    },
    { name: "one that a string names", before: withMethod("text", ' run("textSpare"); ') },
    {
      name: "one whose name a helper puts together",
      before: withMethod("built"),
      beside: { "b.js": 'export const key = (k) => "built" + k;\n' },
    },
    {
      name: "one that a computed key may reach",
      before: withMethod("keyed", " (this as any)[key](); "),
      lines: [2],
    },
    { name: "one that a base may call", before: withMethod("heir", "", "extends Base "), lines: [2] },
    {
      name: "one of an object that is handed out",
      before: withMethod("given", " expose(this); "),
      lines: [2],
    },
    {
      name: "one that an importer may pick",
      before: withMethod("picked"),
      beside: besideIt(
        "picked",
        "const made: any = new pickedOwner();\nconst action = made[process.argv[2]];\naction.call(made);",
      ),
      lines: [2],
    },
    {
      name: "one that an importer's helper may pick",
      before: withMethod("served"),
      beside: {
        ...besideIt("served", 'import { serve } from "./serve";\nserve(new servedOwner());'),
        "serve.ts": "export const serve = (target: any) => (call) => target[call.name](call.input);\n",
      },
      lines: [2],
    },
  ]),
  javaScriptTable([
    file(
      "removes a function with its comment, and the helper that only it called",
      `
-const pad = (text) => text.padStart(4);
-
-/** Hides a number. */
-function mask(phone) {
-  return pad(phone);
-}
-
export const x = 1;`,
    ),
    file(
      "takes recursion for no use",
      `
-function depth(node) {
-  return node ? 1 + depth(node.parent) : 0;
-}
export const x = 1;`,
    ),
    file(
      "removes a class and a private method",
      `
-class Spare {}
export class Queue {
-  #grow() {}
  size() {}
}`,
    ),
    file(
      "removes overloads together",
      `
-function id(a: string): string;
-function id(a: unknown) {
-  return a;
-}
export const x = 1;`,
      TYPESCRIPT,
    ),
    file(
      "removes functions that only call each other",
      `
-const isEven = (n) => n === 0 || isOdd(n - 1);
-const isOdd = (n) => n !== 0 && isEven(n - 1);
export const x = 1;`,
    ),
    file(
      "leaves functions that call each other when one is used",
      "\nconst a = () => b();\nconst b = () => a();\nexport const c = () => b();",
    ),
    file(
      "leaves a class whose definition runs code",
      `
class One {
  static {
    g();
  }
}
class Two extends h() {}
class Three {
  static id = g();
}`,
    ),
    file(
      "leaves a name in a string",
      `
function tick() {}
setTimeout("tick()");`,
    ),
    jsBody(
      "leaves what an eval can call",
      `
function help() {}
eval(a);`,
    ),
    file(
      "only reports a script's global",
      `
function openDrawer() {}`,
      { ...SCRIPT, lines: [1] },
    ),
    file(
      "leaves a function that a page calls",
      `
const { app } = require("electron");
function quitApp() {
  app.quit();
}`,
      { ...SCRIPT, beside: { "index.html": '<script src="sample.js"></script><a onclick="quitApp()">' } },
    ),
    file(
      "only reports the last use of an import that the compiler would drop",
      `
import { plugin } from "plugin";
function spare() {
  return plugin;
}
export const x = 1;`,
      { ...TYPESCRIPT, lines: [2] },
    ),
  ]),
  pythonTable([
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
    pyBody(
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
    pyBody(
      "leaves one that the comment over its paragraph says is for a test",
      `
# Specimens for testing the outline.
g(a)
def specimen(): pass
return b`,
    ),
  ]),
  table("sample.py", [
    { name: "messages for xgettext", before: 'def _labels():\n    return [_("Paid")]\n\n\nprint(1)\n' },
    {
      name: "one marked public for Sphinx",
      before: 'def _shown():\n    """:meta public:"""\n\n\nprint(1)\n',
    },
    {
      name: "a private function that Sphinx documents",
      before: "def _explained():\n    pass\n\n\nprint(1)\n",
      beside: { "index.rst": ".. automodule:: sample\n   :private-members:\n" },
    },
  ]),
  table("sample.ts", [
    {
      name: "a private setter, which copied data may call",
      before: "export class Painted {\n  private set spareShade(value) {}\n  size() {}\n}\n",
      lines: [2],
    },
    {
      name: "a private trap of a proxy",
      before: "export class Trapping {\n  private isExtensible() {}\n  size() {}\n}\n",
    },
  ]),
  table("sample.ts", [
    {
      name: "a private method in a program that only picks from its own tables",
      before: withMethod("tabled"),
      beside: {
        ...besideIt("tabled", 'import "./server";'),
        "server.ts": 'import "./router";\n',
        "router.ts": "const routes = { home() {} };\nroutes[request.path]();\nconsole[level](1);\n",
      },
      after: "export class tabledOwner {\n  size() {}\n}\n",
    },
  ]),
  table("far.py", [
    {
      name: "a private method that a helper several modules away may pick",
      before: "class Far:\n    def _ping(self):\n        return 1\n\n    def size(self):\n        return 2\n",
      beside: {
        "wiring.py": "from far import Far\nservice = Far()\n",
        "main.py": "from wiring import service\nfrom rpc import call\ncall(service, input())\n",
        "rpc.py": "def call(target, name):\n    return getattr(target, name)()\n",
      },
      lines: [2],
    },
    {
      name: "a private method that a protocol asks for",
      file: "files.py",
      before:
        "class Flushes(Protocol):\n    def _flush(self): ...\n\n\nclass File:\n    def _flush(self):\n        return 1\n\n    def size(self):\n        return 2\n",
    },
    {
      name: "a private method that xmlrpc calls",
      file: "api.py",
      before:
        "class Api:\n    def _dispatch(self, name):\n        return 1\n\n    def size(self):\n        return 2\n",
    },
  ]),
  ...Object.entries({
    "the importer of an instance": {
      "wiring.ts": 'import { Api } from "./sample";\nexport const api = new Api();\n',
      "b.ts": 'import { api } from "./wiring";\napi[request.method]();\n',
    },
    "the importer of a barrel": {
      "barrel.ts": 'export * from "./sample";\n',
      "b.ts": 'import { make } from "./barrel";\nmake()[request.method]();\n',
    },
    "a helper with `Reflect`": {
      "b.ts": 'import { Api } from "./sample";\nimport { serve } from "./serve";\nserve(new Api());\n',
      "serve.ts": "export const serve = (target) => Reflect.get(target, request.method).call(target);\n",
    },
    "a helper several modules away": {
      "wiring.ts": 'import { make } from "./sample";\nexport const all = [make()];\n',
      "b.ts": 'import { all } from "./wiring";\nimport { start } from "./server";\nstart(all);\n',
      "server.ts": 'import { route } from "./router";\nexport const start = (all) => all.map(route);\n',
      "router.ts": "export const route = (target) => target[request.method]();\n",
    },
    "a computed key in a pattern": {
      "b.ts": 'import { make } from "./sample";\nconst { [request.method]: action } = make();\naction();\n',
    },
    "a helper that returns the member": {
      "b.ts": 'import { make } from "./sample";\nimport { pick } from "./pick";\npick(make(), input)();\n',
      "pick.ts": "export const pick = (target: any, key: string) => target[key];\n",
    },
    "a list of `__proto__`": {
      "b.ts": "export const list = (one) => Object.getOwnPropertyNames(one.__proto__);\n",
    },
  }).map(([way, beside]) =>
    table("sample.ts", [
      {
        name: `a private method that ${way} may reach`,
        before:
          "export class Api {\n  private ping() {}\n  size() {}\n}\nexport const make = () => new Api();\n",
        beside,
        lines: [2],
      },
    ]),
  ),
]);

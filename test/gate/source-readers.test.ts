import assert from "node:assert/strict";
import { before, describe, it } from "node:test";
import { cleanIn } from "../support/in-process.ts";
import { repository } from "../support/project.ts";

const js = (name) => `export function ${name}(a) {\n  let b = a.${name}Size;\n  return b * 2;\n}\n`;
const py = (name) => `def ${name}(a):\n    result = a.${name}_size\n    return result\n`;
const jsUser = (name, text) => `import { ${name} } from "./${name}.mjs";\n${text}\n`;
const pyUser = (name, text) => `from ${name}_home import ${name}\n${text}\n`;
const jsRow = (name, text, more) => ({
  [`${name}.mjs`]: js(name),
  [`${name}-user.mjs`]: jsUser(name, text),
  ...more,
});
const pyRow = (name, text, own = py(name)) => ({
  [`${name}_home.py`]: own,
  [`${name}_user.py`]: pyUser(name, text),
});

/** The first file of a row has the code that a rule would fix. */
const KEPT = {
  "a function that its own file turns into text": { "own.mjs": `${js("own")}print(String(own));\n` },
  "a comment in such a function": {
    "noted.mjs": "print((() => {\n  // const a = start();\n  // a.stop();\n  return 1;\n}).toString());\n",
  },
  "a function that an importer hashes": jsRow("hashed", "hash(hashed.toString());"),
  "one in an importer's template": jsRow("pasted", `run(\`(\${pasted})()\`);`),
  "one that an importer renames": {
    "steps.mjs": js("up"),
    "migrate.mjs": 'import { up as first } from "./steps.mjs";\nhash(first.toString());\n',
  },
  "one that is handed to a helper": jsRow("keyed", 'import { keyOf } from "./key.mjs";\nkeyOf(keyed);', {
    "key.mjs": "export const keyOf = (fn) => fn.toString();\n",
  }),
  "one that is written in a helper's call": {
    "inline.mjs":
      'import { keyOf } from "./key.mjs";\nkeyOf((a) => {\n  let b = a.c;\n  return b * 2;\n});\n',
  },
  "a line that a build replaces": {
    "worker.mjs": "let DEBUG = false;\nprint(DEBUG);\n",
    "build.mjs": 'write(readFileSync("worker.mjs", "utf8").replace("let DEBUG = false", flag));\n',
  },
  "a function of a file that another evaluates": {
    "loaded.cjs": "function spare() {}\nmodule.exports = { version: 1 };\n",
    "loader.cjs": 'const text = readFileSync("loaded.cjs");\nnew Function(text + process.argv[2])();\n',
  },
  "a class that its file turns into text": {
    "worklet.mjs":
      "class Gain {\n  run(a) {\n    let b = a.c;\n    return b * 2;\n  }\n}\nload([Gain].join(''));\n",
  },
  "a method that its file turns into text": {
    "api.mjs":
      "const api = {\n  serve(a) {\n    let b = a.c;\n    return b * 2;\n  },\n};\nhash(api.serve.toString());\n",
  },
  "a module whose functions are all turned into text": {
    "all.mjs": js("any"),
    "each.mjs": 'import * as all from "./all.mjs";\nObject.values(all).map((fn) => fn.toString());\n',
  },
  "a line that a pattern matches": {
    "client.mjs": "let retries = 3;\nprint(retries);\n",
    "check.mjs": 'print(/let\\s+retries = (\\d+)/.exec(readFileSync("./client.mjs")));\n',
  },
  "a file that is hashed": {
    "widget.mjs": js("widget"),
    "sums.mjs": 'createHash("sha256").update(readFileSync("widget.mjs"));\n',
  },
  "a module that is opened by its `__file__`": {
    "served.py": py("serve"),
    "served_user.py": "import served\nprint(open(served.__file__).read())\n",
  },
  "a module whose members are shown in a loop": {
    "views.py": py("home"),
    "views_user.py": "import views\nfor _, one in getmembers(views):\n    print(getsource(one))\n",
  },
  "a method that a base class reads": {
    "heir.py": `from task import Task\nclass Heir(Task):\n${py("work").replace(/^(?=.)/gm, "    ")}`,
    "task.py": "class Task:\n    def key(self):\n        return getsource(self.work)\n",
  },
  "a function whose bytecode is hashed": pyRow("coded", "print(hash(coded.__code__.co_code))"),
  "a comment that is a function's help": pyRow(
    "delete_user",
    "print(inspect.getcomments(delete_user))",
    "LIMIT = 1\n\n# Delete the user\ndef delete_user(user):\n    return user\n",
  ),
  "a file that a script runs, and also searches": {
    "searched.mjs": js("searched"),
    "search.sh": "node searched.mjs\ngrep -c 'let b' searched.mjs\n",
  },
  "a file that a script gives to another program": {
    "given.mjs": js("given"),
    "give.sh": "node count.mjs given.mjs 'let b' | grep 1\n",
  },
  "a file that a command in a data file searches": {
    "listed.mjs": js("listed"),
    "jobs.json": `{\n  "check": "grep -c 'x' listed.mjs", "expect": "let b"\n}\n`,
  },
  "a script that reads itself": { "usage.py": `${py("usage")}print(open(__file__).read())\n` },
  "a function whose source another file shows": pyRow("shown", "print(inspect.getsource(shown))"),
  "a module whose source another file shows": {
    "whole.py": py("part"),
    "whole_user.py": "import whole as module\nprint(inspect.getsource(module))\n",
  },
  "a function under a decorator that reads it": {
    "tools.py": `from agent import tool\n@tool("search")\n${py("search")}`,
    "agent.py":
      "def tool(name):\n    def wrap(fn):\n        send(name, inspect.getsource(fn))\n        return fn\n    return wrap\n",
  },
  "a function that another file gives to Numba": pyRow("fast", "njit(cache=True)(fast)"),
  "a function that a scripted model calls": pyRow(
    "Net",
    "torch.jit.script(build())",
    `${py("inner")}class Net:\n    def forward(self, a):\n        return inner(a)\n`,
  ),
};

const FIXED = {
  "a function whose result is turned into text": jsRow("called", "print(called(1).toString());"),
  "a function that a variable elsewhere is named like": {
    "label.mjs": js("label"),
    "other.mjs": "export const show = (label) => label.toString();\n",
  },
  "a function that runs in a browser": { "page.mjs": `${js("probe")}page.evaluate(probe);\n` },
  "a file that a script only runs": {
    "started.mjs": js("started"),
    "start.sh": "npx tsx ./started.mjs 'let b' | grep done\n",
  },
  "a file that is read for another line": {
    "version.mjs": `${js("bump")}export const VERSION = 1;\n`,
    "release.mjs": 'readFileSync("version.mjs", "utf8").includes("const VERSION");\n',
  },
  "a file that a data file only names": {
    "planned.mjs": js("planned"),
    "tasks.json": JSON.stringify({ details: "Edit planned.mjs\nUse readFileSync(path)", title: "let b" }),
  },
  "a file whose reader has a word such as `or` in a message": {
    "worded.mjs": '// const a = start("x or y");\n// a.stop();\nprint(1);\n',
    "words.mjs": 'print(readFileSync("worded.mjs").length, names.join(" or "));\n',
  },
  "a file whose namesake has its name in a header": {
    "one/load.mjs": js("load"),
    "two/load.mjs": '/**\n * load.mjs\n */\nprint(readFileSync(path), "let b");\n',
  },
  "the neighbour of a function whose source is shown": pyRow(
    "quoted",
    "print(inspect.getsource(quoted))",
    `def quoted():\n    return 1\n${py("beside")}`,
  ),
};

describe("code that a program reads as text", () => {
  const all = Object.assign({}, ...Object.values(KEPT), ...Object.values(FIXED));
  const project = repository({ ...all, "tidyline.json": '{ "rules": { "tc-12": "off" } }' });

  before(() => cleanIn(project, "write"));

  for (const [verb, rows, check] of [
    ["keeps", KEPT, assert.equal],
    ["still fixes", FIXED, assert.notEqual],
  ])
    for (const [name, files] of Object.entries(rows)) {
      const [[path, text]] = Object.entries(files);
      it(`${verb} ${name}`, () => check(project.read(path), text));
    }
});

import { bareGo, go, inGo, inJava, inRust, java, rust } from "./support/outline-languages.ts";
import { code, table, testRule } from "./support/tester.ts";

const around = (comment) => `export function run(user) {\n  start(user);\n${comment}  finish(user);\n}\n`;
const dead = (name, comment) => ({ name, before: around(comment), after: around("") });
const kept = (name, comment) => ({ name: `keeps ${name}`, before: around(comment) });

testRule("commented-out-code", [
  table("a.js", [
    dead("a call", '  // console.log("user", user);\n'),
    dead("several lines", "  // if (user.old) {\n  //   return await migrate(user);\n  // }\n"),
    dead("a chain", '  // user\n  //   .load("all")\n  //   .save();\n'),
    dead("a block comment", "  /*\n  const old = load(user);\n  save(old);\n  */\n"),
    {
      name: "a method",
      before: "class A {\n  a() {}\n\n  // b() {\n  //   return this.a();\n  // }\n}\n",
      after: "class A {\n  a() {}\n}\n",
    },
    { name: "the last line, with no final newline", before: "a();\n// b(1);", after: "a();" },
    {
      name: "keeps a way to call the constructor that it stands in",
      before:
        "class Plugin {\n  constructor(a) {\n    start(a);\n    // new lib.Plugin(/a/, (b) => b);\n    this.a = a;\n  }\n}\n",
    },
    kept("an example", "  // For example:\n  // run(admin);\n"),
    kept("code under its reason", "  // Disabled until the API is back\n\n  // notify(user);\n"),
    kept("code with a reason in it", "  // notify(user); // too slow for large teams\n"),
    kept("a formula", "  // area = width * height\n"),
    kept("a placeholder", "  // run(foo, ...);\n"),
    kept("prose with a call in it", "  // start() must come first\n"),
    {
      name: "keeps a label for a branch",
      before: code`
      export function parse(node) {
        // require.resolve("x");
        if (node.callee) return 1;
      }`,
    },
    { name: "keeps the only content of a block", before: "if (a) {\n  // b(a);\n}\n" },
    {
      name: "keeps one that holds a line break",
      before: "let a = 1, b = 1\na /* a = a * 2;\nb = b * 2; */ ++\nb\n",
    },
  ]),
  table("a.py", [
    {
      name: "several lines",
      before: 'def run(a):\n    # if a == "1":\n    #     a = a.strip()\n    return a\n',
      after: "def run(a):\n    return a\n",
    },
    {
      name: "an import",
      before: "import sys\n# import os\n\nsys.exit()\n",
      after: "import sys\n\nsys.exit()\n",
    },
    {
      name: "keeps prose that parses",
      before: "def run():\n    # os.spawn() is not available\n    return False\n",
    },
    {
      name: "keeps what a line computes",
      before: "def run(a):\n    # b = math.ceil(a / 2)\n    b = -(-a // 2)\n    return b\n",
    },
    {
      name: "keeps lines above a coding comment",
      before: "# import os\n# print(os.name)\n\n# coding: latin-1\nx = 1\n",
    },
    { name: "keeps script metadata", before: '# /// script\n# dependencies = ["rich"]\n# ///\nx = 1\n' },
  ]),
  table("a.go", [
    go(
      "is reported in Go",
      inGo('- \t// old := load("user")\n- \t// if old != nil {\n- \t// \treturn\n- \t// }\n\tsave(user)'),
    ),
    go(
      "is reported as a whole function",
      'var a int\n\n- // func old() {\n- // \tlog.Print("x")\n- // }\n- \nvar b int',
    ),
    go("stays as cgo's preamble", '// puts("x");\nimport "C"'),
    go("stays as cgo's preamble in a group", 'import (\n\t/* puts("x"); */\n\t"C"\n)'),
    go(
      "stays as an example's output",
      'func ExampleA() {\n\ta()\n\t// Output:\n\n\t// fmt.Println("x")\n}\n\nfunc ExampleB() {}',
      { file: "a_test.go" },
    ),
    go("stays as a doc comment", '// fmt.Println("x")\nfunc A() {}'),
    bareGo("stays above the package clause", '// fmt.Println("x")\n\npackage a'),
    go(
      "stays as the whole of a case",
      inGo('\tswitch user {\n\tcase nil:\n\t\t// fmt.Println("x")\n\tdefault:\n\t\tsave(user)\n\t}'),
    ),
    go(
      "stays between fields that gofmt would align",
      'type A struct {\n\ta int\n\t// b.Set("x")\n\n\tlonger int\n}',
    ),

    rust(
      "is reported in Rust",
      inRust('-     // let old = load("user");\n-     // println!("{:?}", old);\n    save(user);'),
    ),
    rust("stays as a doc test", '/// println!("x");\nfn a() {}'),
    rust("stays between imports that rustfmt would sort", "use z::A;\n// use m::B;\nuse a::C;"),
    rust(
      "stays in a chain that rustfmt would join",
      inRust('    user\n        // log("x");\n        .save();'),
    ),

    java(
      "is reported in Java",
      inJava('-     // List<User> old = load("user");\n-     // System.out.println(old);\n    save(user);'),
    ),
    java("is reported in among the imports", "import a.B;\n- // import a.C;\n\nclass A {}"),
    java("stays with an escaped line break", inJava('    // log("x"); \\u000a save(user);\n    save(user);')),
    java("stays with any other escape", inJava('    // log("\\u0041");\n    save(user);')),
    java("stays as the whole of a block", inJava('    if (a) {\n      // System.out.println("x");\n    }')),
    ...[
      "NOSONAR",
      "NOPMD",
      "$NON-NLS-1$",
      "CHECKSTYLE:OFF",
      "noinspection unchecked",
      '@start region="a"',
    ].map((marker) =>
      java(
        `stays under ${marker}`,
        inJava(`    //${marker}\n    /* System.out.println("x"); */\n    save(user);`),
      ),
    ),
  ]),
]);

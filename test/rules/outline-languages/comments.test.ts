import { ruleTable } from "../../support/rule-table.ts";
import { bareGo, go, inGo, inJava, inRust, java, rust } from "./files.ts";

// No comment is deleted. One that "stays" is not reported either, though its words would be anywhere else.

const SAVE = { go: "\t// Save the user\n\tsave(user)", semicolon: "    // Save the user\n    save(user);" };
const REPORTED = { go: `- ${SAVE.go}`, semicolon: `- ${SAVE.semicolon}` };
const STEPS = "\tping()\n".repeat(8);
const HELD = { lines: [4] };

const besideEach = (directives, row) =>
  directives.map((directive) => row(`stays under ${directive}`, directive));

ruleTable("narration-comment", "a.go", [
  go(
    "is reported in Go",
    inGo(`${REPORTED.go}\n\t// Twice, because the first write may be lost\n\tsave(user)`),
  ),
  go("is reported in a case", inGo(`\tswitch user {\n\tcase nil:\n${REPORTED.go}\n\t}`)),
  go(
    "is reported above a local declaration",
    inGo("- \t// Initialize the total\n\tvar total int\n\tuse(total)"),
  ),
  go("is reported with CRLF", inGo(REPORTED.go).replaceAll("\n", "\r\n")),
  go("is reported after astral text", `var s = "😀"\n\n${inGo(REPORTED.go)}`),
  go(
    "stays where its code would fall under another",
    inGo(`\t// Twice, since one is lost\n\tping()\n${SAVE.go}`),
  ),
  go("is reported after a blank line", inGo(`\t// Twice, since one is lost\n\tping()\n\n${REPORTED.go}`)),
  go(
    "stays with a word from the function's name",
    "func deleteAt(i int) {\n\t// Mark item as deleted\n\titems[i].at = -1\n}",
  ),
  go(
    "stays over terse names",
    inGo("\t// Find total number of values\n\tn := 0\n\tfor _, v := range h {\n\t\tn += len(v)\n\t}"),
  ),
  go(
    "stays as the name of a case",
    inGo("\t// db.Query\n\tdbQuery := func() { db.Query() }\n\tcheck(dbQuery)"),
  ),
  go("is reported with the one above", inGo(`${REPORTED.go}\n${REPORTED.go}`)),
  go("stays as a long passage's summary", inGo(`\t// Start the server\n${STEPS}\tserver.Start()`)),
  go(
    "is reported when a long passage starts with it",
    inGo(`- \t// Start the server\n\tserver.Start()\n${STEPS}\tping()`),
  ),
  go("stays as a function's doc comment", "// Save the user\nfunc saveUser() {}"),
  go("stays as a method's doc comment", "// Saves the user.\nfunc (s *Store) SaveUser() {}"),
  go("stays as a type's doc comment", "// User data\ntype UserData struct{}"),
  go("stays on a field", "type User struct {\n\t// The name\n\tName string\n}"),
  go("stays in a const group", "const (\n\t// Max size\n\tMaxSize = 1\n)"),
  go("stays in a raw string", `var s = \`\n${SAVE.go}\n\``),
  go(
    "stays in an example",
    `func ExampleSave() {\n${SAVE.go}\n}\n\nfunc TestSave(t *T) {\n${REPORTED.go}\n}`,
    {
      file: "a_test.go",
    },
  ),
  go("stays in a file that is one example", `${inGo(SAVE.go)}\n\nfunc Example() {}`, { file: "a_test.go" }),
  go("stays as what a test expects", inGo("\t// Ensure user saved\n\tif !user.saved {\n\t\tt.Fail()\n\t}"), {
    file: "a_test.go",
  }),
  go("stays between comments that gofmt would align", inGo(`\tf() // one\n${SAVE.go} // two`)),
  go("stays in testdata", inGo(SAVE.go), { file: "testdata/a.go" }),
  go("stays in vendor", inGo(SAVE.go), {
    file: "vendor/a/a.go",
    beside: { "vendor/modules.txt": "# a v1.0.0\n" },
  }),
  go("stays in an embedded file", inGo(SAVE.go), {
    ...HELD,
    beside: { "b.go": "package a\n\n//go:embed *.go\nvar files FS\n" },
  }),
  go("stays in an embedded folder", inGo(SAVE.go), {
    ...HELD,
    file: "kit/x/a.go",
    beside: { "b.go": 'package a\n\n//go:embed "all:kit"\nvar files FS\n' },
  }),
  go("stays in a file that a test reads", inGo(SAVE.go), {
    ...HELD,
    beside: { "a_test.go": 'package a\n\nvar text = read("a.go")\n' },
  }),
  ...besideEach(
    ["//go:noinline", "//line a.go:10", "//nolint:errcheck", "//lint:ignore SA1 old", '// want "unused"'],
    (name, directive) => go(name, inGo(`${directive}\n\t/* Save the user */\n\tsave(user)`)),
  ),

  rust("is reported in Rust", inRust(REPORTED.semicolon)),
  rust(
    "is reported above a method and its attribute",
    "impl Store {\n-     // Save the user\n    #[inline]\n    fn save_user(&self) {}\n}",
  ),
  rust("is reported in a test module", `#[cfg(test)]\nmod tests {\n${inRust(REPORTED.semicolon)}\n}`),
  rust("is reported in a module that a path names", inRust(REPORTED.semicolon), {
    beside: { "lib.rs": '#[path = "a.rs"]\nmod b;\n' },
  }),
  rust("stays as an outer doc comment", "/// Save the user\nfn save_user() {}"),
  rust("stays as an inner doc comment", "//! Save the user\nfn save_user() {}"),
  rust("stays as a block doc comment", "/** Save the user */\nfn save_user() {}"),
  rust("stays under a doc comment", "/// Stores it.\n// Save the user\nfn save_user() {}"),
  rust(
    "stays under SAFETY",
    inRust("    // SAFETY: checked above\n    /* Save the user */\n    save(user);"),
  ),
  rust("stays in a macro's input", inRust(`    quote! {\n${SAVE.semicolon}\n    }`)),
  rust("stays in a macro's definition", `macro_rules! m {\n    () => {\n${SAVE.semicolon}\n    };\n}`),
  rust(
    "stays where rustfmt would drop the braces",
    inRust("    each(|user| {\n        // Save the user\n        save(user)\n    });"),
  ),
  rust("stays on a cfg", inRust("    // Save the user\n    #[cfg(unix)]\n    save(user);")),
  rust("stays in Cargo's examples", inRust(SAVE.semicolon), { file: "examples/a.rs" }),
  rust(
    "stays where an expected error counts lines",
    inRust(`    a();\n${SAVE.semicolon}\n    //~^^^ ERROR unknown`),
  ),
  rust("stays in target", inRust(SAVE.semicolon), {
    file: "target/debug/a.rs",
    beside: { "Cargo.toml": '[package]\nname = "a"\n' },
  }),
  rust("stays in a compiler test", inRust(SAVE.semicolon), {
    lines: [2],
    beside: { "a.stderr": " --> a.rs:3:5\n" },
  }),
  rust("stays in an included text", inRust(SAVE.semicolon), {
    lines: [2],
    beside: { "lib.rs": '#![doc = include_str!("a.rs")]\n' },
  }),

  java("is reported in Java", inJava(REPORTED.semicolon)),
  java(
    "is reported above a method and its annotation",
    "class A {\n-   // Get the name\n  @Override\n  String getName() { return name; }\n}",
  ),
  java("stays as Javadoc", "class A {\n  /** Get the name */\n  String getName() { return name; }\n}"),
  java(
    "stays as Markdown documentation",
    "class A {\n  /// Get the name\n  String getName() { return name; }\n}",
  ),
  java("stays in a text block", inJava(`    s = """\n${SAVE.semicolon}\n    """;`)),
  java(
    "stays where the formatter is off",
    inJava(
      `    // @formatter:off\n    a();\n${SAVE.semicolon}\n    // @formatter:on\n    a();\n\n${REPORTED.semicolon}`,
    ),
  ),
  java(
    "stays as fall through",
    inJava("    switch (a) {\n    case 1:\n      // fall through\n      fallThrough();\n    }"),
  ),
  java("stays in a resource", inJava(SAVE.semicolon), { file: "src/test/resources/A.java" }),
]);

ruleTable("commented-out-code", "a.go", [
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
  ...["NOSONAR", "NOPMD", "$NON-NLS-1$", "CHECKSTYLE:OFF", "noinspection unchecked", '@start region="a"'].map(
    (marker) =>
      java(
        `stays under ${marker}`,
        inJava(`    //${marker}\n    /* System.out.println("x"); */\n    save(user);`),
      ),
  ),
]);

const BANNER = "- // ========== Helpers ==========\n- \n";

ruleTable("banner-comment", "a.go", [
  go("is reported in Go", `${BANNER}func a() {}`),
  go("stays as a doc comment", "// ========== Helpers ==========\nfunc a() {}"),
  rust("is reported in Rust", `use a::B;\n\n${BANNER}/// Does it.\nfn a() {}`),
  rust("is reported when it is four slashes", "- //// Helpers ////\n- \nfn a() {}"),
  java("is reported in Java", `class A {\n  int a;\n\n${BANNER}  void a() {}\n}`),
  java("stays when it is Javadoc", "class A {\n  /******** Helpers ********/\n  void a() {}\n}"),
]);

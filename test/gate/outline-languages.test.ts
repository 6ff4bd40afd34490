import assert from "node:assert/strict";
import { it } from "node:test";
import { gradeTable } from "../support/grade-table.ts";
import { edit, repository } from "../support/project.ts";

const inGo = (body) => `func f() {\n${body}\n}`;

gradeTable(
  "a_test.go",
  {
    inert: [
      ["layout", inGo("g(a,b)"), inGo("\tg(\n\t\ta,\n\t\tb,\n\t)")],
      ["a closing brace on its own line", "func f() { g() }", inGo("g()")],
      ["a new remark", inGo("g()"), inGo("// Once is enough.\ng()")],
    ],
    unproven: [
      [
        "narration, in a finding that is not about comments",
        inGo("// Save the user\nsave(user)"),
        inGo("save(user)"),
      ],
      ["an operator", inGo("g(a + b)"), inGo("g(a - b)")],
      ["a reason", inGo("// Twice, since one is lost\ng()"), inGo("g()")],
      ["a doc comment", "// Save the user\nfunc saveUser() {}", "func saveUser() {}"],
      ["a doc comment parted from its subject", "// F is it.\nfunc F() {}", "// F is it.\n\nfunc F() {}"],
      [
        "a remark that swallows an example's output",
        "func Example() {\ng()\n// Once.\n\n// Output: a\n}",
        "func Example() {\ng()\n// Once.\n// Output: a\n}",
      ],
      [
        "a remark that leaves its line for an example's output",
        "func Example() {\ng() // Once.\n// Output: a\n}",
        "func Example() {\ng()\n// Once.\n// Output: a\n}",
      ],
      [
        "the indentation of an example's output",
        "func Example() {\ng()\n/* Output:\n * a\n * b\n */\n}",
        "func Example() {\ng()\n/* Output:\n  * a\n  * b\n  */\n}",
      ],
      [
        "a comment that moves to the next field",
        "type T struct {\nA int // In bytes.\nB int\n}",
        "type T struct {\nA int\nB int // In bytes.\n}",
      ],
      ["a name for stringer", "const (\nA = iota\nB\n)", "const (\nA = iota // alpha\nB\n)"],
      ["a block comment that held a line break", inGo("g() /*\n*/ (h)()"), inGo("g() (h)()")],
      ["a line break after return", inGo("return g()"), inGo("return\ng()")],
      ["two operators that become one", inGo("x = a < -b"), inGo("x = a <-b")],
      ["a form feed", inGo("g(a, b)"), inGo("g(a,\fb)")],
      ["a private field", "type T struct {\nA int\nb int\n}", "type T struct {\nA int\nc int\n}"],
    ],
    invalid: [
      ["a lost brace", inGo("g()"), "func f() {"],
      ["a block comment that ends the line", inGo("return /* a */ g()"), inGo("return /*\na */ g()")],
      ["a line break before a bracket", inGo("g(a)"), inGo("g(a\n)")],
      ["a statement outside a function", inGo("g()"), `${inGo("")}\ng()`],
    ],
    protected: [
      ["an exported name", "func F() {}", "func G() {}"],
      ["a method's signature", "func (t *T) F(a int) {}", "func (t *T) F(a int64) {}"],
      ["a field's tag", 'type T struct {\nA int `json:"a"`\n}', "type T struct {\nA int\n}"],
      ["a string", inGo('g("a")'), inGo('g("b")')],
      ["what a test asserts", inGo("if a != 1 {\nt.Fail()\n}"), inGo("if a != 2 {\nt.Fail()\n}")],
      ["a directive that gains a space", "//go:embed a.txt\nvar a string", "// go:embed a.txt\nvar a string"],
      [
        "a directive that moves",
        "//go:embed a.txt\nvar a string\nvar b string",
        "var a string\n//go:embed a.txt\nvar b string",
      ],
      ["a directive that is indented", "//go:generate a\nvar a int", "\t//go:generate a\nvar a int"],
      ["cgo's preamble", '// int a = 1;\nimport "C"', '// int a = 2;\nimport "C"'],
      ["a preamble parted from its import", '// int a;\nimport "C"', '// int a;\n\nimport "C"'],
      ["a new preamble", 'import "C"', '// int a;\nimport "C"'],
      [
        "an example's output",
        "func Example() {\ng()\n// Output:\n// a\n}",
        "func Example() {\ng()\n// Output:\n// a\n// b\n}",
      ],
      ["unordered output", "func Example() {\ng()\n// Unordered output: a\n}", "func Example() {\ng()\n}"],
      ...[
        "//go:build linux",
        "// +build linux",
        "/*\n//go:generate a\n*/",
        "//line a.go:1",
        "/*line a.go:1*/",
        "//export F",
        "//nolint",
        "//sys read(fd int)",
        '// import "a/b"',
        "// Deprecated: use G.",
        '// ERROR "unused"',
        '// want "unused"',
        "// +kubebuilder:object:root=true",
      ].map((directive) => [`a new ${directive}`, "var a int", `${directive}\n\nvar a int`]),
    ],
  },
  (text) => `package a\n\n${text}\n`,
);

gradeTable("doc.go", {
  unproven: [
    [
      "a package's comment parted from it",
      "// Package a is it.\npackage a\n",
      "// Package a is it.\n\npackage a\n",
    ],
    ["a header that becomes the package's comment", "// A note.\n\npackage a\n", "// A note.\npackage a\n"],
  ],
});

const inRust = (body) => `fn f() {\n${body}\n}`;
const inTests = (body) => `#[cfg(test)]\nmod tests {\n${inRust(body)}\n}`;

gradeTable("a.rs", {
  inert: [
    ["layout", inRust("g(a,b);"), inRust("    g(\n        a,\n        b,\n    );")],
    ["a nested comment", inRust("g();"), inRust("/* a /* b */ h(); */ g();")],
  ],
  unproven: [
    ["a doc test", "/// assert!(a);\nfn f() {}", "/// assert!(!a);\nfn f() {}"],
    ["a doc test's string", '/**\nlet s = "a\n  *b";\n*/\nfn f() {}', '/**\nlet s = "a\n*b";\n*/\nfn f() {}'],
    [
      "a SAFETY block that moves",
      inRust("/*\n * SAFETY: checked\n */\nunsafe { g() };\nunsafe { h() };"),
      inRust("unsafe { g() };\n/*\n * SAFETY: checked\n */\nunsafe { h() };"),
    ],
    ["a new doc comment", inRust("g();"), inRust("/// Once.\ng();")],
    ["a doc comment that moves", "/// It.\nfn f() {}\nfn g() {}", "fn f() {}\n/// It.\nfn g() {}"],
    ["a comment that becomes documentation", "// It.\nfn f() {}", "/// It.\nfn f() {}"],
    ["space in a macro's input", inRust("stringify!(a+b);"), inRust("stringify!(a + b);")],
    ["a tuple's comma", inRust("g((a));"), inRust("g((a,));")],
    ["a semicolon", inRust("g()"), inRust("g();")],
    ["a raw string's hashes", inRust('g(r"a");'), inRust('g(r"a", r#"a"#);')],
    ["a private function", "fn f() {}", "fn g() {}"],
  ],
  invalid: [
    ["a lost brace", inRust("g();"), "fn f() {"],
    ["a line above the shebang", "#!/usr/bin/env a\nfn f() {}", "\n#!/usr/bin/env a\nfn f() {}"],
    ["a comment that never closes", "fn f() {}", "fn f() {}\n/* /* */"],
  ],
  protected: [
    ["a signature", "impl A { pub fn f(a: u8) {} }", "impl A { pub fn f(a: u16) {} }"],
    ["a derived trait", "#[derive(Clone)]\npub struct A;", "pub struct A;"],
    ["a variant", "pub enum A { B, C }", "pub enum A { B }"],
    ["an implemented trait", "impl Eq for A {}", ""],
    ["a re-export", "pub use a::B;", "use a::B;"],
    ["an assertion in a test module", inTests("assert_eq!(a, 1);"), inTests("assert_eq!(a, 2);")],
    ...["// SAFETY: checked", "//~ ERROR unused", "//@ check-pass", "// ANCHOR: all"].map((directive) => [
      directive,
      inRust(`${directive}\ng();`),
      inRust("g();"),
    ]),
  ],
});

gradeTable(
  "ATest.java",
  {
    inert: [
      ["layout beside what only looks like an escape", 'String s="\\\\u0022";', 'String s = "\\\\u0022";'],
      [
        "layout",
        "/**\n * It.\n */\nvoid f(){g(a,b);}",
        "  /**\n   * It.\n   */\n  void f() {\n    g(a, b);\n  }",
      ],
    ],
    unproven: [
      ["Javadoc", "/** Gets the name. */\nString getName() {}", "String getName() {}"],
      ["Markdown documentation cut in two", "/// A.\n/// B.\nint a;", "/// A.\n\n/// B.\nint a;"],
      [
        "a remark inside Markdown documentation",
        "/// A.\n/// B.\nint a;",
        "/// A.\n// Once.\n/// B.\nint a;",
      ],
      ["an empty comment that hides Javadoc", "/** A. */\nint a;", "/** A. */\n\n/**/\nint a;"],
      ["a private method", "private void f() {}", "private void g() {}"],
      ["two signs that become one", "int a = - -b;", "int a = --b;"],
    ],
    invalid: [
      ["an escape that ends a block comment", "int a;", "/* \\u002a/\n// */ int a;"],
      ["an escape that ends a string", "int a;", 'String s = "\\u0022; // "; int a;'],
      ["an escape that lengthens a string", "int a;", 'int a; String s = "\\u005c"; // ";'],
      ["a lost semicolon", "int a;", "int a"],
      ["an escape that starts a comment", "int a;\n// */", "// \\u000a /*\nint a;\n// */"],
    ],
    protected: [
      ["one overload", "void f(int a) {}\nvoid f(long a) {}", "void f(int a) {}"],
      ["a throws clause", "void f() throws E {}", "void f() {}"],
      ["a text block's indentation", 'String a = """\n  b\n  """;', 'String a = """\n    b\n  """;'],
      [
        "the end of an assertion",
        "void f() { assertThat(a).isEqualTo(1); }",
        "void f() { assertThat(a).isEqualTo(2); }",
      ],
      ["code behind an escape", "int a;", "int a; // \\u000a int b;"],
      ["an escape that does not compile", "int a;", "int a; // C:\\users"],
      ["@deprecated", "/** @deprecated */\nvoid f() {}", "void f() {}"],
      ["a marker that moves", "int a; //$NON-NLS-1$\nint b;", "int a;\nint b; //$NON-NLS-1$"],
    ],
  },
  (members) => `class ATest {\n${members}\n}\n`,
);

it("protects manifests, and takes no test for evidence where it cannot plant a probe", () => {
  const manifests = ["go.mod", "go.work", "Cargo.toml", "pom.xml"];
  const project = repository({
    "a.go": "package a\n\nvar a = 1\n",
    "a.rs": "const A: u8 = 1;\n",
    "A.java": "class A { int a = 1; }\n",
    ...Object.fromEntries(manifests.map((name) => [name, "1\n"])),
  });
  const before = project.snapshot();
  const edits = [...manifests, "a.go", "a.rs", "A.java"].map((file) => edit(file, "1", "2"));
  const judged = project.stage(["apply", "--test", "echo '# pass 3'"], edits);
  assert.deepEqual(
    judged.map(({ held }) => held),
    [...manifests.map(() => "protected"), "evidence", "evidence", "evidence"],
  );
  for (const { reason } of judged.slice(manifests.length)) assert.match(reason, /test coverage/);
  assert.deepEqual(project.snapshot(), before);
});

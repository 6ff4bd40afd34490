import assert from "node:assert/strict";
import { it } from "node:test";
import { repository } from "../../support/project.ts";
import { ruleTable } from "../../support/rule-table.ts";
import { go, inGo, inJava, inRust, java, rust } from "./files.ts";

const at = (line, says) => ({ lines: [line], says });
const failing = (handler) =>
  `func save(user User) error {\n\tif err := write(user); err != nil {\n${handler}\n\t}\n\treturn done()\n}`;
const matching = (arms, call = "save(user)") => inRust(`    match ${call} {\n        ${arms}\n    }`);
const catching = (clause, body = "save(user);") => inJava(`    try {\n      ${body}\n    } catch ${clause}`);

ruleTable("silent-failure", "a.go", [
  go("an empty check", failing(""), at(4, /^`if err != nil` in `save` does nothing/)),
  go("a comment that gives no reason", failing("\t\t// ignore errors"), at(4)),
  go("a discarded error", failing("\t\t_ = err"), at(4)),
  go("success in place of the error", failing("\t\treturn nil"), at(4, /the caller sees success/)),
  go("a dropped panic", inGo("\tdefer func() { recover() }()"), at(4, /every panic/)),
  go(
    "an empty check of a panic",
    inGo("\tdefer func() {\n\t\tif r := recover(); r != nil {\n\t\t}\n\t}()"),
    at(4),
  ),
  go("a reason", failing("\t\t// The cache is only an optimisation.")),
  go("a returned error", failing("\t\treturn err")),
  go(
    "nil from a callback",
    inGo(
      "\twalk(func(err error) error {\n\t\tif err != nil {\n\t\t\treturn nil\n\t\t}\n\t\treturn a()\n\t})",
    ),
  ),
  go("a default", "func find() *User {\n\tif err != nil {\n\t\treturn nil\n\t}\n\treturn user\n}"),
  go(
    "the idioms",
    inGo("\t_ = save(user)\n\tdefer f.Close()\n\tfor {\n\t\tif err != nil {\n\t\t\tcontinue\n\t\t}\n\t}"),
  ),
  go(
    "a panic that the doc comment explains",
    `// run treats a panic as unequal.\n${inGo("\tdefer func() { recover() }()")}`,
  ),
  go("a test", failing(""), { file: "a_test.go" }),

  rust(
    "an empty arm",
    matching("Ok(id) => log(id),\n        Err(_) => {}"),
    at(4, /^`Err\(_\)` in `run` takes every error/),
  ),
  rust("a unit arm", matching("Ok(id) => log(id),\n        Err(_e) => (),"), at(4)),
  rust("an empty if let", inRust("    if let Err(_) = save(user) {}"), at(2, /^`if let Err/)),
  rust("a reason", matching("Ok(_) => {}\n        Err(_) => {} // The receiver has gone.")),
  rust("one kind of error", matching("Err(Missing) => {}\n        other => log(other),")),
  rust("a guard", matching("Err(e) if e.is_late() => {}\n        other => log(other),")),
  rust("one way of several", matching("Ok(id) => return id,\n        Err(_) => {}")),
  rust("an answer", matching("Ok(at) => log(at),\n        Err(_) => {}", "ids.binary_search(&id)")),
  rust("the idioms", inRust("    let _ = save(user);\n    save(user).ok();")),
  rust("a test module", `#[cfg(test)]\nmod tests {\n${inRust("    if let Err(_) = save(user) {}")}\n}`),
  rust(
    "code that is not for tests",
    `#[cfg(not(test))]\n${inRust("    if let Err(_) = save(user) {}")}`,
    at(3),
  ),

  java("an empty catch", catching("(Exception e) {}"), at(5, /^`catch \(Exception\)` in `run` does nothing/)),
  java("a broad checked exception", catching("(IOException | ParseException e) { /* ignore */ }"), at(5)),
  java(
    "a default after much work",
    catching("(Throwable e) { return null; }", "a(); b(); c(); d(); e();"),
    at(5, /return null/),
  ),
  java("a narrow exception", catching("(NumberFormatException e) {}")),
  java("a name that says so", catching("(Exception ignored) {}")),
  java("a reason", catching("(Exception e) { /* Metrics are optional. */ }")),
  java("closing", catching("(IOException e) {}", "stream.close();")),
  java("closing what is open", catching("(SQLException e) {}", "if (rows != null) { rows.close(); }")),
  java(
    "more than closing",
    catching("(SQLException e) {}", "if (rows != null) { save(); rows.close(); }"),
    at(5),
  ),
  java("a test", catching("(Exception e) {}"), { file: "src/integrationTest/java/A.java" }),
]);

const CLAMP = "{\n\tif value < low { return low }\n\tif value > high { return high }\n\treturn value\n}";
const clampOf = (name, type = "int") => `func ${name}(value, low, high ${type}) ${type} ${CLAMP}`;
const goFile = (text) => `package a\n\n${text}\n`;
const lookUp = (name, table) =>
  `func ${name}(id int) *User {\n\tif id >= len(${table}) { return nil }\n\treturn ${table}[id]\n}`;
const WRITE =
  "func (s *sink) put(p []byte) {\n\tif s.err != nil || len(p) == 0 { return }\n\t_, s.err = s.out.Write(p[s.sent:len(p)])\n}";
const rustClamp = (name) => `fn ${name}(value: u8, low: u8, high: u8) -> u8 ${CLAMP}`;
const withFeature = (name) =>
  `fn ${name}(a: u8, b: u8) -> u8 {\n  #[cfg(feature = "${name}")]\n${"  check(a + 1, b * 2, a - b);\n".repeat(8)}  a\n}`;
const javaSum = (type) =>
  `  long sum(${type}[] all) { long sum = 0; for (int i = 0; i < all.length; i++) sum += all[i] * all[i]; return sum; }`;

ruleTable("duplicate-function", "a.go", [
  go("a copy", `${clampOf("Clamp")}\n\n${clampOf("limit")}`, at(9, /`limit` repeats `Clamp`/)),
  go("other types", `${clampOf("clampByte", "byte")}\n\n${clampOf("clampRune", "rune")}`),
  go("a variant for a platform", clampOf("fit", "uint"), {
    file: "a_windows.go",
    beside: { "a_linux.go": goFile(clampOf("fit", "uint")) },
  }),
  go("other variables of the package", `${lookUp("user", "users")}\n\n${lookUp("admin", "admins")}`),
  go("a method of a type with the same name", `type sink struct{}\n\n${WRITE}`, {
    file: "jpeg/a.go",
    beside: { "gif/a.go": goFile(`type sink struct{}\n\n${WRITE}`) },
  }),
  rust("a copy", `${rustClamp("clamp")}\n\n${rustClamp("limit")}`, at(7)),
  rust("a twin for another feature", `${withFeature("words")}\n\n${withFeature("lines")}`),
  rust("a copy among the tests", `#[cfg(test)]\nmod tests {\n${rustClamp("fit")}\n}`),
  java("a copy", `class A {\n${javaSum("int")}\n}\nclass B {\n${javaSum("int")}\n}`, at(5)),
  java("an overload", `class A {\n${javaSum("byte")}\n${javaSum("short")}\n}`),
]);

const LOGIC = `if a OP b > 0 {
put(a OP 1, b OP 2, a OP b);
}
if a OP a < b {
grow(a).by(b OP 1).until(a OP b OP 3);
}
flush(a OP b, !done(a OP 4));
rows.at(a OP 5).cell(b OP 6).clear();
note(a OP b OP a, size(b) OP size(a));`;

/** Two functions that differ in one literal. The operator keeps a row from being a clone of another. */
const pair = (heading) => (operator, literals) =>
  literals
    .map(
      (literal, index) =>
        `${heading(`write${index}`)} {\n${LOGIC.replaceAll("OP", operator)}\nend(${literal});\n}`,
    )
    .join("\n");
const goPair = pair((name) => `func ${name}(a, b int)`);
const rustPair = pair((name) => `fn ${name}(a: u8, b: u8)`);

ruleTable("duplicate-function", "a.go", [
  go("a quote as a rune", goPair("+", ["'>'", `'"'`]), at(15, /has '"' instead of ">"$/)),
  go("a string that ends in a quote", goPair("-", ['"a"', '"a\\""']), at(15, /has "a\\"" instead of "a"$/)),
  go("a raw string in quotes", goPair("*", ["`a`", '`"a"`']), at(15, /has '"a"' instead of "a"$/)),
  rust("raw strings", rustPair("+", ['r#"a"#', 'r##"b"##']), at(13, /has "b" instead of "a"$/)),
  rust("bytes", rustPair("-", ["b'a'", "b'b'"]), at(13, /has "b" instead of "a"$/)),
  rust("bytes and text", rustPair("*", ['"a"', 'b"a"']), at(13, /has 'b"a"' instead of '"a"'$/)),
]);

ruleTable("stub", "a.go", [
  go("a stand-in", inGo("\t// In a real implementation, this would save\n\tping()"), at(4)),
  go("a reserved value", "// Mode is reserved for future use.\ntype Mode int"),
]);

const METHODS = `  void step() {\n${"    next();\n".repeat(30)}  }\n`.repeat(21);

ruleTable("large-class", "A.java", [
  java(
    "a nested class, and not the one around it",
    `class A {\n  class B {\n${METHODS}  }\n${"  void f() {}\n".repeat(20)}}`,
    at(2),
  ),
]);

it("measures size and nesting, and knows the files", () => {
  const nested = (open) => `${open.repeat(5)}f();${"}".repeat(5)}`;
  const chain = (test) => `if ${test} {f();}${` else if ${test} {f();}`.repeat(8)} else {f();}`;
  const names = [..."abcdefgh"];
  const long = "f();\n".repeat(90);
  const project = repository({
    "a.go": goFile(
      `func deep() { ${nested("for a {")} }\nfunc flat() { ${chain("a")} }\nfunc wide(${names} int) {}\nfunc long() {\n${long}}`,
    ),
    "a.rs": `fn deep() { ${nested("if let A = a {")} }\nfn flat() { ${chain("a")} }\nfn wide(${names.map((name) => `${name}: u8`)}) {}\nfn long() {\n${long}}\n`,
    "A.java": `class A { void deep() { ${nested("while (a) {")} }\nvoid flat() { ${chain("(a)")} }\nvoid wide(${names.map((name) => `int ${name}`)}) {}\nvoid longer() {\n${long}} }\n`,
    "made.go": `${"// A long licence.\n".repeat(80)}\n// Code generated by stringer. DO NOT EDIT.\n\n${goFile(`func deep() { ${nested("for a {")} }`)}`,
    "Made.java": `@Generated("protoc")\nclass Made { void deep() { ${nested("while (a) {")} } }\n`,
  });
  const findings = project.findings();
  for (const file of ["a.go", "a.rs", "A.java"]) {
    const own = findings.filter((finding) => finding.file === file);
    assert.deepEqual(
      own.map(({ rule, facts }) => `${rule} ${facts.value}`),
      ["deep-nesting 5", "many-parameters 8", "long-function 92"],
      file,
    );
    assert.match(own[1].suggested, file === "A.java" ? /one object/ : /one struct/);
  }
  assert.equal(findings.length, 9);
});

import { go, inGo, inJava, inRust, java, rust } from "./support/outline-languages.ts";
import { table, testRule } from "./support/tester.ts";

const fn = (body, parameters = "a") => `export function run(${parameters}) {\n${body}}\n`;

const guarded = (handler, body = "a.write();") => fn(`try {\n${body}\n} catch (error) {${handler}}\n`);

const at = (line, says) => ({ lines: [line], says });
const failing = (handler) =>
  `func save(user User) error {\n\tif err := write(user); err != nil {\n${handler}\n\t}\n\treturn done()\n}`;
const matching = (arms, call = "save(user)") => inRust(`    match ${call} {\n        ${arms}\n    }`);
const catching = (clause, body = "save(user);") => inJava(`    try {\n      ${body}\n    } catch ${clause}`);

testRule("silent-failure", [
  table("a.js", [
    {
      name: "an empty handler",
      before: guarded(""),
      lines: [4],
      says: /in `run` takes every error and does nothing/,
    },
    { name: "a comment that gives no reason", before: guarded(" /* Ignore errors */ "), lines: [4] },
    {
      name: "a default after much work",
      before: guarded(" return null; ", "a.write(); ".repeat(5)),
      lines: [4],
      says: /`return null`/,
    },
    { name: "a promise", before: fn("a.write().catch(() => {});\n"), lines: [2] },
    { name: "a reason", before: guarded(" /* The log is best effort */ ") },
    { name: "a report", before: guarded(" console.error(error); ") },
    { name: "a probe", before: guarded(" return null; ", "return JSON.parse(a);") },
    { name: "a conversion that may fail", before: guarded("", "a = BigInt(a);") },
    {
      name: "a predicate",
      before: guarded(" return false; ", "a.check(); ".repeat(5)).replace("run", "isValid"),
    },
    {
      name: "a default that a short try improves on",
      before: fn("let size = 0;\ntry {\nsize = a.measure();\n} catch {}\nuse(size);\n"),
    },
    { name: "an assignment with no default", before: guarded("", "a.size = measure();"), lines: [4] },
    {
      name: "a value that only the else uses",
      file: "a.py",
      before: "try:\n    line = find()\nexcept Exception:\n    pass\nelse:\n    print(line)\n",
    },
    { name: "closing by a longer name", before: guarded("", "a.closeSync(a.fd);") },
    { name: "closing", before: guarded("", "a.close();") },
    { name: "cleaning up after another error", before: guarded(" try { a.undo(); } catch {} throw error; ") },
    { name: "a promise with a default", before: fn("return a.read().catch(() => ({}));\n") },
    { name: "a benchmark", file: "bench/a.js", before: guarded("") },
    { name: "a bare except", file: "a.py", before: "try:\n    write()\nexcept:\n    pass\n", lines: [3] },
    { name: "a named error", file: "a.py", before: "try:\n    write()\nexcept KeyError:\n    pass\n" },
    {
      name: "a reason after pass",
      file: "a.py",
      before: "try:\n    write()\nexcept Exception:\n    pass  # the pipe may be gone\n",
    },
  ]),
  table("a.go", [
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

    java(
      "an empty catch",
      catching("(Exception e) {}"),
      at(5, /^`catch \(Exception\)` in `run` does nothing/),
    ),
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
  ]),
]);

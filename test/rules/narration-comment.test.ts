import { file, indented, withTabsAndCrlf } from "../support/diff-rows.ts";
import { go, inGo, inJava, inRust, java, rust } from "./support/outline-languages.ts";
import { code, table, testRule } from "./support/tester.ts";

const inJs = (body) => `export async function run(users, cache, options) {\n${indented(body, "  ")}\n}\n`;

function rowsFor(wrap, marker) {
  return {
    goes: ([comment, statement]) => ({
      name: `deletes "${comment}"`,
      before: wrap(`${marker} ${comment}\n${statement}`),
      after: wrap(statement),
    }),
    stays: ([comment, statement]) => ({
      name: `keeps "${comment}"`,
      before: wrap(`${marker} ${comment}\n${statement}`),
    }),
  };
}

const js = rowsFor(inJs, "//");
const inPy = (body) => `def run(users, cache, options):\n${indented(body, "    ")}\n`;

const py = rowsFor(inPy, "#");

const row = (name, children) =>
  file(name, `\nexport const Page = () => (\n  <main>${indented(children, "    ")}\n  </main>\n);`);

const labels = row(
  "comments that name the element under them",
  `
-{/* Header */}
<header>Shop</header>

-{/* Render the user list */}
<UserList users={users} />

-{/* Submit button */}
<button type="submit">Go</button>
-{/* Search bar section */}
<div className="search-bar" />
-{/* Error message */}
{error && <p>{error}</p>}
-{/* Model selection */}
<div className="flex gap-2">
  <Label>Model Selection</Label>
</div>`,
);

// No comment is deleted. One that "stays" is not reported either, though its words would be anywhere else.

const SAVE = { go: "\t// Save the user\n\tsave(user)", semicolon: "    // Save the user\n    save(user);" };
const REPORTED = { go: `- ${SAVE.go}`, semicolon: `- ${SAVE.semicolon}` };
const STEPS = "\tping()\n".repeat(8);
const HELD = { lines: [4] };

const besideEach = (directives, row) =>
  directives.map((directive) => row(`stays under ${directive}`, directive));

testRule("narration-comment", [
  table("a.js", [
    ...[
      ["Sort users by name", "users.sort((a, b) => a.name - b.name);"],
      ["Check if the cache is enabled", "if (cache.enabled) use(cache);"],
      ["Create the directory if it doesn't exist", "if (!exists(dir)) mkdir(dir);"],
      ["Only notify if verbose", "if (options.verbose) notify(users);"],
      ["Iterate over all users", "for (const user of users) greet(user);"],
      ["Invalidate cache", "cache.clear();"],
      ["Re-throw the error", "throw error;"],
      ["Validate the options", "validate(options);"],
      ["Load the configuration.", "const config = await load();"],
      ["Initialise the WebSocket server", "await startWebSocketServer();"],
      ["Search input", 'const searchInput = find("#search");'],
      ["Calculate statistics", "const spread = widest(users);"],
      ["Increment the counter", "counter++;"],
      ["Throw an error", "throw new Error(options.why);"],
      ["Return an empty array", "return [];"],
      ["Return early", "return;"],
      ["Wait for the users", "await users;"],
      ["Pause the cache", "cache.stop();\ncache.pause();"],
      ["Resolve user bindings against the cache", "resolveUserBindings(cache);"],
    ].map(js.goes),
    ...[
      ["Set status before publishing", "setStatus(publishing);"],
      ["Sort users so that output is stable", "users.sort(stable, output);"],
      ["Do not clear the cache", "cache.clear(not);"],
      ["The cache is shared", "cache.shared = true;"],
      ["A user sorts by name", "users.sort(user.name);"],
      ["Wait 5 seconds", "await wait(5000);"],
      ["Clear stale cache entries", "cache.clear(entries);\n\n// Keep\nuse(stale);"],
      ["Clear the cache for performance", "cache.clear();"],
      ["Clear the cache (see the design)", "cache.clear(design);"],
      ["Clear the cache, e.g. users", "cache.clear(users);"],
      ["TODO: clear the cache", 'cache.clear("todo");'],
      ["Clear the cache?", "cache.clear();"],
      ["Cache miss - load users", "cache.miss(load(users));"],
      ["Remove the trailing slash", 'options.path = options.path.replace(/\\/$/, "");'],
      ["Check for a tab", "if (options.charCodeAt(0) === 9) use(it);"],
      ["Windows", "options.home = cache.drive;\nuse(windows);"],
      ["Skip users if they are not active", "use(users.active, skip);"],
      ["Clear the cache\n// and sort the users", "cache.clear();\nusers.sort();"],
      ["Clear the cache", "\ncache.clear();"],
      ["Очистить кэш", "cache.clear();"],
      ["Skip the users", 'if (options === "@") use(users);'],
      ["Load when the cache is missing", "if (!cache) return use(true);"],
      ["Get the users", "const found = cache ? users : options ? use : users;\nuse(found);"],
      ["Always clear the cache if there are users", "if (users) cache.clear();"],
      ["Sort the roster", `users.sort();${"\nuse(users);".repeat(8)}\n\n// Keep\nuse(roster);`],
      ["1. Clear the cache.", "cache.clear();"],
      ["Cloud cache uses users", "if (cache.cloud) use(users);"],
      ["Return an empty list", "return users;"],
      ["sort the users against the cache", "users.sort(cache);"],
      ["Sort unescaped users and cache", "users.sort(cache);"],
      ["Clear the users cache if the child died", "if (options) cache.clear(users);"],
      ["Security headers", "use(() => {\n  setHeaders(security);\n});"],
      [
        "Skip built-in options and users",
        'if (["parent", "commands", "options"].includes(cache) || users.has(cache)) return;',
      ],
      ["Clearing the cache also resets the users", "cache.clear();\nreset(users);"],
    ].map(js.stays),
    {
      name: "deletes a guard's test, said again over its throw",
      before: inJs('if (!users) {\n  // Throw an error if there are no users\n  throw new Error("none");\n}'),
      after: inJs('if (!users) {\n  throw new Error("none");\n}'),
    },
    {
      name: "deletes the stock phrase of a handler",
      before: inJs("try {\n  use();\n} catch (e) {\n  // Catch any errors\n  report(e);\n}"),
      after: inJs("try {\n  use();\n} catch (e) {\n  report(e);\n}"),
    },
    {
      name: "deletes a trailing comment, with CRLF",
      before: inJs("cache.clear(); // Clear the cache").replaceAll("\n", "\r\n"),
      after: inJs("cache.clear();").replaceAll("\n", "\r\n"),
    },
    ...[
      "return null; // Return an error",
      "cache.clear(); // Clear stale cache",
      "cache.at += 4; // Start of cache",
      "use(cache.size); // Size in the cache",
      "cache.clear(); // Clear the cache\nusers.sort(); // Oldest first",
      "use(\n  cache.clear(), // Clear the cache\n);",
      "if (cache) // Check the cache\n  use();",
      "// eslint-disable-next-line\ncache.clear(); // Clear the cache",
    ].map((body) => ({ name: `keeps the trailing comment in ${JSON.stringify(body)}`, before: inJs(body) })),
    {
      name: "keeps the name of a branch's case",
      before: inJs("if (options === 1) {\n  // right\n  cache.right = users;\n}"),
    },
    {
      name: "keeps the only content of a block",
      before: inJs("try {\n  use(cache);\n} catch {\n  // Use the cache\n}\nuse(cache);"),
    },
    {
      name: "keeps a heading over fields",
      before: "export const state = {\n  // Users\n  users: [],\n  admins: [],\n};\n",
    },
    {
      name: "keeps what stands between a directive and its line, or in a counted range",
      before: inJs(
        "// eslint-disable-next-line\n// Clear the cache\ncache.clear();\n/* c8 ignore next 3 */\nuse();\n// Sort the users\nusers.sort();",
      ),
    },
    {
      name: "keeps the rest of a comment that starts after code",
      before: inJs("use(); // one way to\n       // clear the cache\ncache.clear();"),
    },
    {
      name: "keeps text in a template",
      before: inJs("return `\n// Clear the cache\ncache.clear();\n`;"),
    },
    {
      name: "deletes numbered steps together",
      before: inJs("// Step 1: Clear the cache\ncache.clear();\n\n// Step 2: Sort the users\nusers.sort();"),
      after: inJs("cache.clear();\n\nusers.sort();"),
    },
    {
      name: "keeps numbered steps when one says something",
      before: inJs(
        "// 1. Clear the cache\ncache.clear();\n// 2. Sort, because the report merges runs\nusers.sort();",
      ),
    },
    {
      name: "deletes a repeat of a function's name, and keeps a summary of its body",
      before: code`
      // Helper function to format a date
      export function formatDate(date) {}

      // Sort the users
      export function prepare(users) {
        users.sort();
      }`,
      after: code`
      export function formatDate(date) {}

      // Sort the users
      export function prepare(users) {
        users.sort();
      }`,
    },
  ]),
  table("a.py", [
    ...[
      ["Loop through the users", "for user in users:\n    greet(user)"],
      ["Ensure the directory exists", "os.makedirs(options.path, exist_ok=True)"],
      ["Return the result", "return cache"],
    ].map(py.goes),
    ...[
      [": Sort the users", "users.sort()"],
      ["Validate the port", 'int(options["port"])'],
      ["Validate that id exists", 'options["id"]'],
      ["Check that raw is a valid int", "n = int(raw)"],
      ["Assert", "assert users"],
      ["Match the header", 'found = re.match(r"^#+ ", options)'],
      ["fmt: off\n\n# Sort the users", "users.sort()"],
      ["user_cache.", "user_cache.pack(users)\nlabel.pack(users)"],
      ["Handle source users", "if isinstance(users, str):\n    load(users)\n\n# Keep\nuse(source)"],
    ].map(py.stays),
    {
      name: "keeps a word that only a docstring shares",
      before: inPy('"""Works on the roster."""\n# Sort the roster\nusers.sort()'),
    },
    {
      name: "deletes a trailing comment",
      before: inPy("try:\n    use()\nexcept OSError:\n    log()\n    raise  # Re-raise the exception"),
      after: inPy("try:\n    use()\nexcept OSError:\n    log()\n    raise"),
    },
    { name: "keeps a trailing directive", before: inPy("return cache  # Return cache  # noqa") },
    { name: "keeps the only content of a block", before: inPy("if users:\n    # Pass\n    pass") },
  ]),
  table("page.jsx", [
    labels,
    withTabsAndCrlf(labels, "  "),
    row(
      "a label that the element does not spell",
      '\n{/* Sidebar */}\n<div className="flex sidebar-wide w-64" />',
    ),
    row(
      "a word that is out of sight",
      "\n{/* Totals */}\n<div>\n  <a />\n  <b />\n  <i />\n  <Totals />\n</div>",
    ),
    row("the name of an attribute", "\n{/* Title */}\n<div title={name} />"),
    row("a reason", "\n{/* Header must come first */}\n<Header />"),
    row("between two texts, which would gain a space", "\nHello\n{/* World */}\nWorld"),
    row("under a text", "\nHello\n{/* Header */}\n<Header />"),
    row("beside a space that counts", "\n<b /> {/* Header */}\n<Header />"),
    row("the only child", "\n{/* Main */}"),
    row("under a directive", "\n{/* eslint-disable-next-line */}\n{/* Header */}\n<Header />"),
    row("with an expression", "\n{/* Header */ header}\n<Header />"),
  ]),
  table("a.go", [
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
    go(
      "stays as what a test expects",
      inGo("\t// Ensure user saved\n\tif !user.saved {\n\t\tt.Fail()\n\t}"),
      {
        file: "a_test.go",
      },
    ),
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
  ]),
  table("a.py", [
    {
      name: "keeps what a field maps to",
      before: inPy("entity_id = Field(alias=users)  # Maps to Entity.id"),
    },
    {
      name: "keeps a name that is not on the line",
      before: inPy("entity_id = read(users)  # Read Entity.id"),
    },
    ...[
      ["Maps to the entity id", "entity_id = Field(alias=users)"],
      ["Read Entity.id", "entity_id = read(users)"],
      ["Dump users with block style for lists", "lists = dump(users, flow_style=False)"],
      ["Add new users using camelCase", 'add_users(users, "camel", "case")'],
      ["Add new users with dryRun", 'add_users(users)\ncache.run("dry")'],
    ].map(py.stays),
    {
      name: "keeps a phase of a test beside the others",
      before: inPy("# Act\nuser = load(users)\n\n# Assert user\nassert user"),
    },
    py.goes(["Assert users", "assert users"]),
    {
      name: "keeps a step whose twin gives the order",
      before: inPy("# Save the cache first\nsave(cache)\n\n# Save the users\nsave(users)"),
    },
    {
      name: "keeps the opener of an end marker",
      before: inPy("# Save the users\nsave(users)\n# End save the users\n\nstop()"),
    },
    py.goes(["Read Entity.id", "entity_id = read(Entity.id)"]),
  ]),
]);

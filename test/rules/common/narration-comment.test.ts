import { code, ruleTable } from "../../support/rule-table.ts";

const indented = (text, indent) => text.replace(/^(?=.)/gm, indent);
const inJs = (body) => `export async function run(users, cache, options) {\n${indented(body, "  ")}\n}\n`;
const inPy = (body) => `def run(users, cache, options):\n${indented(body, "    ")}\n`;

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
ruleTable("narration-comment", "a.js", [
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
    ["Sort the roster users", `users.sort();${"\nuse(users);".repeat(8)}\n\n// Keep\nuse(roster);`],
    ["Clearing the cache also resets the users", "cache.clear();\nreset(users);"],
  ].map(js.stays),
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
]);

const py = rowsFor(inPy, "#");
ruleTable("narration-comment", "a.py", [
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
    before: inPy('"""Works on the roster."""\n# Sort the roster users\nusers.sort()'),
  },
  { name: "keeps the only content of a block", before: inPy("if users:\n    # Pass\n    pass") },
]);

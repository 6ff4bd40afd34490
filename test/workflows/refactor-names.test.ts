import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { loadParserFor, parserFor } from "../../scripts/lib/languages/registry.ts";
import { focusOf } from "../../scripts/lib/reviewers/refactoring/focus.ts";
import { clustersOf } from "../../scripts/lib/reviewers/refactoring/reshaping/clusters.ts";
import { pathBeside } from "../../scripts/lib/reviewers/refactoring/reshaping/conventions.ts";
import { passagesOf } from "../../scripts/lib/reviewers/refactoring/reshaping/passages.ts";
import { functionsOf } from "../../scripts/lib/rules/measures.ts";

await loadParserFor("a.js");
const parse = (text, path = "shop.js") => parserFor(path)(path, text);
const steps = (call, amount = 8) => Array.from({ length: amount }, (_, at) => `  ${call}(${at});\n`).join("");

function passagesIn(body, owner = "processOrder", keyword = "") {
  const source = parse(`${keyword}function ${owner}(order, coupon) {\n${body}\n${steps("finish", 16)}}\n`);
  return passagesOf(source, functionsOf(source)[0]).map(({ words, start, end }) => ({
    name: words.join(" "),
    lines: source.text.slice(start, end).split("\n").length,
  }));
}

describe("a passage", () => {
  const names = [
    ["Validate the order", "validate order"],
    ["Step 2: Apply all discounts (see the price list)", "apply discounts"],
    ["---- 3. Send the receipt ----", "send receipt"],
    ["Set up E2B limits", "setup e2b limits"],
    ["Work out the tax", "compute tax"],
    ["Read the saved settings from the user's home folder", "read saved settings"],
    ["Merge totals properly if there are several", "merge totals"],
    ["Validate", "validate order"],
    ["Shipping", "handle shipping"],
    ["This is needed because the API is slow"],
    ["Use the cheaper path"],
    ["Allow 1 second of drift"],
    ["Content changed"],
    ["Helper function"],
    ["TODO: tidy this"],
    ["Recursion guard: skip what we made ourselves"],
    ["Ask the server first,\n  // since the cache may be old"],
    ["total = total + 1"],
    ["eslint-disable-next-line no-console"],
  ];
  for (const [heading, name] of names)
    it(`under "${heading}" is ${name ? `"${name}"` : "given no name"}`, () =>
      assert.equal(passagesIn(`  // ${heading}\n${steps("work")}`)[0]?.name, name));

  it("that only adds a listener is not named after what the listener does", () => {
    const body = `  // Close the menu when clicking outside\n  page.addEventListener("click", () => {\n${steps("hide")}  });\n`;
    assert.equal(passagesIn(body, "setupPage")[0].name, "setup close menu handler");
  });

  it("that adds listeners takes along the next, which uses its variable", () => {
    const listener = (use) => `  page.addEventListener("click", () => {\n${steps(use)}  });\n`;
    const body = `  // Menu\n  const menu = find();\n${listener("menu.open")}\n  // Close it\n${listener("menu.close")}`;
    assert.deepEqual(passagesIn(`${body}\n${steps("rest")}`, "setupPage")[0], {
      name: "setup menu",
      lines: 24,
    });
  });

  it("that registers a handler is not named as if it were the handler", () => {
    const body = `  // Handle tool calls\n  server.setRequestHandler(Call, () => {\n${steps("run")}  });\n`;
    assert.equal(passagesIn(body, "setupHandlers")[0].name, "setup tool calls handler");
  });

  it("that builds a query does not go on to run it", () => {
    const body = `  // Build the query\n  const query = [];\n${steps("query.push")}\n  await run(query);\n`;
    assert.deepEqual(passagesIn(body, "find", "async ")[0], { name: "build query", lines: 10 });
  });

  it("is not named after the test of a long `if`", () =>
    assert.deepEqual(
      passagesIn(`  // Check if the file exists\n  if (exists) {\n${steps("copy", 20)}  }\n`),
      [],
    ));

  it("is a branch that a value selects, without its break", () => {
    const body = `  switch (order.kind) {\n  case "gift-card":\n${steps("work")}  break;\n  }\n`;
    assert.deepEqual(passagesIn(body), [{ name: "handle gift card", lines: 8 }]);
  });

  it("goes on over paragraphs that use its variables, and no further", () => {
    const body = `  // Load the rates\n  const rates = load();\n${steps("work")}\n  check(rates);\n\n  other();\n`;
    assert.deepEqual(passagesIn(body), [{ name: "load rates", lines: 12 }]);
  });
});

describe("a passage with no heading", () => {
  const fields = (amount) => Array.from({ length: amount }, (_, at) => `    key${at}: ${at},\n`).join("");
  const filling = (first, call) =>
    `  const rows = [];\n  for (const a of order.all) {\n    ${first};\n${steps(call)}  }\n`;
  const guards = (value) =>
    [..."abcd"].map((key) => `  if (!order.${key}) {\n    return ${value};\n  }\n`).join("");
  const rows = [
    ["a table", `  const rates = {\n${fields(12)}  };\n`, "build rates"],
    ["a table with a vague name", `  const config = {\n${fields(12)}  };\n`, "build order config"],
    ["a short table", `  const rates = {\n${fields(8)}  };\n`],
    ["a table that waits", `  const rates = {\n${fields(12)}    usd: await usd(),\n  };\n`],
    ["markup", `  basket.innerHTML = \`\n${"<br>\n".repeat(12)}\`;\n`, "render basket"],
    ["a loop that fills a list", filling("const b = a.b", "rows.push"), "collect order rows"],
    ["a loop that does more than fill it", filling("save(a)", "rows.push")],
    ["a loop's body", `  for (const e of order.entries) {\n${steps("work", 20)}  }\n`, "process order entry"],
    [
      "an error handler",
      `  try {\n    work();\n  } catch (error) {\n${steps("report", 12)}  }\n`,
      "handle process order error",
    ],
    ["opening checks", guards('{ error: "bad" }'), "validate process order input"],
    ["opening shortcuts", guards("order.total")],
    [
      "the branch for a missing argument",
      `  if (coupon) {\n    redeem(coupon);\n  } else {\n${steps("work", 16)}  }\n`,
      "process order without coupon",
    ],
  ];
  for (const [what, body, name] of rows)
    it(`that is ${what} is ${name ? `"${name}"` : "left"}`, () =>
      assert.equal(passagesIn(body, "processOrder", "async ")[0]?.name, name));

  it("leaves a numbered heading above its call", () =>
    assert.deepEqual(passagesIn(`  // Step 2: Send the receipt\n${steps("work")}\n  // Step 3: Rest`)[0], {
      name: "send receipt",
      lines: 8,
    }));
});

describe("a cluster", () => {
  const declare = (name, ...calls) =>
    `function ${name}() {\n${calls.map((call) => `  ${call}();\n`).join("")}${steps("log", 18)}}\n`;
  const best = (text) =>
    clustersOf(parse(text), new Set(), 100, text.split("\n").length).map(({ words, members, shared }) => [
      words.join(" "),
      String(members.map(({ names }) => names)),
      String(shared.map(({ names }) => names)),
    ]);
  const REST = ["alpha", "beta", "gamma"].map((name) => `export ${declare(name, "bump")}`).join("");
  const STATE = "let count = 0;\nfunction bump() {\n  count += 1;\n}\n";

  it("takes its own helpers, and sets apart those that it shares", () => {
    const text = `const pad = (n) => n;\n${declare("splitDate")}export ${declare("parseDate", "splitDate")}export ${declare("formatDate", "pad", "splitDate")}${STATE}${REST}pad(count);\n`;
    assert.deepEqual(best(text)[0], ["date", "splitDate,parseDate,formatDate", "pad"]);
  });

  it("is named by the author's banner", () => {
    const text = `// ---- Geometry ----\nexport ${declare("area")}export ${declare("angle")}// ---- The rest ----\n${STATE}${REST}`;
    assert.deepEqual(best(text)[0], ["geometry", "area,angle", ""]);
  });

  it("never holds what needs a variable that is reassigned", () =>
    assert.deepEqual(
      best(`${STATE}${REST}export ${declare("parseDate", "bump")}export ${declare("formatDate", "bump")}`),
      [],
    ));

  it("gets a file that is spelled as its neighbours are, and hides none", () => {
    const beside = (path, ...others) =>
      pathBeside({ paths: () => [path, ...others] }, path, ["tax", "rates"], false);
    assert.equal(beside("src/shop.ts"), "src/tax-rates.ts");
    assert.equal(beside("src/shop.js", "src/orderLines.js"), "src/taxRates.js");
    assert.equal(beside("pkg/_shop.py"), "pkg/_tax_rates.py");
    assert.equal(beside("shop.js", "tax-rates/index.js"), undefined);
  });
});

describe("a goal", () => {
  const tree = { parsed: () => parse("function total() {}\nfunction remove() {}\n") };
  const goals = [
    ["remove dead code", ["dead code"], []],
    ["split it by concern", ["split"], []],
    ["split total into steps", ["extract"], ["total"]],
    ["flatten `remove`, without merging the copies", ["flatten"], ["remove"]],
    ["get rid of the repeated code", ["reuse"], []],
    ["simplify total", ["dead code", "reuse", "flatten", "extract", "split"], ["total"]],
    ["give the variables better names", [], []],
  ];
  for (const [goal, aims, names] of goals)
    it(`"${goal}" asks for ${aims.join(", ") || "no built-in step"}`, () =>
      assert.deepEqual(focusOf(tree, { files: ["shop.js"], symbol: null }, goal), { aims, names }));
});

import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import { pathToFileURL } from "node:url";
import { edit, finding, repository, succeeded, toJsonl } from "../support/project.ts";
import { SEVERAL_PASSES } from "../support/samples.ts";
import { launch, open } from "./chromium.ts";

const browser = await launch();
after(() => browser.close());

function reportOf(project, records) {
  const { stdout } = succeeded(project.run(["render", "--format", "html"], { input: toJsonl(records) }));
  return pathToFileURL(project.write({ "report.html": stdout }).path("report.html")).href;
}

const shared = await open(browser, "about:blank");

/** One tab serves the tests that need none of their own. */
async function visit(url) {
  await shared.page.goto("about:blank");
  await shared.page.goto(url);
  return shared.page;
}

/** Runs a command that takes `--out`, and gives its report's address. */
function reportFrom(project, ...command) {
  project.ok(...command, "--format", "html", "--out", "report.html");
  return pathToFileURL(project.path("report.html")).href;
}

const numbered = (length) => Array.from({ length }, (_, index) => `step(${index + 1});\n`).join("");
const tile = (page, path) => page.getByLabel(`${path}: `);
const box = (page, name) => page.getByRole("checkbox", { name });
const click = (page, name) => page.getByRole("button", { name }).click();
const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();

const rowsOf = (locator) =>
  locator
    .locator(".row")
    .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent).join("|")));

describe("the HTML report", async () => {
  const project = repository({
    "src/big.js": numbered(300),
    "src/deep/er/small.js": "/*\none\ntwo\nthree\nfour\n*/\nlet a = 1;\r\nuse(a);\n",
    "lib/other.js": numbered(100),
  });
  const url = reportOf(project, [
    ...Array.from({ length: 120 }, (_, index) =>
      finding({ file: "src/big.js", line: index + 1, rule: "many" }),
    ),
    ...Array.from({ length: 29 }, () => finding({ file: "lib/other.js", rule: "few" })),
    finding({
      file: "lib/other.js",
      line: 10,
      end_line: 90,
      sev: "high",
      cat: "tc-12",
      smell: "`copy` is long",
      related: [{ file: "src/big.js", line: 200, cat: "tc-12" }],
    }),
    { ...edit("src/deep/er/small.js", "let", "const"), line: 7, sev: "medium", evidence: "proven" },
  ]);

  it("draws a map in which area is findings, and goes into a folder and back", async () => {
    const { page, requests, faults } = await open(browser, url);
    const [big, other] = [
      await tile(page, "src/big.js").boundingBox(),
      await tile(page, "lib/other.js").boundingBox(),
    ];
    const ratio = (big.width * big.height) / (other.width * other.height);
    assert.ok(ratio > 3 && ratio < 4.5, String(ratio));
    assert.equal(
      await tile(page, "lib/other.js").getAttribute("title"),
      "lib/other.js: 30 findings, 1 high, 30.0 in 100 lines",
    );
    await tile(page, "src/").click({ position: { x: 10, y: 10 } });
    await heading(page, "121 of 151 findings");
    assert.equal(await tile(page, "lib/other.js").count(), 0);
    await tile(page, "src/big.js").click();
    await heading(page, "120 of 151 findings");
    await page.goBack();
    await heading(page, "121 of 151 findings");
    await page.getByRole("navigation").getByRole("button").first().click();
    await heading(page, "151 findings");
    assert.deepEqual({ requests, faults }, { requests: [url], faults: [] });
  });

  it("filters, keeps the filters over a reload, and lists the rest when asked", async () => {
    const { page } = await open(browser, url);
    const findings = page.locator(".finding");
    assert.match(await findings.first().innerText(), /High\s+copy is long/);
    assert.equal(await findings.count(), 100);
    await click(page, "Show 51 more");
    await findings.nth(150).waitFor();
    await box(page, "High").check();
    await box(page, "Medium").check();
    await heading(page, "2 of 151 findings");
    await box(page, "many 0").waitFor();
    await box(page, "Fix ready").check();
    await page.reload();
    await heading(page, "1 of 151 findings");
    await click(page, "Clear filters");
    await page.getByRole("searchbox").fill("OTHER few");
    await heading(page, "29 of 151 findings");
    await page.getByRole("searchbox").fill("absent");
    await page.getByText("No finding passes").waitFor();
    await click(page, "Clear filters");
    await page.getByLabel("Order").selectOption("By file");
    await findings.first().getByText("lib/other.js:1", { exact: true }).waitFor();
  });

  it("shows code, the other copy of a clone, and diffs", async () => {
    const { page } = await open(browser, `${url}#severity=high&severity=medium`);
    await click(page, "Expand all");
    const listings = page.locator(".listing");
    await listings.nth(2).waitFor();
    const code = await rowsOf(listings.nth(0));
    assert.deepEqual(
      [code[0], code.at(-2), code.at(-1)],
      ["7||step(7);", "39||step(39);", "|⋯|51 more lines, to line 90"],
    );
    assert.equal(await listings.nth(1).locator(".cited code").innerText(), "step(200);");
    assert.deepEqual(await rowsOf(listings.nth(2)), [
      "4||three",
      "5||four",
      "6||*/",
      "7|−|let a = 1;",
      "|+|const a = 1;",
      "8||use(a);",
    ]);
    assert.equal(await listings.nth(2).locator(".hljs-comment").first().innerText(), "three");
    assert.equal(await listings.nth(2).locator(".added .hljs-keyword").innerText(), "const");
  });

  it("keeps typed words, open findings and the length of the list for Back", async () => {
    const page = await visit(url);
    await click(page, "Show 51 more");
    await page.locator(".finding summary").nth(120).click();
    await page.locator(".details").waitFor();
    await page.getByRole("searchbox").pressSequentially("few");
    await heading(page, "29 of 151 findings");
    await box(page, "High").check();
    await heading(page, "0 of 151 findings");
    await page.goBack();
    await heading(page, "29 of 151 findings");
    await page.goBack();
    await heading(page, "151 findings");
    await page.reload();
    await page.locator(".finding").nth(120).locator(".details").waitFor();
    assert.equal(await page.locator(".details").count(), 1);
  });

  it("reaches the first finding in a few keys, and makes the map one stop for Tab", async () => {
    const page = await visit(url);
    const focused = () =>
      page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
    await tile(page, "src/").waitFor();
    for (const key of ["Tab", "Enter", "Tab", "Tab", "Tab"]) await page.keyboard.press(key);
    assert.match(await focused(), /copy is long/);
    await tile(page, "src/").focus();
    await page.keyboard.press("ArrowRight");
    assert.match(await focused(), /^src\/big\.js: /);
    await page.keyboard.press("Tab");
    assert.equal(await focused(), "Order");
  });

  it("ranks the files and the changes, and goes to their findings", async () => {
    const page = await visit(url);
    const ranked = (name) => page.getByRole("toolbar", { name }).getByRole("button");
    await heading(page, "Worst files");
    assert.deepEqual(await ranked("Files").allTextContents(), [
      "1src/big.js120 findings",
      "2lib/other.js1 high30 findings",
      "3src/deep/er/small.js1 finding",
    ]);
    await ranked("Files").nth(1).click();
    await heading(page, "30 of 151 findings");
    await page.goBack();
    await ranked("Changes").first().click();
    await heading(page, "1 of 151 findings");
    assert.match(await page.locator(".finding[open]").innerText(), /copy is long/);
  });

  it("says that a copy is cut off, where the finding does not give its end", async () => {
    const page = await visit(`${url}#severity=high&expanded=all`);
    await page.getByText("does not say where this copy ends").waitFor();
  });

  it("follows a dark theme, and fits a phone", async () => {
    const { page } = await open(browser, url, { colorScheme: "dark", viewport: { width: 360, height: 700 } });
    assert.equal(await box(page, "High").isVisible(), false);
    await click(page, "Filters");
    await box(page, "High").check();
    await click(page, "Expand all");
    await page.locator(".listing").first().waitFor();
    assert.deepEqual(
      await page.evaluate(() => [
        getComputedStyle(document.body).backgroundColor,
        document.documentElement.scrollWidth,
      ]),
      ["rgb(20, 22, 27)", 360],
    );
  });
});

describe("the report of a clean", () => {
  const project = repository({ "a.js": SEVERAL_PASSES });
  const rowsOfFix = async (url) => {
    const page = await visit(`${url}#rule=unused-catch-binding&expanded=all`);
    await page.locator(".listing").waitFor();
    return (await rowsOf(page)).filter((row) => /\|[−+]\|/.test(row));
  };
  const rows = ["7|−|  } catch (error) {", "|+|  } catch {"];

  it("shows a later pass's fix in numbered whole lines, with the commands that make and dismiss it", async () => {
    assert.deepEqual(await rowsOfFix(reportFrom(project, "clean", "a.js", "--all", "--dry-run")), rows);
    const details = await shared.page.locator(".details").innerText();
    assert.match(details, /Run tidyline clean a\.js --all,/);
    const [dismiss] = /tidyline dismiss \w{12} --why "REASON"/.exec(details);
    const copy = repository({ "a.js": SEVERAL_PASSES });
    succeeded(copy.shell(`${dismiss} && tidyline clean a.js --all`));
    assert.match(copy.read("a.js"), /catch \(error\)/);
  });

  it("names its scope, commit and date, and does not call an empty scope tidy", async () => {
    const page = await visit(reportFrom(project, "clean", "--dry-run", "--only", "comments"));
    const commit = project.git("rev-parse", "HEAD").slice(0, 10);
    assert.match(
      await page.locator(".origin").textContent(),
      new RegExp(
        `^ScopeUncommitted changes in the project; only commentsCommit${commit}Date\\d{4}-\\d\\d-\\d\\d$`,
      ),
    );
    assert.match(
      await page.locator("main").innerText(),
      /^Nothing was reviewed: no code in scope has changed/,
    );
  });

  it("shows the same lines once the fixes are written", async () => {
    assert.deepEqual(await rowsOfFix(reportFrom(project, "clean", "--all")), rows);
    assert.match(await shared.page.locator(".origin").innerText(), /with uncommitted changes/);
  });
});

describe("the report of an audit", () => {
  const steps = Array.from(
    { length: 45 },
    (_, index) => `  if (order.part${index}) total += rate(order.part${index}, ${index});\n`,
  );
  const priced = (name, more, rounding) =>
    `export function ${name}(order, rate) {\n  let total = 0;\n${steps.join("")}${more}  return Math.${rounding}(total);\n}\n`;
  const project = repository({
    "a.js": priced("price", "  total *= 2;\n  total -= 1;\n", "floor"),
    "b.js": priced("cost", "", "round"),
    "c.js": `export function route(a, go) {\n${Array.from({ length: 90 }, (_, index) => `  if (a.is${index}) go.to${index}(${"a, ".repeat(index % 7)}${index});\n`).join("")}}\n`,
  });
  const url = reportFrom(project, "audit");

  it("quotes a clone's other copy to its own end, with the lines that differ and a mark for the rest", async () => {
    const page = await visit(`${url}#rule=duplicate-function&expanded=all`);
    const other = page.locator(".listing", { hasText: "Other copy" });
    await other.waitFor();
    const endOf = async (listing) => (await rowsOf(listing)).filter((row) => /[≠⋯]/.test(row)).slice(1);
    assert.deepEqual(await endOf(other), [
      "|⋯|16 more lines, to line 46",
      "48|≠|  total *= 2;",
      "49|≠|  total -= 1;",
      "50|≠|  return Math.floor(total);",
    ]);
    assert.equal((await rowsOf(other)).at(-1), "51||}");
    assert.equal((await endOf(page.locator(".listing").first())).at(-1), "48|≠|  return Math.round(total);");
  });

  it("finds a merged finding under each of its rules", async () => {
    for (const rule of ["long-function", "complex-function"]) {
      const page = await visit(`${url}#in=c.js`);
      await box(page, `${rule} 1`).check();
      assert.match(await page.locator(".finding").innerText(), /route has/);
    }
  });
});

it("keeps markup in code, paths and messages as text", async () => {
  const markup = "</script><!--<script><img src=x onerror=alert(1)><b>&amp;";
  const file = "<img src=x onerror=alert(1)>/__proto__";
  const fields = Object.fromEntries(
    ["smell", "principle", "refactoring", "suggested", "rule", "id", "source"].map((name) => [name, markup]),
  );
  const url = reportOf(repository({ [file]: `${markup}\na\u202eb\n`, "a.jsx": `${markup}\n` }), [
    finding({ file, ...fields, related: [{ file: "a.jsx", line: 1, cat: "tc-12" }] }),
    { ...edit("a.jsx", "<b>", "<i>"), ...fields, held: "evidence", reason: markup },
    ...["/", "//a", "a//b/", "."].map((odd) => finding({ file: odd, line: 2 })),
  ]);
  const { page, requests, faults } = await open(browser, url);
  await click(page, "Expand all");
  await page.getByText("U+202E").waitFor();
  await tile(page, file).waitFor();
  assert.equal(await page.locator(".smell").first().innerText(), markup);
  assert.equal(await page.locator(".cited code").first().innerText(), markup);
  assert.equal(await page.locator(".added code").innerText(), markup.replace("<b>", "<i>"));
  assert.equal(await page.locator("#app :is(img, script, b, i)").count(), 0);
  assert.deepEqual({ requests, faults }, { requests: [url], faults: [] });
});

it("quotes nothing from a secret, from outside the repository, or from a line that has changed", async () => {
  const outside = repository({ "a.js": "unquoted();\n" });
  const project = repository({ ".env": "A=1\nKEY=unquoted\n", "a.js": "unquoted();\n" });
  const url = reportOf(project, [
    finding({ file: ".env", falsifiable: true, grep: "A=1" }),
    edit(".env", "A=1", "A=2"),
    finding({ file: outside.path("a.js"), related: [{ file: ".env", line: 1, cat: "tc-12" }] }),
    finding({ falsifiable: true, grep: "earlier();" }),
  ]);
  assert.doesNotMatch(project.read("report.html"), /unquoted/);
  const { page } = await open(browser, url);
  await click(page, "Expand all");
  await page.getByText("earlier();").waitFor();
  assert.deepEqual(await rowsOf(page), ["||A=1", "|−|A=1", "|+|A=2", "||earlier();"]);
});

it("says so when there are no findings, and names what was not reviewed", async () => {
  const project = repository({ "a.js": "export const a = 1;\n", "broken.js": "function (" });
  const { page, faults } = await open(browser, reportFrom(project, "audit"));
  await page.getByText("1 file not reviewed").click();
  assert.match(await page.locator("header").innerText(), /No findings; 1 file reviewed.*broken\.js: \w/s);
  assert.deepEqual(faults, []);
});

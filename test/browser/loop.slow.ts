import assert from "node:assert/strict";
import { after, it } from "node:test";
import { assertFails } from "../support/project.ts";
import { CART, change, SUITE, serve, shop, stack, start, threadsIn } from "../support/stack.ts";
import { fileIn, launch, lineIn, open, send } from "./chromium.ts";

const project = shop();
stack(project, "run", "main", "--test", "node --test {}");
let server = await serve(project);
const browser = await launch();
after(() => Promise.all([browser.close(), server.kill()]));

const { page, faults, requests } = await open(browser, server.url);
const cart = fileIn(page, "src/cart.js");
const threadOf = (text) => page.getByRole("article").filter({ hasText: text });
const commit = (id) =>
  project.run(["stack", "commit", id, "--test", SUITE, "-m", "Round the total down", "--", "src/cart.js"]);
const version = (number) => page.getByRole("banner").getByText(`Version ${number}`).waitFor();
const awaited = () => threadsIn(project, "--wait", "--timeout", "60");
const sent = () => page.getByText("Not sent yet").first().waitFor({ state: "detached" });
const FIXED = `// In cents.\n${CART.replace("Math.round", "Math.floor")}`;

it("says whether an agent is waiting", async () => {
  await page.getByText("No agent waiting").waitFor();
  const agent = start(project, "comments", "--wait");
  await page.getByText("Agent listening").waitFor();
  await agent.kill();
  await page.getByText("No agent waiting").waitFor();
});

it("hands a comment on a line to the agent", async () => {
  await page.getByRole("searchbox").fill("src/cart");
  await page.keyboard.press("Enter");
  await lineIn(page, "src/cart.js", 7).click();
  await send(page, "The processor wants this rounded down.");
  const [{ file, line, code, messages }] = awaited();
  assert.deepEqual(
    [file, line, code, messages[0].text],
    ["src/cart.js", 7, "  return Math.round(sum - discount);", "The processor wants this rounded down."],
  );
});

it("takes comments on a range, an old line, a file and a slice", async () => {
  await lineIn(page, "src/cart.js", 3).dragTo(lineIn(page, "src/cart.js", 5));
  await send(page, "On a range");
  await lineIn(page, "src/cart.js", 1, "old").click();
  await send(page, "On an old line");
  await cart.getByRole("button", { name: "Comment on this file" }).click();
  await send(page, "On a file");
  await page.getByRole("button", { name: "Comment on this slice" }).click();
  await send(page, "On a slice");
  await sent();
  assert.deepEqual(
    threadsIn(project)
      .slice(1)
      .map(({ file, side, line, end_line }) => [file, side, line, end_line]),
    [
      ["src/cart.js", "new", 3, 5],
      ["src/cart.js", "old", 1, 1],
      ["src/cart.js", null, null, null],
      [null, null, null, null],
    ],
  );
});

it("shows a reply live, and nothing new for a fix with a red suite", async () => {
  const [{ id }] = threadsIn(project);
  const head = project.git("rev-parse", "HEAD");
  project.write({ "src/cart.js": CART.replace("sum - discount", "sum") });
  assertFails(commit(id), 1, /the suite failed/);
  stack(project, "reply", id, "Checking each place that rounds.");
  await threadOf("rounded down").getByText("Checking each place that rounds.").waitFor();
  await version(1);
  assert.equal(await threadOf("rounded down").getByText("Resolved").count(), 0);
  assert.equal(project.git("rev-parse", "HEAD"), head);
});

it("shows the new version, the reply and the resolved thread, and keeps a half-written comment", async () => {
  await lineIn(page, "src/cart.js", 6).click();
  await page.keyboard.type("Half");
  project.write({ "src/cart.js": FIXED });
  assert.equal(commit(threadsIn(project)[0].id).code, 0);

  await version(2);
  await cart.getByText("return Math.floor(sum - discount);").waitFor();
  const fixed = threadOf("rounded down");
  await fixed.getByText("Resolved", { exact: true }).waitFor();
  const said = await fixed.innerText();
  assert.match(
    said,
    /On line 8.*Outdated.*return Math\.round.*Round the total down.*2 tests passed · page version 2/s,
  );
  assert.ok(said.includes(project.git("rev-parse", "--short=8", "HEAD")));
  assert.match(await threadOf("On a range").innerText(), /On lines 4–6/);
  await page.keyboard.type(" written");
  assert.equal(await page.getByRole("textbox", { name: "Comment on line 7" }).inputValue(), "Half written");
  await page.getByRole("button", { name: "Cancel" }).click();
});

it("shows what changed since the version last reviewed", async () => {
  await page.getByRole("link", { name: "Show 1 changed file" }).click();
  await page.getByRole("heading", { name: "Changes since version 1" }).waitFor();
  await cart.locator("mark").first().waitFor();
  assert.deepEqual(await cart.locator("mark").allInnerTexts(), ["round", "floor"]);
  await page.getByRole("button", { name: "Mark as reviewed" }).click();
  await page.goBack();
});

it("keeps what is written while the server is dead, even if the tab is closed", async () => {
  await server.kill();
  await page.getByText("Offline").waitFor();
  await lineIn(page, "src/cart.js", 2).click();
  await send(page, "Written offline");
  await threadOf("Written offline").getByText("Not sent yet").waitFor();
  server = await serve(project);
  await sent();
  assert.equal(threadsIn(project).at(-1).messages[0].text, "Written offline");

  await server.kill();
  await threadOf("Written offline").getByRole("button", { name: "Resolve", exact: true }).click();
  const url = page.url();
  await page.goto("about:blank");
  server = await serve(project);
  await Promise.all([page.waitForResponse(/\/events/), page.goto(url)]);
  assert.equal(threadsIn(project).at(-1).status, "resolved");
});

it("keeps every thread through a fresh cut, as outdated where its file has left the stack", async () => {
  project.git("checkout", "main", "--", "src/cart.js", "test/cart.test.js");
  change(project, {}, "Leave the total alone");
  stack(project, "run", "main", "--recut");
  await version(3);
  const other = await open(browser, `${server.url}#threads`);
  await other.page.getByText("4 open, 2 resolved").waitFor();
  const range = other.page.getByRole("article").filter({ hasText: "On a range" });
  assert.match(await range.innerText(), /lines 1–3 of src\/cart.js.*Outdated.*let sum = 0;/s);
});

it("had no error, and spoke only to its own server", () => {
  assert.deepEqual(faults, []);
  assert.deepEqual(
    new Set(requests.map((url) => new URL(url).origin)),
    new Set([new URL(server.url).origin]),
  );
});

// One reviewer's visit, with a mouse and then a keyboard. The tests share a page, and run in order.
import assert from "node:assert/strict";
import { after, afterEach, it } from "node:test";
import { branch, change, numbered, serve, stack, threadsIn } from "../support/stack.ts";
import { fileIn, launch, lineIn, open, send } from "./chromium.ts";

const prices = (sum, test) => `export function subtotal(prices) {
${sum}
}

export function shipping(total) {
  return ${test} ? 0 : 5;
}
`;
const LOOP = "  let sum = 0;\n  for (const price of prices) sum += price;\n  return sum;";
const RENAMED = LOOP.replaceAll("sum", "amount");
const everyTenth = Object.fromEntries([10, 20, 30, 40].map((line) => [line, `edited(${line});`]));
const texts = (edit) =>
  Object.fromEntries(["a", "b", "c"].map((name) => [`${name}.txt`, numbered(60, edit)]));

const project = branch(
  { ...texts(), "prices.js": prices(LOOP, "total >= 50") },
  { ...texts(everyTenth), "prices.js": prices(RENAMED, "total > 50") },
);
const SLICES = [
  { slug: "all", title: "All", safety: "Nothing calls it.", globs: ["*"], removals: ["*"], changes: ["*"] },
];
project.write({ ".git/slices.json": JSON.stringify(SLICES) });
function publish() {
  stack(project, "build", "main", "HEAD", ".git/slices.json");
  stack(project, "page", "--out", ".git/page.html");
}
publish();

const server = await serve(project);
const browser = await launch();
after(() => Promise.all([browser.close(), server.kill()]));
const { page, faults } = await open(browser, server.url);
afterEach(() => assert.deepEqual(faults, []));

const button = (name, within = page) => within.getByRole("button", { name, exact: true });
const threadOf = (text) => page.getByRole("article").filter({ hasText: text });
const press = async (...keys) => {
  for (const key of keys) await page.keyboard.press(key);
};
const frames = () =>
  page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
const stored = (type) =>
  page.waitForResponse((response) => response.request().postData()?.includes(`"${type}"`));
const viewedFiles = () =>
  page.locator(".file:has(:checked)").evaluateAll((files) => files.map((file) => file.ariaLabel));
const hasFocus = (locator) => locator.evaluate((element) => element.contains(document.activeElement));

/** With a pause for the page to redraw, as a hand leaves. */
async function doubleClick(locator) {
  await locator.hover();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await frames();
  }
}

it("folds a function that behaves the same, and shows the input on which another differs", async () => {
  const file = fileIn(page, "prices.js");
  await file.scrollIntoViewIfNeeded();
  await lineIn(page, "prices.js", 8).waitFor();
  assert.match(
    await file.innerText(),
    /subtotal behaves the same.*shipping behaves differently\s+Input\s+total = 50\s+Before\s+returns 0\s+After\s+returns 5/s,
  );
  assert.doesNotMatch(await file.innerText(), /amount/);
  await file.getByRole("button", { name: /subtotal behaves the same/ }).click();
  await file.getByText("return amount;").waitFor();
});

it("takes a double click on Confirm for one, and tells the agent", async () => {
  await Promise.all([stored("confirm"), doubleClick(button("Confirm"))]);
  assert.equal(await button("Withdraw").count(), 1);
  assert.deepEqual(stack(project, "status").safety, [
    { slice: "all", text: "Nothing calls it.", confirmed: true },
  ]);
});

it("opens one thread for a double click on a line's number, and on Comment", async () => {
  await doubleClick(lineIn(page, "b.txt", 10));
  await page.keyboard.type("Very odd");
  await Promise.all([stored("comment"), doubleClick(button("Comment"))]);
  assert.match(await threadOf("Very odd").innerText(), /Awaits an answer/);
  assert.equal(await page.getByRole("textbox").count(), 0);
});

it("opens a box for a drag between a removed line and an added one", async () => {
  const [removed, added] = [lineIn(page, "a.txt", 20, "old"), lineIn(page, "a.txt", 20)];
  for (const [from, to] of [
    [removed, added],
    [added, removed],
  ]) {
    await from.dragTo(to);
    assert.ok(await hasFocus(page.getByRole("textbox", { name: "Comment on line 20" })));
    await press("Escape");
  }
});

it("acts on the file of the thread that `n` reached, with Reply two Tabs away", async () => {
  await press("n");
  await frames();
  await press("Tab", "Tab");
  assert.ok(await hasFocus(button("Reply…")));
  await press("v");
  assert.deepEqual(await viewedFiles(), ["b.txt"]);
  await press("v");
});

it("moves the focus with `j`, and acts on the file that Tab reached", async () => {
  await press("j", "Tab");
  assert.ok(await hasFocus(button("c.txt", fileIn(page, "c.txt"))));
  await press("Shift+Tab", "Shift+Tab");
  await frames();
  await press("c");
  await fileIn(page, "b.txt").getByRole("textbox", { name: "Comment on this file" }).waitFor();
  await press("Escape");
});

it("keeps a restored reply box open when it is emptied", async () => {
  await button("Reply…").click();
  await page.keyboard.type("x");
  await page.reload();
  await page.getByRole("textbox", { name: "Reply" }).click();
  await press("End", "Backspace");
  await page.keyboard.type("vex");
  assert.equal(await page.getByRole("textbox", { name: "Reply" }).inputValue(), "vex");
  await button("Cancel").click();
});

it("leaves the focus and the scroll alone when an unfinished comment is drawn again", async () => {
  await lineIn(page, "c.txt", 40).click();
  await page.keyboard.type("Unfinished");
  await press("Escape");
  await page.getByRole("link", { name: /open/ }).click();
  await page.getByRole("navigation", { name: "Slices" }).getByRole("link").click();
  await page.getByRole("textbox").waitFor();
  await frames();
  assert.deepEqual([await hasFocus(page.getByRole("textbox")), await page.evaluate("scrollY")], [false, 0]);
});

it("puts a thread beside its rewritten line in a renamed file", async () => {
  const rewritten = { ...everyTenth, 1: numbered(50).replaceAll("step", "new"), 10: "edited(10, twice);" };
  change(project, { "b.txt": null, "b2.txt": numbered(60, rewritten) });
  publish();
  await page.getByRole("banner").getByText("Version 2").waitFor();
  await press("n");
  const above = await threadOf("Very odd").evaluate(
    (card) => card.parentElement.previousElementSibling?.textContent,
  );
  assert.equal(above, "edited(10, twice);");
});

it("shows the notice of a new version where it covers no button, until it is closed", async () => {
  const notice = page.getByRole("alert").getByText("is new since you reviewed");
  await notice.waitFor();
  await page.getByRole("textbox").click();
  await page.getByRole("textbox").evaluate((box) => box.parentElement.scrollIntoView({ block: "end" }));
  for (const name of ["Comment", "Cancel"]) {
    const { x, y } = await button(name).boundingBox();
    assert.equal(await page.evaluate(`document.elementFromPoint(${x + 9}, ${y + 9}).textContent`), name);
  }
  await button("Cancel").click();
  await button("Close this notice").click();
  await notice.waitFor({ state: "detached" });
});

it("signals an agent's reply in a folded file, until it has been seen", async () => {
  const file = fileIn(page, "b2.txt");
  await file.getByRole("checkbox").check();
  stack(project, "reply", threadsIn(project)[0].id, "Checking.");
  await file.getByText("New reply").waitFor();
  await button("1 new reply").click();
  await threadOf("Very odd").getByText("Checking.").waitFor();
  await file.getByText("New reply").waitFor({ state: "detached" });
});

it("names a bad record in the log, and sends what was written once it is mended", async () => {
  const log = project.shell("ls .agents/local/state/stack/*/threads.jsonl").stdout.trim();
  const sound = project.read(log);
  project.write({ [log]: `${sound}{"format":1}\n` });
  await page
    .getByRole("alert")
    .getByText(/threads\.jsonl line \d+: .* Correct or delete it/)
    .waitFor();
  assert.equal(await page.getByText("Offline").count(), 0);
  await lineIn(page, "a.txt", 10).click();
  await send(page, "Meanwhile");
  await Promise.all([stored("comment"), project.write({ [log]: sound })]);
  assert.equal(threadsIn(project).at(-1).messages[0].text, "Meanwhile");
});

it("closes the drawer of a narrow window on Esc", async () => {
  await page.setViewportSize({ width: 500, height: 800 });
  for (const openDrawer of [() => press("/"), () => button("Slices and files").click()]) {
    await openDrawer();
    await frames();
    assert.ok(await page.getByRole("searchbox").isVisible());
    await press("Escape");
    await page.getByRole("searchbox").waitFor({ state: "hidden" });
  }
});

import assert from "node:assert/strict";
import { readFileSync, symlinkSync } from "node:fs";
import { after, describe, it } from "node:test";
import { pathToFileURL } from "node:url";
import { branch, change, numbered, stack, threadsIn } from "../support/stack.ts";
import { fileIn, launch, lineIn, open, send } from "./chromium.ts";

const browser = await launch();
after(() => browser.close());

function pageOf(project, slices, ...flags) {
  project.write({ "slices.json": JSON.stringify(slices) });
  project.run(["stack", "build", "main", "HEAD", "slices.json", ...flags]);
  return pathToFileURL(stack(project, "page", "--title", slices[0].title).page).href;
}

const EVERYTHING = { globs: ["*"], removals: ["*"], changes: ["*"] };
const PIXEL = Buffer.from("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7", "base64");

describe("a page opened as a file", async () => {
  const project = branch(
    { "a.js": numbered(100), "gone.txt": "gone\n", "src/tidy.js": "f( 1 )\n", "crlf.txt": "one\r\n" },
    {
      "a.js": numbered(100, { 50: "step(fifty);" }),
      "gone.txt": null,
      "src/tidy.js": "f(1);\n",
      "src/long.js": numbered(3000),
      "crlf.txt": "one",
      "pixel.gif": PIXEL,
      "z.md": "Last.\n",
    },
  );
  symlinkSync("a.js", project.path("link"));
  change(project, {});
  const url = pageOf(project, [
    { slug: "docs", title: "Docs", globs: ["z.md"], safety: "Only words." },
    { slug: "code", title: "Code", ...EVERYTHING },
  ]);
  const { page, requests, faults } = await open(browser, url);
  const tree = page.getByRole("navigation", { name: "Files" });
  const styleOf = (locator, name) => locator.evaluate((element, key) => getComputedStyle(element)[key], name);

  it("says what is not stated, and calls safety proposed until it is confirmed", async () => {
    assert.match(
      await page.locator(".prose").innerText(),
      /Claim\s+not stated\s+Safety\s+Only words.\s*proposed.*Rationale\s+not stated\s+Alternatives\s+not stated/s,
    );
    await page.getByRole("button", { name: "Confirm" }).click();
    await page.getByText("confirmed").waitFor();
    await page.getByText("No tests ran").waitFor();
  });

  it("has a tree with folders first, new files green and deleted ones struck through", async () => {
    await page.keyboard.press("]");
    await tree.getByText("long.js").waitFor();
    assert.deepEqual(await tree.locator(".label").allInnerTexts(), [
      "src",
      "long.js",
      "tidy.js",
      "a.js",
      "crlf.txt",
      "gone.txt",
      "link",
      "pixel.gif",
    ]);
    assert.match(await tree.getByRole("button", { name: "long.js" }).innerText(), /\+3,000/);
    const [red, green, blue] = (await styleOf(tree.getByText("long.js"), "color")).match(/\d+/g).map(Number);
    assert.ok(green > 1.5 * Math.max(red, blue));
    assert.equal(await styleOf(tree.getByText("gone.txt"), "textDecorationLine"), "line-through");
  });

  it("folds an inert file with the reason, until a click in the tree", async () => {
    const tidy = fileIn(page, "src/tidy.js");
    assert.match(await tidy.innerText(), /inert\s+The syntax tree is the same/);
    assert.equal(await tidy.locator(".diff").count(), 0);
    await tree.getByText("tidy.js").click();
    await tidy.locator(".added").waitFor();
  });

  it("draws only the lines near the reader, while the browser can find the rest", async () => {
    const long = fileIn(page, "src/long.js");
    assert.ok((await long.locator(".row").count()) < 500);
    assert.ok(await page.evaluate(() => window.find("step(1500);", false, false, true)));
    await long
      .locator(".pending", { hasText: "step(1500);" })
      .evaluateAll(([block]) => block?.scrollIntoView());
    await lineIn(page, "src/long.js", 1500).waitFor();
  });

  it("highlights syntax and words, unified or side by side, and shows more context", async () => {
    await tree.getByText("a.js").click();
    const file = fileIn(page, "a.js");
    await file.locator(".removed mark .hljs-number").waitFor();
    assert.deepEqual(await file.locator("mark").allInnerTexts(), ["50", "fifty"]);
    assert.equal(await file.locator(".row").count(), 8);
    await page.keyboard.press("s");
    await file.locator(".row:has(.removed):has(.added)").waitFor();
    await file.getByRole("button", { name: "Show the lines before" }).click();
    await file.getByRole("button", { name: "Show 26 unchanged lines" }).click();
    await lineIn(page, "a.js", 1).waitFor();
    await page.keyboard.press("s");
  });

  it("shows line ends, links and images for what they are", async () => {
    await tree.getByText("crlf.txt").click();
    await fileIn(page, "crlf.txt").locator(".added").waitFor();
    assert.deepEqual(await fileIn(page, "crlf.txt").locator(".unseen").allInnerTexts(), [
      "CR",
      "no newline at the end",
    ]);
    assert.match(await fileIn(page, "link").innerText(), /symlink/);
    assert.equal(
      await fileIn(page, "pixel.gif")
        .getByRole("img")
        .evaluate((image) => image.naturalWidth),
      1,
    );
  });

  it("keeps to the file that a key chose, while the jump before it is still being reported", async () => {
    await tree.getByText("pixel.gif").click();
    const current = await tree.getByText("tidy.js").evaluate(async (label) => {
      label.click();
      await new Promise(requestAnimationFrame);
      dispatchEvent(new KeyboardEvent("keydown", { key: "j" }));
      await new Promise(requestAnimationFrame);
      return document.querySelector(".file.current")?.ariaLabel;
    });
    assert.equal(current, "a.js");
  });

  it("can be worked from the keyboard, and remembers marks and comments", async () => {
    await tree.getByText("tidy.js").click();
    await page.keyboard.press("j");
    await page.keyboard.press("v");
    await fileIn(page, "a.js").locator(".diff").waitFor({ state: "detached" });
    await page.keyboard.press("x");
    await lineIn(page, "a.js", 47).focus();
    for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
    await lineIn(page, "a.js", 50).click({ modifiers: ["Shift"] });
    await send(page, "just vex");
    await page.reload();
    assert.ok(await fileIn(page, "a.js").getByRole("checkbox").isChecked());
    await page.keyboard.press("n");
    assert.match(await page.getByRole("article").innerText(), /On lines 48–50.*just vex/s);
  });

  it("downloads its comments for `comments --import`", async () => {
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("button", { name: "Download comments" }).click(),
    ]);
    const file = await download.path();
    assert.match(readFileSync(file, "utf8"), /"type":"confirm".*"stack":"review"/);
    const [{ line, end_line, code }] = threadsIn(project, "--import", file);
    assert.deepEqual([line, end_line, code], [48, 50, "step(48);\nstep(49);\nstep(fifty);"]);
  });

  it("made no request but for itself", () => {
    assert.deepEqual(
      requests.filter((one) => !/^(blob|data):/.test(one) && !one.startsWith(url)),
      [],
    );
    assert.deepEqual(faults, []);
  });

  it("drops a viewed mark and a confirmation once what they were of changes", async () => {
    change(project, {
      "slices.json": null,
      "meta.json": null,
      "review-stack.html": null,
      "a.js": numbered(100, { 50: "other();" }),
    });
    pageOf(project, [
      { slug: "docs", title: "Docs", globs: ["z.md"], safety: "Other words." },
      { slug: "code", title: "Code", ...EVERYTHING },
    ]);
    await page.reload();
    assert.equal(await fileIn(page, "a.js").getByRole("checkbox").isChecked(), false);
    assert.equal(await page.getByRole("button", { name: "Download comments" }).count(), 0);
    await page.keyboard.press("[");
    await page.getByText("proposed").waitFor();
  });

  it("fits a phone, in the dark", async () => {
    const options = {
      viewport: { width: 360, height: 740 },
      colorScheme: "dark",
      hasTouch: true,
      isMobile: true,
    };
    const { page: phone } = await open(browser, `${url}#slice/code`, options);
    await phone.getByRole("button", { name: "Slices and files" }).tap();
    await phone.getByRole("navigation", { name: "Files" }).getByText("a.js").tap();
    await lineIn(phone, "a.js", 50).tap();
    await phone.getByRole("textbox").fill("From a phone");
    await phone.getByRole("button", { name: "Comment", exact: true }).tap();
    await phone.getByRole("article").getByText("From a phone").waitFor();
    assert.equal(await phone.evaluate(() => document.documentElement.scrollWidth), 360);
    assert.ok(
      (await styleOf(phone.locator("body"), "backgroundColor")).match(/\d+/g).every((part) => part < 50),
    );
  });
});

it("keeps markup in code, paths, commits, prose, test output and comments as text", async () => {
  const markup = (place) =>
    `<!--<script></script></title><img src=x class=made onerror=alert(1)>${place}&amp;$'`;
  const path = `<img src=x class=made>/"><b class=made>.html`;
  const project = branch(
    { "a.js": "" },
    { [path]: `${markup("code")}\n`, "a.js": `f("\u202eab", "${markup("string")}");\n` },
    `${markup("subject")}\n\n${markup("body")}`,
  );
  const slices = [{ slug: "all", title: markup("title"), claim: markup("claim"), ...EVERYTHING }];
  const url = pageOf(project, slices, "--test", "cat ./*/*.html; false");
  const { page, requests, faults } = await open(browser, url);
  await lineIn(page, path, 1).click();
  await send(page, `${markup("comment")} \`${markup("quoted")}\``);
  await page.locator(".commits summary").click();
  await fileIn(page, "a.js").locator(".hljs-string").first().waitFor();

  const shown = await page.locator("#app").innerText();
  for (const place of ["code", "string", "subject", "body", "title", "claim", "comment", "quoted"])
    assert.ok(shown.includes(markup(place)), place);
  assert.ok(shown.includes(path) && shown.includes("U+202E"));
  assert.ok((await page.locator(".tests pre").innerText()).includes(markup("code")));
  assert.equal(await page.title(), markup("title"));
  assert.equal(await page.locator(".made").count(), 0);
  assert.deepEqual([faults, requests.filter((one) => !one.startsWith("blob:"))], [[], [url]]);
});

it("lands on a file that is far down a long slice, past lines that wrap", async () => {
  const files = Array.from({ length: 90 }, (_, index) => [
    `f${100 + index}.txt`,
    `${"word ".repeat(90)}\n`.repeat(6),
  ]);
  const project = branch({ "a.txt": "" }, Object.fromEntries(files));
  const { page, faults } = await open(
    browser,
    pageOf(project, [{ slug: "all", title: "All", ...EVERYTHING }]),
  );
  const leaf = page.getByRole("navigation", { name: "Files" }).getByRole("button", { name: "f170.txt" });
  assert.equal(await fileIn(page, "f170.txt").count(), 0);
  await leaf.click();
  for (const neighbour of ["f169.txt", "f171.txt"]) await lineIn(page, neighbour, 1).waitFor();
  const top = await page.getByRole("banner").boundingBox();
  await page.waitForFunction(
    (below) =>
      Math.abs(document.querySelector('[aria-label="f170.txt"]').getBoundingClientRect().top - below) < 20,
    top.height,
  );
  assert.deepEqual([await leaf.getAttribute("aria-current"), faults], ["true", []]);
});

it("spells out every character that draws nothing, except within an emoji", async () => {
  const project = branch({ "a.txt": "" }, { "a.txt": "a\u3164 b\u200d c\u{e0041} 1\ufe0f ❤️ 👩🏽‍💻 🏳️‍🌈\n" });
  const { page } = await open(browser, pageOf(project, [{ slug: "all", title: "All", ...EVERYTHING }]));
  await lineIn(page, "a.txt", 1).waitFor();
  assert.deepEqual(await page.locator(".unseen").allInnerTexts(), ["U+3164", "U+200D", "U+E0041", "U+FE0F"]);
});

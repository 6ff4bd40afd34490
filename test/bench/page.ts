import { readdirSync, readFileSync } from "node:fs";
import { loadavg } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launch, open } from "../browser/chromium.ts";
import { CHECKOUT } from "../support/project.ts";
import { branch, stack } from "../support/stack.ts";
import { median } from "./cost.ts";

const DIFF_LINES = 20_000;
const ROUNDS = 7;
const LIMIT_MS = 2000;

const SOURCE = join(CHECKOUT, "scripts");
const code = readdirSync(SOURCE, { recursive: true })
  .filter((name) => name.endsWith(".ts"))
  .sort()
  .flatMap((name) => readFileSync(join(SOURCE, name), "utf8").split("\n"));

/** Real code in which five lines of every ten are edited, all in one slice. */
function pageWith(fileCount) {
  const length = DIFF_LINES / fileCount;
  const version = (edit) =>
    Object.fromEntries(
      Array.from({ length: fileCount }, (_, file) => {
        const lines = Array.from({ length }, (_, line) =>
          edit(code[(file * length + line) % code.length], line),
        );
        return [`part${file % 20}/file${file}.ts`, `${lines.join("\n")}\n`];
      }),
    );
  const marked = (mark) => version((text, line) => (line % 10 < 5 ? `${text} ${mark}(${line});` : text));
  const project = branch(marked("before"), marked("after"));
  project.write({
    "slices.json": JSON.stringify([{ slug: "all", title: "All", globs: ["*"], changes: ["*"] }]),
  });
  stack(project, "build", "main", "HEAD", "slices.json");
  return pathToFileURL(stack(project, "page").page).href;
}

/** Runs in the page as it opens, so its clock starts with the navigation. It is text because tsx rewrites functions. */
const READER = `window.times = (async () => {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const until = async (find) => {
    while (!find()) await painted();
    await painted();
    return performance.now();
  };
  const last = (selector) => [...document.querySelectorAll(selector)].at(-1);
  const drawn = await until(() => document.querySelector(".row"));
  last(".leaf").click();
  await until(() => last(".slot").querySelector(".block"));
  await until(() => (last(".block").scrollIntoView(), last(".block").querySelector(".row")));
  last("button.number").click();
  const usable = await until(() => document.querySelector("textarea:focus"));
  const coloured = await until(() => last(".file").querySelector(".code [class^=hljs]"));
  return { drawn, usable, coloured, stat: document.querySelector(".totals .stat").textContent };
})()`;

async function visit(browser, url) {
  const { page } = await open(browser, "about:blank");
  await page.addInitScript(READER);
  // Other work on the machine stretches the clock, but hardly the processor time of the page's thread.
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  await page.goto(url);
  const times = await page.evaluate("window.times");
  const { metrics } = await session.send("Performance.getMetrics");
  times.processor = 1000 * metrics.find(({ name }) => name === "ThreadTime").value;
  await page.context().close();
  return times;
}

const browser = await launch();
console.log(`Chromium ${browser.version()}; medians of ${ROUNDS}, in ms since the navigation began`);
for (const fileCount of [1, 200, 1000]) {
  const url = pageWith(fileCount);
  const visits = [];
  while (visits.length < ROUNDS) visits.push(await visit(browser, url));
  const typical = (name) => Math.round(median(visits.map((one) => one[name])));
  console.log(
    `${String(fileCount).padStart(5)} files ${visits[0].stat}  first lines ${typical("drawn")}  comment box on the last line ${typical("usable")}  coloured ${typical("coloured")}  processor ${typical("processor")}  load ${loadavg()[0].toFixed(1)}${typical("usable") > LIMIT_MS ? "  over" : ""}`,
  );
}
await browser.close();

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { ENV } from "../support/project.ts";

function executablePath() {
  const candidates = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const found = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!found)
    throw new Error("Chromium was not found. Run `apt-get install chromium`, or set CHROMIUM to its path.");
  return found;
}

export const launch = () =>
  chromium.launch({ executablePath: executablePath(), env: ENV, args: ["--disable-gpu", "--disable-quic"] });

/** A tab with storage of its own. It notes its requests, and whatever goes wrong in it. */
export async function open(browser, url, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1400, height: 900 }, ...options });
  const page = await context.newPage();
  const [requests, faults] = [[], []];
  context.on("request", (request) => requests.push(request.url()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "console",
    (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()),
  );
  page.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  await page.goto(url);
  return { page, requests, faults };
}

export const fileIn = (page, path) => page.getByRole("region", { name: path, exact: true });

export const lineIn = (page, path, number, side = "new") =>
  fileIn(page, path).getByRole("button", { name: `Comment on ${side} line ${number}`, exact: true });

export async function send(page, text) {
  await page.locator("textarea:focus").fill(text);
  await page.keyboard.press("Control+Enter");
}

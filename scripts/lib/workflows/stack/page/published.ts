import { readFileSync, statSync } from "node:fs";
import type { StackStore } from "../../../../../state/stack.ts";
import { describeError, Refusal } from "../../../system/errors.ts";
import { writeOutput } from "../../../system/output.ts";
import { warn } from "../../../system/terminal.ts";
import type { PageData } from "../../../web/review-shared/data.ts";
import { isPageHtml, pageHtml } from "./html.ts";

export function publishedPage(store: StackStore): PageData {
  const page = store.readPage();
  if (!page) throw new Refusal(`the stack ${store.prefix} has no page yet. Run \`tidyline stack page\`.`);
  return page as PageData;
}

/** Writes the present threads into the page's file, unless that is gone or has become another stack's. */
export function refreshPageFile(store: StackStore): void {
  const file = store.read()?.pageFile;
  try {
    if (!file || !statSync(file, { throwIfNoEntry: false })?.isFile()) return;
    const [html, page] = [readFileSync(file, "utf8"), publishedPage(store)];
    if (isPageHtml(html) && html.includes(`"key":"${page.key}"`))
      writeOutput(file, pageHtml({ page, events: store.events.read(), isServed: false }));
  } catch (error) {
    // The log has them, so the command has done its work.
    warn(`the threads are stored, but ${file} was not updated: ${describeError(error)}`);
  }
}

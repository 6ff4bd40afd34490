import { bundled, selfContainedPage } from "../../../reports/page.ts";
import type { Embedded } from "../../../web/review-shared/data.ts";

export const pageHtml = (embedded: Embedded): string =>
  selfContainedPage({
    title: embedded.page.title,
    bundle: "stack-page",
    data: { data: embedded, highlighter: bundled("stack-highlighter.js") },
    allows: ["worker-src blob:", `connect-src ${embedded.isServed ? "'self'" : "'none'"}`],
  });

/** Tells a page of any version from other files. */
export const isPageHtml = (text: string): boolean =>
  text.startsWith("<!doctype html>") && text.includes('\n<script id="highlighter" type="application/json">');

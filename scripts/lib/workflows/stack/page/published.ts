import { FORMAT } from "../../../../../schemas/stored.ts";
import type { StackStore } from "../../../../../state/stack.ts";
import { Problem, Refusal } from "../../../system/errors.ts";
import type { PageData } from "./data.ts";

export function publishedPage(store: StackStore): PageData {
  const json = store.readPage();
  if (!json) throw new Refusal(`the stack ${store.prefix} has no page yet. Run \`tidyline stack page\`.`);
  const page: PageData = JSON.parse(json);
  if (page.format > FORMAT)
    throw new Problem(
      `the page of ${store.prefix} has format ${page.format}, and this Tidyline reads format ${FORMAT}. Upgrade it.`,
    );
  return page;
}

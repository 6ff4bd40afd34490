import type { StackStore } from "../../../../../state/stack.ts";
import { Refusal } from "../../../system/errors.ts";
import type { PageData } from "../../../web/review-shared/data.ts";

export function publishedPage(store: StackStore): PageData {
  const page = store.readPage();
  if (!page) throw new Refusal(`the stack ${store.prefix} has no page yet. Run \`tidyline stack page\`.`);
  return page as PageData;
}

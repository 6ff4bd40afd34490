import { timingSafeEqual } from "node:crypto";
import { Hono, type MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { streamSSE } from "hono/streaming";
import * as z from "zod/mini";
import { describeProblem } from "../../../../../schemas/primitives.ts";
import {
  type ReviewEvent,
  ReviewerEvent,
  type ServerAddress,
  type ServerHealth,
} from "../../../../../schemas/stack.ts";
import type { StateDirectory } from "../../../../../state/directory.ts";
import type { StackStore } from "../../../../../state/stack.ts";
import { describeError, Refusal } from "../../../system/errors.ts";
import { sha256 } from "../../../system/hash.ts";
import type { Update } from "../../../web/review-shared/data.ts";
import { newEvent } from "../../../web/review-shared/threads.ts";
import { pageHtml } from "../page/html.ts";
import { publishedPage } from "../page/published.ts";
import { selectStack } from "../select.ts";
import { POLL_MS, receive } from "./comments.ts";

const LARGEST_BODY = 8 * 1024 * 1024;
const RETRY_MS = 1000;
const ACKNOWLEDGEMENT = "Stored. Nobody has read this yet.";

const HEADERS = {
  "Cache-Control": "no-store",
  "Content-Security-Policy": "frame-ancestors 'none'",
  "Cross-Origin-Resource-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
};

const isSame = (a: string, b: string): boolean =>
  timingSafeEqual(Buffer.from(sha256(a)), Buffer.from(sha256(b)));

/** Any site can make a browser call loopback, and any name can be made to lead there. No cookie: ports share those. */
const guard =
  (address: ServerAddress): MiddlewareHandler =>
  async (context, next) => {
    const { req: request } = context;
    for (const [name, value] of Object.entries(HEADERS)) context.header(name, value);
    const [host = "", origin] = [request.header("host"), request.header("origin")];
    if (![`127.0.0.1:${address.port}`, `localhost:${address.port}`].includes(host))
      return context.text("Foreign Host.", 403);
    if (origin !== undefined && origin !== `http://${host}`) return context.text("Foreign Origin.", 403);
    if (!isSame(request.query("token") ?? "", address.token))
      return context.text(
        "The token is missing or wrong. `tidyline stack status` prints the whole address.",
        401,
      );
    return next();
  };

const acknowledgementsOf = (events: readonly ReviewEvent[]): ReviewEvent[] =>
  events.flatMap((event) =>
    event.type === "comment"
      ? newEvent({ type: "reply", thread: event.id, text: ACKNOWLEDGEMENT }, "automatic", event.version)
      : [],
  );

const updateOf = (store: StackStore): Update => ({
  version: publishedPage(store).version,
  events: store.events.read(),
  hasListener: store.hasListener(),
});

/** It keeps nothing in memory but a count of browsers, so it can be killed at any time. */
export function reviewServer(state: StateDirectory, address: ServerAddress, acknowledges: boolean): Hono {
  const stackOf = (request: { query(name: string): string | undefined }) =>
    selectStack(state, request.query("stack"));
  let browsers = 0;
  return new Hono()
    .use(guard(address))
    .onError((error, context) => context.text(describeError(error), error instanceof Refusal ? 404 : 500))
    .get("/", (context) => {
      const { store } = stackOf(context.req);
      return context.html(
        pageHtml({ page: publishedPage(store), events: store.events.read(), isServed: true }),
      );
    })
    .get("/page", (context) => context.json(publishedPage(stackOf(context.req).store)))
    .get("/health", (context) =>
      context.json({ pid: process.pid, browsers, acknowledges } satisfies ServerHealth),
    )
    .get("/update", (context) => context.json(updateOf(stackOf(context.req).store)))
    .get("/updates", (context) => {
      const { store } = stackOf(context.req);
      return streamSSE(context, async (stream) => {
        browsers += 1;
        try {
          for (let sent = ""; !stream.aborted; await stream.sleep(POLL_MS)) {
            const stamp = `${store.stamp()} ${store.hasListener()}`;
            if (stamp === sent) continue;
            sent = stamp;
            await stream.writeSSE({ data: JSON.stringify(updateOf(store)), retry: RETRY_MS });
          }
        } catch {
          // When the stream ends, the page asks `/update`, which answers with the error.
        } finally {
          browsers -= 1;
        }
      });
    })
    .post(
      "/events",
      bodyLimit({ maxSize: LARGEST_BODY, onError: (context) => context.text("Too large.", 413) }),
      async (context) => {
        const { store } = stackOf(context.req);
        const { data, error } = z
          .array(ReviewerEvent)
          .safeParse(await context.req.json().catch(() => undefined));
        if (error) return context.text(describeProblem(error), 400);
        const fresh = receive(store, data);
        if (acknowledges) store.events.append(acknowledgementsOf(fresh));
        return context.json({ stored: fresh.length });
      },
    );
}

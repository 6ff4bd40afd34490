import { batch, effect, signal } from "@preact/signals";
import type { PageData, Update } from "../../review-shared/data.ts";
import { log, page, unsent } from "./review.ts";

const RETRY_MS = 1000;

export const connection = signal<"connecting" | "lost" | "failing" | "unattended" | "attended">("connecting");
/** The server's reason for not giving the threads. */
export const failure = signal<string | undefined>(undefined);
/** The server's reason for not storing something. */
export const refusal = signal<string | undefined>(undefined);

function urlOf(path: string): string {
  const query = new URLSearchParams(location.search);
  query.set("stack", page.peek().prefix);
  return `${path}?${query}`;
}

let sending = Promise.resolve();
const delivered = new Set<string>();

/** One at a time, so that an event which the server refuses does not hold up the rest. */
async function sendUnsent(): Promise<void> {
  let why: string | undefined;
  for (const event of unsent.peek().filter(({ id }) => !delivered.has(id))) {
    const response = await fetch(urlOf("/events"), { method: "POST", body: JSON.stringify([event]) });
    if (response.ok) delivered.add(event.id);
    else why = await response.text();
  }
  refusal.value = why;
}

async function apply({ version, events, hasListener }: Update): Promise<void> {
  const isCurrent = version === page.peek().version;
  const latest: PageData = isCurrent ? page.peek() : await (await fetch(urlOf("/page"))).json();
  batch(() => {
    page.value = latest;
    log.value = events;
    failure.value = undefined;
    connection.value = hasListener ? "attended" : "unattended";
  });
}

/** A stream that breaks gives no reason, so this tells a server that is gone from one that has an error to report. */
async function diagnose(): Promise<void> {
  const response = await fetch(urlOf("/update")).catch(() => undefined);
  if (response?.ok) return;
  const why = await response?.text().catch(() => undefined);
  batch(() => {
    failure.value = why;
    connection.value = why === undefined ? "lost" : "failing";
  });
}

export function stayConnected(): void {
  let source: EventSource | undefined;
  let retry: number | undefined;
  let applying = Promise.resolve();

  function connect(): void {
    clearTimeout(retry);
    source?.close();
    // A browser has six connections to an address, and hidden tabs would use them up.
    if (document.hidden) return;
    source = new EventSource(urlOf("/updates"));
    source.onerror = reconnect;
    source.onmessage = ({ data }) => {
      applying = applying.then(() => apply(JSON.parse(data))).catch(reconnect);
    };
  }

  async function reconnect(): Promise<void> {
    source?.close();
    await diagnose();
    clearTimeout(retry);
    retry = setTimeout(connect, RETRY_MS);
  }

  document.addEventListener("visibilitychange", connect);
  connect();
  effect(() => {
    if (connection.value !== "lost" && connection.value !== "failing" && unsent.value.length > 0)
      sending = sending.then(sendUnsent).catch(reconnect);
  });
}

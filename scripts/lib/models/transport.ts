import { EnvHttpProxyAgent, type RequestInit, fetch as undiciFetch } from "undici";
import { Problem } from "../system/errors.ts";
import { MAX_ANSWER_BYTES, tooLong } from "./backend.ts";
import { brokeOff } from "./replies.ts";

/** JSON's escapes can double an answer. */
const MAX_PIECE_BYTES = 2 * MAX_ANSWER_BYTES;
const NEWLINE = 10;

export const isStream = ({ headers }: { headers: Pick<Headers, "get"> }): boolean =>
  /^text\/event-stream/i.test(headers.get("content-type") ?? "");

/** An SDK holds a whole reply in memory, or a whole line of a stream, however long it is. */
async function* limited(body: AsyncIterable<Uint8Array>, isByLine: boolean): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  try {
    for await (const chunk of body) {
      bytes = isByLine && chunk.includes(NEWLINE) ? 0 : bytes + chunk.length;
      if (bytes > MAX_PIECE_BYTES) break;
      yield chunk;
    }
  } catch {
    throw brokeOff();
  }
  if (bytes > MAX_PIECE_BYTES) throw tooLong();
}

/**
 * Node's own fetch takes no proxy, and gives up after 300 s of silence, which a local model can spend
 * reading a prompt. A plain http server is a local one, and is reached directly.
 */
function newDispatcher(): EnvHttpProxyAgent {
  try {
    return new EnvHttpProxyAgent({ headersTimeout: 0, bodyTimeout: 0, httpProxy: "" });
  } catch {
    throw new Problem("HTTPS_PROXY is not an address that starts with http:// or https://.");
  }
}

/** It follows no redirect, which would take the code, and some keys, to a server that the user did not name. */
export function guardedFetch(): typeof fetch {
  const dispatcher = newDispatcher();
  return async (url, options) => {
    const response = await undiciFetch(String(url), {
      ...(options as RequestInit),
      redirect: "manual",
      dispatcher,
    });
    const body = response.body && limited(response.body, isStream(response));
    return new Response(body, { status: response.status, headers: [...response.headers] });
  };
}

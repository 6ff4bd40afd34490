import * as z from "zod/mini";
import { errorCode } from "../system/errors.ts";
import { excerptOf } from "../system/secrets.ts";
import { DispatchError } from "./backend.ts";
import { maybe } from "./replies.ts";
import type { Server } from "./server.ts";

/** Leaves room in a message for the advice that follows. */
const QUOTE_LENGTH = 160;
/** What the SDKs put around a body that is not the API's. */
const SDK_ADDITIONS = /^\d+ (status code \(no body\))?|\((request_id|path): [^()]*\)$/g;
const OVERFLOW = /context[ _](length|size|window)|prompt is too long/i;
/** The kinds of error that can come in the middle of a stream, and pass. */
const PASSING = /\b(overloaded|api|server|rate_limit)_error\b/;

const details = z.object({
  message: maybe(z.string()),
  type: maybe(z.string()),
  code: maybe(z.string()),
  param: maybe(z.string()),
  details: maybe(z.object({ error_code: maybe(z.string()) })),
});

/** What both SDKs throw for an error that the server sent. One inside a stream has no status. */
const sdkError = z.object({
  message: z.string(),
  status: z.optional(z.number()),
  headers: z.instanceof(Headers),
  error: maybe(
    z.union([
      z.pipe(
        z.object({ error: details }),
        z.transform(({ error }) => error),
      ),
      details,
    ]),
  ),
});

export interface ServerError {
  status: number | undefined;
  headers: Headers;
  message: string;
  /** Such as `rate_limit_error`. */
  kind: string;
  /** The part of the request that the server objects to. */
  parameter: string | undefined;
}

export function asServerError(thrown: unknown): ServerError | undefined {
  const { data } = sdkError.safeParse(thrown);
  if (!data) return undefined;
  const { status, headers, error } = data;
  const message = error?.message ?? data.message.replace(SDK_ADDITIONS, "");
  const kind = [error?.type, error?.code, error?.details?.error_code].join(" ");
  return { status, headers, message, kind, parameter: error?.param };
}

export const isOverflow = ({ kind, message }: ServerError): boolean => OVERFLOW.test(`${kind} ${message}`);

/** The same request may succeed later. */
export class PassingError extends DispatchError {
  /** How long the server asked to be left alone. */
  readonly waitMs: number | undefined;

  constructor(message: string, waitMs?: number) {
    super(message);
    this.waitMs = waitMs;
  }
}

const notTheApi = ({ host }: Server): DispatchError =>
  new DispatchError(`what ${host} sent is not a reply of this API; check --base-url`);

function retryAfterMs(headers: Headers): number | undefined {
  const after = headers.get("retry-after") || "none";
  const readings = [
    Number(headers.get("retry-after-ms") || "none"),
    Number(after) * 1000,
    Date.parse(after) - Date.now(),
  ];
  const milliseconds = readings.find(Number.isFinite);
  return milliseconds === undefined ? undefined : Math.max(milliseconds, 0);
}

/** For an error that waiting cannot cure. */
function adviceOn(error: ServerError, { api, isMakers, keyVariable }: Server): string | undefined {
  const { status = 200, kind, message } = error;
  if (status >= 300 && status < 400)
    return "redirects are not followed, so give --base-url the final address";
  if (status === 401 || status === 403) return `check ${keyVariable}`;
  if (status === 404) return isMakers ? "check --model" : "check --model and the path of --base-url";
  if (status === 402 || (status === 429 && api.isSpendCap(kind)))
    return "check the account's credit and spending limit";
  if (status === 413 || isOverflow(error)) return "lower --batch-tokens, or give the model a larger context";
  if (status === 400 && /\bmodel\b/i.test(message)) return "check --model";
  return undefined;
}

const mayPass = ({ status, kind }: ServerError): boolean =>
  status === undefined ? PASSING.test(kind) : [408, 409, 429].includes(status) || status >= 500;

function explainServerError(error: ServerError, server: Server): DispatchError {
  const quote = excerptOf(server.withoutKeys(error.message), QUOTE_LENGTH);
  const message = `${server.host} answered ${error.status ?? "with an error"}${quote && ` (${quote})`}`;
  const advice = adviceOn(error, server);
  if (advice) return new DispatchError(`${message}; ${advice}`, { isFinal: true });
  return mayPass(error)
    ? new PassingError(message, retryAfterMs(error.headers))
    : new DispatchError(message, { isFinal: true });
}

const rootCause = (error: unknown): unknown =>
  error instanceof Error && error.cause ? rootCause(error.cause) : error;

/** Turns whatever an SDK threw into a message that says what to do and holds no key. */
export function explain(thrown: unknown, server: Server): DispatchError {
  if (thrown instanceof DispatchError) return thrown;
  const serverError = asServerError(thrown);
  if (serverError) return explainServerError(serverError, server);
  if (thrown instanceof SyntaxError || thrown instanceof z.core.$ZodError) return notTheApi(server);
  const cause = rootCause(thrown);
  // A host with several addresses fails with a code and no message.
  const why = server.withoutKeys(
    (cause instanceof Error && cause.message) || (errorCode(cause) ?? String(cause)),
  );
  return new PassingError(`no reply from ${server.host} (${why})`);
}

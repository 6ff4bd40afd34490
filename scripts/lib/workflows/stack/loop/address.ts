import { get } from "node:http";
import { json } from "node:stream/consumers";
import { type ServerAddress, ServerHealth } from "../../../../../schemas/stack.ts";

export const LOOPBACK = "127.0.0.1";
const PATIENCE_MS = 5000;

export const urlOf = ({ port, token }: ServerAddress, prefix: string): string =>
  `http://${LOOPBACK}:${port}/?stack=${encodeURIComponent(prefix).replaceAll("%2F", "/")}&token=${token}`;

/** Undefined unless a server at this address takes its token. */
export function healthAt({ port, token }: ServerAddress): Promise<ServerHealth | undefined> {
  const request = {
    host: LOOPBACK,
    port,
    path: `/health?token=${token}`,
    agent: false,
    signal: AbortSignal.timeout(PATIENCE_MS),
  };
  return new Promise((resolve, reject) =>
    get(request, (response) => resolve(json(response))).on("error", reject),
  ).then(
    (body) => ServerHealth.safeParse(body).data,
    () => undefined,
  );
}

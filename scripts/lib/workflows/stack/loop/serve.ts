import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";
import type { ServerAddress } from "../../../../../schemas/stack.ts";
import { FORMAT } from "../../../../../schemas/stored.ts";
import type { StateDirectory } from "../../../../../state/directory.ts";
import { withLock } from "../../../../../state/lock.ts";
import { readServerAddress, saveServerAddress } from "../../../../../state/stack.ts";
import { errorCode, Problem } from "../../../system/errors.ts";
import { packageRoot } from "../../../system/installation.ts";
import { healthAt, LOOPBACK } from "./address.ts";
import { reviewServer } from "./server.ts";

export interface ServeOptions {
  port?: number | undefined;
  acknowledge?: boolean | undefined;
}

export interface Serving {
  address: ServerAddress;
  pid: number;
}

/** The server of this repository, if one answers. */
export async function runningServer(state: StateDirectory): Promise<Serving | undefined> {
  const address = readServerAddress(state);
  const health = address && (await healthAt(address));
  return address && health && { address, pid: health.pid };
}

/** Serves every stack of the repository, at the port and with the token of last time. */
export function serve(state: StateDirectory, options: ServeOptions): Promise<Serving> {
  return withLock(state, "stack/server-lock", async () => {
    const running = await runningServer(state);
    if (running) return running;
    const earlier = readServerAddress(state);
    const port = options.port ?? earlier?.port ?? 0;
    const server = createServer().listen(port, LOOPBACK);
    await once(server, "listening").catch((error) => {
      if (!["EADDRINUSE", "EACCES"].includes(errorCode(error) ?? "")) throw error;
      throw new Problem(`port ${port} is not free. End the program that has it, or pass another --port.`);
    });
    const token = earlier?.token ?? randomBytes(24).toString("hex");
    const address: ServerAddress = { format: FORMAT, port: (server.address() as AddressInfo).port, token };
    server.on(
      "request",
      getRequestListener(reviewServer(state, address, options.acknowledge === true).fetch),
    );
    saveServerAddress(state, address);
    return { address, pid: process.pid };
  });
}

/** Starts a server that outlives this process, and returns once it answers. */
export async function serveDetached(
  state: StateDirectory,
  prefix: string,
  { port, acknowledge }: ServeOptions,
): Promise<Serving> {
  const flags = [
    `--prefix=${prefix}`,
    ...(port ? [`--port=${port}`] : []),
    ...(acknowledge ? ["--acknowledge"] : []),
  ];
  const { execa } = await import("execa");
  const child = execa(process.execPath, [join(packageRoot, "dist/tidyline.js"), "stack", "serve", ...flags], {
    cwd: state.root,
    detached: true,
    stdin: "ignore",
    reject: false,
  });
  const complaint = await Promise.race([
    once(child.stdout, "data").then(() => ""),
    child.then(({ stderr }) => stderr),
  ]);
  for (const stream of [child.stdout, child.stderr]) stream.destroy();
  child.unref();
  const running = await runningServer(state);
  if (!running)
    throw new Problem(
      complaint.replace(/^tidyline: /, "").trim() ||
        "the server did not start. Run it without --detach to see why.",
    );
  return running;
}

/** Says whether there was one. */
export async function stopServer(state: StateDirectory): Promise<boolean> {
  const running = await runningServer(state);
  if (!running) return false;
  process.kill(running.pid, "SIGTERM");
  while (await healthAt(running.address)) await sleep(20);
  return true;
}

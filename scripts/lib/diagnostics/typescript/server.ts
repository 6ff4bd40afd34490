import { spawn } from "node:child_process";
import type * as TypeScript from "typescript/async";
import { requireExternal } from "../../system/installation.ts";
import { RUN_PARAMETERS, signalGroup, watchedShell } from "../../system/processes.ts";
import { noAnswerIn } from "../diagnostic.ts";
import { Connection, type ServerProcess } from "../lsp/connection.ts";
import { executable } from "./executable.ts";

const SECONDS_FOR_AN_ANSWER = 300;

/** Not execa: an offline `clean` starts the checker, and would have to load execa for this alone. */
function startChecker(root: string): ServerProcess {
  const command = [executable(), "--api", "--async", "--cwd", root];
  const checker = spawn(...watchedShell(RUN_PARAMETERS, command), {
    cwd: root,
    detached: true,
    stdio: ["pipe", "pipe", "pipe", "pipe"],
  });
  return checker.on("exit", () => signalGroup(checker.pid, "SIGKILL"));
}

/**
 * Starts the TypeScript that ships with Tidyline. It runs no plugins, as it is not given `--runExternalCode`.
 * The library could start it too, but would then wait for ever on a process that has crashed or hung.
 */
export function startServer(root: string): TypeScript.API {
  const { API }: typeof TypeScript = requireExternal("typescript/async");
  const connection = new Connection(startChecker(root), { folder: root });
  const request = async (method: string, payload: string) => {
    const giveUp = () => connection.end(noAnswerIn(SECONDS_FOR_AN_ANSWER));
    const deadline = setTimeout(giveUp, SECONDS_FOR_AN_ANSWER * 1000);
    try {
      const answer = await connection.request(method, JSON.parse(payload || "null") ?? {});
      return { value: JSON.stringify(answer), bytesSent: 0, bytesReceived: 0 };
    } finally {
      clearTimeout(deadline);
    }
  };
  return new API({
    transport: {
      request,
      requestBinary: () => Promise.reject(new Error("syntax trees are not fetched from the checker")),
      close() {
        connection.end("it was closed");
        return connection.closed;
      },
    },
  });
}

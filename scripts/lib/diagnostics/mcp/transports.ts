import { readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { EditorLock } from "../../../../schemas/hook.ts";
import { statIfPresent } from "../../system/files.ts";
import { isUnder } from "../../workspace/root.ts";
import { EDITOR } from "./address.ts";

function readLock(path: string): ReturnType<typeof EditorLock.safeParse>["data"] {
  try {
    return EditorLock.safeParse(JSON.parse(readFileSync(path, "utf8"))).data;
  } catch {
    // An editor may be writing or removing it.
    return undefined;
  }
}

/** The editor that has this project open: the one that started the agent, or else the newest. */
function findEditor(root: string): { url: string; token: string } {
  const folder = join(process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"), "ide");
  const editors = (statIfPresent(folder) ? readdirSync(folder) : []).flatMap((name) => {
    const port = /^(\d+)\.lock$/.exec(name)?.[1];
    const lock = port ? readLock(join(folder, name)) : undefined;
    if (!lock?.workspaceFolders.some((open) => isUnder(root, open) || isUnder(open, root))) return [];
    const rank =
      port === process.env.CLAUDE_CODE_SSE_PORT
        ? Number.MAX_VALUE
        : statIfPresent(join(folder, name))?.mtimeMs;
    return { url: `ws://127.0.0.1:${port}`, token: lock.authToken, rank: rank ?? 0 };
  });
  const [editor] = editors.sort((a, b) => b.rank - a.rank);
  if (!editor) throw new Error(`${folder} lists no editor with this project open`);
  return editor;
}

export async function transportFor(address: string, root: string): Promise<Transport> {
  if (/^https?:\/\//.test(address)) {
    const { StreamableHTTPClientTransport } = await import(
      "@modelcontextprotocol/sdk/client/streamableHttp.js"
    );
    return new StreamableHTTPClientTransport(new URL(address));
  }
  if (address !== EDITOR && !/^wss?:\/\//.test(address)) {
    const { CommandTransport } = await import("./command-transport.ts");
    return new CommandTransport(address, root);
  }
  const { SocketTransport } = await import("./socket-transport.ts");
  if (address !== EDITOR) return new SocketTransport(address, {});
  const { url, token } = findEditor(root);
  return new SocketTransport(url, { "x-claude-code-ide-authorization": token });
}

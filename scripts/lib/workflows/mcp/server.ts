import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { execa } from "execa";
import * as z from "zod/mini";
import { Position } from "../../../../schemas/primitives.ts";
import { ownCommand } from "../../diagnostics/environment.ts";
import { packageVersion } from "../../system/installation.ts";
import { Calls } from "./calls.ts";
import { type Input, type Ran, required, type Tool, type ToolResult } from "./tool.ts";
import { TOOLS } from "./tools.ts";

/** A client ends a call that is silent for a minute, and an audit can take many. */
const HEARTBEAT_MS = 10_000;

async function runTidyline(words: readonly string[], cancelSignal: AbortSignal, input = ""): Promise<Ran> {
  const [node = "", ...script] = ownCommand();
  const { exitCode, stdout, stderr, shortMessage } = await execa(node, [...script, ...words], {
    input,
    reject: false,
    cancelSignal,
  });
  return { exitCode, stdout, stderr: exitCode === undefined ? `${shortMessage}` : stderr };
}

function register(
  server: McpServer,
  name: string,
  { description, input, isHarmless = false }: Omit<Tool, "call">,
  answer: (given: Input, cancelled: AbortSignal) => Promise<ToolResult>,
): void {
  const settings = {
    description,
    inputSchema: z.strictObject(input),
    annotations: { readOnlyHint: isHarmless },
  };
  server.registerTool(name, settings, async (given, { signal, _meta, sendNotification }) => {
    const progressToken = _meta?.progressToken;
    let progress = 0;
    const heartbeat = setInterval(() => {
      if (progressToken === undefined) return;
      progress += 1;
      sendNotification({ method: "notifications/progress", params: { progressToken, progress } }).catch(
        () => undefined,
      );
    }, HEARTBEAT_MS);
    try {
      const { texts, isError } = await answer(given, signal);
      const said = texts.filter(Boolean);
      return {
        content: (said.length > 0 ? said : ["Nothing to report."]).map((text) => ({
          type: "text",
          text,
        })),
        isError,
      };
    } finally {
      clearInterval(heartbeat);
    }
  });
}

const WAIT: Omit<Tool, "call"> = {
  description: 'Give the result of a call that answered {"status": "running"}, or that answer again.',
  input: { call: required(Position, "The number in that answer") },
  isHarmless: true,
};

/** Serves until stdin closes and the calls under way are answered. */
export async function serve(): Promise<void> {
  const server = new McpServer({ name: "tidyline", version: packageVersion() });
  const calls = new Calls();
  for (const [name, tool] of Object.entries(TOOLS))
    register(server, name, tool, (given, cancelled) =>
      calls.start(
        (signal) => tool.call(given, (words, stdin) => runTidyline(words, signal, stdin)),
        cancelled,
      ),
    );
  register(server, "wait", WAIT, ({ call }, cancelled) => calls.resume(Number(call), cancelled));
  process.stdin.on("end", () => calls.abandon());
  await server.connect(new StdioServerTransport());
}

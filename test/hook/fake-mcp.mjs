// An MCP server whose getDiagnostics reports each line with BAD in the .rb files of a folder.
// Run, it serves its working directory over stdio, in the result shape that its argument names.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema } from "@modelcontextprotocol/sdk/types.js";

const faultsIn = (path) =>
  readFileSync(path, "utf8")
    .split("\n")
    .flatMap((message, line) =>
      message.includes("BAD")
        ? { line, character: message.indexOf("BAD"), message: message.split(" #")[0] }
        : [],
    );

const SHAPES = {
  nested: (paths) => [
    paths.map((path) => ({
      uri: pathToFileURL(path).href,
      diagnostics: faultsIn(path).map(({ message, ...start }) => ({
        message,
        severity: "Error",
        source: "rb",
        code: "7",
        range: { start },
      })),
    })),
  ],
  flat: (paths) =>
    paths.flatMap((filePath) =>
      faultsIn(filePath).map(({ line, character, message }) => ({
        filePath,
        line: line + 1,
        character: character + 1,
        severity: 1,
        message,
      })),
    ),
  large: (paths) => [
    ...SHAPES.nested(paths),
    { uri: "file:///elsewhere", diagnostics: [], more: "x".repeat(11e6) },
  ],
  endless: () => ["x".repeat(106e6)],
  prose: () => ["all is well"],
  refusing() {
    throw new Error("the file is not open");
  },
};

export function diagnosticsServer(folder, shape) {
  const server = new Server({ name: "fake", version: "1" }, { capabilities: { tools: {} } });
  server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
    const all = readdirSync(folder).flatMap((name) => (name.endsWith(".rb") ? join(folder, name) : []));
    const paths = params.arguments.uri ? [fileURLToPath(params.arguments.uri)] : all;
    return { content: SHAPES[shape](paths).map((value) => ({ type: "text", text: JSON.stringify(value) })) };
  });
  return server;
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  await diagnosticsServer(process.cwd(), process.argv[2]).connect(new StdioServerTransport());

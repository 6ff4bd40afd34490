import { realpathSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import * as z from "zod/mini";
import { type Diagnostic, FileDiagnostics, FlatDiagnostic } from "../../../../schemas/hook.ts";
import { statIfPresent } from "../../system/files.ts";
import { packageVersion } from "../../system/installation.ts";
import { excerptOf } from "../../system/secrets.ts";
import { fromRanged, messageOf, noAnswerIn, until } from "../diagnostic.ts";
import { transportFor } from "./transports.ts";

export const MCP = "mcp";

const ToolResult = z.object({
  content: z.array(z.object({ text: z.optional(z.string()) })),
  isError: z.optional(z.boolean()),
});
const Entry = z.union([FileDiagnostics, FlatDiagnostic]);

/** By path from the root. A file with an empty list was looked at. */
export type Listed = Map<string, Diagnostic[]>;

function pathOf(root: string, place: string): string {
  const absolute = place.startsWith("file:") ? fileURLToPath(place) : resolve(root, place);
  return relative(root, statIfPresent(absolute) ? realpathSync(absolute) : absolute);
}

function entriesIn(text: string): z.infer<typeof Entry>[] {
  try {
    return z.array(Entry).parse([JSON.parse(text)].flat());
  } catch {
    throw new Error(`its answer is not a list of diagnostics: ${excerptOf(text, 80)}`);
  }
}

function readResult(root: string, result: unknown): Listed {
  const { content, isError } = ToolResult.parse(result);
  const texts = content.flatMap(({ text }) => text ?? []);
  if (isError) throw new Error(excerptOf(texts.join(" "), 160) || "the tool failed");
  const listed: Listed = new Map();
  for (const entry of texts.flatMap(entriesIn)) {
    const file = pathOf(root, "uri" in entry ? entry.uri : entry.filePath);
    const ranged =
      "uri" in entry
        ? entry.diagnostics
        : [{ ...entry, range: { start: { line: entry.line - 1, character: entry.character - 1 } } }];
    if (/^\.\.\/|^$/.test(file)) continue;
    const own = listed.get(file) ?? [];
    for (const one of ranged) own.push(fromRanged(file, one.source || MCP, one));
    listed.set(file, own);
  }
  return listed;
}

export interface McpReport {
  /** The answer to a call without a `uri`. Undefined if the server refused that. */
  whole: Listed | undefined;
  /** The wanted files that it left out, asked for one by one. */
  single: Listed;
  /** Why each of the others has no answer. */
  failures: Map<string, string>;
}

/** Calls `getDiagnostics` on the server at an address: for everything, and then for each path that is missing. */
export async function askMcp(
  address: string,
  root: string,
  paths: readonly string[],
  seconds: number,
): Promise<McpReport> {
  const report: McpReport = { whole: undefined, single: new Map(), failures: new Map() };
  const timeout = Math.ceil(seconds * 1000);
  const signal = AbortSignal.timeout(timeout);
  const client = new Client({ name: "tidyline", version: packageVersion() });
  // An answer that is too large closes the connection, and the calls hear only of that.
  let overflow: Error | undefined;
  client.onerror = (error) => {
    if (error instanceof RangeError) overflow = error;
  };
  const why = (error: unknown): string =>
    signal.aborted ? noAnswerIn(seconds) : messageOf(overflow ?? error);
  const call = async (args: Record<string, string>): Promise<Listed> =>
    readResult(
      root,
      await until(
        signal,
        client.callTool({ name: "getDiagnostics", arguments: args }, undefined, { timeout }),
      ),
    );
  try {
    await until(signal, client.connect(await transportFor(address, root), { timeout }));
    // If this fails for a reason that matters, so do the calls for single files.
    report.whole = await call({}).catch(() => undefined);
    const missing = paths.filter((path) => !report.whole?.has(path));
    await Promise.all(
      missing.map((path) =>
        call({ uri: pathToFileURL(join(root, path)).href }).then(
          (listed) => report.single.set(path, listed.get(path) ?? []),
          (error) => report.failures.set(path, why(error)),
        ),
      ),
    );
  } catch (error) {
    for (const path of paths) report.failures.set(path, why(error));
  } finally {
    await client.close();
  }
  return report;
}

import { relative } from "node:path";
import type { HookFile } from "../../../../schemas/hook.ts";
import { readHookFile } from "../../../../state/hook.ts";
import { whyUntrusted } from "../../diagnostics/cloned-servers.ts";
import { runningDaemon, send } from "../../diagnostics/daemon/client.ts";
import { assign, type Installed, isShipped } from "../../diagnostics/discovery.ts";
import { type ServerKind, serverKinds } from "../../diagnostics/servers.ts";
import { describeError } from "../../system/errors.ts";
import { printable } from "../../system/terminal.ts";
import { count, figure } from "../../system/words.ts";
import type { Project } from "../../workspace/project.ts";
import { isUnder } from "../../workspace/root.ts";
import { AgentSettings } from "./agent-settings.ts";
import { AGENTS, agentNames } from "./agents.ts";
import { sourceTest } from "./change.ts";
import { RULES } from "./issue.ts";
import { describeGap } from "./message.ts";
import type { SourceOptions } from "./options.ts";

const RULES_SHOWN = 10;

interface SourceStatus {
  name: string;
  works: boolean;
  detail: string;
}

export interface Status extends HookFile {
  installed: { agent: string; file: string }[];
  /** Why some agent's settings could not be looked at. */
  unreadable: string[];
  sources: SourceStatus[];
  /** The process that keeps the servers warm. */
  background_pid: number | null;
}

function installations(root: string): Pick<Status, "installed" | "unreadable"> {
  const found: Pick<Status, "installed" | "unreadable"> = { installed: [], unreadable: [] };
  for (const agent of agentNames) {
    for (const place of [root, undefined]) {
      try {
        const settings = new AgentSettings(AGENTS[agent], place);
        if (settings.hasHook) found.installed.push({ agent, file: settings.path });
      } catch (error) {
        found.unreadable.push(describeError(error));
      }
    }
  }
  return found;
}

/** Being installed does not show that a server works, so it is asked about one file. */
async function probe(
  { root, state, tree }: Project,
  server: Installed,
  path: string,
  seconds: number,
): Promise<SourceStatus> {
  const { launch } = server;
  const now = { texts: [[path, tree.document(path)?.text ?? ""] as [string, string]], paths: [path] };
  const untrusted = whyUntrusted(root, server);
  const answer = untrusted
    ? { failure: untrusted }
    : await (await send(state, { launch, now, floor: "error", seconds }))();
  const command = server.isShipped
    ? "the TypeScript that comes with Tidyline"
    : launch.command.map((word) => (isUnder(word, root) ? relative(root, word) : word)).join(" ");
  const failure = "failure" in answer && answer.failure;
  return { name: launch.name, works: !failure, detail: failure ? `${command}: ${failure}` : command };
}

async function probeMcp(address: string, root: string, path: string, seconds: number): Promise<SourceStatus> {
  const { askMcp, MCP } = await import("../../diagnostics/mcp/client.ts");
  const failure = (await askMcp(address, root, [path], seconds)).failures.get(path);
  return { name: MCP, works: !failure, detail: failure ? `${address}: ${failure}` : address };
}

function whyNoServer(kind: ServerKind): string {
  if (isShipped(kind)) return "not used: the JavaScript has no tsconfig.json or jsconfig.json";
  return `not installed: looked for ${kind.commands.map(([name]) => name).join(", ")}`;
}

export async function readStatus(project: Project, { mcp, timeout }: SourceOptions): Promise<Status> {
  const { root, state, tree, config } = project;
  const settings = readHookFile(state);
  const files = tree
    .paths()
    .filter(sourceTest(project))
    .filter((path) => !project.eligibility.whyExcluded(path));
  const servers = serverKinds(config.trusted.servers).flatMap((kind) =>
    assign(root, kind, files).map(({ server, paths: [path = ""] }) => {
      if (server) return probe(project, server, path, timeout);
      return { name: kind.name, works: false, detail: whyNoServer(kind) };
    }),
  );
  const sources = await Promise.all([
    ...servers,
    ...(mcp && files[0] ? [probeMcp(mcp, root, files[0], timeout)] : []),
  ]);
  return {
    ...settings,
    ...installations(root),
    sources: [{ name: RULES, works: true, detail: "the built-in rules" }, ...sources],
    background_pid: runningDaemon(state)?.pid ?? null,
  };
}

function describeLastCheck(last: Status["last_check"]): string[] {
  if (!last) return ["Last check: none yet"];
  const { timestamp, files_checked, issues_found, issues_fixed, not_checked } = last;
  return [
    `Last check: ${timestamp}, ${count(files_checked, "file")}, ${count(issues_found, "problem")} found, ${figure(issues_fixed)} fixed`,
    ...not_checked.map((gap) => `  ${describeGap(gap)}`),
  ];
}

function describeTotals(agent: string, totals: Status["totals"][string]): string[] {
  const rows = Object.entries(totals).sort(([, a], [, b]) => b.raised - a.raised);
  if (rows.length === 0) return [];
  const row = (raised: string, fixed: string, rule: string): string =>
    `${raised.padStart(8)}${fixed.padStart(7)}  ${rule}`;
  return [
    "",
    `What ${agent} was sent back for most:`,
    row("raised", "fixed", "rule"),
    ...rows
      .slice(0, RULES_SHOWN)
      .map(([rule, { raised, fixed }]) => row(figure(raised), figure(fixed), rule)),
  ];
}

export function describeStatus(status: Status): string {
  const { enabled, severity_filter, ignore_patterns, ignore_codes, installed, sources, background_pid } =
    status;
  const width = Math.max(...sources.map(({ name }) => name.length));
  return [
    `Hook: ${enabled ? "on" : "off"}`,
    `Severity: ${severity_filter}${severity_filter === "error" ? "" : " and worse"}`,
    ...(ignore_patterns.length > 0 ? [`Ignored files: ${ignore_patterns.join(", ")}`] : []),
    ...(ignore_codes.length > 0 ? [`Ignored codes: ${ignore_codes.join(", ")}`] : []),
    ...(installed.length > 0
      ? []
      : ["Installed: in no agent's settings; `tidyline hook install` adds it, and the plugin has its own"]),
    ...installed.map(({ agent, file }) => `Installed: for ${agent}, in ${file}`),
    ...status.unreadable.map((why) => `Unreadable: ${why}`),
    `Background process: ${background_pid ? `${background_pid}; \`tidyline hook stop\` ends it` : "none"}`,
    ...describeLastCheck(status.last_check),
    "",
    "Sources:",
    ...sources.map(
      ({ name, works, detail }) => `  ${name.padEnd(width)}  ${works ? "works" : "no   "}  ${detail}`,
    ),
    ...Object.entries(status.totals).flatMap(([agent, totals]) => describeTotals(agent, totals)),
  ]
    .map(printable)
    .join("\n");
}

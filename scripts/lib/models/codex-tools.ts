import { join } from "node:path";
import * as z from "zod/mini";
import { type Argument, type Invocation, type Run, unreadable } from "./agent.ts";
import { jsonAs } from "./replies.ts";

const CATALOG_FILE = "models.json";

const FEATURES_OFF = [
  "hooks",
  "shell_tool",
  "unified_exec",
  "multi_agent",
  "view_image",
  "goals",
  "unbounded_connection_retries",
  "sleep_tool",
  "image_generation",
  "apps",
  "plugins",
];

const SETTINGS = [
  'web_search="disabled"',
  "project_doc_max_bytes=0",
  "notify=[]",
  "agents.enabled=false",
  "skills.include_instructions=false",
  "tools.experimental_request_user_input.enabled=false",
];

/** A model's entry in the catalog grants it tools that no flag takes away, such as `apply_patch`. */
const GRANTS_NOTHING = {
  tool_mode: null,
  multi_agent_version: null,
  apply_patch_tool_type: null,
  experimental_supported_tools: [],
  supports_search_tool: false,
};

const serverList = z.array(z.object({ name: z.string() }));
const catalog = z.object({ models: z.array(z.looseObject({})) });

export type Restrictions = Required<Pick<Invocation, "args" | "files">>;

/** Codex does not always take a relative path in a setting. */
export const fileSetting =
  (name: string, file: string): Argument =>
  (folder) =>
    `${name}=${JSON.stringify(join(folder, file))}`;

/** Codex has no switch for all tools, or for all MCP servers. So it is asked what it has. */
export async function restrictionsFor(run: Run): Promise<Restrictions> {
  const disabled = FEATURES_OFF.flatMap((feature) => ["--disable", feature]);
  async function ask<Answer>(schema: z.ZodMiniType<Answer>, ...args: string[]): Promise<Answer> {
    const child = await run({ args: [...args, ...disabled] });
    const answer = jsonAs(schema, child.stdout);
    if (!answer) throw unreadable(child);
    return answer;
  }
  const servers = await ask(serverList, "mcp", "list", "--json");
  const { models } = await ask(catalog, "debug", "models");
  const serversOff = servers.map(({ name }) => `${JSON.stringify(name)}={enabled=false}`);
  const settings = [
    ...SETTINGS,
    fileSetting("model_catalog_json", CATALOG_FILE),
    `mcp_servers={${serversOff.join(",")}}`,
  ];
  return {
    args: [...disabled, ...settings.flatMap((setting) => ["-c", setting])],
    files: {
      [CATALOG_FILE]: JSON.stringify({ models: models.map((model) => ({ ...model, ...GRANTS_NOTHING })) }),
    },
  };
}

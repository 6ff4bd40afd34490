import assert from "node:assert/strict";
import { networkInterfaces } from "node:os";
import { pathWith } from "../models/isolated.ts";
import { Project } from "../support/project.ts";
import { toolsIn } from "./tools.ts";

assert.deepEqual(Object.keys(networkInterfaces()), ["lo"], "This has a network. Use npm run test:live.");

export const TOOLS = toolsIn(process.env.TIDYLINE_LIVE_TOOLS);

const KEY = "dummy-key-for-the-mock";

/** How each agent is pointed at a mock. `settings` is more of its own settings, in their own form. */
const SETUPS = {
  claude: (url, settings = {}) => ({
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_TELEMETRY: "1",
    },
    files: { ".claude/settings.json": JSON.stringify(settings) },
  }),
  codex: (url, settings = "") => ({
    env: { MOCK_API_KEY: KEY },
    files: {
      ".codex/config.toml": `model_provider = "mock"\n${settings}
        [model_providers.mock]
        name = "mock"
        base_url = "${url}/v1"
        env_key = "MOCK_API_KEY"
        wire_api = "responses"\n`,
    },
  }),
  gemini: (url, settings = {}) => ({
    env: { GOOGLE_GEMINI_BASE_URL: url },
    files: {
      ".gemini/.env": `GEMINI_API_KEY=${KEY}\n`,
      ".gemini/settings.json": JSON.stringify({
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
        ...settings,
      }),
    },
  }),
};

/** The environment in which the one installed agent of this name talks to the mock at `url`. */
export function agentEnv(name, url, { settings, homeFiles } = {}) {
  const { env, files } = SETUPS[name](url, settings);
  const home = new Project({ ...files, ...homeFiles });
  return { ...env, HOME: home.root, PATH: pathWith({ [name]: TOOLS[name] }) };
}

// Installs what the suites need, and then runs them with no network but loopback.
import { join, resolve } from "node:path";
import { execa } from "execa";
import { CHECKOUT, newFolder } from "../support/project.ts";
import { installAgents, installLlama } from "./tools.ts";

const SUITES = { agents: installAgents, hook: installAgents, llama: installLlama };
const IN_NAMESPACE = ["--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SUITES);
if (!names.every((name) => Object.hasOwn(SUITES, name))) {
  console.error(`The suites are ${Object.keys(SUITES).join(", ")}.`);
  process.exit(2);
}

const scratch = resolve(process.env.TIDYLINE_LIVE_TOOLS || newFolder());
for (const name of names) await SUITES[name](scratch);

const files = names.map((name) => join(import.meta.dirname, `${name}.slow.ts`));
const { exitCode = 1, shortMessage } = await execa(
  "unshare",
  [
    ...IN_NAMESPACE,
    process.execPath,
    "--import",
    "tsx",
    "--test",
    "--test-concurrency=1",
    "--test-reporter=spec",
    ...files,
  ],
  {
    cwd: CHECKOUT,
    env: { PATH: `${process.env.PATH}:/usr/sbin:/sbin`, HOME: newFolder(), TIDYLINE_LIVE_TOOLS: scratch },
    extendEnv: false,
    stdio: "inherit",
    reject: false,
  },
);
if (shortMessage) console.error(shortMessage);
process.exitCode = exitCode;

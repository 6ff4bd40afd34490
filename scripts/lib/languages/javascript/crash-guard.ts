import { spawnSync } from "node:child_process";
import type { ParserOptions } from "oxc-parser";
import { hashOf } from "../../system/hash.ts";
import { requireExternal } from "../../system/installation.ts";
import { mayNestTooDeeply } from "./nesting.ts";

const PROBE_SECONDS = 20;

const PROBE = `
  const [parser, options] = process.argv.slice(1);
  require(parser).parseSync("probe", require("node:fs").readFileSync(0, "utf8"), JSON.parse(options));
`;

/** An audit parses a file again when it has a copy, and need not try it twice. */
const survived = new Set<string>();

/** A stack overflow in the native parser kills the process, so a doubtful file is tried in a child first. */
export function crashesParser(text: string, options: ParserOptions): boolean {
  if (!mayNestTooDeeply(text)) return false;
  const attempt = hashOf([text, options]);
  if (survived.has(attempt)) return false;
  const args = [
    requireExternal.resolve("oxc-parser"),
    JSON.stringify({ ...options, showSemanticErrors: true }),
  ];
  const { status } = spawnSync(process.execPath, ["--eval", PROBE, ...args], {
    input: text,
    env: {},
    stdio: ["pipe", "ignore", "ignore"],
    timeout: PROBE_SECONDS * 1000,
    killSignal: "SIGKILL",
  });
  if (status === 0) survived.add(attempt);
  return status !== 0;
}

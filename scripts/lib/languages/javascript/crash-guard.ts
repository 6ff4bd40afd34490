import { spawnSync } from "node:child_process";
import type { ParserOptions } from "oxc-parser";
import { requireExternal } from "../../system/installation.ts";

/** Well below the depth at which the native parser overflows a small stack. */
const SAFE_DEPTH = 600;
const PROBE_SECONDS = 20;

const PIECE = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\\.|[\w$]+|[^\s\w]/g;
const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };
const STARTS_STATEMENT = /^(const|let|var|export|import|return|interface|type)$/;

/**
 * An upper estimate of the depth of the syntax tree. Each token since the last separator can add
 * a level inside each open bracket. `else` and `<` nest across separators, so they are counted apart.
 */
function mayNestTooDeeply(text: string): boolean {
  const outer: { closer: string; base: number; depth: number; chained: number }[] = [];
  let [base, depth, chained] = [0, 0, 0];
  for (const { 0: piece } of text.matchAll(PIECE)) {
    const closer = piece.length === 1 ? CLOSERS[piece] : undefined;
    if (closer) {
      depth += 1;
      outer.push({ closer, base, depth, chained });
      base = depth;
    } else if (piece === outer.at(-1)?.closer) {
      ({ base, depth, chained } = outer.pop() ?? { base, depth, chained });
    } else if (piece === ";" || piece === "," || STARTS_STATEMENT.test(piece)) {
      depth = base;
    } else if (piece === "else" || piece === "<") {
      chained += 1;
    } else if (!/^\/[/*]/.test(piece)) {
      depth += 1;
    }
    if (depth + chained > SAFE_DEPTH) return true;
  }
  return false;
}

const PROBE = `
  const [parser, options] = process.argv.slice(1);
  require(parser).parseSync("probe", require("node:fs").readFileSync(0, "utf8"), JSON.parse(options));
`;

/** A stack overflow in the native parser kills the process, so a doubtful file is tried in a child first. */
export function crashesParser(text: string, options: ParserOptions): boolean {
  if (text.length < SAFE_DEPTH || !mayNestTooDeeply(text)) return false;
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
  return status !== 0;
}

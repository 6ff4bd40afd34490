import assert from "node:assert/strict";
import { CompareResult } from "../../schemas/compare.ts";

/** The result of `compare --json`, held to its schema and its exit code. */
export function compare(project, args = [], options = {}) {
  const { code, stdout, stderr } = project.run(["compare", "--json", ...args], options);
  assert.equal(stderr, "");
  const result = CompareResult.parse(JSON.parse(stdout));
  assert.equal(code, result.status === "same" ? 0 : 1);
  return result;
}

/** A line for each change to a file: `name: verdict, evidence or reason`. */
export const verdictsIn = ({ changes }, path) =>
  changes
    .filter(({ file }) => file === path)
    .map(({ name, verdict, evidence, reason }) => `${name}: ${verdict}, ${evidence ?? reason}`)
    .join("\n");

export const NESTED =
  "export function sign(n) {\n  if (n) {\n    return 1;\n  } else {\n    return 0;\n  }\n}\n";
export const FLAT = "export function sign(n) {\n  if (n) return 1;\n  return 0;\n}\n";

/** One slip in each language that is run: the limit itself no longer ships free. */
export const BEFORE_SLIPS = {
  "shipping.ts": "export function shipping(total: number): number {\n  return total >= 50 ? 0 : 5;\n}\n",
  "shipping.py": "def shipping(total: int) -> int:\n    return 0 if total >= 50 else 5\n",
};
export const SLIPS = Object.fromEntries(
  Object.entries(BEFORE_SLIPS).map(([path, text]) => [path, text.replace(">=", ">")]),
);

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ENV, edit, fromJsonl, newFolder, succeeded, toJsonl } from "./project.ts";

/** Past any version manager's shim, which takes longer to start than Python does. */
export const PYTHON_BINARY = execFileSync("python3", ["-c", "import sys; print(sys.executable)"], {
  env: ENV,
})
  .toString()
  .trim();

/** Applies findings under a test command. `grades` has each one's hold, or else its evidence. */
export function applyTested(project, command, findings, { flags = [], ...options } = {}) {
  const { stdout, stderr } = succeeded(
    project.run(["apply", "--test", command, ...flags], { ...options, input: toJsonl(findings) }),
  );
  const records = fromJsonl(stdout);
  return { records, stderr, grades: records.map(({ held, evidence }) => held ?? evidence) };
}

/** A command that counts its own runs, outside the project. `$run` is the number of this one. */
export function counted(command) {
  const log = join(newFolder(), "runs");
  return {
    command: `echo >> ${log}; run=$(($(wc -l < ${log}))); ${command}`,
    runs: () => (existsSync(log) ? readFileSync(log, "utf8").length : 0),
  };
}

export const CART_JS = `export function total(prices) {
  return prices.reduce((sum, price) => sum + price, 0);
}
export function double(amount) {
  return amount * 2;
}
export function half(amount) {
  return amount / 2;
}
`;

export const CART_PY = `def total(prices):
    return sum(prices) + 0


def double(amount):
    return amount * 2


def half(amount):
    return amount / 2
`;

/** For tests that call `total` and `double`: a right edit, a wrong one, and one that they do not run. */
export const cartEdits = (file) => [
  file.endsWith(".py")
    ? edit(file, "sum(prices) + 0", "0 + sum(prices)")
    : edit(file, "sum + price", "price + sum"),
  edit(file, "amount * 2", "amount * 3"),
  edit(file, "amount / 2", "amount * 0.5"),
];

export const CART_GRADES = ["tested", "tests", "evidence"];

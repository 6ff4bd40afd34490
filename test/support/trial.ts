import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ENV, edit, fromJsonl, newFolder, succeeded, toJsonl } from "./project.ts";

/** Past any version manager's shim, which takes longer to start than Python does. */
export const PYTHON_BINARY = execFileSync("python3", ["-c", "import sys; print(sys.executable)"], {
  env: ENV,
})
  .toString()
  .trim();

/** For a machine that may have no sandbox, and for a command that reports to the test through a file. */
export const UNCONFINED = { flags: ["--no-sandbox"] };

/** Applies findings under a test command. `grades` has each one's hold, or else its evidence. */
export function applyTested(project, command, findings, { flags = [], ...options } = {}) {
  const { stdout, stderr } = succeeded(
    project.run(["apply", "--test", command, ...flags], { ...options, input: toJsonl(findings) }),
  );
  const records = fromJsonl(stdout);
  return { records, stderr, grades: records.map(({ held, evidence }) => held ?? evidence) };
}

/** A command that counts its own runs, outside the project and so with no sandbox. `$run` is the number of this one. */
export function counted(command) {
  const log = join(newFolder(), "runs");
  return {
    command: `echo >> ${log}; run=$(($(wc -l < ${log}))); ${command}`,
    runs: () => (existsSync(log) ? readFileSync(log, "utf8").length : 0),
  };
}

/** An environment in which these programs are refused, as a container refuses them. */
export function refusing(...programs) {
  const bin = newFolder();
  for (const name of programs) writeFileSync(join(bin, name), "#!/bin/sh\nexit 1\n", { mode: 0o755 });
  return { PATH: `${bin}:${ENV.PATH}` };
}

// Code with `eval` is neither proven nor compared, which leaves edits to it to the tests.
export const CART_JS = `export function total(prices) {
  let sum = eval("0");
  for (const price of prices) sum = sum + price;
  return sum;
}
export function double(amount) {
  eval("0");
  return amount * 2;
}
export function half(amount) {
  eval("0");
  return amount / 2;
}
`;

export const CART_PY = `def total(prices):
    first = eval("prices[0]")
    return first + sum(prices[1:])


def double(amount):
    eval("0")
    return amount * 2


def half(amount):
    eval("0")
    return amount / 2
`;

/** For tests that call `total` and `double`: a right edit, a wrong one, and one that they do not run. */
export const cartEdits = (file) => [
  file.endsWith(".py")
    ? edit(file, "first + sum(prices[1:])", "sum(prices[1:]) + first")
    : edit(file, "sum + price", "price + sum"),
  edit(file, "amount * 2", "amount * 3"),
  edit(file, "amount / 2", "amount * 0.5"),
];

export const CART_GRADES = ["tested", "tests", "evidence"];

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { newFolder, repository } from "../support/project.ts";

const [BATCHES, CONCURRENCY, SECONDS, LIMIT] = [40, 5, 1, 1.25];

const files = Array.from({ length: BATCHES * 10 }, (_, index) => [
  `f${index}.js`,
  `export const value = ${index};\n`,
]);
const project = repository(Object.fromEntries(files));
const log = join(newFolder(), "log");
const reviewer = `cmd:echo 1 >> ${log}; sleep ${SECONDS}; echo -1 >> ${log}; echo '{"findings": []}'`;

const start = performance.now();
project.ok("audit", "--reviewer", reviewer, "--concurrency", `${CONCURRENCY}`, "--format", "pretty");
const seconds = (performance.now() - start) / 1000;

const steps = readFileSync(log, "utf8").trim().split("\n").map(Number);
let [inFlight, most] = [0, 0];
for (const step of steps) {
  inFlight += step;
  most = Math.max(most, inFlight);
}
const ratio = seconds / ((BATCHES / CONCURRENCY) * SECONDS);
console.log(
  `audit, ${steps.length / 2} dispatches of ${SECONDS} s: ${seconds.toFixed(1)} s, ${ratio.toFixed(2)}× the ideal, at most ${most} in flight${ratio > LIMIT || most > CONCURRENCY ? "  over" : ""}`,
);

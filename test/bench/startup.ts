import { spawnSync } from "node:child_process";
import { ENTRY, ENV, finding, repository, toJsonl } from "../support/project.ts";
import { median } from "./cost.ts";

const ROUNDS = 41;
const LIMIT = 2.5;
const project = repository({ "a.js": "export const a = 1;\n" });
const oneFinding = toJsonl([finding()]);

const stage = (name, input) => ({ name, args: [ENTRY, name], input });
const cases = [
  { name: "empty node", args: ["-e", ""], input: "" },
  stage("enumerate", ""),
  stage("review-wave", ""),
  ...["validate-records", "dedup", "classify", "verify", "challenge", "render", "apply"].map((name) =>
    stage(name, oneFinding),
  ),
];

function time({ name, args, input }) {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, { cwd: project.root, env: ENV, input });
  if (status !== 0) throw new Error(`${name} failed: ${stderr}`);
  return performance.now() - start;
}

// The cases take turns, so that a busy moment on the machine falls on all of them alike.
const rounds = Array.from({ length: ROUNDS }, () => cases.map(time));
const medians = cases.map((_, index) => median(rounds.map((round) => round[index])));
for (const [index, { name }] of cases.entries()) {
  const ratio = medians[index] / medians[0];
  console.log(
    `${name.padEnd(18)}${medians[index].toFixed(0).padStart(5)} ms  ${ratio.toFixed(2)}×${ratio > LIMIT ? "  over" : ""}`,
  );
}

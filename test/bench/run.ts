// Runs the benchmarks that are named, or all of them, one after another.
import { spawnSync } from "node:child_process";
import { join } from "node:path";

const ALL = ["startup", "dispatch", "javascript", "python", "compared", "imported", "scale"];
const named = process.argv.slice(2);
for (const name of named.length > 0 ? named : ALL) {
  console.log(`\n${name}`);
  const script = join(import.meta.dirname, `${name}.ts`);
  const { status } = spawnSync(process.execPath, ["--import", "tsx", script], { stdio: "inherit" });
  if (status !== 0) process.exitCode = 1;
}

import { cpSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execaNode } from "execa";
import { packageRoot } from "../lib/system/installation.ts";

const copy = mkdtempSync(join(tmpdir(), "tidyline-demo-"));
cpSync(join(packageRoot, "docs/example"), copy, { recursive: true });
await execaNode(join(packageRoot, "dist/tidyline.js"), ["clean", "--all"], {
  cwd: copy,
  stdio: "inherit",
  nodeOptions: [],
  ipc: false,
});
console.log(`\nThe tidied copy is in ${copy}. The original is in docs/example.`);

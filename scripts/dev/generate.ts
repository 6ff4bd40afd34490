import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../lib/system/installation.ts";
import { generatedFiles } from "./generated.ts";

for (const [path, text] of generatedFiles()) writeFileSync(join(packageRoot, path), text);

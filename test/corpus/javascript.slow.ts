import { unpacked } from "../ecosystem/sources.ts";
import { judgePackages } from "./packages.ts";

judgePackages("JavaScript", unpacked, [
  ["minimist@1.2.8"],
  ["qs@6.17.2"],
  ["avvio@10.0.0"],
  ["fastify@5.12.10"],
  ["claude-code-templates@1.29.6", "cli-tool/src"],
]);

import { unpacked } from "../ecosystem/sources.ts";
import { judgePackages } from "./packages.ts";

judgePackages("TypeScript", unpacked, [
  ["agentdb@1.6.1", "src"],
  ["zod@4.6.7", "src"],
  ["rxjs@7.8.2", "src"],
  ["effect@3.22.6", "src"],
]);

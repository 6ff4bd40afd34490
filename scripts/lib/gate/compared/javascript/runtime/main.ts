import type { Host, Job, Result } from "../job.ts";
import { freezeBuiltIns } from "./built-ins.ts";
import { Pair } from "./pair.ts";
import { Search } from "./search.ts";
import { Setting } from "./setting.ts";

// The build makes one script of this folder, which runs inside QuickJS and has no Node or browser to call on.

export function compare(job: string, host: Host): string {
  freezeBuiltIns();
  const result: Result = new Search(new Pair(new Setting(JSON.parse(job) as Job, host))).run();
  return JSON.stringify(result);
}

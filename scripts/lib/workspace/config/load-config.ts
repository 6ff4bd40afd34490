import { existsSync } from "node:fs";
import { join } from "node:path";
import { CONFIG_FILE, type Config, NO_CONFIG } from "./config.ts";

/** Most projects have no file, and then its parsers are never loaded. */
export async function loadConfig(root: string): Promise<Config> {
  if (!existsSync(join(root, CONFIG_FILE))) return NO_CONFIG;
  return (await import("./config-file.ts")).readConfigFile(root);
}

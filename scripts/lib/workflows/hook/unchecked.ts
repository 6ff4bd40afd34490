import type { Gap } from "../../../../schemas/hook.ts";
import { assign } from "../../diagnostics/discovery.ts";
import { serverKinds } from "../../diagnostics/servers.ts";
import { otherLanguageOf } from "../../languages/others.ts";
import { languageOf } from "../../languages/registry.ts";
import { groupBy } from "../../system/collections.ts";
import type { Project } from "../../workspace/project.ts";

// Unlike a source that failed, these gaps will be the same at the next check.

const NAMES: Record<string, string> = { typescript: "TypeScript" };

function languageNameOf(path: string): string | undefined {
  const name = languageOf(path)?.name;
  // Plain JavaScript has no types to miss.
  if (name === "javascript") return undefined;
  return name ? (NAMES[name] ?? name.charAt(0).toUpperCase() + name.slice(1)) : otherLanguageOf(path);
}

/** The languages among these files that no server checks. Ruff alone finds no type error, so it does not count. */
export function uncheckedLanguages({ root, config }: Project, paths: readonly string[]): Gap[] {
  const kinds = serverKinds(config.trusted.servers).filter(({ isPerFile }) => !isPerFile);
  const assignments = kinds.flatMap((kind) => assign(root, kind, paths));
  const served = new Set(assignments.flatMap((one) => (one.server ? one.paths : [])));
  const unserved = paths.filter((path) => !served.has(path));
  return [...groupBy(unserved, languageNameOf)].flatMap(([language, files]) => {
    const [first = ""] = files;
    if (!language) return [];
    const missing = assignments.find((one) => one.paths.includes(first))?.kind.name;
    const remedy = missing ? `install ${missing}` : "`servers` in tidyline.json can name one";
    return { source: "a language server", files, reason: `there is none for ${language}; ${remedy}` };
  });
}

/** The source files among these that no source is given, such as build output. */
export function leftOut({ eligibility }: Project, paths: readonly string[]): Gap[] {
  return [...groupBy(paths, (path) => eligibility.whyIneligible(path))].flatMap(([reason, files]) =>
    reason ? { source: "any source", files, reason } : [],
  );
}

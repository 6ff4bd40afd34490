import { posix } from "node:path";
import { readJson } from "../../project/manifests.ts";
import type { Tree } from "../../project/tree.ts";

const SETTINGS_FILE = /(^|\/)([jt]sconfig[^/]*\.json|package\.json|deno\.jsonc?)$/;

interface Alias {
  prefix: string;
  /** Undefined when the pattern has no `*`. */
  suffix: string | undefined;
  targets: string[];
}

/** A target may be a list, or be nested in conditions. */
const stringsIn = (value: unknown): string[] =>
  typeof value === "string" ? [value] : Object.values(Object(value)).flatMap(stringsIn);

function aliasesOf(tree: Tree): Alias[] {
  const aliases: Alias[] = [];
  const files = new Set(tree.paths().filter((path) => SETTINGS_FILE.test(path)));
  for (const file of files) {
    const { compilerOptions, imports, extends: bases } = readJson(tree, file);
    const beside = (path: string): string => posix.join(posix.dirname(file), path);
    for (const base of stringsIn(bases).filter((name) => name.startsWith(".")))
      files.add(beside(base.replace(/(\.json)?$/, ".json")));
    for (const [pattern, targets] of Object.entries({
      ...Object(imports),
      ...Object(compilerOptions).paths,
    })) {
      const [prefix = "", suffix] = pattern.split("*");
      aliases.push({ prefix, suffix, targets: stringsIn(targets).map(beside) });
    }
  }
  return aliases;
}

/**
 * Gives what a specifier may stand for under any tsconfig's `paths` or any package's `imports`.
 * Only the last part of each result is sure, since `baseUrl` is not applied.
 */
export function aliasExpander(tree: Tree): (specifier: string) => string[] {
  const aliases = aliasesOf(tree);
  return (specifier) =>
    aliases.flatMap(({ prefix, suffix, targets }) => {
      if (suffix === undefined) return specifier === prefix ? targets : [];
      if (!specifier.startsWith(prefix) || !specifier.endsWith(suffix)) return [];
      const rest = specifier.slice(prefix.length, specifier.length - suffix.length);
      return targets.map((target) => target.replaceAll("*", () => rest));
    });
}

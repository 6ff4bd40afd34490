import { resolve } from "node:path";
import type { ParsedCommandLine } from "typescript/proto";
import { nearest, readJson } from "../../workspace/config/manifests.ts";
import type { Tree } from "../../workspace/tree.ts";

type Options = Record<string, unknown>;

/** Every file is checked, and its declarations hold all of its exports and nothing but types. */
export const FOR_COMPARING = {
  noCheck: false,
  stripInternal: false,
  removeComments: true,
  declarationMap: false,
};

/** The major version of the TypeScript that a project has installed, or else asks for. */
function typeScriptVersion(tree: Tree, config: string): number | undefined {
  const manifestAt = (name: string): Options => readJson(tree, nearest(tree, config, name) ?? name);
  const asked = [manifestAt("package.json"), readJson(tree, "package.json")].flatMap((manifest) =>
    [manifest.devDependencies, manifest.dependencies].map((versions) => Object(versions).typescript),
  );
  const version = [manifestAt("node_modules/typescript/package.json").version, ...asked]
    .map((text) => /\d+/.exec(String(text))?.[0])
    .find(Boolean);
  return version === undefined ? undefined : Number(version);
}

/** TypeScript 7 has no `baseUrl`, and would take all that is imported through it for `any`. */
function pathsFrom(baseUrl: string, paths: Record<string, string[]> = {}): Options {
  const patterns = Object.entries({ ...paths, "*": [...(paths["*"] ?? []), "*"] });
  return Object.fromEntries(
    patterns.map(([pattern, targets]) => [pattern, targets.map((target) => resolve(baseUrl, target))]),
  );
}

/** The options to lay over a configuration, so that TypeScript 7 sees the project as its own compiler does. */
export function overridesFor(tree: Tree, config: string, { options }: ParsedCommandLine): Options {
  const { strict = false, types = ["*"], noUncheckedSideEffectImports = false, paths } = options;
  const { baseUrl } = options as Options;
  const hasOldDefaults = (typeScriptVersion(tree, config) ?? Infinity) < 6;
  return {
    ...FOR_COMPARING,
    ...(hasOldDefaults && { strict, types, noUncheckedSideEffectImports }),
    ...(typeof baseUrl === "string" && { paths: pathsFrom(baseUrl, paths) }),
  };
}

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type * as z from "zod/mini";
import { describeProblem } from "../../../schemas/primitives.ts";
import { Problem } from "./errors.ts";

/** In the bundle, `import.meta.url` is a plain path. */
export const isBundled: boolean = !import.meta.url.startsWith("file:");

/** Tidyline's own folder, whether it runs as the bundle or from source. */
export const packageRoot: string = isBundled
  ? join(import.meta.url, "../..")
  : fileURLToPath(new URL("../../..", import.meta.url));

/** Loads the parsers, which stay outside the bundle, at the moment that one is needed. */
export const requireExternal: NodeJS.Require = createRequire(import.meta.url);

export function packageVersion(): string {
  const manifest: { version: string } = JSON.parse(readFileSync(join(packageRoot, "package.json"), "utf8"));
  return manifest.version;
}

function textsIn(folder: string, names: RegExp): string[] {
  const paths = readdirSync(join(packageRoot, folder), { recursive: true, encoding: "utf8" });
  return paths
    .filter((path) => names.test(path))
    .sort()
    .map((path) => readFileSync(join(packageRoot, folder, path), "utf8"));
}

/** Text that differs whenever the code or the reference data behind a cached result does. */
export function codeIdentity(): string {
  const code = isBundled
    ? [readFileSync(join(packageRoot, "dist/build-id"), "utf8")]
    : textsIn("scripts/lib", /\.ts$/);
  return [
    readFileSync(join(packageRoot, "package.json"), "utf8"),
    ...code,
    ...textsIn("references", /\.json$/),
  ].join("\0");
}

export function readReference<Data>(name: string, schema: z.ZodMiniType<Data>): Data {
  const path = join(packageRoot, "references", name);
  const { data, error } = schema.safeParse(JSON.parse(readFileSync(path, "utf8")));
  if (error) throw new Problem(`${path}: ${describeProblem(error)}. Correct it or reinstall Tidyline.`);
  return data;
}

export const readReferenceText = (name: string): string =>
  readFileSync(join(packageRoot, "references", name), "utf8").trim();

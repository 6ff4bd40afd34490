import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Diagnostic } from "../../../../schemas/hook.ts";
import { foldersUp } from "../discovery.ts";
import type { Client } from "./client.ts";

const PROJECT_FILES = ["tsconfig.json", "deno.json", "deno.jsonc"];
const TYPESCRIPT_FILE = /\.[cm]?tsx?$/;
/** TypeScript's codes for the grammar, and for JSX tags that do not pair up. */
const SYNTAX_CODE = /^(1\d{3}|170(02|08|14|15))$/;

const hasProjectAbove = (root: string, file: string): boolean =>
  foldersUp(root, dirname(join(root, file))).some((folder) =>
    PROJECT_FILES.some((name) => existsSync(join(folder, name))),
  );

/**
 * A project often leaves its tests and scripts out of tsconfig.json. The server checks those with
 * settings of its own, so their type errors may be ones that the project does not have.
 */
export async function withGuessesAsInfo(
  client: Client,
  root: string,
  diagnostics: readonly Diagnostic[],
): Promise<Diagnostic[]> {
  const guessed = new Set<string>();
  for (const file of new Set(diagnostics.map(({ file }) => file)))
    if (
      TYPESCRIPT_FILE.test(file) &&
      hasProjectAbove(root, file) &&
      (await client.guessesSettingsOf(join(root, file)))
    )
      guessed.add(file);
  return diagnostics.map((one) =>
    guessed.has(one.file) && !SYNTAX_CODE.test(one.code ?? "") ? { ...one, severity: "info" } : one,
  );
}

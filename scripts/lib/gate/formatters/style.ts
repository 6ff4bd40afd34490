import { posix } from "node:path";
import { excerptOf } from "../../system/secrets.ts";
import { Document } from "../../workspace/document.ts";
import { foldersFromRoot } from "../../workspace/paths.ts";
import type { Tree } from "../../workspace/tree.ts";

/** A formatter with one project's settings, for one file. It throws `CannotFormat`. */
export type Style = (text: string) => Promise<string>;

export type Settings = Record<string, unknown>;

export interface SettingsFile {
  path: string;
  folder: string;
  text: string;
}

/** Its message says why, in words that follow "did not format FILE:". */
export class CannotFormat extends Error {}

/** A shipped formatter throws what it likes, on text that it cannot parse and on settings that it does not know. */
export const shippedStyle =
  (name: string, format: (text: string) => string | Promise<string>): Style =>
  async (text) => {
    try {
      return await format(text);
    } catch (error) {
      throw new CannotFormat(
        `${name} failed (${excerptOf(error instanceof Error ? error.message : String(error), 120)})`,
      );
    }
  };

/** The project has a formatter, but its settings could only be learnt by running something, or are broken. */
export class UnreadableSettings extends CannotFormat {
  constructor(path: string) {
    super(`the settings in ${path} cannot be read without running them; give a command with --formatter`);
  }
}

export const asSettings = (value: unknown): Settings =>
  typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Settings) : {};

/** A setting that takes one value or a list. */
export const listOf = (value: unknown): unknown[] => [value ?? []].flat();

export const textsOf = (value: unknown): string[] => listOf(value).filter((one) => typeof one === "string");

/** The named settings that have a value. */
export const pick = (settings: Settings, names: readonly string[]): Settings =>
  Object.fromEntries(names.flatMap((name) => (settings[name] === undefined ? [] : [[name, settings[name]]])));

export function settingsFileAt(tree: Tree, path: string): SettingsFile | undefined {
  const document = tree.original(path);
  return document instanceof Document
    ? { path, folder: posix.dirname(path), text: document.text }
    : undefined;
}

/** The files with these names in the folders above a path, nearest first. */
export const filesAbove = (tree: Tree, path: string, names: readonly string[]): SettingsFile[] =>
  foldersFromRoot(path)
    .reverse()
    .flatMap((folder) => names.flatMap((name) => settingsFileAt(tree, posix.join(folder, name)) ?? []));

/** Where a project that has no settings for its formatter still shows that it runs one. */
export function taskFiles(tree: Tree, path: string): SettingsFile[] {
  const workflows = tree.paths().filter((one) => one.startsWith(".github/workflows/"));
  const names = [".pre-commit-config.yaml", ".gitlab-ci.yml", "lefthook.yml", "Makefile", "justfile"];
  return [
    ...filesAbove(tree, path, [...names, ".vscode/settings.json"]),
    ...workflows.flatMap((one) => settingsFileAt(tree, one) ?? []),
  ];
}

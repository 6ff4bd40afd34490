import { extname } from "node:path";
import type { ServerSetting } from "../../../schemas/config.ts";
import { Problem } from "../system/errors.ts";
import { CONFIG_FILE } from "../workspace/config/config.ts";

type Json = Record<string, unknown>;

/** A language server, wherever it may be installed. */
export interface ServerKind {
  name: string;
  extensions: string[];
  /** Tried in order. */
  commands: string[][];
  /** The user wrote the command, and has trusted it. */
  isConfigured?: boolean;
  /** It looks at one file at a time, so a change cannot give it anything new in an importer. */
  isPerFile?: boolean;
  /** It starts in the nearest folder with the first of these that is found, or else at the root. */
  rootMarkers?: string[];
  /** Files and folders of a project that decide what the server runs. */
  obeys?: string[];
  /** With no root marker above a file, it looks for projects one folder down, and obeys those. */
  searchesSubfolders?: boolean;
  languageId?: string | undefined;
  initializationOptions?: Json | undefined;
  /** The answers to `workspace/configuration`, by section. */
  settings?: Json | undefined;
}

const PYTHON = [".py", ".pyi"];

// Build scripts and macros are the project's own code. `cargo check` would run them too, and reads only the disk.
const RUST_OPTIONS = {
  checkOnSave: false,
  cargo: { buildScripts: { enable: false } },
  procMacro: { enable: false },
  cachePriming: { enable: false },
  diagnostics: { disabled: ["unresolved-proc-macro", "proc-macro-disabled", "macro-error", "inactive-code"] },
};

const NO_DOWNLOADS = { disableAutomaticTypeAcquisition: true };

/** Where typescript-language-server looks for a tsserver to run. The wrappers there load Yarn's `.pnp` files. */
const TYPESCRIPT_SDKS = [".yarn/sdks", ".pnpm/sdks", ".vscode/pnpify"];

const KNOWN: ServerKind[] = [
  {
    name: "typescript",
    extensions: [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"],
    commands: [
      ["tsc", "--lsp", "--stdio"],
      ["tsgo", "--lsp", "--stdio"],
      ["typescript-language-server", "--stdio"],
    ],
    obeys: ["node_modules", ...TYPESCRIPT_SDKS, ".pnp.cjs", ".pnp.js", ".pnp.loader.mjs"],
    initializationOptions: {
      disableAutomaticTypingAcquisition: true,
      tsserver: { useSyntaxServer: "never" },
    },
    settings: { typescript: NO_DOWNLOADS, "js/ts": NO_DOWNLOADS },
  },
  {
    name: "pyright",
    extensions: PYTHON,
    commands: [
      ["pyright-langserver", "--stdio"],
      ["basedpyright-langserver", "--stdio"],
    ],
    rootMarkers: ["pyrightconfig.json", "pyproject.toml"],
    // It starts Python, which imports the last two from a project that is installed in editable mode.
    obeys: [".venv", "venv", "sitecustomize.py", "usercustomize.py"],
  },
  { name: "ruff", extensions: PYTHON, commands: [["ruff", "server"]], isPerFile: true },
  {
    name: "gopls",
    extensions: [".go"],
    commands: [["gopls"]],
    initializationOptions: { pullDiagnostics: true },
  },
  {
    name: "rust-analyzer",
    extensions: [".rs"],
    commands: [["rust-analyzer"]],
    rootMarkers: ["Cargo.lock", "Cargo.toml"],
    obeys: [
      ".cargo",
      "rust-toolchain.toml",
      "rust-toolchain",
      "rust-analyzer.toml",
      ".rust-analyzer.toml",
      "rust-project.json",
      ".rust-project.json",
    ],
    searchesSubfolders: true,
    initializationOptions: RUST_OPTIONS,
    settings: { "rust-analyzer": RUST_OPTIONS },
  },
];

const LANGUAGE_IDS: [extension: RegExp, id: string][] = [
  [/^[cm]?ts$/, "typescript"],
  [/^tsx$/, "typescriptreact"],
  [/^[cm]?js$/, "javascript"],
  [/^jsx$/, "javascriptreact"],
  [/^pyi?$/, "python"],
  [/^rs$/, "rust"],
];

export function languageIdOf(path: string): string {
  const extension = extname(path).slice(1);
  return LANGUAGE_IDS.find(([pattern]) => pattern.test(extension))?.[1] ?? extension;
}

export const serves = ({ extensions }: Pick<ServerKind, "extensions">, path: string): boolean =>
  extensions.includes(extname(path));

/** The known servers, as the `servers` setting changes and adds to them. */
export function serverKinds(configured: Record<string, ServerSetting> = {}): ServerKind[] {
  const kinds = new Map(KNOWN.map((kind) => [kind.name, kind]));
  for (const [name, setting] of Object.entries(configured)) {
    if (setting === "off") {
      kinds.delete(name);
      continue;
    }
    const known = kinds.get(name);
    const { command, extensions = known?.extensions, ...options } = setting;
    const commands = command ? [command] : known?.commands;
    if (!commands || !extensions)
      throw new Problem(`${CONFIG_FILE}: servers.${name} needs "command" and "extensions". Add them.`);
    kinds.set(name, { ...known, ...options, name, commands, extensions, isConfigured: Boolean(command) });
  }
  return [...kinds.values()];
}

import { posix } from "node:path";
import { frameworkOf } from "../../languages/components/framework.ts";
import type { Tree } from "../tree.ts";

const SCRIPT_SOURCE = /<script\b[^>]*?\ssrc\s*=\s*["']?(\.[^"'\s>]+)/g;

/**
 * The files that a preprocessor pastes into Svelte components, for `<script src="./a.ts">`. Each looks like a
 * module, but a template uses its names.
 */
export function pastedScripts(tree: Tree): Set<string> {
  const components = tree.paths().filter((path) => frameworkOf(path) === "svelte");
  return new Set(
    components.flatMap((path) =>
      [...(tree.document(path)?.text.matchAll(SCRIPT_SOURCE) ?? [])].map(([, source = ""]) =>
        posix.join(posix.dirname(path), source),
      ),
    ),
  );
}

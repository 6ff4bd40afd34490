export type Framework = "vue" | "svelte";

/** The framework whose single-file component this is. */
export function frameworkOf(path: string): Framework | undefined {
  if (path.endsWith(".vue")) return "vue";
  return path.endsWith(".svelte") ? "svelte" : undefined;
}

/** Such as `cart.svelte.ts`, which has no markup, but which Svelte's compiler rewrites. */
export const isRuneModule = (path: string): boolean => /\.svelte(\.(?!d\.)\w+)*\.[jt]s$/.test(path);

const RUNTIMES: Record<Framework, RegExp> = {
  vue: /^vue$/,
  svelte: /^svelte(\/(animate|easing|events|motion|store|transition))?$/,
};

/** A compiled component loads its framework, whether or not its script imports it. */
export function isOwnRuntime(path: string, specifier: string): boolean {
  const framework = frameworkOf(path);
  return framework !== undefined && RUNTIMES[framework].test(specifier);
}

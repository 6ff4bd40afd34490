import { computed, effect, signal } from "@preact/signals";
import { Stored } from "./storage.ts";

const EVERY_STACK = "all";

function matching(query: string) {
  const media = matchMedia(query);
  const matches = signal(media.matches);
  media.addEventListener("change", () => {
    matches.value = media.matches;
  });
  return matches;
}

const isNarrow = matching("(max-width: 900px)");
const systemIsDark = matching("(prefers-color-scheme: dark)");
const theme = new Stored<"light" | "dark" | "system">("theme", "system", EVERY_STACK);

export const prefersSplit = new Stored("split", false, EVERY_STACK);
export const isSplit = computed(() => prefersSplit.value && !isNarrow.value);
export const isDark = computed(() =>
  theme.value === "system" ? systemIsDark.value : theme.value === "dark",
);

/** Choosing what the system has goes back to following it. */
export function toggleTheme(): void {
  const other = isDark.value ? "light" : "dark";
  theme.value = isDark.value === systemIsDark.value ? other : "system";
}

effect(() => {
  document.documentElement.style.colorScheme = isDark.value ? "dark" : "light";
});

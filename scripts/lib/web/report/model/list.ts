// How much of the list is shown, and which of its findings are open.
import { computed } from "@preact/signals";
import { address, amend, setting, toggling } from "./address.ts";

export const AT_A_TIME = 100;

export const limit = computed(() => Math.max(Number(address.value.get("show")) || 0, AT_A_TIME));
export const areAllOpen = computed(() => address.value.has("expanded"));

/** The address names only the findings that differ from the rest. */
const exceptions = computed(() => (areAllOpen.value ? "closed" : "open"));

export const isOpen = (key: string): boolean => address.value.has(exceptions.value, key) !== areAllOpen.value;

export const toggleOpen = (key: string): void => amend(toggling(exceptions.value, key));

export const showMore = (): void => amend(setting("show", String(limit.value + AT_A_TIME)));

export const toggleAll = (): void =>
  amend((next) => {
    next.delete("open");
    next.delete("closed");
    setting("expanded", areAllOpen.value ? "" : "all")(next);
  });

// The whole state of the view lives in the address, so that Back works and a view can be linked to.
import { signal } from "@preact/signals";

export const address = signal(new URLSearchParams());

export function followTheAddress(): void {
  const read = () => (address.value = new URLSearchParams(location.hash.slice(1)));
  addEventListener("popstate", read);
  read();
}

export type AddressEdit = (next: URLSearchParams) => void;

function change(edit: AddressEdit, how: "pushState" | "replaceState"): void {
  const next = new URLSearchParams(address.value);
  edit(next);
  address.value = next;
  history[how](null, "", `#${next}`);
}

/** Goes to another view, from which Back returns to this one. */
export const navigate = (edit: AddressEdit): void => change(edit, "pushState");

/** Changes this view, and adds no step for Back. */
export const amend = (edit: AddressEdit): void => change(edit, "replaceState");

export const setting =
  (name: string, value: string): AddressEdit =>
  (next) =>
    value ? next.set(name, value) : next.delete(name);

export const toggling =
  (name: string, value: string): AddressEdit =>
  (next) =>
    next.has(name, value) ? next.delete(name, value) : next.append(name, value);

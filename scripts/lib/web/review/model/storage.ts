import { type Signal, signal } from "@preact/signals";
import { embedded } from "./embedded.ts";

const FORMAT = 1;

/** The browser would not keep something, so closing the tab loses it. */
export const isForgetful = signal(false);

/** A value that outlives the tab, and that all tabs share. */
export class Stored<Value> {
  readonly #key: string;
  readonly #current: Signal<Value>;

  constructor(name: string, initial: Value, scope = embedded.page.key) {
    this.#key = `tidyline/${FORMAT}/${scope}/${name}`;
    this.#current = signal(this.#read() ?? initial);
    addEventListener("storage", ({ key }) => {
      if (key === this.#key) this.#current.value = this.#read() ?? initial;
    });
  }

  get value(): Value {
    return this.#current.value;
  }

  set value(value: Value) {
    this.#current.value = value;
    try {
      localStorage.setItem(this.#key, JSON.stringify(value));
    } catch {
      isForgetful.value = true;
    }
  }

  #read(): Value | null {
    try {
      return JSON.parse(localStorage.getItem(this.#key) ?? "null");
    } catch {
      return null;
    }
  }
}

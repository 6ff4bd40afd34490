import type { Operation } from "../code.ts";
import { constant, OBJECT, type Value } from "../values.ts";

/** A piece of a shape, or of markup, among an object's parts. It equals no value of the program. */
export const marker = (text: string): Value => constant(OBJECT, `marker ${text}`);

export const OBJECT_LITERAL = "object";
/** Followed by a key and a value. */
export const PLAIN_PROPERTY = marker("value");

/** The properties of a literal that no other code has seen, if all are plain and have written keys. */
export function propertiesOf(object: Value | undefined): Map<string, Value> | undefined {
  if (object?.fresh?.shape !== OBJECT_LITERAL) return undefined;
  const { parts } = object.fresh;
  const properties = new Map<string, Value>();
  for (let at = 0; at < parts.length; at += 3) {
    const [kind, key, value] = parts.slice(at, at + 3);
    if (kind?.spelling !== PLAIN_PROPERTY.spelling || key?.text === undefined || !value) return undefined;
    properties.set(key.text, value);
  }
  return properties;
}

export const REQUIRE_OBJECT: Operation = {
  name: "require an object",
  fold: ([value]) => (value?.fresh ? value : undefined),
};

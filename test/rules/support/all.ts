import { readdirSync } from "node:fs";
import { it } from "node:test";

const folder = new URL("..", import.meta.url);
const tests = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".test.ts"));
for (const name of tests.sort()) {
  // Node 20 only prints a note for an error that comes outside any test.
  await import(new URL(name, folder)).catch((error) => it(`loads ${name}`, () => Promise.reject(error)));
}

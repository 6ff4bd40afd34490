import type { Reading } from "../source-reading.ts";

const MAY_READ = /getsource|jit\b|tf\.function/;
/** `getsource(cart.total)`, `njit(cache=True)(total)` and `jit.script(Net())`. */
const READ =
  /(?<!@\S*)\b(getsource(?:lines)?|n?jit|jit\.script|tf\.function)(?:\([^()]*\))?\(\s*(?:\w+=(?=[a-z_]))?((?:\w+\.)*)(\w+)(?![\w=])/g;
const SCRIPTED = /@\S*\bjit\.script\b.*?\b(?:def|class) (\w+)/gs;

export function pythonReadings(text: string): Reading[] {
  if (!MAY_READ.test(text)) return [];
  const called = [...text.matchAll(READ)].flatMap(({ 1: reader, 2: owner, 3: name = "", index: at }) => {
    const followsCalls = reader === "jit.script" || reader === "tf.function";
    const reading = {
      name,
      at,
      mayBeParameter: !owner,
      mayBeModule: reader?.startsWith("getsource") === true,
      followsCalls,
    };
    // A model is compiled from its `forward`, under whatever name it is held.
    return reader === "jit.script" ? [reading, { ...reading, name: "forward" }] : reading;
  });
  const decorated = [...text.matchAll(SCRIPTED)].map(({ 1: name = "", index: at }) => ({
    name,
    at,
    mayBeParameter: false,
    mayBeModule: false,
    followsCalls: true,
  }));
  return [...called, ...decorated];
}

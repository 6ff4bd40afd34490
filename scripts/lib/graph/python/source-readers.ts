import type { Reading, Readings } from "../source-reading.ts";

const MAY_READ = /getsource|getcomments|jit\b|tf\.function|\.__(code|file)__/;
/** `getsource(cart.total)`, `njit(cache=True)(total)` and `jit.script(Net())`. */
const READ =
  /\b(getsource(?:lines)?|getcomments|n?jit|jit\.script|tf\.function)(?<!@\S*)(?:\([^()]*\))?\(\s*(?:\w+=(?=[a-z_]))?(?:type\()?((?:\w+\.)*?)(\w+)(?:\.__\w+__)?(?![\w=.])/g;
const SCRIPTED = /@\S*\bjit\.script\b.*?\b(?:def|class) (\w+)/gs;
const BYTECODE = /(\w+)\.__code__\.co_(?:code|consts|names)\b|\bdumps\((\w+)\.__code__\)/g;
const MODULE_FILE = /\bopen\((?:\w+\.)*(\w+)\.__file__\s*[,)]|\((?:\w+\.)*(\w+)\.__file__\)\.read_/g;

function find(text: string): Reading[] {
  if (!MAY_READ.test(text)) return [];
  const called = [...text.matchAll(READ)].flatMap(({ 1: reader, 2: owner, 3: name = "", index: at }) => {
    const reading = {
      name,
      at,
      mayBeParameter: !owner,
      mayBeModule: reader?.startsWith("getsource") === true,
      isOnSelf: owner === "self." || owner === "cls.",
      followsCalls: reader === "jit.script" || reader === "tf.function",
    };
    // A model is compiled from its `forward`, under whatever name it is held.
    return reader === "jit.script" ? [reading, { ...reading, name: "forward" }] : reading;
  });
  const found = (pattern: RegExp, traits: Partial<Reading>): Reading[] =>
    [...text.matchAll(pattern)].map((match) => ({
      name: match[1] ?? match[2] ?? "",
      at: match.index,
      ...traits,
    }));
  return [
    ...called,
    ...found(SCRIPTED, { followsCalls: true }),
    ...found(BYTECODE, { mayBeParameter: true }),
    ...found(MODULE_FILE, { mayBeModule: true }),
  ];
}

export const pythonReadings: Readings = { find, mayReadUnnamed: (text) => MAY_READ.test(text) };

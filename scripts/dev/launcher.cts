#!/usr/bin/env node
// Each executable in dist/ is this file. It loads the bundle's chunks with the bytecode that the build
// saved, which takes a quarter off a stage's start.
const { readFileSync }: typeof import("node:fs") = require("node:fs");
const { Script }: typeof import("node:vm") = require("node:vm");

declare const ENTRY_CHUNK: string;
declare const BUILT_ON: string;

// Node accepts bytecode that another release of it saved, and then crashes.
const hasBytecode = BUILT_ON === `${process.version} ${process.platform} ${process.arch}`;

// Node 22.12 warns whenever `require` loads an ES module, which the parsers are.
const { emitWarning } = process;
process.emitWarning = (...details: unknown[]): void => {
  if (!String(details[0]).includes("Support for loading ES Module in require()"))
    Reflect.apply(emitWarning, process, details);
};

const loaded = new Map<string, { exports: unknown }>();

function load(id: string): unknown {
  if (!id.startsWith("./")) return require(id);
  const known = loaded.get(id);
  if (known) return known.exports;
  const chunk = { exports: {} };
  loaded.set(id, chunk);
  const filename = `${__dirname}/${id.slice(2)}`;
  const cachedData = hasBytecode ? readFileSync(`${filename}.v8`) : undefined;
  new Script(readFileSync(filename, "utf8"), { filename, cachedData }).runInThisContext()(
    chunk,
    load,
    filename,
  );
  return chunk.exports;
}

load(ENTRY_CHUNK);

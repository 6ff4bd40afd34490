#!/usr/bin/env node
// Each executable in dist/ is this file. It loads the bundle's chunks with the bytecode that the build
// saved, which takes a quarter off a stage's start. V8 ignores bytecode from another version of itself.
const { readFileSync }: typeof import("node:fs") = require("node:fs");
const { Script }: typeof import("node:vm") = require("node:vm");

declare const ENTRY_CHUNK: string;

const loaded = new Map<string, { exports: unknown }>();

function load(id: string): unknown {
  if (!id.startsWith("./")) return require(id);
  const known = loaded.get(id);
  if (known) return known.exports;
  const chunk = { exports: {} };
  loaded.set(id, chunk);
  const filename = `${__dirname}/${id.slice(2)}`;
  const cachedData = readFileSync(`${filename}.v8`);
  new Script(readFileSync(filename, "utf8"), { filename, cachedData }).runInThisContext()(
    chunk,
    load,
    filename,
  );
  return chunk.exports;
}

load(ENTRY_CHUNK);

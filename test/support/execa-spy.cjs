// A preload that says on stderr when the launcher reads the chunk that holds execa, and when the type checker starts.
const { subscribe } = require("node:diagnostics_channel");
const fs = require("node:fs");

const { readFileSync } = fs;
fs.readFileSync = (path, ...rest) => {
  const contents = readFileSync(path, ...rest);
  if (/\/dist\/[^/]+\.js$/.test(path) && contents.includes("forceKillAfterDelay"))
    fs.writeSync(2, "loaded execa\n");
  return contents;
};

subscribe("child_process", ({ process: child }) =>
  child.once("spawn", () => child.spawnargs.includes("--api") && fs.writeSync(2, "started the checker\n")),
);

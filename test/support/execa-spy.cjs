// A preload that says on stderr when the launcher reads the chunk that holds execa.
const fs = require("node:fs");

const { readFileSync } = fs;
fs.readFileSync = (path, ...rest) => {
  const contents = readFileSync(path, ...rest);
  if (/\/dist\/[^/]+\.js$/.test(path) && contents.includes("forceKillAfterDelay"))
    fs.writeSync(2, "loaded execa\n");
  return contents;
};

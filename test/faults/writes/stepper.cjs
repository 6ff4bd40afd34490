// Preloaded into the real command. Before each file operation in the repository it tells the test, on
// descriptor 3, and waits. The test may kill it there, change the disk, or have the call fail.
const fs = require("node:fs");

const CHANNEL = 3;
const { readSync, writeSync, openSync, closeSync, fsyncSync, writeFileSync } = fs;
const inside = `${process.cwd()}/`;
const opened = new Map();

function step(call, ...named) {
  const paths = named.map(String);
  if (!paths.every((path) => path.startsWith(inside))) return;
  writeSync(CHANNEL, `${JSON.stringify([call, ...paths.map((path) => path.slice(inside.length))])}\n`);
  const answer = Buffer.alloc(1);
  readSync(CHANNEL, answer);
  if (answer.toString() === "F")
    throw Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC", path: paths[0] });
}

for (const [call, pathCount] of Object.entries({
  rename: 2,
  link: 2,
  rm: 1,
  unlink: 1,
  mkdir: 1,
  rmdir: 1,
})) {
  const real = fs[`${call}Sync`];
  fs[`${call}Sync`] = (...args) => {
    if (call !== "mkdir" || !fs.existsSync(args[0])) step(call, ...args.slice(0, pathCount));
    return real(...args);
  };
}

fs.openSync = (path, flags, mode) => {
  step(/^[wa]/.test(flags) ? "create" : "open", path);
  const descriptor = openSync(path, flags, mode);
  opened.set(descriptor, path);
  return descriptor;
};

fs.closeSync = (descriptor) => {
  closeSync(descriptor);
  step("closed", opened.get(descriptor));
  opened.delete(descriptor);
};

fs.fsyncSync = (descriptor) => {
  step("sync", opened.get(descriptor));
  fsyncSync(descriptor);
};

// In two halves, so that a fault can leave part of a file.
fs.writeFileSync = (file, data, options) => {
  const descriptor = typeof file === "number" ? file : fs.openSync(file, options?.flag ?? "w", options?.mode);
  const bytes = Buffer.from(data);
  writeFileSync(descriptor, bytes.subarray(0, bytes.length >> 1));
  if (bytes.length > 0) step("write", opened.get(descriptor));
  writeFileSync(descriptor, bytes.subarray(bytes.length >> 1));
  if (descriptor !== file) fs.closeSync(descriptor);
};

// Preloaded into the real command. At the nth call of an fs function on a matching path, the
// process is killed, the call fails, or a shell command runs first.
const fs = require("node:fs");
const { execSync } = require("node:child_process");

const { call, path, nth = 1, action } = JSON.parse(process.env.FAULT);
const real = fs[call];
let seen = 0;

fs[call] = (...args) => {
  if (args.some((arg) => new RegExp(path).test(String(arg))) && ++seen === nth) {
    if (action === "kill") process.kill(process.pid, "SIGKILL");
    if (/^E[A-Z]+$/.test(action)) throw Object.assign(new Error(action), { code: action, path: args[0] });
    execSync(action);
  }
  return real(...args);
};

// Loaded with --require. Logs each start of the type checker, and can put a broken program in its place.
const childProcess = require("node:child_process");
const { appendFileSync } = require("node:fs");

const { log, instead } = JSON.parse(process.env.CHECKER_SPY);
const { spawn } = childProcess;

childProcess.spawn = (program, args, options) => {
  const at = args.indexOf("--api");
  if (at < 0) return spawn(program, args, options);
  const child = spawn(program, instead ? [...args.slice(0, at - 1), ...instead] : args, options);
  appendFileSync(log, `${child.pid}\n`);
  return child;
};

// A hang is given up on after minutes, which no test can wait for.
const { setTimeout: wait } = globalThis;
if (instead) globalThis.setTimeout = (action, ms, ...more) => wait(action, Math.min(ms, 1000), ...more);

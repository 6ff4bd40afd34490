import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { pathWith } from "../models/isolated.ts";
import { ENTRY, ENV, newFolder, Project, succeeded } from "./project.ts";

export function findProgram(name) {
  const path = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
  assert.ok(path, `${name} is not on the PATH. Install it and try again.`);
  return path;
}

const BARE_PATH = pathWith();
const projects = [];

/** A repository with these files committed, in which an agent works. It has a home folder of its own. */
export class AgentProject extends Project {
  constructor(files = {}, env = {}) {
    super(files);
    this.env = { PATH: BARE_PATH, HOME: newFolder(), ...env };
    this.git("init", "--quiet", "--initial-branch", "main");
    this.commit();
    projects.push(this);
  }

  exec(program, args, options = {}) {
    return super.exec(program, args, { ...options, env: { ...this.env, ...options.env } });
  }

  #event(name, fields) {
    return JSON.stringify({ hook_event_name: name, session_id: "one", cwd: this.root, ...fields });
  }

  /** Sends the hook an event, and gives its answer: `{}` for silence. */
  hook(name, fields = {}, ...flags) {
    const result = this.run(["hook", "run", ...flags], { input: this.#event(name, fields) });
    return JSON.parse(succeeded(result).stdout || "{}");
  }

  /** The same, while this process goes on. */
  async hookAsync(name, fields = {}, ...flags) {
    const { stdout } = await execa(process.execPath, [ENTRY, "hook", "run", ...flags], {
      cwd: this.root,
      env: { ...ENV, ...this.env },
      extendEnv: false,
      input: this.#event(name, fields),
    });
    return JSON.parse(stdout || "{}");
  }

  get state() {
    return JSON.parse(this.read(".agents/local/state/hook.json"));
  }

  get daemon() {
    return JSON.parse(this.read(".agents/local/state/hook/daemon.json"));
  }

  /** The living processes that were given this project's home folder. */
  processes() {
    return readdirSync("/proc").filter((pid) => {
      try {
        return readFileSync(`/proc/${pid}/environ`, "utf8").split("\0").includes(`HOME=${this.env.HOME}`);
      } catch {
        return false;
      }
    });
  }
}

export function stopDaemons() {
  for (const project of projects.splice(0))
    if (existsSync(project.path(".agents/local/state/hook/daemon.json"))) project.ok("hook", "stop");
}

/** The `file:line` of each problem in an answer, which must be a block. */
export function placesIn(answer) {
  assert.deepEqual(Object.keys(answer), ["decision", "reason"], JSON.stringify(answer));
  assert.equal(answer.decision, "block");
  assert.doesNotMatch(answer.reason, /not checked/);
  return [...answer.reason.matchAll(/^(.+?:\d+):\d+ (?:error|warning|info): /gm)].map(([, place]) => place);
}

export async function eventually(isSo) {
  for (let tries = 0; !isSo() && tries < 1200; tries += 1) await sleep(50);
  assert.ok(isSo(), `never so: ${isSo}`);
}

export const assertSilent = (answer) => assert.deepEqual(answer, {});

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { WaitingResult } from "../../schemas/verdicts.ts";
import { succeeded } from "./project.ts";

export const HOST = ["--reviewer", "host", "--json"];

/** The requests of a command that must be waiting. */
export function requestsOf({ code, stdout, stderr }) {
  assert.equal(code, 1, stdout + stderr);
  return WaitingResult.parse(JSON.parse(stdout)).requests;
}

export const promptOf = (request) => readFileSync(request.prompt_file, "utf8");

/** `answer` gets `{role, prompt}`, and gives an object. */
export function answerAll(project, requests, answer) {
  for (const request of requests) {
    const input = JSON.stringify(answer({ role: request.role, prompt: promptOf(request) }));
    succeeded(project.run(["answer", request.id], { input }));
  }
}

/** Runs a command until it stops waiting. Gives its result, and the roles that each wave asked for. */
export function asHost(project, run, answer) {
  const before = project.snapshot();
  const [waves, asked] = [[], new Set()];
  for (;;) {
    const result = run();
    if (!result.stdout.startsWith('{"status":"waiting"')) return { ...result, waves };
    const requests = requestsOf(result);
    assert.deepEqual(project.snapshot(), before);
    for (const { id } of requests) {
      assert.ok(!asked.has(id), `${id} was asked for twice`);
      asked.add(id);
    }
    waves.push(requests.map(({ role }) => role));
    answerAll(project, requests, answer);
  }
}

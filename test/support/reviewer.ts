import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { newFolder } from "./project.ts";

/**
 * A `cmd:` reviewer that runs `answer` in a process of its own, so it can use nothing from around it.
 * It gets `{role, model, prompt, files, count, data}`, where `count` numbers the dispatches of its role
 * from 1. An object that it returns is printed as JSON.
 */
export function scripted(answer, data = {}) {
  const [folder, calls] = [newFolder(), newFolder()];
  const script = join(folder, "reviewer.cjs");
  writeFileSync(
    script,
    `const fs = require("node:fs");
    const __name = (value) => value;
    const { TIDYLINE_ROLE: role, TIDYLINE_MODEL: model } = process.env;
    const prompt = fs.readFileSync(0, "utf8");
    const files = [...prompt.split(/^--- (?:CHANGED )?FILES ---$/m).at(-1).matchAll(/^### (\\S+)/gm)].map((found) => found[1]);
    let count = 1;
    for (;; count += 1) {
      try {
        fs.writeFileSync(${JSON.stringify(calls)} + "/" + role + "-" + String(count).padStart(4, "0"), JSON.stringify({ role, model, prompt, files }), { flag: "wx" });
        break;
      } catch {}
    }
    Promise.resolve((${answer})({ role, model, prompt, files, count, data: ${JSON.stringify(data)} })).then((said) =>
      process.stdout.write(typeof said === "string" ? said : JSON.stringify(said)));`,
  );
  return {
    flags: ["--reviewer", `cmd:"${process.execPath}" "${script}"`],
    calls: (role = "") =>
      readdirSync(calls)
        .filter((name) => name.startsWith(role))
        .sort()
        .map((name) => JSON.parse(readFileSync(join(calls, name), "utf8"))),
  };
}

export const cleanup = (edits = [], notes = []) => ({
  mechanical_edits: edits.map(([file, old_string, new_string]) => ({
    file,
    old_string,
    new_string,
    rationale: "why",
  })),
  structural_notes: notes.map(([file, description]) => ({ file, description })),
});

/** Gives these answers in turn, and then an empty one. */
export const answering = (...answers) =>
  scripted(({ count, data }) => data.answers[count - 1] ?? data.empty, { answers, empty: cleanup() });

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { relative } from "node:path";
import * as z from "zod/mini";
import { ConfigFile } from "../../../schemas/config.ts";
import { Baseline, HookFile, Session } from "../../../schemas/hook.ts";
import { Meta, PublishedPage, ReviewEvent, Slices, StackRecord } from "../../../schemas/stack.ts";
import { Journal, RunFile } from "../../../schemas/stored.ts";
import { enumerate } from "../../../scripts/lib/stages/enumerate.ts";
import { anchorAt } from "../../../scripts/lib/web/review-shared/anchors.ts";
import { newEvent, threadsOf } from "../../../scripts/lib/web/review-shared/threads.ts";
import { assign } from "../../../scripts/lib/workflows/stack/build/assign.ts";
import { readMeta, readSlices } from "../../../scripts/lib/workflows/stack/files.ts";
import { publishedPage } from "../../../scripts/lib/workflows/stack/page/published.ts";
import { readStored, StateDirectory } from "../../../state/directory.ts";
import { listStacks, StackStore } from "../../../state/stack.ts";
import { undo } from "../../../state/undo.ts";
import { edit, succeeded, toJsonl, withFault } from "../../support/project.ts";
import { Arena, fuzz, givesResult, SOURCE } from "./harness.ts";
import { asJsonl, mostlyValid, mutatedJson } from "./mutants.ts";

const STATE = ".agents/local/state";

const find = (arena, name) =>
  readdirSync(arena.path(STATE), { recursive: true, withFileTypes: true })
    .filter((entry) => name.test(entry.name))
    .map((entry) => relative(arena.root, `${entry.parentPath}/${entry.name}`))[0];

/** Damages one file. `read` runs on it in this process, and each of `commands` for real. */
function fuzzFile(name, arena, path, schema, { commands, runs = 200, ...more }) {
  const { read = (_, file) => readStored(file, schema), valid = JSON.parse(arena.read(path)), write } = more;
  fuzz(name, runs, mutatedJson(valid, write), (bytes) => {
    arena.write({ [path]: bytes });
    return givesResult(() => read(arena, arena.path(path)));
  });
  fuzz(`${name}, through the real command`, 1, mostlyValid(valid, schema, write), (bytes) => {
    arena.restore().write({ [path]: bytes });
    const codes = commands.map(([args, input]) => arena.attempt(args.split(" "), input).code);
    arena.restore();
    return codes[0] === 0;
  });
}

async function undoing(arena) {
  try {
    await undo(new StateDirectory(arena.root), undefined);
  } finally {
    arena.assertContained();
    arena.restore();
  }
}

const input = toJsonl([
  edit("src/a.js", "sum = 0", "sum =0 "),
  edit("made/new.txt", null, "new\n"),
  edit("notes.txt", "one", null),
]);
const APPLY = ["apply", "--min-evidence", "unproven"];

const applied = new Arena();
succeeded(applied.run(APPLY, { input }));
applied.save();
fuzzFile("a journal", applied, find(applied, /^journal\.json/), Journal, {
  read: undoing,
  runs: 40,
  commands: [["undo"]],
});

const killed = new Arena();
killed.run(APPLY, withFault({ call: "renameSync", path: "journal/journal", action: "kill" }, { input }));
killed.save();
fuzzFile("an unfinished journal", killed, find(killed, /pending/), Journal, {
  read: undoing,
  runs: 40,
  commands: [["undo"]],
});

const audited = new Arena();
audited.run(["audit", "src"], withFault({ call: "renameSync", path: "findings-deduped", action: "kill" }));
audited.save();
fuzzFile("run.json", audited, find(audited, /^run\.json/), RunFile, {
  commands: [["audit --resume"], ["runs"]],
});

fuzzFile("tidyline.json", new Arena().save(), "tidyline.json", ConfigFile, {
  valid: {
    ignore: ["*.py", "!src/b.py", "docs/"],
    rules: { "restating-comment": "off", "long-function": { severity: "low", threshold: 2 } },
    dismissed: ["abc", { id: "def", why: "So" }],
    testTimeout: 5,
    stackChecks: { names: "off" },
  },
  read: async (arena) => enumerate({ scope: { kind: "all" }, paths: [] }, await arena.open()),
  commands: [["clean --all"]],
});

const hooked = new Arena();
const event = (name) => ({
  hook_event_name: name,
  session_id: "one",
  agent_id: "two",
  cwd: hooked.root,
  source: "startup",
});
const STOP = ["hook run", JSON.stringify(event("Stop"))];
hooked.write({ "src/a.js": `${SOURCE}// Mine\n` });
succeeded(hooked.attempt(["hook", "run"], JSON.stringify(event("UserPromptSubmit"))));
hooked.write({ "src/a.js": `${SOURCE}function (\n` });
assert.match(hooked.attempt(["hook", "run"], STOP[1]).stdout, /"block"/);
succeeded(hooked.attempt(["hook", "stop"]));
hooked.save();
const HOOK_STOP = ["hook stop"];
fuzzFile("hook.json", hooked, `${STATE}/hook.json`, HookFile, { commands: [STOP, HOOK_STOP] });
fuzzFile("a session", hooked, find(hooked, /^\w{32}\.json$/), Session, { commands: [STOP, HOOK_STOP] });
fuzzFile("a baseline", hooked, find(hooked, /baseline/), Baseline, { commands: [STOP, HOOK_STOP] });
fuzz("the hook's input, which never fails the agent", 6, mutatedJson(event("Stop")), (bytes) => {
  const { code, stdout } = hooked.restore().attempt(["hook", "run"], bytes);
  hooked.attempt(["hook", "stop"]);
  assert.equal(code, 0);
  return "decision" in JSON.parse(stdout || "{}");
});

const stacked = new Arena();
stacked.git("switch", "--quiet", "--create", "work");
stacked.write({ "src/a.js": `export const more = 1;\n${SOURCE}`, "README.md": "# More\n" }).commit();
stacked.ok("stack", "run", "main");
stacked.save();
const state = new StateDirectory(stacked.root);
const store = new StackStore(state, listStacks(state)[0].prefix);
const page = publishedPage(store);
const anchor = anchorAt(SOURCE.split("\n"), "new", stacked.git("rev-parse", "main:src/a.js"), {
  start: 3,
  end: 4,
});
const comment = {
  ...newEvent({ type: "comment", slice: "a", path: "src/a.js", anchor, text: "Why?" }, "reviewer", 1),
  id: "a".repeat(8),
};
const LOG = [comment, { ...comment, id: "b".repeat(8), type: "reply", thread: comment.id, anchor: null }];
const logPath = relative(stacked.root, store.events.path);
stacked.write({ [logPath]: asJsonl(LOG) }).save();
const slicesPath = find(stacked, /^slices\.json/);
const COMMENTS = [["stack comments"], ["stack status"]];

fuzzFile("the slices file", stacked, slicesPath, Slices, {
  read: (_, path) => assign(readSlices(path), [{ path: "src/a.js", after: {} }, { path: "README.md" }]),
  runs: 500,
  commands: [[`stack build main HEAD ${slicesPath}`]],
});
fuzzFile("meta.json", stacked, find(stacked, /^meta\.json/), Meta, {
  read: (_, path) => readMeta(path),
  commands: [["stack page"]],
});
fuzzFile("stack.json", stacked, find(stacked, /^stack\.json/), StackRecord, {
  commands: [["stack status"], ["stack page"]],
});
fuzzFile("the comment log", stacked, logPath, z.array(ReviewEvent), {
  valid: LOG,
  write: asJsonl,
  read: () => threadsOf(store.events.read(), page),
  runs: 500,
  commands: COMMENTS,
});
fuzzFile("the published page", stacked, find(stacked, /^page\.json/), PublishedPage, {
  read: () => threadsOf(LOG, publishedPage(store)),
  commands: COMMENTS,
});

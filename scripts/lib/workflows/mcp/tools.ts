import { join } from "node:path";
import * as z from "zod/mini";
import { levels } from "../../../../schemas/hook.ts";
import { Evidence, Position, Text } from "../../../../schemas/primitives.ts";
import { Finding } from "../../../../schemas/records.ts";
import { listFindings } from "../../reports/pretty.ts";
import { readRecords } from "../../stages/validate-records.ts";
import { statIfPresent } from "../../system/files.ts";
import { TemporaryFolder } from "../../system/temporary.ts";
import { plain } from "../../system/terminal.ts";
import { getDiagnostics } from "./diagnostics.ts";
import { HOST_TOOLS } from "./host.ts";
import { STACK_TOOLS } from "./stack.ts";
import { commandLine, optional, required, resultOf, type Tool } from "./tool.ts";

const NOTES_LISTED = 30;

const paths = optional(z.array(Text), "Files and folders to keep to");
const test = optional(Text, "The project's test command, run in a scratch copy");

const SELECTION = {
  only: optional(
    z.array(Text),
    "Only these rules or categories, such as comments, control-flow or dead-code",
  ),
  skip: optional(z.array(Text), "All but these rules or categories"),
};

const REVIEWER = {
  reviewer: optional(
    Text,
    "host makes you the reviewer: the call gives requests for you to answer, and is then repeated. " +
      "claude, codex, gemini, anthropic and openai send code to another model, only with the user's consent",
  ),
  model: optional(Text, "The reviewer's model"),
  max_dispatches: optional(Position, "The most calls to the model"),
};

const PLANNING = {
  goal: optional(Text, "What a model should work towards"),
  test,
  no_test: optional(z.boolean(), "Run no tests, as when they already fail. Only when the user asks"),
  scope_limits: optional(Text, "What the refactor must leave alone"),
  max_lines: optional(Position, "The size limit for a created or reworked file; 250 by default"),
  auto_approve: optional(z.boolean(), "Carry out a card that has no decision on it. Only when the user asks"),
  ...REVIEWER,
};

const OPERATIONS = {
  rename: optional(Text, "OLD=NEW: rename this in the one target file, and wherever it is imported"),
  inline: optional(Text, "The variable or function to inline"),
  line: optional(Position, "Which declaration to rename or inline, if there are several"),
  extract: optional(Text, "START-END: the lines to make a function of; needs name"),
  name: optional(Text, "The extracted function's name"),
  move: optional(Text, "NAME,...: the declarations to move, with their imports and importers; needs to"),
  to: optional(Text, "The file to move them to, new or existing"),
};

const plan_hash = required(Text, "The plan_hash that came with the card");

const answerCard =
  (answer: "approve" | "adjust" | "decline"): Tool["call"] =>
  ({ plan_hash, ...rest }, run) =>
    commandLine("refactor --json")({ [answer]: plan_hash, ...rest }, run);

/** The verdict only counts the notes, and an agent is there to act on them. */
const cleanWithNotes: Tool["call"] = async (input, run) => {
  const folder = new TemporaryFolder(0);
  try {
    const file = join(folder.path, "notes.jsonl");
    const output = input.dry_run ? "clean --waiting-json" : "clean --json";
    const result = await commandLine(output, "paths")({ ...input, notes: file }, run);
    const notes = !input.dry_run && statIfPresent(file) ? await readRecords([file], Finding) : [];
    const listed = listFindings(notes.slice(0, NOTES_LISTED), plain);
    return { ...result, texts: [...result.texts, listed && `Notes:\n${listed}`] };
  } finally {
    await folder.remove();
  }
};

/** The revisions go before the `--`, so neither may look like a flag. */
const Revision = Text.check(z.regex(/^[^-]/, "expected a revision, not a flag"));

const compareRevisions: Tool["call"] = async ({ base, tip, paths = [] }, run) => {
  const revisions = tip === undefined ? [base ?? []] : [base ?? "HEAD", tip];
  return resultOf(await run(["compare", "--json", ...revisions, "--", paths].flat().map(String)));
};

export const TOOLS: Record<string, Tool> = {
  clean: {
    description:
      "Tidy the uncommitted changes. Writes only edits that are shown to keep behaviour, and gives a JSON verdict and notes.",
    input: {
      paths,
      base: optional(Text, "Take what changed since this commit instead"),
      branch: optional(z.boolean(), "Take all the work on this branch instead"),
      all: optional(z.boolean(), "Take every line of every file instead"),
      ...SELECTION,
      dry_run: optional(z.boolean(), "Give the diff and write nothing"),
      max_iterations: optional(Position, "The most rounds; 3 by default"),
      test,
      min_evidence: optional(Evidence, "Hold edits with less evidence; tested by default"),
      instructions: optional(Text, "What else the reviewer should look for, or leave alone"),
      ...REVIEWER,
    },
    call: cleanWithNotes,
  },
  compare: {
    description:
      "Say whether edits that are already made kept behaviour. Gives JSON with a verdict for each changed function: " +
      "same, differs (with an input that shows it) or unknown. Writes nothing.",
    input: {
      base: optional(Revision, "A commit, or an id from snapshot; HEAD by default"),
      tip: optional(Revision, "A commit, or an id from snapshot; the working tree by default"),
      paths,
    },
    isHarmless: true,
    call: compareRevisions,
  },
  snapshot: {
    description:
      "Give an id for the working tree as it is now, untracked files included. Take one before you refactor, and pass it to compare as base.",
    input: {},
    isHarmless: true,
    call: commandLine("snapshot"),
  },
  audit: {
    description:
      "Review the whole repository into a plan file, and give a JSON summary with its path. Changes no source. " +
      "Only for an explicit request from the user: never start one unasked. For the work just done, use clean.",
    input: {
      paths,
      resume: optional(z.boolean(), "Continue the unfinished audit"),
      fresh: optional(z.boolean(), "Start a new audit"),
      discard: optional(z.boolean(), "Delete the earlier audits' runs, and start a new one"),
      ...SELECTION,
      new_since: optional(Text, "Report only what this commit did not have"),
      ...REVIEWER,
    },
    call: commandLine("audit --json", "paths"),
  },
  refactor: {
    description:
      "Plan one simplification that keeps behaviour. Gives JSON with a card to show the user and its plan_hash. Changes no source without auto_approve. " +
      "Use rename, inline, extract or move in place of such an edit by hand: Tidyline writes it and proves it, with no reviewer.",
    input: {
      targets: required(z.array(Text), "Files, folders, names of functions or classes, or FILE:NAME"),
      ...OPERATIONS,
      ...PLANNING,
    },
    call: commandLine("refactor --json", "targets"),
  },
  refactor_approve: {
    description:
      "Carry out a card, with its decisions and its test command, and give a JSON report. Only once the user has approved it. A plan remembers its reviewer.",
    input: { plan_hash, ...REVIEWER },
    call: answerCard("approve"),
  },
  refactor_adjust: {
    description:
      "Draw a card up again, once, with fewer steps or other terms. Gives a new card and plan_hash.",
    input: { plan_hash, drop: optional(z.array(Text), "Steps to leave out, such as S2"), ...PLANNING },
    call: answerCard("adjust"),
  },
  refactor_decline: {
    description: "Decline a card. It is kept, and no source changes.",
    input: { plan_hash },
    isHarmless: true,
    call: answerCard("decline"),
  },
  ...HOST_TOOLS,
  runs: {
    description: "List Tidyline's runs, newest first, with whether each is finished and can be undone.",
    input: {},
    isHarmless: true,
    call: commandLine("runs list --json"),
  },
  undo: {
    description: "Restore the files that a run changed. A file that was edited since is refused.",
    input: { run: optional(Text, "A run's id; by default the newest that wrote something") },
    call: commandLine("undo --json", "run"),
  },
  getDiagnostics,
  hook_check: {
    description: "List the errors and warnings that are new since the last commit.",
    input: { paths, all: optional(z.boolean(), "Old problems and unchanged files too") },
    isHarmless: true,
    call: commandLine("hook check", "paths"),
  },
  hook_status: {
    description: "Show the stop hook's settings, its sources and its last check.",
    input: {},
    isHarmless: true,
    call: commandLine("hook status"),
  },
  hook_toggle: {
    description: "Turn the stop hook on or off in this project. Only when the user asks.",
    input: { state: optional(z.enum(["on", "off"]), "By default, the other one") },
    call: commandLine("hook toggle", "state"),
  },
  hook_severity: {
    description: "Set the least that the stop hook reports. Only when the user asks.",
    input: { level: required(z.enum(levels), "warning by default") },
    call: commandLine("hook severity", "level"),
  },
  ...STACK_TOOLS,
};

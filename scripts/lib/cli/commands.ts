interface Listed {
  group: "Workflows" | "Stages, which pass JSON Lines" | "Utilities";
  summary: string;
}

const workflow = (summary: string): Listed => ({ group: "Workflows", summary });
const stage = (summary: string): Listed => ({ group: "Stages, which pass JSON Lines", summary });
const utility = (summary: string): Listed => ({ group: "Utilities", summary });

/** Each is a file in scripts/. The stages are in the order of a pipe. */
export const COMMANDS = {
  clean: workflow("Tidy what just changed, with evidence for each edit"),
  compare: workflow("Say whether a change kept behaviour, and show an input where it did not"),
  audit: workflow("Review a whole repository into one plan"),
  refactor: workflow("Plan one simplification, and make it once you approve"),
  hook: workflow("Tell a coding agent what it just broke, before it stops"),
  stack: workflow("Cut a branch into slices that can each be reviewed, on a page with comments"),
  enumerate: stage("List the files to review"),
  "review-wave": stage("Review files into findings"),
  import: stage("Turn SARIF, ESLint's JSON or a diff into findings"),
  "validate-records": stage("Check each line against its schema"),
  dedup: stage("Keep one finding for each category, file and line"),
  classify: stage("Set each finding's severity from the rubric"),
  verify: stage("Grade each finding's edits, without writing them"),
  challenge: stage("Check each citation again; with a model, try to refute its findings"),
  render: stage("Turn findings into a report"),
  apply: stage("Grade each finding's edits, and write those that pass"),
  answer: utility("Hand in the answer to a request of --reviewer host"),
  snapshot: utility("Print an id for the working tree, to compare with later"),
  undo: utility("Restore the files that a run changed"),
  runs: utility("List runs, make one for a pipe, or print one's folder"),
  explain: utility("Say what a rule finds, and why"),
  mcp: utility("Serve the workflows to an agent, as MCP tools over stdio"),
  skills: utility("Install the skills for Codex, Gemini CLI, Cursor or Claude Code"),
  dismiss: utility("Keep a finding out of later runs"),
  trust: utility("Let the settings in tidyline.json that name a command take effect"),
};

export type CommandName = keyof typeof COMMANDS;

export const commandNames = Object.keys(COMMANDS) as CommandName[];

export function overview(): string {
  const lines = commandNames.flatMap((name, index) => {
    const { group, summary } = COMMANDS[name];
    const previous = commandNames[index - 1];
    const heading = previous && COMMANDS[previous].group === group ? [] : ["", `${group}:`];
    return [...heading, `  ${name.padEnd(18)}${summary}`];
  });
  return `Usage: tidyline COMMAND [options]

Tidies code, and shows for each edit why behaviour is unchanged.
${lines.join("\n")}

Example:
  tidyline clean --dry-run
  tidyline COMMAND --help
`;
}

export interface Description {
  summary: string;
  /** Explains the terms that the command's help uses. It is printed as it stands, so its lines are broken here. */
  details?: string | undefined;
}

const inGroup =
  (group: string) =>
  (summary: string, details?: string): Description & { group: string } => ({ group, summary, details });

const workflow = inGroup("Main commands");
const stage = inGroup("Pipeline stages, which read and write JSON Lines");
const utility = inGroup("Utilities");

const ON_HELD_EDITS = `An edit that is not shown to keep behaviour is "held": it is reported with the
reason, and not written.`;

/** Each is a file in scripts/. The stages are in the order of a pipe. */
export const COMMANDS = {
  clean: workflow(
    "Tidy the code that you have changed",
    `${ON_HELD_EDITS} \`tidyline undo\` takes the edits back.`,
  ),
  compare: workflow(
    "Check whether a change kept behaviour",
    `Each changed function is reported as same, differs or unknown. A difference
comes with an input that shows it. The exit code is 1 unless all are the same.`,
  ),
  audit: workflow("Review a whole repository, and write a cleanup plan"),
  refactor: workflow(
    "Plan one refactoring, and make it once you approve",
    `The plan is shown as a "card", with numbered steps and a hash that identifies
it. Nothing is written until you approve it.`,
  ),
  hook: workflow("Tell a coding agent what it has just broken"),
  stack: workflow(
    "Split a large branch into small parts for review",
    `Each part, or "slice", is a commit on top of the one before. Together they
equal the branch. Reviewers comment on them on a local web page.`,
  ),
  enumerate: stage("List the files to review"),
  "review-wave": stage("Review the listed files, and print the findings"),
  import: stage("Read findings from SARIF, ESLint's JSON or a diff"),
  "validate-records": stage("Check that each line is a valid record"),
  dedup: stage("Sort findings, and remove duplicates"),
  classify: stage("Set the severity of each finding"),
  verify: stage("Check that each edit keeps behaviour, and write nothing", ON_HELD_EDITS),
  challenge: stage(
    "Check findings against the code, and drop wrong ones",
    "It checks that the quoted code is there. A model also tries to refute them.",
  ),
  render: stage("Print findings as a report"),
  apply: stage("Check each edit, and write those that keep behaviour", ON_HELD_EDITS),
  answer: utility(
    "Submit a coding agent's review, for --reviewer host",
    `With --reviewer host, a command writes prompts for the agent that called it,
and stops. Submit each answer here, then run that command again.`,
  ),
  snapshot: utility("Record the working tree, to compare with it later"),
  undo: utility("Restore the files that Tidyline last changed"),
  runs: utility("List the saved runs of earlier commands"),
  explain: utility("Describe a rule, a grade or a hold code, or list them all"),
  mcp: utility("Offer these commands to an agent, as an MCP server on stdio"),
  skills: utility("Teach Claude Code, Codex, Gemini CLI or Cursor to use Tidyline"),
  dismiss: utility("Hide a finding from later reports"),
  trust: utility(
    "Allow the commands and models that tidyline.json names",
    `So that a cloned repository cannot run anything, those settings are ignored
until you have read them and run this command.`,
  ),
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

Example:
  tidyline clean --dry-run   # show how it would tidy your uncommitted changes
  tidyline compare           # check that those changes kept behaviour
${lines.join("\n")}

Run \`tidyline COMMAND --help\` for a command's examples and options.
`;
}

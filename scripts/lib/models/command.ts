import { type Backend, type BackendOptions, DispatchError, wholeText } from "./backend.ts";
import { describeExit, runChild, shellKnows } from "./child.ts";

const PLAIN_FIRST_WORD = /^\s*([\w./-]+)(?:\s+[^\s(]|\s*$)/;

/** `cmd:COMMAND`: the prompt goes to stdin, and stdout is the answer. */
export const commandBackend = (command: string, { state: { root } }: BackendOptions): Backend => ({
  identity: `cmd:${command}`,
  async whyMissing() {
    const [, program] = PLAIN_FIRST_WORD.exec(command) ?? [];
    return program && !(await shellKnows(program, root)) ? `there is no command ${program}` : undefined;
  },
  modelNamed: (name) => name,
  async send(request) {
    const result = await runChild(command, request, { cwd: root, input: wholeText(request.prompt) });
    if (result.exitCode !== 0) throw new DispatchError(describeExit(result));
    return { text: result.stdout };
  },
});

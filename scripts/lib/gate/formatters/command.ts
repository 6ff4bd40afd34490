import { excerptOf } from "../../system/secrets.ts";
import { runShell } from "../../system/shell.ts";
import { MAX_SOURCE_BYTES } from "../../workspace/document.ts";
import { CannotFormat, type Style } from "./style.ts";

const SECONDS = 60;
const PATH_PLACEHOLDER = /(["']?)\{\}\1/g;

/** The user's own formatter, which reads stdin and writes to stdout. */
export const commandStyle =
  (command: string, root: string, path: string): Style =>
  async (input) => {
    const output = { stdout: "", stderr: "" };
    const { exitCode, timedOut } = await runShell(
      command.replace(PATH_PLACEHOLDER, () => '"$1"'),
      {
        cwd: root,
        parameters: [path.startsWith("-") ? `./${path}` : path],
        input,
        seconds: SECONDS,
        onOutput(text, stream) {
          if (output[stream].length <= MAX_SOURCE_BYTES) output[stream] += text;
        },
      },
    );
    const said = output.stderr.trim() && ` (${excerptOf(output.stderr, 120)})`;
    if (timedOut) throw new CannotFormat(`the formatter took more than ${SECONDS} s`);
    if (exitCode !== 0) throw new CannotFormat(`the formatter failed${said}`);
    if (output.stdout === "" && input.trim() !== "")
      throw new CannotFormat("the formatter printed nothing; it has to read stdin and write to stdout");
    return output.stdout;
  };

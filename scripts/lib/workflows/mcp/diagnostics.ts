import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import * as z from "zod/mini";
import { Diagnostic, Gap } from "../../../../schemas/hook.ts";
import { Text } from "../../../../schemas/primitives.ts";
import { groupBy } from "../../system/collections.ts";
import { withoutSecrets } from "../../system/secrets.ts";
import { clip, figure, listSome } from "../../system/words.ts";
import { findRoot } from "../../workspace/root.ts";
import { optional, resultOf, type Tool } from "./tool.ts";

const SEVERITIES = { error: "Error", warning: "Warning", info: "Info" };

/** The SDK's clients drop a reply of over 10 MB. */
const MOST_DIAGNOSTICS = 2000;
const MESSAGE_WIDTH = 2000;

const Checked = z.object({
  issues: z.array(Diagnostic),
  checked: z.array(z.object({ files: z.array(z.string()) })),
  not_checked: z.array(Gap),
});

function asEditorsHaveIt({ line, column, severity, source, code, message }: Diagnostic): object {
  const start = { line: line - 1, character: column - 1 };
  return {
    message: message.length > MESSAGE_WIDTH ? clip(message, MESSAGE_WIDTH) : message,
    severity: SEVERITIES[severity],
    source,
    code,
    range: { start, end: start },
  };
}

/** The tool of the same name that editors give an agent, with the same argument and result. */
export const getDiagnostics: Tool = {
  description:
    "Errors and warnings from language servers and Tidyline's rules: all those of one file, or else those that are new since the last commit.",
  input: { uri: optional(Text, "A file's URI or path") },
  isHarmless: true,
  async call({ uri }, run) {
    const named = typeof uri === "string" && (uri.startsWith("file:") ? fileURLToPath(uri) : uri);
    const ran = await run(["hook", "check", "--json", ...(named ? ["--all", "--", named] : [])]);
    if (ran.stdout === "") return resultOf(ran);
    const { issues, checked, not_checked } = Checked.parse(JSON.parse(withoutSecrets(ran.stdout)));
    const byFile = groupBy(issues.slice(0, MOST_DIAGNOSTICS), ({ file }) => file);
    const cut = issues.slice(MOST_DIAGNOSTICS);
    const cutFiles = new Set(cut.map(({ file }) => file));
    const files = [
      ...new Set([
        ...byFile.keys(),
        ...checked.flatMap((source) => source.files).filter((file) => !cutFiles.has(file)),
      ]),
    ].map((file) => ({
      uri: pathToFileURL(join(findRoot(), file)).href,
      diagnostics: (byFile.get(file) ?? []).map(asEditorsHaveIt),
    }));
    const gaps = not_checked.map(
      (gap) => `Not checked by ${gap.source}: ${listSome(gap.files)}: ${gap.reason}`,
    );
    if (cut.length > 0) gaps.push(`And ${figure(cut.length)} more in ${listSome([...cutFiles])}`);
    if (named && files.length + gaps.length === 0) gaps.push(`Not checked: no source reads ${named}`);
    // An empty list alone would read as clean.
    return {
      texts: [JSON.stringify(files), gaps.join("\n")],
      isError: gaps.length > 0 && issues.length === 0,
    };
  },
};

import { posix } from "node:path";
import { isUnusedFile } from "../../graph/usage/unused-definitions.ts";
import { touches } from "../../languages/text.ts";
import { listSome } from "../../system/words.ts";
import { code, type ProjectRule } from "../rule.ts";

export const unusedFile: ProjectRule = {
  name: "unused-file",
  cat: "tc-14",
  summary: "A file that nothing imports or runs",
  explanation: `The rule reports a file that cannot be reached by imports from any [entry
    point](dead-code.md#entry-points). \`refactor\` can delete it, and any code that only it used.

    It ignores tests and what they import, scripts, files that a manifest, command or string names, and
    folders that are loaded by computed names. It reports nothing if the project's entry points are unknown.`,
  refactoring: "Remove dead code",
  examples: [
    {
      file: "src/legacy.js",
      before: code`
        export const toCsv = (rows) => rows.map((row) => row.join(",")).join("\n");`,
      beside: {
        "package.json": '{ "private": true }\n',
        "src/main.js": 'console.log("ready");\n',
      },
    },
  ],
  check({ graph, file: { path }, focus }) {
    const document = graph.index.tree.document(path);
    const [first] = graph.factsOf(path)?.definitions ?? [];
    // The first line may be blank, or a licence that a finding could not be told by.
    const start = first?.start ?? Math.max(document?.text.search(/\S/) ?? 0, 0);
    const span = { start, end: first?.end ?? start + 1 };
    if (!touches(focus, span) || !isUnusedFile(graph, path)) return [];
    const importers = [...new Set(graph.entries.importersOf(path))];
    const name = `\`${posix.basename(path)}\``;
    return [
      {
        span,
        message:
          importers.length > 0 ? `Only unused files import ${name}` : `Nothing imports or runs ${name}`,
        advice: `Delete the file${importers.length > 0 ? ` with ${listSome(importers)}` : ""}, unless something outside the repository loads it.`,
      },
    ];
  },
};

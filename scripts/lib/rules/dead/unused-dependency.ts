import { unusedDependenciesIn } from "../../graph/usage/unused-dependencies.ts";
import { listSome } from "../../system/words.ts";
import { code, type ProjectRule } from "../rule.ts";

export const unusedDependency: ProjectRule = {
  name: "unused-dependency",
  cat: "tc-14",
  summary: "A dependency that nothing imports or runs",
  explanation: `An unused dependency still has to be installed, audited and upgraded. The rule reads
    \`dependencies\` and \`devDependencies\` in \`package.json\`, the main dependencies in \`pyproject.toml\`,
    and \`requirements.txt\`. The audit must cover all the code under that file.

    It ignores a package that is named in a script, a setting or a string, or whose command is run. It also
    ignores peer dependencies, and plugins, drivers and servers that other packages load.`,
  refactoring: "Remove dead code",
  examples: [
    {
      file: "package.json",
      before: code`
        {
          "dependencies": { "dayjs": "^1.11.0" }
        }`,
      beside: { "main.js": "console.log(new Date());\n" },
    },
  ],
  check: ({ graph, file: { path }, focus }) =>
    unusedDependenciesIn(graph, path, focus).map(({ name, importers, ...span }) => ({
      span,
      message: `${importers.length > 0 ? "Only unused files import" : "Nothing imports or runs"} the dependency \`${name}\``,
      advice:
        importers.length > 0
          ? `Remove it when you delete ${listSome(importers)}.`
          : "Remove it with your package manager, unless another package loads it.",
    })),
};

import { conventionsOfManifest } from "../../graph/usage/languages.ts";
import { spanOf, touches } from "../../languages/text.ts";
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
  check({ graph: { index }, file: { path }, focus }) {
    const unused =
      conventionsOfManifest(path)?.unusedDependenciesIn(index, path, (span) => touches(focus, span)) ?? [];
    if (unused.length === 0 || index.isPartial()) return [];
    return unused.map((dependency) => ({
      span: spanOf(dependency),
      message: `Nothing imports or runs the dependency \`${dependency.name}\``,
      advice: "Remove it with your package manager, unless another package loads it.",
    }));
  },
};

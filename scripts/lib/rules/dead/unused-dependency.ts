import { conventionsOfManifest } from "../../graph/usage/languages.ts";
import { spanOf, touches } from "../../languages/text.ts";
import { code, type ProjectRule } from "../rule.ts";

export const unusedDependency: ProjectRule = {
  name: "unused-dependency",
  cat: "tc-14",
  summary: "A dependency that nothing imports or runs",
  explanation: `It is installed, audited and upgraded for nothing. The rule reads \`dependencies\` and \`devDependencies\` in
    \`package.json\`, the main dependencies in \`pyproject.toml\`, and \`requirements.txt\`. An audit checks a manifest when it
    covers all the code under it.

    Left alone: a package that a script, a setting or a string names, or whose command is run; a peer of another
    dependency; and plugins, drivers and servers, which other packages load.`,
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

import { isFirstToImport, unlistedImportsOf } from "../../graph/usage/unlisted-imports.ts";
import { spanOf, touches } from "../../languages/text.ts";
import { code, type ProjectRule } from "../rule.ts";

export const unlistedDependency: ProjectRule = {
  name: "unlisted-dependency",
  cat: "tc-14",
  summary: "An imported package that no manifest lists",
  explanation: `It works only while another dependency happens to install it. An audit reports each package once for its
    manifest, at the first import, and a diff at each import that it adds.

    Left alone: an import under \`try\`; an alias; a module that a host provides, such as \`vscode\`; samples and templates;
    and a project that lists no dependencies. In Python, only the top-level imports of packages are checked.`,
  refactoring: "Declare the dependency",
  examples: [
    {
      file: "main.js",
      before: code`
        import ms from "ms";

        console.log(ms("2 days"));`,
      beside: { "package.json": '{ "dependencies": { "typescript": "^5.0.0" } }\n' },
    },
  ],
  check: ({ graph, file: { path }, focus }) =>
    unlistedImportsOf(graph, path)
      .filter((one) => (focus ? touches(focus, one.imported) : isFirstToImport(graph, path, one)))
      .map(({ imported, name, manifest }) => ({
        span: spanOf(imported),
        message: `\`${name}\` is imported, but ${manifest} does not list it`,
        advice: "Add it to the dependencies, or stop importing it.",
      })),
};

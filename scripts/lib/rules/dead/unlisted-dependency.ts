import { isFirstToImport, unlistedImportsOf } from "../../graph/usage/unlisted-imports.ts";
import { spanOf, touches } from "../../languages/text.ts";
import { code, type ProjectRule } from "../rule.ts";

export const unlistedDependency: ProjectRule = {
  name: "unlisted-dependency",
  cat: "tc-14",
  summary: "An imported package that no manifest lists",
  explanation: `Such an import works only while another dependency happens to install the package. An audit
    reports the first import of each package. In a diff, each new import is reported.

    The rule ignores imports under \`try\`, aliases, modules that a host provides (such as \`vscode\`),
    samples, templates, and projects that list no dependencies. In Python, it checks only top-level imports in
    packages.`,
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

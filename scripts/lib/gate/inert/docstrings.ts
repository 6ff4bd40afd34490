import { type Construct, ofKind } from "../../languages/outline.ts";
import { languageOf } from "../../languages/registry.ts";
import type { Source } from "../../languages/source.ts";
import { groupBy } from "../../system/collections.ts";

const qualifiedName = (construct: Construct | undefined): string[] =>
  construct
    ? [
        ...qualifiedName(construct.parent),
        ...(construct.name && ["function", "class"].includes(construct.kind) ? [construct.name] : []),
      ]
    : [];

/** The docstrings of the module, under "", and of each function and class. Overloads share a name. */
function docstringsOf(source: Source): Map<string, string> {
  const outline = source.outline();
  const owners = [outline.root, ...ofKind(outline, "function", "class").filter(({ name }) => name)];
  const textIn = ({ children: [first] }: Construct): string =>
    first?.kind === "docstring" ? source.text.slice(first.start, first.end).replace(/["'\s]+/g, " ") : "";
  const byName = groupBy(owners, (owner) => qualifiedName(owner).join("."));
  return new Map([...byName].map(([name, own]) => [name, own.map(textIn).join("")]));
}

/**
 * What has another docstring than it had. A docstring is a value, which becomes a command's help, an API's
 * schema or a doctest, and neither running the function nor its tests would show the change.
 */
export function changedDocstring(before: Source, after: Source): string | undefined {
  if (!languageOf(before.path)?.hasDocstrings) return undefined;
  const current = docstringsOf(after);
  const [name] = [...docstringsOf(before)].find(([name, text]) => (current.get(name) ?? text) !== text) ?? [];
  return name === "" ? "the module" : name && `\`${name}\``;
}

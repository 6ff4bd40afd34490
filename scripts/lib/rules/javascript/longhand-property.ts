import { is, type Node } from "../../languages/javascript/ast.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { spanOf } from "../../languages/text.ts";
import { code, type Match } from "../rule.ts";
import { type Context, fixOf, hasComments, type JavaScriptRule, quoted } from "./support/matching.ts";

function repeatedNameIn(property: Node): string | undefined {
  if (!is(property, "Property") || property.shorthand || property.computed) return undefined;
  const { key, value } = property;
  const isSame = is(key, "Identifier") && is(value, "Identifier") && key.name === value.name;
  // Only the long form of this one sets the prototype.
  return isSame && key.name !== "__proto__" ? key.name : undefined;
}

function matchAt(source: JavaScriptSource, property: Node): Match[] {
  const name = repeatedNameIn(property);
  if (!name || hasComments(source, property)) return [];
  return [
    {
      span: property,
      message: `${quoted(source, property)} repeats the name`,
      advice: `Write \`${name}\` once.`,
      fix: fixOf({ ...spanOf(property), text: name }, { footprint: property }),
    },
  ];
}

function check({ source }: Context): Match[] {
  const properties = source.nodes("Property");
  const matches = properties.flatMap((property) => matchAt(source, property));
  const isUsual =
    matches.length > 0 && properties.some((one) => one.shorthand && is(one.parent, "ObjectExpression"));
  return isUsual ? matches : [];
}

export const longhandProperty: JavaScriptRule = {
  name: "longhand-property",
  cat: "tc-23",
  fixes: "code",
  family: "javascript",
  aliases: ["object-shorthand", "no-useless-rename", "useConsistentObjectDefinitions"],
  summary: "A property that is given the variable of the same name",
  explanation: `\`{ limit }\` says the same as \`{ limit: limit }\`. The rule is quiet in a file whose objects never use the short form,
    which may be a style or meant for an old engine.`,
  refactoring: "Use the shorthand",
  examples: [
    {
      file: "search.js",
      before: code`
        export const search = (query, limit) => find({ query, limit: limit });`,
      after: code`
        export const search = (query, limit) => find({ query, limit });`,
    },
  ],
  check,
};

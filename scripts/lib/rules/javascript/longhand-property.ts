import { is, type Node } from "../../languages/javascript/ast.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { spanOf } from "../../languages/text.ts";
import { code, type Match } from "../rule.ts";
import { type Context, fixOf, hasComments, type JavaScriptRule, quoted } from "./support/matching.ts";

/** With this many long forms and no short one, they are the file's style. */
const HABIT = 10;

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

/** The short form came in the same edition as `const` and `let`. */
const isModern = (source: JavaScriptSource): boolean =>
  source.program.sourceType === "module" ||
  source.nodes("VariableDeclaration").some(({ kind }) => kind !== "var");

function check({ source }: Context): Match[] {
  const properties = source.nodes("Property");
  const matches = properties.flatMap((property) => matchAt(source, property));
  const isStyle =
    matches.length >= HABIT && !properties.some((one) => one.shorthand && is(one.parent, "ObjectExpression"));
  return matches.length === 0 || isStyle || !isModern(source) ? [] : matches;
}

export const longhandProperty: JavaScriptRule = {
  name: "longhand-property",
  cat: "tc-23",
  fixes: "code",
  family: "javascript",
  aliases: ["object-shorthand", "no-useless-rename", "useConsistentObjectDefinitions"],
  summary: "A property that is given the variable of the same name",
  explanation: `\`{ limit }\` says the same as \`{ limit: limit }\`. The rule skips a file that uses only
    \`var\`, which may be meant for an old engine, and one with ten long forms and no short one.`,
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

import { touches } from "../../languages/text.ts";
import { code } from "../rule.ts";
import type { JavaScriptRule } from "./support/matching.ts";

const TYPED_TAG = /(?<=^|[\s*])@(param|returns?)\s+\{(?!@)/;

export const docType: JavaScriptRule = {
  name: "doc-type",
  cat: "tc-19",
  family: "javascript",
  aliases: ["no-types", "no-redundant-jsdoc"],
  summary: "A type in a doc comment of a TypeScript file",
  explanation: `The compiler ignores the \`{string}\` of a \`@param\` there, so it can only repeat the signature or contradict it. A file gets
    one finding. There is no fix, since some generators of documentation read those types.`,
  refactoring: "Remove the type",
  examples: [
    {
      file: "orders.ts",
      before: code`
        /** @param {string} file Where the order goes, from the data folder. */
        export function save(file: string): void {
          write(file);
        }`,
    },
  ],
  check({ source, focus }) {
    const [first, ...others] = source.isTypeScript
      ? source.comments.filter(
          (one) => one.style === "doc" && TYPED_TAG.test(one.body) && touches(focus, one),
        )
      : [];
    if (!first) return [];
    const subject = others.length > 0 ? `${others.length + 1} doc comments give` : "The doc comment gives";
    return [
      {
        span: first,
        at: first.start + source.textOf(first).search(TYPED_TAG),
        message: `${subject} types, which TypeScript ignores`,
        advice: "Keep the types in the signatures alone.",
      },
    ];
  },
};

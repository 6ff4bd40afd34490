import { type Construct, constructAfter } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import type { Span } from "../../languages/text.ts";
import { code, type Rule } from "../rule.ts";
import { isNamedElsewhere } from "./support/routines.ts";

const FOR_OLD_CALLERS =
  /\bbackwards?[- ]compat|\bfor compatibility\W*$|\b(legacy|deprecated|old) (alias|name|wrapper|export|api)\b|^\W*@?deprecated\b/im;

const isNamed = ({ kind, name }: Construct): boolean =>
  name !== undefined && ["function", "class", "declaration", "assignment"].includes(kind);

/** Each definition that a comment or its docstring says is there for old callers. */
function shimsIn(source: Source): Set<Construct> {
  const outline = source.outline();
  const says = ({ start, end }: Span): boolean => FOR_OLD_CALLERS.test(source.text.slice(start, end));
  const commented = source.comments.filter(says).map((comment) => {
    const { start } = source.lines.around(comment);
    return constructAfter(outline, source.lines.startsLine(comment.start) ? comment.end : start);
  });
  const documented = outline.constructs
    .filter((one) => one.kind === "docstring" && says(one))
    .map(({ parent }) => parent);
  const isOffered = ({ parent }: Construct): boolean => parent?.kind === "file" || parent?.kind === "class";
  return new Set(
    [...commented, ...documented]
      .filter((one) => one !== undefined)
      .filter((one) => isNamed(one) && isOffered(one)),
  );
}

export const needlessShim: Rule = {
  name: "needless-shim",
  cat: "tc-17",
  summary: "A compatibility shim for a name that never existed",
  explanation: `A change adds a definition "for backward compatibility", but that name never existed and no
    other file uses it. The rule needs a diff, so it finds nothing in an audit.`,
  refactoring: "Remove the shim",
  examples: [
    {
      file: "slug.js",
      was: "export const MAX_LENGTH = 80;\n",
      before: code`
        export const MAX_LENGTH = 80;
        export const toSlug = (title) => title.toLowerCase().slice(0, MAX_LENGTH);
        // Kept for backward compatibility
        export const makeSlug = toSlug;`,
    },
  ],
  check(context) {
    const { source, file, past } = context;
    return [...(file.base ? shimsIn(source) : [])].flatMap((shim) => {
      const name = /[\w$]+$/.exec(shim.name ?? "")?.[0];
      if (!name || past()?.texts.some((text) => text.includes(name)) || isNamedElsewhere(context, name))
        return [];
      return {
        span: shim,
        at: shim.head?.start,
        message: `\`${name}\` is kept for old callers, but it is new and has none`,
        advice: "Delete it.",
      };
    });
  },
};

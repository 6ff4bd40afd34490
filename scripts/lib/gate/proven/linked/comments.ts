import { isDirective } from "../../../languages/directives.ts";
import { commentsIn } from "../../../languages/layout.ts";
import type { Comment, Source } from "../../../languages/source.ts";
import { anyOf } from "../../../system/words.ts";
import type { Statement } from "./module.ts";

export const LICENCE = /\b(copyright|licen[cs]ed?)\b|\bSPDX-/i;

const ABOUT_FILE = anyOf(
  "",
  /@(file|fileoverview|module|typedef|callback|import)\b|<reference |-environment\b|coding[:=]/,
  /^\s*(eslint|oxlint)(-disable|-enable|-env)?(\s|$)|^\s*globals? |-ignore-(all|file)\b|^\s*#?(end)?region\b/,
  /^\s*(ruff|flake8|mypy|pylint|pyright|isort|fmt):/,
);

/** Whether a comment that stands above a statement is about the file, and must not go with the statement. */
export const isAboutFile = ({ text }: Source, { body, start }: Comment): boolean =>
  text.startsWith("#!", start) || LICENCE.test(body) || ABOUT_FILE.test(body);

/** The comments in a statement that tools read, each with the line that it is on. */
export function directivesIn(source: Source, { extent, start }: Statement): string {
  const { lines } = source;
  return commentsIn(source, extent)
    .filter((comment) => isDirective(source, comment))
    .map(
      (comment) =>
        `${lines.lineAt(comment.start) - lines.lineAt(start)} ${comment.body.replace(/\s+/g, " ")}`,
    )
    .join("\n");
}

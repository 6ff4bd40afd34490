import { Component } from "../../languages/components/source.ts";
import { is, isFunction, type Node, nodesIn } from "../../languages/javascript/ast.ts";
import { readsCallStack } from "../../languages/javascript/call-stack.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { reindent } from "../../languages/layout.ts";
import { byStart, contains, type Replacement, type Span } from "../../languages/text.ts";
import { isDeclarationFile } from "../../workspace/paths.ts";
import type { Project } from "../../workspace/project.ts";
import { sourceToEdit } from "../files.ts";
import { refuse } from "../operator.ts";

/** A file in which every use of a name can be found. */
export function scriptToEdit(project: Project, file: string): JavaScriptSource {
  const source = sourceToEdit(project, file) as JavaScriptSource;
  if (source instanceof Component) refuse(`${file} is a component, whose template may use any of its names`);
  if (isDeclarationFile(file)) refuse(`${file} only describes code that is somewhere else`);
  if (scopesOf(source).top.isDynamic) refuse(`${file} uses \`eval\` or \`with\`, which can reach any name`);
  return source;
}

/** Refuses to add or remove a function in a file that may notice. */
export function checkCallStack(source: JavaScriptSource, name: string): void {
  if (!name.startsWith("#") && readsCallStack(source))
    refuse(`${source.path} looks at the call stack, which would have other functions in it`);
}

/** A place, for a refusal to point at. */
export const lineOf = ({ lines }: JavaScriptSource, { start }: Span): string => `line ${lines.lineAt(start)}`;

/** A span's text with the replacements in it made, moved from one indentation to another. */
export function rewritten(
  source: JavaScriptSource,
  span: Span,
  replacements: readonly Replacement[],
  from = "",
  to = from,
): string {
  let text = "";
  let start = span.start;
  for (const replacement of replacements.filter((one) => contains(span, one)).sort(byStart)) {
    text += reindent(source, { start, end: replacement.start }, from, to) + replacement.text;
    start = replacement.end;
  }
  return text + reindent(source, { start, end: span.end }, from, to);
}

/** A span without a `;` that starts the next line, as it does in files that have no other semicolons. */
export function withoutGuardingSemicolon({ text, lines }: JavaScriptSource, { start, end }: Span): Span {
  const guardsNextLine = text[end - 1] === ";" && lines.startsLine(end - 1) && end - 1 > start;
  return { start, end: guardsNextLine ? start + text.slice(start, end - 1).trimEnd().length : end };
}

const isAwait = (node: Node): boolean =>
  is(node, "AwaitExpression") || (is(node, "ForOfStatement") && node.await);

/** Where some code waits, other than in its functions. */
export const awaitsIn = (code: Node): Node[] => nodesIn(code, isAwait, (node) => !isFunction(node));

import { is, type Node } from "../../../languages/javascript/ast.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { packWords, type UsageFacts } from "../../usage/facts.ts";
import { computedNamesIn } from "../member-names.ts";
import { definitionsOf } from "./definitions.ts";
import { importsOf } from "./imports.ts";
import { TopLevel } from "./top-level.ts";

/** An assignment that exports something, or describes a component. */
const DECLARES = /^((module\.)?exports\b|\w+\.(displayName|propTypes|defaultProps) =)/;

export function usageFactsOf(source: JavaScriptSource): UsageFacts {
  const top = new TopLevel(source);
  const declares = (statement: Node): boolean =>
    is(statement, "ExpressionStatement") &&
    ("directive" in statement || DECLARES.test(source.textOf(statement)));
  return {
    definitions: definitionsOf(top),
    imports: importsOf(top),
    words: packWords(top.words),
    computed: computedNamesIn(source),
    acts: source.program.body.some((node) => /(?<!Empty)Statement$/.test(node.type) && !declares(node)),
  };
}

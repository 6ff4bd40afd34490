import { is, type Node } from "../../../languages/javascript/ast.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { packWords, type UsageFacts } from "../../usage/facts.ts";
import { computedNamesIn } from "../member-names.ts";
import { definitionsOf } from "./definitions.ts";
import { importsOf } from "./imports.ts";
import { TopLevel } from "./top-level.ts";

export function usageFactsOf(source: JavaScriptSource): UsageFacts {
  const top = new TopLevel(source);
  const isExport = (statement: Node): boolean =>
    is(statement, "ExpressionStatement") &&
    ("directive" in statement || /^(module\.)?exports\b/.test(source.textOf(statement)));
  return {
    definitions: definitionsOf(top),
    imports: importsOf(top),
    words: packWords(top.words),
    computed: computedNamesIn(source),
    acts: source.program.body.some((node) => /(?<!Empty)Statement$/.test(node.type) && !isExport(node)),
  };
}

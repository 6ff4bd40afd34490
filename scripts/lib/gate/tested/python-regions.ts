import { blockOf, field, is, isStringStatement, type Node } from "../../languages/python/ast.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import type { Span } from "../../languages/text.ts";
import type { Decision } from "../sharpness/goals.ts";
import { type Instrumentation, type Probe, probeAt, type Region, type Wrapping } from "./regions.ts";

// One underscore: a class would mangle a name with two.
const HIT = "_tidyline_hit";

/** It binds what it needs when the file loads, before a test can replace that. */
const recorderFor = (hitsFile: string): string => `\
def ${HIT}(probe, way, seen={*()}, append=__import__("io").FileIO):
    if (probe, way) not in seen:
        seen.add((probe, way))
        with append(${JSON.stringify(hitsFile)}, "a") as hits:
            hits.write(b"%d:%d\\n" % (probe, way))
def ${HIT}_truth(probe, value):
    ${HIT}(probe, 1 if value else 0)
    return value
def ${HIT}_presence(probe, value, type=type, hasattr=hasattr, Exception=Exception):
    try:
        ${HIT}(probe, 0 if value is None else 1 if value else 2)
        can_be_falsy = hasattr(type(value), "__bool__") or hasattr(type(value), "__len__")
    except Exception:
        ${HIT}(probe, 1)
        can_be_falsy = False
    if not can_be_falsy:
        ${HIT}(probe, 2)
    return value
def ${HIT}_extreme(probe, is_least, values, all=all, enumerate=enumerate):
    for way, value in enumerate(values):
        if all(index == way or (value < other if is_least else value > other) for index, other in enumerate(values)):
            ${HIT}(probe, way)
    return values
`;

const watch = ({ kind, start, end }: Decision, probe: number): Wrapping =>
  kind === "least" || kind === "greatest"
    ? { start, end, open: `*${HIT}_extreme(${probe}, ${Number(kind === "least")}, [`, close: "])" }
    : { start, end, open: `(${HIT}_${kind}(${probe}, (`, close: ")))" };

const CLAUSES = ["else_clause", "except_clause", "except_group_clause", "finally_clause", "case_clause"];
const COMPREHENSIONS = [
  "list_comprehension",
  "set_comprehension",
  "dictionary_comprehension",
  "generator_expression",
];

const isCompound = (statement: Node): boolean =>
  is(statement, "decorated_definition") || blockOf(statement) !== undefined;

const isDocstring = (node: Node): boolean => isStringStatement(node) && node.parent?.children[0] === node;

/** These only work at the top. */
const isPreamble = (node: Node): boolean => isDocstring(node) || is(node, "future_import_statement");

/** The probe gives None, so `or` goes on to the expression without testing its truth. */
const aroundExpression = ({ start, end }: Span): Probe => ({
  start,
  end,
  open: (call) => `(${call} or (`,
  close: "))",
});

/** Whether an expression can be passed over while the one around it is evaluated. */
function isConditional(node: Node, parent: Node): boolean {
  const index = parent.children.indexOf(node);
  if (is(parent, "conditional_expression")) return index !== 1;
  if (is(parent, "boolean_operator", "assert_statement")) return index === 1;
  if (is(parent, "comparison_operator")) return index > 1;
  if (is(parent, "if_clause")) return true;
  if (is(parent, "pair")) return is(parent.parent, "dictionary_comprehension");
  if (is(parent, "for_in_clause")) return node.field === "right" && parent.parent?.children[1] !== parent;
  return is(parent, ...COMPREHENSIONS) && node.field === "body" && !is(node, "pair");
}

class Probes {
  readonly #source: PythonSource;

  constructor(source: PythonSource) {
    this.#source = source;
  }

  for(node: Node, parent: Node): Probe | undefined {
    // The probe goes inside, since the body may never run even though its header does.
    if (is(node, "function_definition", ...CLAUSES)) return this.#intoBlock(blockOf(node));
    if (is(node, "block")) return is(parent, "match_statement") ? undefined : this.#intoBlock(node);
    if (is(node, "lambda", "elif_clause")) {
      const evaluated = field(node, "body") ?? field(node, "condition");
      return evaluated && aroundExpression(evaluated);
    }
    if (is(parent, "block", "module")) return isPreamble(node) ? undefined : this.before(node);
    return isConditional(node, parent) ? aroundExpression(node) : undefined;
  }

  before(statement: Node): Probe {
    const { lines, text } = this.#source;
    const indent = text.slice(lines.startOf(lines.lineAt(statement.start)), statement.start);
    return probeAt(statement.start, (call) => (isCompound(statement) ? `${call}\n${indent}` : `${call}; `));
  }

  #intoBlock(block: Node | undefined): Probe | undefined {
    const first = block?.children.find((statement) => !isDocstring(statement));
    if (first) return this.before(first);
    const [docstring] = block?.children ?? [];
    return docstring && probeAt(docstring.end, (call) => `; ${call}`);
  }
}

export function pythonInstrumentation(source: PythonSource): Instrumentation {
  const { root, text } = source;
  const probes = new Probes(source);
  const first = root.children.find((statement) => !isPreamble(statement));
  const top = first?.start ?? text.length;
  const regions: Region[] = [{ start: 0, end: text.length, probe: probeAt(top, (call) => `${call}\n`) }];
  const neverRun: Span[] = [];
  const visit = (parent: Node): void => {
    for (const node of parent.children) {
      if (isDocstring(node)) neverRun.push(node);
      const probe = probes.for(node, parent);
      if (probe) regions.push({ start: node.start, end: node.end, probe });
      visit(node);
    }
  };
  visit(root);
  return {
    regions,
    neverRun,
    recorder: (hitsFile) => [{ offset: top, text: (first ? "" : "\n") + recorderFor(hitsFile) }],
    callTo: (probe) => `${HIT}(${probe}, 0)`,
    watch,
    crash: "(1 / 0)",
  };
}

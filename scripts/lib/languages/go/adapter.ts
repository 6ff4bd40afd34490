import { type Adapter, type Export, slashComments } from "../tree-sitter/adapter.ts";
import { spellingOf } from "../tree-sitter/fingerprint.ts";
import { closest, field, fields, is, type Node } from "../tree-sitter/node.ts";
import { callTo } from "../tree-sitter/outline.ts";
import type { AdaptedSource } from "../tree-sitter/source.ts";
import { DIRECTIVES, roleOf, separatesAlignedLines } from "./comments.ts";
import { impliedSemicolon, misplacedLineBreaks } from "./semicolons.ts";

const CASES = ["expression_case", "type_case", "communication_case", "default_case"];
const SWITCHES = ["expression_switch_statement", "type_switch_statement", "select_statement"];
const FAILS_TEST = /^\w+\.(Error|Fatal|Fail|Skip)(f|Now)?$/;
const ASSERTS = /^(assert|require|qt|is)\.|^(assert|Expect)/;

const isExported = (name: string): boolean => /^\p{Lu}/u.test(name);

function exportsOf(source: AdaptedSource): Export[] {
  const namesOf = (node: Node): string[] => fields(node, "name").map((name) => source.textOf(name));
  // An embedded field has no name, and a tag makes a field known to encoders.
  const isPrivateField = (node: Node): boolean =>
    is(node, "field_declaration") &&
    !field(node, "tag") &&
    !!field(node, "name") &&
    !namesOf(node).some(isExported);
  const isDetail = (node: Node): boolean =>
    node.field === "body" ||
    (is(node.parent, "var_spec", "const_spec") && node.field === "value") ||
    isPrivateField(node);
  return source
    .nodes("function_declaration", "method_declaration", "type_spec", "type_alias", "var_spec", "const_spec")
    .filter((node) => !closest(node, "block"))
    .flatMap((node) => {
      const receiver = /\w+/.exec(source.textOf(field(field(node, "receiver")?.children[0], "type")));
      return namesOf(node)
        .filter(isExported)
        .map(
          (name): Export => [receiver ? `${receiver[0]}.${name}` : name, spellingOf(source, node, isDetail)],
        );
    });
}

/** In `if got != want { t.Error(…) }`, the condition is what is asserted. */
const assertionsOf = (source: AdaptedSource): Node[][] =>
  source.nodes("call_expression").flatMap((call) => {
    const callee = source.textOf(field(call, "function"));
    if (ASSERTS.test(callee)) return [[call]];
    if (!FAILS_TEST.test(callee) || !is(call.parent, "expression_statement")) return [];
    const test = closest(call, "if_statement");
    return [[field(test, "initializer"), field(test, "condition"), call].flatMap((node) => node ?? [])];
  });

export const go: Adapter = {
  grammar: {
    name: "tree-sitter-go",
    comments: ["comment"],
    readComment: slashComments(),
    // The grammar counts the line break after the last statement as part of these.
    endOf: ({ type, parts, end }) =>
      type === "statement_list" || CASES.includes(type) ? (parts.at(-1)?.end ?? end) : end,
  },
  keywords: `break case chan const continue default defer else fallthrough for func go goto if import interface map
    package range return select struct switch type var nil true false`,
  literals: ["interpreted_string_literal", "raw_string_literal", "rune_literal"],
  lists: ["argument_list", "parameter_list", "literal_value"],
  bodies: ["source_file", "block", "statement_list", ...CASES, ...SWITCHES],
  notAtTopLevel: /_statement$|^(short_var_declaration|block)$/,

  kinds: {
    package_clause: "import",
    import_declaration: "import",
    function_declaration: "function",
    method_declaration: "function",
    func_literal: "function",
    assignment_statement: "assignment",
    inc_statement: "assignment",
    dec_statement: "assignment",
    field_declaration: "member",
    method_elem: "member",
    keyed_element: "member",
    if_statement: "if",
    for_statement: "loop",
    ...Object.fromEntries(SWITCHES.map((type) => [type, "switch"])),
    ...Object.fromEntries(CASES.map((type) => [type, "case"])),
    return_statement: "return",
    break_statement: "jump",
    continue_statement: "jump",
    goto_statement: "jump",
    fallthrough_statement: "jump",
    empty_statement: "nothing",
  },
  isStatement: ({ parent, type }) =>
    is(parent, "source_file", "statement_list", "labeled_statement") &&
    !["labeled_statement", "label_name"].includes(type),
  describe(node, source) {
    if (is(node, "type_declaration", "const_declaration", "var_declaration"))
      return { kind: "declaration", name: source.textOf(field(node.children[0], "name")) || undefined };
    if (node.type === "short_var_declaration")
      return { kind: "declaration", name: source.textOf(field(node, "left")) };
    if (node.type !== "call_expression") return undefined;
    const callee = source.textOf(field(node, "function"));
    return callee === "panic" ? { kind: "throw" } : callTo(callee);
  },
  parametersIn: (parameter) => (is(parameter, "parameter_declaration") ? fields(parameter, "name") : []),

  directives: DIRECTIVES,
  roleOf,
  shapesLayout: separatesAlignedLines,
  impliedBetween: impliedSemicolon,

  exports: exportsOf,
  assertions: assertionsOf,
  errors: misplacedLineBreaks,
};

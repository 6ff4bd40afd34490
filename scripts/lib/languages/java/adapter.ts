import { anyOf } from "../../system/words.ts";
import { type Adapter, type Export, slashComments } from "../tree-sitter/adapter.ts";
import { spellingOf } from "../tree-sitter/fingerprint.ts";
import { childOfType, closest, field, fields, is, type Node } from "../tree-sitter/node.ts";
import { callTo } from "../tree-sitter/outline.ts";
import type { AdaptedSource } from "../tree-sitter/source.ts";

const TYPES = ["class", "interface", "enum", "record", "annotation_type"].map(
  (kind) => `${kind}_declaration`,
);
const BLOCKS = ["program", "block", "constructor_body", "switch_block_statement_group"];
const ASSERTS = /^(assert|verify|fail$|expect)/;

/** javac reads these before it looks for comments or strings, so one can end either. */
const STRUCTURAL_ESCAPE = /\\\\|\\u+00(0a|0d|22|2a|2f|5c)/gi;

/** An even number of backslashes before a `u` is no escape. */
const asJavacReads = (written: string): string =>
  written.replace(STRUCTURAL_ESCAPE, (pair, code) =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : pair,
  );

/** An escape that ends a line comment only hides code on that line, which stays with it. Others reach further. */
function whyMisread(source: AdaptedSource): string | undefined {
  if (!source.text.includes("\\u")) return undefined;
  const reachesFurther = [...source.comments, ...source.nodes("string_literal")].some((span) => {
    const written = source.textOf(span);
    const read = asJavacReads(written);
    if (read === written) return false;
    if (written.startsWith("//")) return /\/\*|"""/.test(read.slice(1));
    if (written.startsWith("/*")) return read.indexOf("*/", 2) < read.length - 2;
    return [...written.matchAll(STRUCTURAL_ESCAPE)].some(([, code = ""]) => /22|5c/i.test(code));
  });
  return reachesFurther ? "has a Unicode escape that moves the end of a comment or a string" : undefined;
}

/** Whatever is not private can be used from another file. */
function exportsIn(source: AdaptedSource, body: Node | undefined, owner = ""): Export[] {
  const isDetail = ({ field: role, parent }: Node): boolean =>
    role === "body" ||
    (role === "value" && is(parent, "variable_declarator")) ||
    (role === "arguments" && is(parent, "enum_constant"));
  return (body?.children ?? []).flatMap((member): Export[] => {
    if (is(member, "enum_body_declarations")) return exportsIn(source, member, owner);
    if (is(member, "package_declaration", "module_declaration"))
      return [[member.type.split("_")[0] ?? "", spellingOf(source, member)]];
    if (childOfType(childOfType(member, "modifiers"), "private")) return [];
    return [member, ...fields(member, "declarator")]
      .flatMap((node) => field(node, "name") ?? [])
      .flatMap((head) => {
        const name = owner + source.textOf(head);
        const members = is(member, ...TYPES) ? exportsIn(source, field(member, "body"), `${name}.`) : [];
        return [[name, spellingOf(source, member, isDetail)], ...members];
      });
  });
}

export const java: Adapter = {
  grammar: {
    name: "tree-sitter-java",
    comments: ["line_comment", "block_comment"],
    // javac takes even an empty block comment for Javadoc, which then hides the one before it.
    readComment: slashComments(/^\/(\/\/|\*\*)/),
  },
  keywords: `abstract assert boolean break byte case catch char class continue default do double else enum extends false
    final finally float for if implements import instanceof int interface long new null package private protected public
    return short static super switch synchronized this throw throws transient true try var void volatile while yield`,
  literals: ["string_literal", "character_literal"],
  lists: ["array_initializer"],
  bodies: [...BLOCKS, "class_body", "interface_body", "enum_body_declarations", "switch_block"],
  notAtTopLevel: /_statement$|^block$/,

  kinds: {
    package_declaration: "import",
    import_declaration: "import",
    ...Object.fromEntries(TYPES.map((type) => [type, "class"])),
    method_declaration: "function",
    constructor_declaration: "function",
    compact_constructor_declaration: "function",
    lambda_expression: "function",
    static_initializer: "other",
    enum_constant: "member",
    assignment_expression: "assignment",
    if_statement: "if",
    ternary_expression: "ternary",
    for_statement: "loop",
    enhanced_for_statement: "loop",
    while_statement: "loop",
    do_statement: "loop",
    switch_expression: "switch",
    switch_block_statement_group: "case",
    switch_rule: "case",
    try_statement: "try",
    try_with_resources_statement: "try",
    finally_clause: "finally",
    return_statement: "return",
    yield_statement: "return",
    throw_statement: "throw",
    break_statement: "jump",
    continue_statement: "jump",
  },
  isStatement: ({ parent, type }) =>
    type !== "labeled_statement" &&
    (is(parent, ...BLOCKS) ? type !== "switch_label" : type.endsWith("_statement")),
  describe(node, source) {
    const nameOf = (named: Node | undefined): string => source.textOf(field(named, "name"));
    switch (node.type) {
      case "local_variable_declaration":
        return { kind: "declaration", name: nameOf(field(node, "declarator")) };
      case "field_declaration":
      case "constant_declaration":
        return { kind: "member", name: nameOf(field(node, "declarator")) };
      case "update_expression":
        return is(node.parent, "expression_statement") ? { kind: "assignment" } : undefined;
      case "catch_clause":
        return { kind: "catch", name: nameOf(childOfType(node, "catch_formal_parameter")) };
      case "method_invocation":
        return callTo(source.text.slice(node.start, field(node, "name")?.end));
      default:
        return undefined;
    }
  },
  parametersIn: (parameter) =>
    is(parameter, "spread_parameter", "receiver_parameter") ? [] : [field(parameter, "name") ?? parameter],

  directives: anyOf(
    "i",
    /\\u|@deprecated\b|\bfall(s|ing)?[ -]?thr(u|ough)|\$(NON-NLS|FALL-THROUGH|CASES-OMITTED)|\b(NOPMD|NOSONAR|CPD-O(N|FF))\b/,
    /^\W*(CHECKSTYLE|SUPPRESS CHECKSTYLE|CS(ON|OFF)\b|spotless:|noinspection|@formatter:|GEN-[A-Z]+|BUG: Diagnostic|:: (error|warning))/,
    // Javadoc's snippets, AsciiDoc's excerpts, JBang, JML, jtreg, and the names of arguments that Error Prone checks.
    /@(start|end|highlight|replace|link) +(region|substring|regex)|^\W*@end\b|\b(tag|end)::\S+\[\]|\b(START|END) SNIPPET/,
    /^\/\/(DEPS|JAVA|SOURCES|FILES|REPOS)\b|^\/[/*]@|^\/\*[\s*]*@test\b|^\/\* ?\w+ ?= ?\*\/$/,
  ),

  exports: (source) => exportsIn(source, source.root),
  assertions: (source) =>
    source
      .nodes("assert_statement", "method_invocation")
      .filter((node) => is(node, "assert_statement") || ASSERTS.test(source.textOf(field(node, "name"))))
      .map((node) => [
        closest(node, "assert_statement", "expression_statement", "lambda_expression") ?? node,
      ]),
  whyMisread,
};

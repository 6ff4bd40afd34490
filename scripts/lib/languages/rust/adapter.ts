import { firstIndexWhere, memoize } from "../../system/collections.ts";
import { anyOf } from "../../system/words.ts";
import type { Comment } from "../source.ts";
import type { Span } from "../text.ts";
import {
  type Adapter,
  type CommentRole,
  type Export,
  type Gap,
  slashComments,
} from "../tree-sitter/adapter.ts";
import { spellingOf } from "../tree-sitter/fingerprint.ts";
import { childOfType, closest, field, is, type Node } from "../tree-sitter/node.ts";
import { callTo } from "../tree-sitter/outline.ts";
import type { AdaptedSource } from "../tree-sitter/source.ts";

const LOOPS = ["for_expression", "while_expression", "loop_expression"];
const SORTED = ["use_declaration", "extern_crate_declaration", "mod_item"];
const PANICS = /^(panic|todo|unimplemented|unreachable|bail)$/;
const ONLY_IN_TESTS = /^#!?\[(cfg\((all\()?test\b|(\w+::)*(test|bench|rstest|test_case)\b)/;
const EXPORTED_ANYWAY = /\b(macro_export|no_mangle|export_name)\b/;

/** The grammar makes an item's attributes its siblings. */
function attributesOf(node: Node): Node[] {
  const siblings = node.parent?.children ?? [];
  const index = firstIndexWhere(siblings, ({ start }) => start >= node.start);
  let first = index;
  while (is(siblings[first - 1], "attribute_item")) first -= 1;
  return is(node, "attribute_item") ? [] : siblings.slice(first, index);
}

const isPublic = (node: Node): boolean => childOfType(node, "visibility_modifier") !== undefined;

/** `owner` is the path to the items. All of a trait's are public, and all of its implementations'. */
function exportsIn(source: AdaptedSource, body: Node | undefined, owner = "", arePublic = false): Export[] {
  const isDetail = (node: Node): boolean =>
    is(node, "block", "declaration_list") ||
    (node.field === "value" && is(node.parent, "const_item", "static_item")) ||
    (is(node, "field_declaration") && !isPublic(node) && is(node.parent?.parent, "struct_item")) ||
    (is(node, ",") && is(node.parent, "field_declaration_list"));
  return (body?.children ?? []).flatMap((item): Export[] => {
    if (is(item, "attribute_item", "inner_attribute_item")) return [];
    const attributes = attributesOf(item).map((attribute) => spellingOf(source, attribute));
    const trait = field(item, "trait");
    const own = source.textOf(field(item, "name") ?? field(item, "argument") ?? field(item, "type"));
    const name = owner + (trait ? `<${own} as ${source.textOf(trait)}>` : own);
    const members = is(field(item, "body"), "declaration_list")
      ? exportsIn(
          source,
          field(item, "body"),
          name && `${name}::`,
          !!trait || (is(item, "trait_item") && isPublic(item)),
        )
      : [];
    const isExported = arePublic || trait || isPublic(item) || EXPORTED_ANYWAY.test(String(attributes));
    return isExported
      ? [[name, [...attributes, spellingOf(source, item, isDetail)].join(" ")], ...members]
      : members;
  });
}

const testCodeOf = (source: AdaptedSource): Span[] =>
  source
    .nodes("attribute_item", "inner_attribute_item")
    .filter((attribute) => ONLY_IN_TESTS.test(source.textOf(attribute)))
    .flatMap(({ type, parent, start }) => {
      if (type === "inner_attribute_item") return parent ?? [];
      const item = parent?.children.find((node) => node.start > start && !is(node, "attribute_item"));
      return item ? { start, end: item.end } : [];
    });

/** Cargo's examples are there to be read, and in a compiler test `//~^` counts lines. */
const keepsEveryComment = memoize(
  ({ path, comments }: AdaptedSource): boolean =>
    /(^|\/)examples\//.test(path) || comments.some(({ body }) => /^(\[[\w,-]+\])?~[\^v| ]/.test(body)),
);

/** A comment on a `cfg` names the case that it selects. */
function roleOf({ end }: Comment, source: AdaptedSource): CommentRole | undefined {
  const namesCase = /^[ \t]*\r?\n\s*#\[cfg\((?!test\))/.test(source.text.slice(end, end + 120));
  return namesCase || keepsEveryComment(source) ? "documentation" : undefined;
}

/** rustfmt sorts neighbouring imports, and folds a block that is one expression onto a line or drops its braces. */
function shapesLayout(comments: Span, { before, after, holder }: Gap, { lines }: AdaptedSource): boolean {
  if (is(holder, "block") && holder.children.length === 1 && !is(holder.parent, "function_item", ...LOOPS))
    return !is(holder.children[0]?.parts.at(-1), ";");
  const isBetweenImports =
    is(before, ";") && is(before?.parent, ...SORTED) && (is(after, "#") || !!closest(after, ...SORTED));
  return (
    isBetweenImports &&
    !lines.isBlank(lines.lineAt(comments.start) - 1) &&
    !lines.isBlank(lines.lastLineOf(comments) + 1)
  );
}

export const rust: Adapter = {
  grammar: {
    name: "tree-sitter-rust",
    comments: ["line_comment", "block_comment"],
    readComment: slashComments(/^\/(\/\/(?!\/)|\*\*(?![*/])|[/*]!)/),
  },
  keywords: `as async await break const continue crate dyn else enum extern false fn for if impl in let loop match mod
    move mut pub ref return self Self static struct super trait true type unsafe use where while`,
  literals: ["string_literal", "raw_string_literal", "char_literal"],
  // A macro can see how its input is spaced.
  verbatim: ["token_tree", "token_tree_pattern", "lifetime", "label"],
  lists: [
    "arguments",
    "parameters",
    "array_expression",
    "field_declaration_list",
    "enum_variant_list",
    "use_list",
  ],
  bodies: ["source_file", "block", "declaration_list", "match_block"],
  notAtTopLevel: /^let_declaration$/,

  kinds: {
    use_declaration: "import",
    extern_crate_declaration: "import",
    function_item: "function",
    closure_expression: "function",
    trait_item: "class",
    struct_item: "class",
    enum_item: "class",
    const_item: "declaration",
    static_item: "declaration",
    type_item: "declaration",
    assignment_expression: "assignment",
    compound_assignment_expr: "assignment",
    function_signature_item: "member",
    field_declaration: "member",
    field_initializer: "member",
    enum_variant: "member",
    if_expression: "if",
    ...Object.fromEntries(LOOPS.map((type) => [type, "loop"])),
    match_expression: "switch",
    match_arm: "case",
    return_expression: "return",
    break_expression: "jump",
    continue_expression: "jump",
    empty_statement: "nothing",
  },
  isStatement: (node) =>
    !is(node, "attribute_item", "label") &&
    (is(node.parent, "source_file", "block") ||
      (is(node.parent, "declaration_list") && is(node.parent?.parent, "mod_item"))),
  describe(node, source) {
    switch (node.type) {
      case "impl_item":
        return { kind: "class", name: source.textOf(field(node, "type")), head: field(node, "type") };
      case "mod_item":
        return { kind: field(node, "body") ? "other" : "import" };
      case "let_declaration":
        return { kind: "declaration", name: source.textOf(field(node, "pattern")) };
      case "call_expression":
        return callTo(source.textOf(field(node, "function")));
      case "macro_invocation": {
        const name = source.textOf(field(node, "macro"));
        return PANICS.test(name) ? { kind: "throw" } : callTo(name);
      }
      default:
        return undefined;
    }
  },
  parametersIn: (parameter) =>
    is(parameter, "self_parameter", "attribute_item") ? [] : [field(parameter, "pattern") ?? parameter],
  startOf: (node) => (attributesOf(node)[0] ?? node).start,

  directives: anyOf(
    "",
    /^\/[/*]\s*(SAFETY|Safety)\b|\b(SAFETY|[Ss]afety):/,
    // Compiler tests, FileCheck, mdBook's excerpts, and coverage tools.
    /^\/\/(\[[\w,-]+\])?[~@](?!~~)|^\/\/\s*(CHECK(-[A-Z]+)?|ANCHOR(_END)?|cbindgen|compile-flags|edition|aux-build):/,
    /^\/\/\s*((run|check|build)-(pass|fail)\s*$|(ignore-)?tidy-|(LCOV|GRCOV)_EXCL|grcov-excl|cov:|@has\b)/,
  ),
  roleOf,
  shapesLayout,

  exports: (source) => exportsIn(source, source.root),
  assertions: (source) =>
    source
      .nodes("macro_invocation")
      .filter((call) => /(^|::)(prop_)?assert/.test(source.textOf(field(call, "macro"))))
      .map((call) => [call]),
  testCode: testCodeOf,
  errors: ({ root, text }) =>
    childOfType(root, "shebang") && !text.startsWith("#!") ? ["a `#!` line is not the first"] : [],
};

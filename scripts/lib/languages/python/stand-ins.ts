import { Skipped } from "../source.ts";
import { applyReplacements, byStart, overlapping, type Replacement } from "../text.ts";
import type { ParsedModule, TreeParser } from "../tree-sitter/parser.ts";
import type { Node } from "./ast.ts";
import { type Token, tokensOf } from "./tokens.ts";

// The grammar refuses some valid Python. It is then shown other tokens of the same length in those places, and the
// nodes get their true types back. Every node's text is read from the real file, so programs that differ still do.

interface StandIn extends Replacement {
  /** The type of the node that it must give, and the true one. Layout gives no node. */
  types?: [parsed: string, real: string];
}

const BEFORE_OPERAND = /^(\n|[,[;:=]|[-+*/%&|^@]=|in|return|yield)$/;
const BEFORE_TYPE = /^([:|[,]|->)$/;
const KEYWORD = /^(not|await|yield|lambda|return|for|if|in|else|del|assert|raise|with|None|True|False|\d.*)$/;

const standIn = ({ start, end }: Token, character: string, types?: StandIn["types"]): StandIn => ({
  start,
  end,
  text: character.repeat(end - start),
  ...(types && { types }),
});

/** Inside brackets the grammar takes a line that is indented less for the end of the block. */
function withoutInnerLayout(tokens: readonly Token[]): { code: Token[]; layout: Token[] } {
  const [code, layout]: [Token[], Token[]] = [[], []];
  let depth = 0;
  for (const token of tokens) {
    if (/^[([{]$/.test(token.text)) depth += 1;
    else if (/^[)\]}]$/.test(token.text)) depth -= 1;
    if (depth > 0 && (token.kind === "comment" || token.kind === "newline")) layout.push(token);
    else if (token.kind !== "comment") code.push(token);
  }
  return { code, layout };
}

function standInsFor(code: readonly Token[]): StandIn[] {
  const standIns: StandIn[] = [];
  const open: string[] = [];
  const textAt = (index: number): string => code[index]?.text ?? "\n";
  const startsStatement = (index: number): boolean => /^[\n;:]$/.test(textAt(index - 1));
  const declaresName = (index: number): boolean =>
    /^(def|class)$/.test(textAt(index)) || (textAt(index) === "type" && startsStatement(index));
  const opensMatch = (index: number): boolean => {
    if (textAt(index) !== "match" || textAt(index - 1) !== "\n") return false;
    let last = index;
    while (textAt(last + 1) !== "\n") last += 1;
    return textAt(last) === ":";
  };
  for (const [index, token] of code.entries()) {
    const [before, after] = [textAt(index - 1), textAt(index + 1)];
    if (/^[([{]$/.test(token.text)) {
      const isTypeParameters =
        token.text === "[" && code[index - 1]?.kind === "word" && declaresName(index - 2);
      open.push(isTypeParameters ? "type parameters" : token.text);
    } else if (/^[)\]}]$/.test(token.text)) {
      open.pop();
    } else if (token.text === "=" && open.at(-1) === "type parameters") {
      // A default, read as a bound.
      standIns.push(standIn(token, ":", [":", "="]));
    } else if (token.text === "*" && ((open.at(-1) ?? "[") === "[" || before === ":")) {
      // Outside a call, the grammar unpacks only what starts with a name.
      const unpacksLiteral = /^([([{]|await)$/.test(after) || code[index + 1]?.kind === "string";
      if ((unpacksLiteral && BEFORE_OPERAND.test(before)) || opensMatch(index - 1))
        standIns.push(standIn(token, "-", ["-", "*"]));
    } else if (
      token.kind === "word" &&
      after === "[" &&
      BEFORE_TYPE.test(before) &&
      !KEYWORD.test(token.text)
    ) {
      // In an annotation, little may follow a name's subscript, and it may hold no slice. A number's is an expression.
      standIns.push(standIn(token, "1", ["integer", "identifier"]));
    }
  }
  return standIns;
}

/** Strings count as one token, so that no stand-in can hide in one. */
const leavesOf = (node: Node): Node[] =>
  node.type === "string" || node.parts.length === 0 ? [node] : node.parts.flatMap(leavesOf);

/** Says whether each stand-in was read as it was meant. */
function restoreTypes({ root }: ParsedModule, standIns: readonly StandIn[]): boolean {
  const leaves = leavesOf(root);
  return standIns.every((span) => {
    const [leaf, other] = overlapping(leaves, span);
    if (!span.types) return leaf === undefined;
    const [parsed, real] = span.types;
    if (other || leaf?.type !== parsed || leaf.start !== span.start || leaf.end !== span.end) return false;
    leaf.type = real;
    if (real !== "*") return true;
    if (leaf.parent?.type !== "unary_operator") return false;
    leaf.parent.type = "list_splat";
    for (const part of leaf.parent.parts) part.field = null;
    return true;
  });
}

/** For a text that is valid Python, although the grammar refuses it. */
export function parseWithStandIns(parse: TreeParser, text: string): ParsedModule | undefined {
  const { code, layout } = withoutInnerLayout(tokensOf(text));
  const standIns = [...layout.map((token) => standIn(token, " ")), ...standInsFor(code)];
  const parsed = parse(applyReplacements(text, standIns));
  if (parsed instanceof Skipped || !restoreTypes(parsed, standIns)) return undefined;
  const blanked = layout
    .filter(({ kind }) => kind === "comment")
    .map(({ start, end, text: raw }) => ({ start, end, style: "line" as const, body: raw.slice(1) }));
  return { ...parsed, comments: [...parsed.comments, ...blanked].sort(byStart) };
}

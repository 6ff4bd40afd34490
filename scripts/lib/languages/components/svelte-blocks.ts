import { type Block, Cursor, isInOtherSyntax, Unclosed } from "./cursor.ts";

const IN_MARKUP = /<!--|\{\s*(#|\/(?![/*]))?|<(\/?)([a-z][^\s/>]*)/gi;
const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//y;
const STRING = /"(?:[^"\\\n]|\\[\s\S])*"|'(?:[^'\\\n]|\\[\s\S])*'/;
/** A slash starts one only where a value is due. */
const REGEX = /\/(?<=(?:[(,=:[!&|?{;]|=>|#if|\breturn)\s*\/)(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\//;
const IN_CODE = new RegExp(`[{}\`]|${COMMENT.source}|${STRING.source}|${REGEX.source}`, "g");
const IN_TEMPLATE_LITERAL = /\\[\s\S]|`|\$\{/g;
const VOID = /^(area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr)$/;
/** Stands for `{#if}` and the like among the names of the open elements. */
const LOGIC_BLOCK = "{#";

/** Moves past the `}` that ends some JavaScript. */
function skipExpression(cursor: Cursor): void {
  const start = cursor.offset;
  const open = ["{"];
  while (open.length > 0) {
    const isInLiteral = open.at(-1) === "`";
    const piece = cursor.take(isInLiteral ? IN_TEMPLATE_LITERAL : IN_CODE)?.[0];
    if (piece === undefined) throw new Unclosed("`{`", start);
    if (piece === (isInLiteral ? "`" : "}")) open.pop();
    else if (["{", "${", "`"].includes(piece)) open.push(piece);
  }
}

/** In a tag: a comment, an expression, or a quoted value, whose expressions may have quotes of their own. */
function skipCodeInTag(cursor: Cursor): boolean {
  if (cursor.take(COMMENT)) return true;
  const opener = cursor.take(/["'{]/y)?.[0];
  if (opener === "{") skipExpression(cursor);
  else if (opener) {
    const end = opener === '"' ? /["{]/g : /['{]/g;
    while (cursor.text[cursor.close("a quote", end)] === "{") skipExpression(cursor);
  }
  return opener !== undefined;
}

/**
 * The top-level scripts and styles of a `.svelte` file, and a template that a preprocessor fills in.
 * A script inside an element or a logic block is part of the page, and not of the component.
 */
export function svelteBlocks(text: string): Block[] {
  const cursor = new Cursor(text);
  const blocks: Block[] = [];
  const open: { name: string; offset: number; holdsScript?: boolean }[] = [];
  const close = (name: string): void => {
    // The elements inside it may leave out their closing tags, as `<li>` does.
    const index = open.findLastIndex((element) => element.name === name);
    if (index >= 0) open.length = index;
  };
  const enter = (name: string, offset: number): void => {
    const [outermost] = open;
    const mayBeBlock = /^(script|style)$/.test(name) || (name === "template" && !outermost);
    const tag =
      mayBeBlock && !outermost ? cursor.readTag(name) : cursor.readTag(name, () => skipCodeInTag(cursor));
    const isBlock = mayBeBlock && (name !== "template" || isInOtherSyntax(tag) || tag.attributes.has("src"));
    if (isBlock && !outermost) blocks.push(cursor.readRaw(tag));
    else if (isBlock || name === "textarea") cursor.readRaw(tag);
    else if (!tag.isSelfClosing && !VOID.test(name)) open.push({ name, offset });
    if (outermost && name === "script") outermost.holdsScript = true;
  };

  for (let next = cursor.take(IN_MARKUP); next; next = cursor.take(IN_MARKUP)) {
    const [piece, sigil, slash, name] = next;
    if (piece === "<!--") cursor.skipComment();
    else if (name === undefined) skipExpression(cursor);
    else if (slash) close(name);
    else enter(name, next.index);
    if (sigil === "#") open.push({ name: LOGIC_BLOCK, offset: next.index });
    if (sigil === "/") close(LOGIC_BLOCK);
  }
  // Then that script may be the component's after all.
  if (open[0]?.holdsScript) throw new Unclosed("an element around a <script>", open[0].offset);
  return blocks;
}

import { type Block, Cursor, isInOtherSyntax, type Tag, Unclosed } from "./cursor.ts";

const AT_TOP_LEVEL = /<!--|<([a-z][^\s/>]*)/gi;
const IN_TEMPLATE = /<!--|\{\{|<(\/?)([a-z][^\s/>]*)/gi;
const HOLDS_TEXT = /^(script|style|textarea|title)$/;

function readTemplate(cursor: Cursor, tag: Tag): Block {
  const start = cursor.offset;
  let depth = 1;
  for (let next = cursor.take(IN_TEMPLATE); next; next = cursor.take(IN_TEMPLATE)) {
    const [piece, slash, name] = next;
    if (piece === "<!--") cursor.skipComment();
    else if (name === undefined) cursor.close("`{{`", /\}\}/g);
    else {
      const inner = cursor.readTag(name);
      if (!slash && HOLDS_TEXT.test(name)) cursor.readRaw(inner);
      if (name === "template" && !inner.isSelfClosing) depth += slash ? -1 : 1;
      if (depth === 0) return { tag, start, end: next.index };
    }
  }
  throw new Unclosed("<template>", start);
}

/** The top-level elements of a `.vue` file. Only an HTML template holds markup; any other holds text. */
export function vueBlocks(text: string): Block[] {
  const cursor = new Cursor(text);
  const blocks: Block[] = [];
  for (let next = cursor.take(AT_TOP_LEVEL); next; next = cursor.take(AT_TOP_LEVEL)) {
    const [, name] = next;
    if (name === undefined) {
      cursor.skipComment();
      continue;
    }
    const tag = cursor.readTag(name);
    const holdsMarkup = name === "template" && !tag.isSelfClosing && !isInOtherSyntax(tag);
    blocks.push(holdsMarkup ? readTemplate(cursor, tag) : cursor.readRaw(tag));
  }
  return blocks;
}

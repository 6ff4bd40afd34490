import { Skipped } from "../source.ts";
import { Lines, type Span } from "../text.ts";
import { type Block, isInOtherSyntax, Unclosed } from "./cursor.ts";
import type { Framework } from "./framework.ts";
import { svelteBlocks } from "./svelte-blocks.ts";
import { vueBlocks } from "./vue-blocks.ts";

const WORDS_WITH_HYPHENS = /[\p{ID_Continue}$-]+/gu;

export function blocksOf(framework: Framework, text: string): Block[] | Skipped {
  try {
    return framework === "vue" ? vueBlocks(text) : svelteBlocks(text);
  } catch (error) {
    if (!(error instanceof Unclosed)) throw error;
    return new Skipped(`does not parse (line ${new Lines(text).lineAt(error.offset)}: ${error.message})`);
  }
}

/** What lies before, between and after some spans. */
export const spansAround = (spans: readonly Span[], length: number): Span[] =>
  [...spans, { start: length }].map(({ start }, index) => ({
    start: spans[index - 1]?.end ?? 0,
    end: start,
  }));

/** `v-focus` can mean `vFocus`, `my-list` can mean `MyList`, `a-b` is a subtraction, and `$cart` reads `cart`. */
function meaningsOf(written: string): string[] {
  const camel = written.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
  const words = written.split("-");
  const pascal = camel.charAt(0).toUpperCase() + camel.slice(1);
  return [camel, pascal, ...words, ...words.map((word) => word.replace(/^\$/, ""))];
}

/**
 * Whether anything outside the scripts may use a name. Every word counts, wherever it stands, so no
 * directive or syntax that a framework adds later can hide a use.
 */
export function namesInMarkup(text: string, blocks: readonly Block[]): (name: string) => boolean {
  const isUnreadable = ({ tag }: Block): boolean =>
    tag.name === "template" ? isInOtherSyntax(tag) || tag.attributes.has("src") : isExternalScript({ tag });
  if (blocks.some(isUnreadable)) return () => true;
  const usesNoNames = ({ tag, start, end }: Block): boolean =>
    tag.name === "script" || (tag.name === "style" && !text.slice(start, end).includes("bind"));
  const written = spansAround(blocks.filter(usesNoNames), text.length).flatMap(
    ({ start, end }) => text.slice(start, end).match(WORDS_WITH_HYPHENS) ?? [],
  );
  const names = new Set([...new Set(written)].flatMap(meaningsOf));
  return (name) => names.has(name);
}

export const isExternalScript = ({ tag }: Pick<Block, "tag">): boolean =>
  tag.name === "script" && tag.attributes.has("src");

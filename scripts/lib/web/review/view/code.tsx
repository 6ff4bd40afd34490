import { useSignal } from "@preact/signals";
import { literally } from "../../common/text.tsx";
import { piecesOf } from "../diff/pieces.ts";
import type { Line, Side } from "../diff/rows.ts";
import { changedSpans } from "../diff/words.ts";

const LONGEST_SHOWN = 2000;

interface Props {
  line: Line;
  side: Side;
  /** As JSON. */
  tokens: string | undefined;
}

export function Code({ line, side, tokens = "[]" }: Props) {
  const isWhole = useSignal(false);
  const { partner, lacksNewline } = line;
  // A carriage return is shown only where it is what changed.
  const showsReturn = partner !== undefined && partner.endsWith("\r") !== line.text.endsWith("\r");
  const trim = (text: string): string => (showsReturn ? text : text.replace(/\r$/, ""));
  const text = trim(line.text);
  const shown = isWhole.value ? text : text.slice(0, LONGEST_SHOWN);
  const [old, current] = side === "old" ? [text, trim(partner ?? "")] : [trim(partner ?? ""), text];
  const changed = partner === undefined ? [] : changedSpans(old, current, side);
  return (
    <span class="code" data-side={side}>
      {piecesOf(shown, JSON.parse(tokens), changed).map(({ isChanged, pieces }) => {
        const parts = pieces.map(({ text, scope }) =>
          scope ? <span class={scope}>{literally(text)}</span> : literally(text),
        );
        return isChanged ? <mark>{parts}</mark> : parts;
      })}
      {shown !== text && (
        <button type="button" class="unseen" onClick={() => (isWhole.value = true)}>
          Show {(text.length - shown.length).toLocaleString("en")} more characters
        </button>
      )}
      {lacksNewline && <span class="unseen">no newline at the end</span>}
    </span>
  );
}

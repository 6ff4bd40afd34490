import { useLayoutEffect, useRef } from "preact/hooks";
import { MAX_COMMENT_LENGTH } from "../../../../../schemas/limits.ts";
import { discard, focused, typed } from "../model/drafts.ts";

interface Props {
  id: string;
  label: string;
  action: string;
  onSend(text: string): void;
}

export function Composer({ id, label, action, onSend }: Props) {
  const box = useRef<HTMLTextAreaElement>(null);
  const text = typed.value[id] ?? "";
  const excess = text.length - MAX_COMMENT_LENGTH;
  const canSend = text.trim() !== "" && excess <= 0;
  const send = (): void => {
    if (canSend) onSend(text.trimEnd());
  };
  useLayoutEffect(() => {
    if (focused.value !== id) return;
    box.current?.focus({ preventScroll: true });
    box.current?.parentElement?.scrollIntoView({ block: "nearest" });
  }, [focused.value === id]);
  return (
    <div class="composer">
      <textarea
        ref={box}
        aria-label={label}
        placeholder={label}
        value={text}
        onInput={({ currentTarget }) => (typed.value = { ...typed.value, [id]: currentTarget.value })}
        onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) => {
          if (key === "Enter" && (ctrlKey || metaKey)) send();
          if (key === "Escape" && text.trim() === "") discard(id);
          else if (key === "Escape") currentTarget.blur();
        }}
      />
      <div class="actions">
        <span class={excess > 0 ? "bad" : "muted hint"}>
          {excess > 0 ? `${excess} characters too long` : "Ctrl or ⌘ + Enter sends"}
        </span>
        <button type="button" onClick={() => discard(id)}>
          Cancel
        </button>
        <button type="button" class="primary" disabled={!canSend} onClick={send}>
          {action}
        </button>
      </div>
    </div>
  );
}

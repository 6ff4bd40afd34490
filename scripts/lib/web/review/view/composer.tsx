import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { MAX_COMMENT_LENGTH } from "../../../../../schemas/limits.ts";
import { discard, type FocusRequest, focusRequest, typed } from "../model/drafts.ts";

interface Props {
  id: string;
  label: string;
  action: string;
  onSend(text: string): void;
}

/** Takes the focus when asked, and keeps it through a redraw. The function that it returns gives the focus back. */
function useFocus(id: string, box: RefObject<HTMLTextAreaElement | null>): () => void {
  const opener = useRef<Element | null>(null);
  const request = focusRequest.value?.id === id ? focusRequest.value : undefined;
  useLayoutEffect(() => {
    const field = box.current;
    if (!request || !field) return;
    focusRequest.value = undefined;
    if (document.activeElement !== field) opener.current = document.activeElement;
    field.focus({ preventScroll: true });
    if (request.selection) field.setSelectionRange(...request.selection);
    else field.parentElement?.scrollIntoView({ block: "nearest" });
  }, [request]);
  useLayoutEffect(() => {
    const field = box.current;
    return () => {
      if (!field || document.activeElement !== field) return;
      const handover: FocusRequest = { id, selection: [field.selectionStart, field.selectionEnd] };
      focusRequest.value = handover;
      // A box that is not drawn again at once must not take the focus later.
      setTimeout(() => {
        if (focusRequest.value === handover) focusRequest.value = undefined;
      });
    };
  }, []);
  return () => {
    const home = box.current?.closest<HTMLElement>("[tabindex='-1']");
    const isAtHome = opener.current instanceof HTMLElement && home?.contains(opener.current);
    (isAtHome ? (opener.current as HTMLElement) : home)?.focus({ preventScroll: true });
  };
}

export function Composer({ id, label, action, onSend }: Props) {
  const box = useRef<HTMLTextAreaElement>(null);
  const text = typed.value[id] ?? "";
  const excess = text.length - MAX_COMMENT_LENGTH;
  const canSend = text.trim() !== "" && excess <= 0;
  const leave = useFocus(id, box);
  const send = (): void => {
    if (!canSend) return;
    leave();
    onSend(text.trimEnd());
  };
  const cancel = (): void => {
    leave();
    discard(id);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.isComposing) return;
    if (event.key === "Escape") (text.trim() === "" ? cancel : leave)();
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    // The key would otherwise press the button that the focus goes back to.
    event.preventDefault();
    send();
  };
  return (
    <div class="composer">
      <textarea
        ref={box}
        aria-label={label}
        placeholder={label}
        value={text}
        onInput={({ currentTarget }) => (typed.value = { ...typed.value, [id]: currentTarget.value })}
        onKeyDown={onKeyDown}
      />
      <div class="actions">
        <span class={excess > 0 ? "bad" : "muted hint"}>
          {excess > 0 ? `${excess} characters too long` : "Ctrl or ⌘ + Enter sends"}
        </span>
        <button type="button" onClick={cancel}>
          Cancel
        </button>
        <button type="button" class="primary" disabled={!canSend} onClick={send}>
          {action}
        </button>
      </div>
    </div>
  );
}

import { type Signal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { fileId } from "../model/navigation.ts";

const waiting = new WeakMap<Element, Signal<boolean>>();

const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      const wasNear = waiting.get(target);
      if (wasNear && isIntersecting) wasNear.value = true;
    }
  },
  { rootMargin: "800px 0px" },
);

interface Props {
  /** For a file, which can take the focus even before it is drawn. */
  path?: string;
  class: string;
  /** About how many lines of code it is high. */
  height: number;
  isWanted: boolean;
  text(): string;
  draw(): ComponentChildren;
}

/** Until the reader comes near it is one piece of plain text, which costs little and can still be searched. */
export function Deferred({ path, class: name, height, isWanted, text, draw }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const wasNear = useSignal(isWanted);
  const isDrawn = wasNear.value || isWanted;
  useEffect(() => {
    const target = element.current;
    if (wasNear.value || !target) return;
    waiting.set(target, wasNear);
    observer.observe(target);
    return () => observer.unobserve(target);
  }, [wasNear.value]);
  return (
    <div
      {...(path !== undefined && { id: fileId(path), "data-path": path, tabIndex: -1 })}
      ref={element}
      class={isDrawn ? name : `${name} pending`}
      style={{ "--rows": height }}
    >
      {isDrawn ? draw() : text()}
    </div>
  );
}

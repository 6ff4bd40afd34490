import type { ComponentChildren } from "preact";
import { go } from "../model/navigation.ts";

interface Props {
  to: string;
  class?: string;
  isCurrent?: boolean;
  children: ComponentChildren;
}

export const Link = ({ to, isCurrent, ...rest }: Props) => (
  <a
    {...rest}
    href={to}
    aria-current={isCurrent ? "page" : undefined}
    onClick={(event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      go(to);
    }}
  />
);

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

function moveFocus(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
  const step = STEPS[event.key];
  // Alt and an arrow is the browser's Back or Forward.
  if (!step || event.altKey || event.metaKey) return;
  const buttons = [...event.currentTarget.querySelectorAll("button")];
  buttons[buttons.indexOf(event.target as HTMLButtonElement) + step]?.focus();
  event.preventDefault();
}

/** Makes a group of buttons one stop for Tab. The arrow keys move among them. */
export const arrowKeyGroup = (label: string) =>
  ({ role: "toolbar", "aria-label": label, onKeyDown: moveFocus }) as const;

export const tabIndexAt = (position: number): number => (position === 0 ? 0 : -1);

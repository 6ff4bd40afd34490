export const FINDINGS_ID = "findings";

/** Brings the list into view, so that the next Tab goes into it. */
export function focusFindings(): void {
  const heading = document.getElementById(FINDINGS_ID);
  heading?.focus({ preventScroll: true });
  heading?.closest("section")?.scrollIntoView();
}

/** For a click that changes the list, and takes its own button away. */
export function showFindings(change: () => void): void {
  change();
  requestAnimationFrame(focusFindings);
}

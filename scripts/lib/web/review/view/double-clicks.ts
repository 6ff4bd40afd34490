const CONTROL = "button, a, summary, label, [type=checkbox]";
/** Where each of several quick clicks is meant. */
const REPEATABLE = ".gap .arrows";

/**
 * Makes a double click on a control count once. The first click often changes what is under the pointer,
 * so the second would press Resolve after Comment, or Withdraw after Confirm.
 */
export function ignoreSecondClicks(): void {
  let beganOnControl = false;
  const filter = (event: MouseEvent): void => {
    const { type, detail: clicks, target } = event;
    if (!(target instanceof Element)) return;
    if (type === "mousedown" && clicks === 1) beganOnControl = target.closest(CONTROL) !== null;
    if (clicks < 2 || !beganOnControl || target.closest(REPEATABLE)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  for (const type of ["mousedown", "click"] as const) addEventListener(type, filter, { capture: true });
}

import { code } from "./tester.ts";

/** A function that is long enough to count as a clone, with parts to vary. */
export const similarity = (
  name,
  { left = "left", message = "lengths differ", extra = "", root = "Math.sqrt" } = {},
) =>
  code`
  export function NAME(LEFT, right) {
    if (LEFT.length !== right.length) throw new Error("MESSAGE");
    let dot = 0;
    let norm = 0;
    for (let i = 0; i < LEFT.length; i++) {
      dot += LEFT[i] * right[i];
      norm += LEFT[i] * LEFT[i] + right[i] * right[i];
    }EXTRA
    return dot / ROOT(norm);
  }`.replace(
    /NAME|LEFT|MESSAGE|EXTRA|ROOT/g,
    (hole) => ({ NAME: name, LEFT: left, MESSAGE: message, EXTRA: extra, ROOT: root })[hole],
  );

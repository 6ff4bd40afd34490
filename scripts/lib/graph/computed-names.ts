/** The fixed start and end of a name that code puts together, as `on` in `"on" + event`. */
export interface ComputedName {
  start: string;
  end: string;
}

export const ANY_NAME: ComputedName = { start: "", end: "" };

/** Whether a computed name has a fixed part, and may come out as this name. */
export const pointsTo = ({ start, end }: ComputedName, name: string): boolean =>
  start + end !== "" && name.startsWith(start) && name.endsWith(end);

export const isWhollyUnknown = ({ start, end }: ComputedName): boolean => start + end === "";

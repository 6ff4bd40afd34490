import type { ParsedChange } from "../grade.ts";
import { Hold } from "../hold.ts";

/** A cleanup must not leave code that a reviewer would send back. This says nothing about behaviour. */
export function checkStyle({ before, after }: ParsedChange): Hold | undefined {
  const added = before && after?.awkwardnessBeyond?.(before);
  return added ? new Hold("protected", `the edit writes ${added}, which is not a cleanup`) : undefined;
}

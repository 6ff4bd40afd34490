import * as z from "zod/mini";
import english from "zod/v4/locales/en.js";

// zod/mini starts faster than zod, and ships without messages.
z.config(english());

export const severities = ["high", "medium", "low"] as const;
export const Severity = z.enum(severities);
export type Severity = z.infer<typeof Severity>;

/** Strongest first. */
export const evidenceLevels = ["inert", "proven", "compared", "tested", "unproven"] as const;
export const Evidence = z.enum(evidenceLevels);
export type Evidence = z.infer<typeof Evidence>;

export const DEFAULT_MIN_EVIDENCE: Evidence = "tested";

export const MAX_SECONDS = 86_400;

export const Category = z.string().check(z.regex(/^tc-(0[1-9]|1\d|2[0-4])$/, "expected tc-01 to tc-24"));
export const Position = z.int().check(z.minimum(1));
export const Text = z.string().check(z.minLength(1, "expected some text"));
/** A glob. A much longer one would be too large for a regular expression. */
export const Pattern = Text.check(z.maxLength(4096));

export const isAsSevere = (severity: Severity, floor: Severity): boolean =>
  severities.indexOf(severity) <= severities.indexOf(floor);

export const isAsStrong = (evidence: Evidence, floor: Evidence): boolean =>
  evidenceLevels.indexOf(evidence) <= evidenceLevels.indexOf(floor);

/** The first problem in a value that failed its schema, as `field: what is wrong`. */
export function describeProblem(error: z.core.$ZodError): string {
  const [issue] = error.issues;
  if (!issue) return "invalid";
  return issue.path.length > 0 ? `${issue.path.join(".")}: ${issue.message}` : issue.message;
}

/** Far beyond any real data, and far within what recursion such as JSON.stringify's survives. */
const MAX_DEPTH = 200;
export const TOO_DEEP = `nested more than ${MAX_DEPTH} deep`;

function isTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth >= MAX_DEPTH || Object.values(value).some((inner) => isTooDeep(inner, depth + 1));
}

type Validated<Data> = { data: Data; problem?: undefined } | { data?: undefined; problem: string };

/** Checks a value that came from outside. It never throws. */
export function validate<Data>(schema: z.ZodMiniType<Data>, value: unknown): Validated<Data> {
  if (isTooDeep(value)) return { problem: TOO_DEEP };
  try {
    const { data, error } = schema.safeParse(value);
    return error ? { problem: describeProblem(error) } : { data };
  } catch (error) {
    // zod passes its issues as arguments, and there is room for only so many.
    if (error instanceof RangeError) return { problem: "too many wrong values to list" };
    throw error;
  }
}

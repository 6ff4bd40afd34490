/** What each stage's output is called in a run directory. */
export const ARTIFACTS = {
  files: "files.jsonl",
  wave: (number: number): string => `findings-wave${number}.jsonl`,
  collected: "findings.jsonl",
  deduped: "findings-deduped.jsonl",
  classified: "findings-severity.jsonl",
  verified: "findings-verified.jsonl",
  report: "findings.md",
  challenged: "findings-review.jsonl",
  /** The challenge's input, kept when its corrections replace the findings. */
  unchallenged: "findings-unchallenged.jsonl",
  /** Why the challenge failed the first review. */
  objections: "objections.json",
  applied: "findings-applied.jsonl",
  reviews: "reviews",
  /** What the review skipped and dropped, for the reports. */
  coverage: "review.json",
} as const;

export const WAVE_FILE = /^findings-wave\d+\.jsonl$/;

/** The categories that code must tell apart. references/categories.json describes them all. */
export const CATEGORY = {
  nestedPyramid: "tc-03",
  godFunction: "tc-04",
  silentFailure: "tc-05",
  badName: "tc-09",
  duplicate: "tc-12",
  commentedOutCode: "tc-13",
  deadCode: "tc-14",
  overAbstraction: "tc-15",
  redundantGuard: "tc-16",
  speculative: "tc-17",
  narration: "tc-18",
  redundantDocs: "tc-19",
  namingDrift: "tc-20",
  compactOverClear: "tc-21",
  specialCase: "tc-22",
  ceremony: "tc-23",
  diagnostic: "tc-24",
} as const;

type Name = keyof typeof CATEGORY;

const CLEANUPS: Name[] = [
  "deadCode",
  "overAbstraction",
  "redundantGuard",
  "speculative",
  "narration",
  "redundantDocs",
  "namingDrift",
  "compactOverClear",
  "specialCase",
  "ceremony",
];

/** Traits belong to categories, since a model's finding has a category but no rule. */
const TRAITS = {
  /** It is reported in tests and benchmarks too. */
  appliesToTests: ["nestedPyramid", "badName", ...CLEANUPS],
  /** `clean` lists it even without a fix. Opinions on design are left to `audit`. */
  notedByClean: ["duplicate", "commentedOutCode", ...CLEANUPS],
  /** The hook gives it as a warning, and not as an opinion. */
  warnsInHook: ["silentFailure", "duplicate", "deadCode"],
  /** It needs every other file's clone hashes. */
  comparesFiles: ["duplicate"],
  /** Its fix deletes what never runs. */
  deletesUnused: ["commentedOutCode", "deadCode"],
  /** Its fix makes control flow simpler. */
  simplifiesFlow: ["nestedPyramid", "redundantGuard", "compactOverClear", "ceremony"],
  /** The prover makes its fixes in both versions first. The normal form sees through the other fixes by itself. */
  preparesProof: ["deadCode", "redundantGuard", "ceremony"],
  /** Whoever proposes it may delete a comment on their own judgement. */
  judgesComments: ["commentedOutCode", "narration", "redundantDocs"],
  /** Resolving it changes what the program does. */
  changesBehaviour: ["silentFailure", "speculative"],
} satisfies Record<string, Name[]>;

export type Trait = keyof typeof TRAITS;

/** Whether a rule or a finding has a trait. */
export const hasTrait = ({ cat }: { cat: string }, trait: Trait): boolean =>
  TRAITS[trait].some((name) => CATEGORY[name] === cat);

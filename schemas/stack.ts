import * as z from "zod/mini";
import { MAX_COMMENT_LENGTH } from "./limits.ts";
import { Pattern, Position, Text } from "./primitives.ts";
import { FORMAT } from "./stored.ts";

const Format = z.literal(FORMAT);
const Patterns = z._default(z.array(Pattern), []);
const Slug = z
  .string()
  .check(z.regex(/^[A-Za-z0-9]+([._-]+[A-Za-z0-9]+)*$/, "expected letters and digits, joined by hyphens"));
const ObjectId = z.string().check(z.regex(/^[0-9a-f]{40,64}$/, "expected a git object id"));

const lanes = ["behavior", "refactor", "proof", "cleanup", "policy", "docs"] as const;
export type Lane = (typeof lanes)[number];

const Prose = z.object({
  lane: z.enum([...lanes, ""]),
  claim: z.string(),
  safety: z.string(),
  rationale: z.string(),
  effect: z.string(),
  alternatives: z.string(),
  non_goals: z.string(),
  technique: z.string(),
});
export type Prose = z.infer<typeof Prose>;
export const SomeProse = z.partial(Prose);
export type SomeProse = z.infer<typeof SomeProse>;
export const proseFields = Object.keys(Prose.shape) as (keyof Prose)[];

/** Its prose is a draft, for the fields that `meta.json` leaves empty. */
const Slice = z.strictObject({
  slug: Slug,
  title: z.string().check(z.regex(/^(?=\s*\S)[^\0\n]*$/, "expected one line of text")),
  body: z._default(z.string().check(z.regex(/^[^\0]*$/, "expected text")), ""),
  globs: Patterns,
  removals: Patterns,
  changes: Patterns,
  /** Why it is put off. It is built after the slices that are not. */
  deferred: z.optional(Text),
  ...SomeProse.shape,
});
export type Slice = z.infer<typeof Slice>;

export const Slices = z.array(Slice).check(z.minLength(1, "expected at least one slice"));

const MetaSlice = z.looseObject({
  slug: Text,
  label: z._default(z.string(), ""),
  base: z._default(z.string(), ""),
  head: z._default(z.string(), ""),
  ...SomeProse.shape,
});
export type MetaSlice = z.infer<typeof MetaSlice>;

export const Meta = z.looseObject({
  format: z._default(Format, FORMAT),
  prefix: z.optional(Text),
  branches: z._default(z.array(Text), []),
  slices: z.array(MetaSlice),
  /** The prose of slices that a later cut left out, by slug. */
  retired: z.optional(z.record(z.string(), SomeProse)),
});
export type Meta = z.infer<typeof Meta>;

const TestResult = z.object({
  status: z.enum(["passed", "failed", "none"]),
  summary: z.string(),
  command: z.optional(z.string()),
  files: z.array(z.string()),
  lastLines: z.array(z.string()),
});
export type TestResult = z.infer<typeof TestResult>;

const BuiltSlice = z.object({
  slug: Text,
  branch: Text,
  commit: ObjectId,
  tree: ObjectId,
  test: TestResult,
  deferred: z.optional(Text),
});
export type BuiltSlice = z.infer<typeof BuiltSlice>;

const Version = z.object({ number: Position, base: ObjectId, tip: ObjectId, at: Text, digest: Text });
export type Version = z.infer<typeof Version>;

export const StackRecord = z.object({
  format: Format,
  prefix: Text,
  /** As the user named it. */
  baseName: Text,
  baseRef: z.optional(Text),
  base: ObjectId,
  tip: ObjectId,
  /** The branch that was cut, unless the tip was a bare commit. */
  source: z.optional(Text),
  slicesFile: Text,
  test: z.optional(z.object({ command: Text, seconds: z.number() })),
  builtAt: Text,
  slices: z.array(BuiltSlice),
  /** Written before the branches move, so it may name both the old commit and the new. */
  made: z.array(z.object({ branch: Text, commit: ObjectId })),
  versions: z.array(Version),
  title: z.optional(z.string()),
  pageFile: z.optional(Text),
});
export type StackRecord = z.infer<typeof StackRecord>;

/** A file of 2 MB has no more. */
const MAX_LINES = 2 ** 21;
const PageSide = z.optional(z.looseObject({ id: ObjectId }));

const TraceEnd = z.object({ path: Text, blob: ObjectId });
const Count = z.int().check(z.minimum(0), z.maximum(MAX_LINES));
const Edit = z.object({ oldAt: Count, removed: Count, newAt: Count, added: Count });

/** The parts of a published page that commands read. The rest is only passed on to the browser. */
export const PublishedPage = z.looseObject({
  format: Format,
  title: z.string(),
  version: Position,
  tip: ObjectId,
  slices: z.array(
    z.looseObject({
      slug: Text,
      prose: z.looseObject({ safety: z.string() }),
      files: z.array(z.looseObject({ path: Text, before: PageSide, after: PageSide })),
    }),
  ),
  texts: z.record(z.string(), z.string()),
  traces: z.optional(z.array(z.looseObject({ from: TraceEnd, to: TraceEnd, edits: z.array(Edit) }))),
});

const Deferral = z.object({
  kind: z.enum(["branch", "worktree", "workflow"]),
  name: Text,
  why: Text,
  /** The ref or commit that lacks the work. */
  target: Text,
});
export type Deferral = z.infer<typeof Deferral>;

export const Deferrals = z.object({ format: Format, deferred: z.array(Deferral) });

export const ServerAddress = z.object({
  format: Format,
  port: Position,
  token: z.string().check(z.minLength(32)),
});
export type ServerAddress = z.infer<typeof ServerAddress>;

export const ServerHealth = z.object({ pid: Position, browsers: z.int(), acknowledges: z.boolean() });
export type ServerHealth = z.infer<typeof ServerHealth>;

/** A line and its neighbours, without their indentation. */
const Landmark = z.object({ text: z.string(), above: z.array(z.string()), below: z.array(z.string()) });
export type Landmark = z.infer<typeof Landmark>;

const Anchor = z.object({
  side: z.enum(["old", "new"]),
  blob: ObjectId,
  start: Position,
  end: Position,
  code: z.array(z.string()),
  first: Landmark,
  last: Landmark,
});
export type Anchor = z.infer<typeof Anchor>;

const Message = z.string().check(z.regex(/\S/, "expected some text"), z.maxLength(MAX_COMMENT_LENGTH));
export const EventId = z.string().check(z.regex(/^[0-9a-z]{8,32}$/, "expected 8 to 32 letters and digits"));
const common = {
  format: Format,
  id: EventId,
  at: z.iso.datetime(),
  author: z.enum(["reviewer", "agent", "automatic"]),
  version: Position,
};

/** One line of a stack's log. Threads are what the log adds up to. */
export const ReviewEvent = z.discriminatedUnion("type", [
  z.object({
    ...common,
    type: z.literal("comment"),
    slice: Text,
    path: z.optional(Text),
    anchor: z.optional(Anchor),
    text: Message,
  }),
  z.object({ ...common, type: z.literal("reply"), thread: EventId, text: Message }),
  z.object({
    ...common,
    type: z.literal("resolve"),
    thread: EventId,
    commit: z.optional(ObjectId),
    why: z.optional(Message),
  }),
  z.object({ ...common, type: z.literal("reopen"), thread: EventId }),
  z.object({ ...common, type: z.literal("confirm"), slice: Text, safety: z.string() }),
]);
export type ReviewEvent = z.infer<typeof ReviewEvent>;

/** The ids of the reviewer's replies that `stack comments` has printed. */
export const Shown = z.object({ format: Format, replies: z.array(EventId) });

/** A page speaks only for the reviewer. */
export const ReviewerEvent = ReviewEvent.check(
  z.refine(({ author }) => author === "reviewer", { path: ["author"], message: 'expected "reviewer"' }),
);

/** A line of a download. The page of an earlier release did not name its stack. */
export const DownloadedEvent = z.intersection(ReviewerEvent, z.object({ stack: z.optional(Text) }));
export type DownloadedEvent = z.infer<typeof DownloadedEvent>;

export const InvokerWorkflows = z.array(
  z.looseObject({
    id: z.nullish(z.union([z.string(), z.number()])),
    name: z.nullish(z.string()),
    status: z.nullish(z.string()),
    featureBranch: z.nullish(z.string()),
  }),
);

export const ClaimAnswer = z.object({
  title: Text,
  claim: Text,
  lane: z.catch(z.nullable(z.enum(lanes)), null),
  safety: z.catch(z.string(), ""),
  rationale: z.catch(z.string(), ""),
});

export const StackWords = z.object({
  clipped: z.record(z.string(), z.string()),
  established: z.array(z.string()),
});

import * as z from "zod/mini";
import { Text } from "./primitives.ts";

/** The format of everything in the state directory. A release that changes it migrates the older ones. */
export const FORMAT = 1;

const workflows = ["tidy-code", "clean", "refactor", "apply"] as const;
export type Workflow = (typeof workflows)[number];

export const RunFile = z.looseObject({
  format: z.literal(FORMAT),
  workflow: z.string(),
  started: z.string(),
  options: z.record(z.string(), z.unknown()),
  progress: z.looseObject({
    steps: z.array(z.string()),
    finished: z.boolean(),
    plan: z.optional(z.string()),
  }),
});
export type RunFile = z.infer<typeof RunFile>;

/** What a request to the host is about, in the order of its prompt. A key is the hash of all that was said of one item. */
export const RequestItems = z.object({
  format: z.literal(FORMAT),
  items: z.array(z.object({ key: Text, name: z.string() })),
});
export type RequestItem = z.infer<typeof RequestItems>["items"][number];

const JournalEntry = z.object({
  path: Text,
  /** SHA-256 of the bytes; null when there is no file. */
  before: z.nullable(z.string()),
  after: z.nullable(z.string()),
  mode: z.int(),
  /** Entries of one group were edited together, and are only right together. */
  group: z.int(),
});
export type JournalEntry = z.infer<typeof JournalEntry>;

export const Journal = z.object({
  format: z.literal(FORMAT),
  /** Where the backups are, relative to the state directory. */
  folder: z.string().check(z.regex(/^[\w-]+\/[\w-]+$/)),
  entries: z.array(JournalEntry),
  /** Folders that the write made, outermost first. */
  folders: z.array(Text),
});
export type Journal = z.infer<typeof Journal>;

export const TrustRecord = z.object({
  format: z.literal(FORMAT),
  root: Text,
  /** SHA-256 of the settings that the user trusted. */
  settings: Text,
});
export type TrustRecord = z.infer<typeof TrustRecord>;

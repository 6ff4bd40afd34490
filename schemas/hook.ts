import * as z from "zod/mini";
import { Pattern, Text } from "./primitives.ts";
import { FORMAT } from "./stored.ts";

/** Worst first. */
export const levels = ["error", "warning", "info"] as const;
export const Level = z.enum(levels);
export type Level = z.infer<typeof Level>;

export const reaches = (level: Level, floor: Level): boolean =>
  levels.indexOf(level) <= levels.indexOf(floor);

const Count = z.int().check(z.minimum(0));

export const Diagnostic = z.object({
  /** From the root. */
  file: Text,
  /** Both 1-based; the column counts UTF-16 units. */
  line: z.int(),
  column: z.int(),
  severity: Level,
  source: z.string(),
  code: z.optional(z.string()),
  message: z.string(),
});
export type Diagnostic = z.infer<typeof Diagnostic>;

/** What a source failed to look at. That is never the same as clean. */
export const Gap = z.object({
  source: z.string(),
  files: z.array(z.string()),
  reason: z.string(),
  /** The next check may well succeed. */
  may_pass: z.optional(z.boolean()),
});
export type Gap = z.infer<typeof Gap>;

/** People edit this file, so every key has a default and unknown ones are kept. */
export const HookFile = z.looseObject({
  format: z._default(z.literal(FORMAT), FORMAT),
  enabled: z._default(z.boolean(), true),
  severity_filter: z._default(Level, "warning"),
  ignore_patterns: z._default(z.array(Pattern), []),
  ignore_codes: z._default(z.array(z.union([Text, z.number()])), []),
  last_check: z._default(
    z.nullable(
      z.object({
        timestamp: z.string(),
        files_checked: Count,
        issues_found: Count,
        issues_fixed: Count,
        not_checked: z._default(z.array(Gap), []),
      }),
    ),
    null,
  ),
  /** By agent, then by rule. */
  totals: z._default(
    z.record(z.string(), z.record(z.string(), z.object({ raised: Count, fixed: Count }))),
    {},
  ),
});
export type HookFile = z.infer<typeof HookFile>;

const CommitId = z.string().check(z.regex(/^[0-9a-f]{40,64}$/));

export const Baseline = z.object({
  format: z.literal(FORMAT),
  commit: CommitId,
  /** When it was taken, in seconds since 1970, as git counts. */
  time: Count,
  reflogLength: Count,
  stashes: z._default(z.array(CommitId), []),
  /** The source files that differed from that commit: the text, null if deleted, false if unreadable. */
  files: z.array(z.tuple([Text, z.union([z.string(), z.null(), z.literal(false)])])),
  /** What the MCP server reported then. It cannot be asked about the past. */
  mcp: z.optional(z.object({ files: z.array(z.string()), diagnostics: z.array(Diagnostic) })),
});
export type Baseline = z.infer<typeof Baseline>;

const RaisedIssue = z.object({ key: Text, file: Text, rule: z.string(), times: Count });
export type RaisedIssue = z.infer<typeof RaisedIssue>;

export const Session = z.object({
  format: z.literal(FORMAT),
  /** `answered`: its last stop was allowed, so what changes now is not its doing. */
  phase: z.enum(["opened", "working", "answered"]),
  blocksInRow: Count,
  /** A source failed at the last stop that was allowed. */
  wentUnchecked: z.boolean(),
  raised: z.array(RaisedIssue),
});
export type Session = z.infer<typeof Session>;

/** What holds for a whole session, over all its turns. */
export const SessionFacts = z.object({
  format: z.literal(FORMAT),
  /** The named agent that the session itself runs as. */
  agentType: z.optional(z.string()),
  /** What the user has been told goes unchecked. */
  told: z.array(z.string()),
});
export type SessionFacts = z.infer<typeof SessionFacts>;

export const DaemonRecord = z.object({
  format: z.literal(FORMAT),
  root: Text,
  pid: z.int().check(z.minimum(2)),
  started: z.string(),
  socket: Text,
  build: Text,
});
export type DaemonRecord = z.infer<typeof DaemonRecord>;

const OptionalText = z.nullish(z.string());
const Folder = z.string().check(z.regex(/^[^\0]*$/, "expected a path"));

/** The fields that the hook reads, of what any of the agents sends. */
export const AgentEvent = z.object({
  hook_event_name: OptionalText,
  session_id: OptionalText,
  agent_id: OptionalText,
  agent_type: OptionalText,
  cwd: z.nullish(Folder),
  source: OptionalText,
  // Cursor's.
  conversation_id: OptionalText,
  workspace_roots: z.nullish(z.array(Folder)),
  status: OptionalText,
});
export type AgentEvent = z.infer<typeof AgentEvent>;

/** As LSP has it, and as editors pass it on over MCP, with a word for the severity. 0-based. */
export const RangedDiagnostic = z.object({
  range: z.object({ start: z.object({ line: Count, character: Count }) }),
  message: z.union([z.string(), z.object({ value: z.string() })]),
  severity: z.nullish(z.union([z.number(), z.string()])),
  source: OptionalText,
  code: z.nullish(z.union([z.string(), z.number(), z.object({ value: z.union([z.string(), z.number()]) })])),
});
export type RangedDiagnostic = z.infer<typeof RangedDiagnostic>;

export const FileDiagnostics = z.object({
  uri: z.string(),
  version: z.nullish(z.number()),
  diagnostics: z.array(RangedDiagnostic),
});

/** The older shape of a `getDiagnostics` result, one a text block. 1-based. */
export const FlatDiagnostic = z.extend(z.omit(RangedDiagnostic, { range: true }), {
  filePath: z.string(),
  line: Count,
  character: Count,
});

export const PulledReport = z.object({ items: z.nullable(z.array(RangedDiagnostic)) });

export const TsserverResponse = z.object({
  body: z.array(
    z.object({
      text: z.string(),
      code: z.number(),
      category: z.string(),
      start: z.object({ line: Count, offset: Count }),
    }),
  ),
});

/** TypeScript 7 and tsserver each have a name for it. */
export const ProjectInfo = z.union([
  z.object({ configFilePath: z.string() }),
  z.object({ body: z.object({ configFileName: z.string() }) }),
]);

/** The part of `client/registerCapability` that names folders to watch. */
export const WatcherRegistrations = z.object({
  registrations: z.array(
    z.object({
      registerOptions: z.nullish(
        z.object({
          watchers: z.optional(
            z.array(z.object({ globPattern: z.union([z.string(), z.object({ baseUri: z.unknown() })]) })),
          ),
        }),
      ),
    }),
  ),
});

export const EditorLock = z.object({ workspaceFolders: z.array(z.string()), authToken: z.string() });

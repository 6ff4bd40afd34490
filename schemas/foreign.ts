import * as z from "zod/mini";

// The parts of other tools' reports that `import` reads.

const Count = z.int().check(z.minimum(0));

const Message = z.object({
  text: z.nullish(z.string()),
  id: z.nullish(z.string()),
  arguments: z.nullish(z.array(z.string())),
});

const ArtifactLocation = z.object({
  uri: z.nullish(z.string()),
  uriBaseId: z.nullish(z.string()),
  index: z.nullish(z.int()),
});
export type ArtifactLocation = z.infer<typeof ArtifactLocation>;

/** An offset of -1 means that there is none. */
const Region = z.object({
  startLine: z.nullish(Count),
  startColumn: z.nullish(Count),
  endLine: z.nullish(Count),
  endColumn: z.nullish(Count),
  charOffset: z.nullish(z.int()),
  charLength: z.nullish(Count),
  byteOffset: z.nullish(z.int()),
  byteLength: z.nullish(Count),
  snippet: z.nullish(z.object({ text: z.nullish(z.string()) })),
});
export type Region = z.infer<typeof Region>;

const Level = z.enum(["none", "note", "warning", "error"]);

const SarifFix = z.object({
  description: z.nullish(Message),
  artifactChanges: z.array(
    z.object({
      artifactLocation: ArtifactLocation,
      replacements: z.array(
        z.object({
          deletedRegion: Region,
          insertedContent: z.nullish(
            z.object({ text: z.nullish(z.string()), binary: z.nullish(z.string()) }),
          ),
        }),
      ),
    }),
  ),
});
export type SarifFix = z.infer<typeof SarifFix>;

const SarifResult = z.object({
  ruleId: z.nullish(z.string()),
  ruleIndex: z.nullish(z.int()),
  kind: z.nullish(z.string()),
  level: z.nullish(Level),
  baselineState: z.nullish(z.string()),
  message: Message,
  locations: z.nullish(
    z.array(
      z.object({
        physicalLocation: z.nullish(
          z.object({ artifactLocation: z.nullish(ArtifactLocation), region: z.nullish(Region) }),
        ),
      }),
    ),
  ),
  suppressions: z.nullish(z.array(z.object({ status: z.nullish(z.string()) }))),
  fixes: z.nullish(z.array(SarifFix)),
});
export type SarifResult = z.infer<typeof SarifResult>;

const SarifRule = z.object({
  id: z.string(),
  defaultConfiguration: z.nullish(z.object({ level: z.nullish(Level) })),
  messageStrings: z.nullish(z.record(z.string(), Message)),
});
export type SarifRule = z.infer<typeof SarifRule>;

const Notifications = z.nullish(z.array(z.object({ level: z.nullish(Level), message: z.nullish(Message) })));

const Invocation = z.object({
  executionSuccessful: z.nullish(z.boolean()),
  toolExecutionNotifications: Notifications,
  toolConfigurationNotifications: Notifications,
});

const Artifact = z.object({
  location: z.nullish(ArtifactLocation),
  hashes: z.nullish(z.object({ "sha-256": z.nullish(z.string()) })),
});

const SarifRun = z.object({
  tool: z.object({ driver: z.object({ name: z.string(), rules: z.nullish(z.array(SarifRule)) }) }),
  columnKind: z.nullish(z.enum(["utf16CodeUnits", "unicodeCodePoints"])),
  originalUriBaseIds: z.nullish(z.record(z.string(), ArtifactLocation)),
  artifacts: z.nullish(z.array(Artifact)),
  invocations: z.nullish(z.array(Invocation)),
  results: z.nullish(z.array(SarifResult)),
});
export type SarifRun = z.infer<typeof SarifRun>;

export const Sarif = z.object({ runs: z.array(SarifRun) });
export type Sarif = z.infer<typeof Sarif>;

const EslintFix = z.object({ range: z.tuple([z.int(), z.int()]), text: z.string() });

const EslintMessage = z.object({
  ruleId: z.nullish(z.string()),
  severity: z.int(),
  message: z.string(),
  line: z.nullish(Count),
  column: z.nullish(Count),
  endLine: z.nullish(Count),
  endColumn: z.nullish(Count),
  fix: z.nullish(EslintFix),
  suggestions: z.nullish(z.array(z.object({ desc: z.string(), fix: EslintFix }))),
});
export type EslintMessage = z.infer<typeof EslintMessage>;

export const EslintResults = z.array(
  z.object({
    filePath: z.string(),
    messages: z.array(EslintMessage),
    source: z.nullish(z.string()),
    output: z.nullish(z.string()),
  }),
);
export type EslintResults = z.infer<typeof EslintResults>;

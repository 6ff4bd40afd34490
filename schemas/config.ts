import * as z from "zod/mini";
import { Evidence, MAX_SECONDS, Pattern, Severity, Text } from "./primitives.ts";

const RuleSetting = z.union(
  [
    z.literal("off"),
    Severity,
    z.strictObject({
      severity: z.optional(Severity),
      threshold: z.optional(z.number().check(z.positive())),
    }),
  ],
  'expected "off", "high", "medium", "low" or {"severity", "threshold"}',
);

const CommandLine = z.string().check(z.regex(/\S/, "expected a command"));

const ServerSetting = z.union(
  [
    z.literal("off"),
    z.strictObject({
      command: z.optional(z.array(Text).check(z.minLength(1))),
      extensions: z.optional(z.array(z.string().check(z.regex(/^\.[^./]+$/, 'expected one such as ".c"')))),
      languageId: z.optional(Text),
      initializationOptions: z.optional(z.record(z.string(), z.unknown())),
      settings: z.optional(z.record(z.string(), z.unknown())),
    }),
  ],
  'expected "off" or {"command": [PROGRAM, ARG...], "extensions": [".c"]}',
);
export type ServerSetting = z.infer<typeof ServerSetting>;

/** Settings that run a command, send code somewhere or lower the gate. */
export const TrustedSettings = z.object({
  test: z.optional(CommandLine),
  formatter: z.optional(CommandLine),
  reviewer: z.optional(z.string()),
  model: z.optional(z.string()),
  baseUrl: z.optional(z.string()),
  minEvidence: z.optional(Evidence),
  servers: z.optional(z.record(z.string(), ServerSetting)),
});
export type TrustedSettings = z.infer<typeof TrustedSettings>;

export const stackChecks = [
  "names",
  "doc-comments",
  "unread-code",
  "stray-files",
  "undoing",
  "declared-changes",
] as const;
export type StackCheck = (typeof stackChecks)[number];

export const ConfigFile = z.strictObject({
  $schema: z.optional(z.string()),
  ignore: z.optional(z.array(Pattern)),
  rules: z.optional(z.record(z.string(), RuleSetting)),
  dismissed: z.optional(z.array(z.union([Text, z.strictObject({ id: Text, why: z.optional(z.string()) })]))),
  testTimeout: z.optional(z.number().check(z.positive(), z.maximum(MAX_SECONDS))),
  stackChecks: z.optional(z.partialRecord(z.enum(stackChecks), z.enum(["on", "off"]))),
  ...TrustedSettings.shape,
});
export type ConfigFile = z.infer<typeof ConfigFile>;

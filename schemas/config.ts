import * as z from "zod/mini";
import { Severity, Text } from "./primitives.ts";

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

/** Settings that run a command, send code somewhere or lower the gate. */
const trustedSettings = {
  test: z.optional(z.string()),
  formatter: z.optional(z.string()),
  reviewer: z.optional(z.string()),
  model: z.optional(z.string()),
  baseUrl: z.optional(z.string()),
  minEvidence: z.optional(z.string()),
  servers: z.optional(z.unknown()),
};
export const keysNeedingTrust = Object.keys(trustedSettings);

export const ConfigFile = z.strictObject({
  $schema: z.optional(z.string()),
  ignore: z.optional(z.array(Text)),
  rules: z.optional(z.record(z.string(), RuleSetting)),
  dismissed: z.optional(z.array(z.union([Text, z.strictObject({ id: Text, why: z.optional(z.string()) })]))),
  ...trustedSettings,
});
export type ConfigFile = z.infer<typeof ConfigFile>;

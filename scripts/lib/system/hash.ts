import { createHash } from "node:crypto";

export const sha256 = (data: string | Uint8Array): string => createHash("sha256").update(data).digest("hex");

export const hashOf = (value: unknown): string => sha256(JSON.stringify(value) ?? "");

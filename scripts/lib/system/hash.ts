// Loaded on first use, since several stages never hash anything.
export const sha256 = (data: string | Uint8Array): string =>
  process.getBuiltinModule("node:crypto").hash("sha256", data);

export const hashOf = (value: unknown): string => sha256(JSON.stringify(value) ?? "");

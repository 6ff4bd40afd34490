/** A failure that the user can act on. The message names the cause and the next step. */
export class Problem extends Error {
  readonly exitCode: number = 2;
}

/** The command ran, and its answer is no. */
export class Refusal extends Problem {
  override readonly exitCode: number = 1;
}

/** The command needs the calling agent's answers, and has listed its requests. */
export class Waiting extends Refusal {}

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}

export const isMissing = (error: unknown): boolean => ["ENOENT", "ENOTDIR"].includes(errorCode(error) ?? "");

const ADVICE: Record<string, [cause: string, nextStep: string]> = {
  ENOSPC: ["the disk is full", "Free some space and run the command again."],
  EDQUOT: ["the disk quota is used up", "Free some space and run the command again."],
  EFBIG: ["the limit on file size was reached", "Raise the limit and run the command again."],
  EROFS: ["the file system is read-only", "Run it in a writable copy."],
  EACCES: ["permission denied", "Check the owner and the mode."],
  EPERM: ["operation not permitted", "Check the owner and the mode."],
  ENOENT: ["no such file or folder", "Check the path."],
  ENOTDIR: ["part of the path is not a folder", "Check the path."],
  ENAMETOOLONG: ["the name is too long", "Choose a shorter one."],
  ELOOP: ["the symbolic links form a loop", "Check the path."],
  EISDIR: ["that is a folder", "Name a file."],
};

export function describeError(error: unknown): string {
  if (error instanceof Problem) return error.message;
  if (!(error instanceof Error)) return String(error);
  const advice = ADVICE[errorCode(error) ?? ""];
  if (!advice) return `${error.message}. Run again with TIDYLINE_DEBUG=1 to see where.`;
  const place = "path" in error ? `${String(error.path)}: ` : "";
  return `${place}${advice[0]}. ${advice[1]}`;
}

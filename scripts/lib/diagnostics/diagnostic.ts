import type { Diagnostic, Level, RangedDiagnostic } from "../../../schemas/hook.ts";

/** A hint is what an editor shows by fading the text. It counts as info. */
function levelOf(severity: RangedDiagnostic["severity"]): Level {
  const name = String(severity ?? "error").toLowerCase();
  if (name === "1" || name === "error") return "error";
  return name === "2" || name.startsWith("warn") ? "warning" : "info";
}

export function fromRanged(file: string, source: string, ranged: RangedDiagnostic): Diagnostic {
  const { range, message, severity, code } = ranged;
  const plainCode = typeof code === "object" ? code?.value : code;
  return {
    file,
    line: range.start.line + 1,
    column: range.start.character + 1,
    severity: levelOf(severity),
    source,
    ...(plainCode !== undefined && { code: String(plainCode) }),
    message: typeof message === "string" ? message : message.value,
  };
}

/** How a diagnostic's kind is shown and counted: `typescript 2322`. */
export const ruleOf = ({ source, code }: Diagnostic): string => (code ? `${source} ${code}` : source);

/** Rejects as soon as the signal says so, whatever becomes of the work. */
export function until<Result>(signal: AbortSignal, work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

export const noAnswerIn = (seconds: number): string => `no answer in ${seconds} s`;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const DEFAULT_SECONDS = 20;

export interface SourceOptions {
  /** A command, a URL or `ide`. */
  mcp?: string | undefined;
  /** Seconds that a source has to answer. */
  timeout: number;
}

/** A program that runs another so that it can write only in one folder. Reading and the network stay open. */
export interface Sandbox {
  name: string;
  /** The words to put before a command. `writable` is a real path, and `cwd` lies in it. */
  launcher(writable: string, cwd: string): string[];
}

/** As the value of `--mcp`, this means the editor's socket. Anything else is a URL or a command. */
export const EDITOR = "ide";

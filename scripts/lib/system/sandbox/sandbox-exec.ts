import type { Sandbox } from "./sandbox.ts";

/** The last rule that matches decides. The folder is a parameter, so its name needs no quoting. */
const PROFILE = `
(version 1)
(allow default)
(deny file-write*)
(allow file-write* (subpath (param "WRITABLE")))
(deny file-write-unlink (literal (param "WRITABLE")))
(allow file-write-data file-write-mode file-write-owner
  (regex #"^/dev/(null|zero|u?random|dtracehelper|ptmx|tty|ttys[0-9]+|stdout|stderr|fd/[0-9]+)$"))
`;

export const sandboxExec: Sandbox = {
  name: "sandbox-exec",
  launcher: (writable) => ["sandbox-exec", "-D", `WRITABLE=${writable}`, "-p", PROFILE],
};

import type { Sandbox } from "./sandbox.ts";

/** Root can write to these with no capability at all. */
export const KERNEL_CONTROLS = ["/proc/sys", "/proc/sysrq-trigger", "/proc/irq", "/proc/bus"];

export const bubblewrap: Sandbox = {
  name: "bubblewrap",
  launcher: (writable, cwd) => [
    "bwrap",
    ...["--ro-bind", "/", "/"],
    ...["--dev", "/dev"],
    ...["--proc", "/proc"],
    ...KERNEL_CONTROLS.flatMap((path) => ["--ro-bind-try", path, path]),
    ...["--bind", writable, writable],
    ...["--chdir", cwd],
    // Root would otherwise keep the right to mount everything writable again.
    ...["--cap-drop", "ALL"],
    "--unshare-pid",
    "--unshare-ipc",
    "--die-with-parent",
    "--",
  ],
};

import type { HostRail } from "./rail.ts";

export const pythonHostRail: HostRail = () => undefined;

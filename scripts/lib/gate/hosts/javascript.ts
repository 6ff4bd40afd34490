import type { HostRail } from "./rail.ts";

export const javaScriptHostRail: HostRail = () => undefined;

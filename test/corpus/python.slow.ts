import { unpackedWheel } from "../ecosystem/sources.ts";
import { judgePackages } from "./packages.ts";

judgePackages("Python", unpackedWheel, [["claude-monitor==4.0.0"], ["mcp-memory-service==12.4.0"]]);

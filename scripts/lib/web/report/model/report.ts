import type { ReportData } from "../../../reports/html/data.ts";
import { jsonIn } from "../../common/embedded.ts";

export const report = jsonIn<ReportData>("data");

export const lineCounts = new Map(report.lineCounts);

export const entriesByKey = new Map(report.entries.map((entry) => [entry.key, entry]));

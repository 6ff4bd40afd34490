import type { ReportData } from "../../data.ts";

export const report: ReportData = JSON.parse(document.getElementById("data")?.textContent ?? "");

export const lineCounts = new Map(report.lineCounts);

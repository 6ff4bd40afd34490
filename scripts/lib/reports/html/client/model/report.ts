import { jsonIn } from "../../../browser/embedded.ts";
import type { ReportData } from "../../data.ts";

export const report = jsonIn<ReportData>("data");

export const lineCounts = new Map(report.lineCounts);

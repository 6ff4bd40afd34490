import { languageOf } from "../../languages/registry.ts";

const LENGTH_READ = 4000;

const STARTS = [
  /^# (Tidy-up plan|Tidyline findings)\r?\n/,
  /^<!doctype html>.*: Tidyline findings<\/title>/s,
  // The pretty format, with no finding.
  /^Project: .* Commit: .* Date: [\d-]+\.\r?\n.*\s*$/,
  // Finding records, then the formats for CI.
  /^\{(?=.*"cat": ?"tc-\d\d")(?=.*"falsifiable":)/,
  /^\{"\$schema":.*"driver":\{"name":"Tidyline"/,
  /^\{"message":.*"source":\{"name":"tidyline"\}/,
  /^::\w+ file=.*,title=Tidyline \(/,
  /^\[\s*\{\s*"description":.*\s*"check_name":.*\s*"fingerprint":/,
];
const END_OF_PRETTY = /\n[\d,]+ findings?: [\d,]+ high, [\d,]+ medium, [\d,]+ low\.\s*$/;

/** Whether a file is a plan, a report or findings that Tidyline wrote. It is told by the text, as users name it. */
export function isOwnOutput(path: string, text: string): boolean {
  if (languageOf(path)) return false;
  const start = text.slice(0, LENGTH_READ);
  return STARTS.some((pattern) => pattern.test(start)) || END_OF_PRETTY.test(text.slice(-LENGTH_READ));
}

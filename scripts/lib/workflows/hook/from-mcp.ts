import type { Baseline, Diagnostic } from "../../../../schemas/hook.ts";
import { EDITOR } from "../../diagnostics/mcp/address.ts";
import { askMcp, MCP } from "../../diagnostics/mcp/client.ts";
import { onlyNew } from "../../diagnostics/novelty.ts";
import { groupBy } from "../../system/collections.ts";
import { addedLines } from "../../workspace/git/changed-lines.ts";
import type { Found, Inquiry } from "./issue.ts";

/** Undefined if the server does not answer; then only the changed lines count. */
export async function mcpBaseline(address: string, root: string, seconds: number): Promise<Baseline["mcp"]> {
  const { whole } = await askMcp(address, root, [], seconds);
  return whole && { files: [...whole.keys()], diagnostics: [...whole.values()].flat() };
}

export async function fromMcp(address: string, inquiry: Inquiry): Promise<Found> {
  const { project, change, baseline, files, importers, timeout } = inquiry;
  const paths = [...files, ...importers];
  const { whole, single, failures } = await askMcp(address, project.root, paths, timeout);
  const answered = paths.filter((path) => !failures.has(path));
  const now = answered.flatMap((path) => whole?.get(path) ?? single.get(path) ?? []);

  const onlyBroughtIn = (): Diagnostic[] => {
    if (!change) return now;
    const listedThen = new Set(baseline?.mcp?.files);
    // An editor lists only open files, so there a file's absence does not show that it was clean.
    const listsAll = baseline?.mcp !== undefined && address !== EDITOR;
    const fresh = onlyNew(baseline?.mcp?.diagnostics ?? [], now, change);
    return [...groupBy(fresh, ({ file }) => file)].flatMap(([file, diagnostics]) => {
      const origin = change.originOf(file);
      if (listedThen.has(origin) || (listsAll && whole?.has(file))) return diagnostics;
      const added = new Set(addedLines(change.textBefore(origin), change.textNow(file)));
      return diagnostics.filter(({ line }) => added.has(line));
    });
  };
  return {
    issues: onlyBroughtIn(),
    gaps: [...groupBy(failures, ([, reason]) => reason)].map(([reason, failed]) => ({
      source: MCP,
      files: failed.map(([path]) => path),
      reason,
      may_pass: true,
    })),
    checked: [{ source: MCP, files: answered }],
  };
}

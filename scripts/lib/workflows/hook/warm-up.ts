import { extname } from "node:path";
import { whyUntrusted } from "../../diagnostics/cloned-servers.ts";
import { requestIndexing, send } from "../../diagnostics/daemon/client.ts";
import { assign } from "../../diagnostics/discovery.ts";
import { serverKinds } from "../../diagnostics/servers.ts";
import { languageOf } from "../../languages/registry.ts";
import { groupBy } from "../../system/collections.ts";
import { isAudited, kindOf } from "../../workspace/paths.ts";
import type { Project } from "../../workspace/project.ts";

const LOADING_SECONDS = 120;
/** With fewer files, a check parses them all in less time than another process takes to start. */
const FILES_WORTH_INDEXING = 100;

export const applicationSources = ({ tree, eligibility }: Project): string[] =>
  tree.paths().filter((path) => isAudited(path) && !eligibility.whyExcluded(path) && kindOf(path) === "app");

/**
 * Has the servers of the project's main language load it while the agent works, and does not wait for
 * them. For one that is up already, this restarts the idle clock.
 */
export async function warmUp(project: Project, isSessionStart: boolean): Promise<void> {
  const { root, state, tree, config } = project;
  const sources = applicationSources(project);
  if (isSessionStart && sources.filter(languageOf).length >= FILES_WORTH_INDEXING)
    await requestIndexing(state, LOADING_SECONDS);
  const [commonest = []] = [...groupBy(sources, extname).values()].sort((a, b) => b.length - a.length);
  const sample = commonest[commonest.length >> 1];
  const text = sample && tree.document(sample)?.text;
  if (!sample || text === undefined) return;
  for (const { server } of serverKinds(config.trusted.servers).flatMap((kind) =>
    assign(root, kind, [sample]),
  )) {
    if (!server || whyUntrusted(root, server)) continue;
    const settings = server.isShipped
      ? await (await import("../../diagnostics/shipped.ts")).settingsForShipped(project)
      : [];
    const now = { texts: [...settings, [sample, text] as [string, string]], paths: [sample] };
    await send(state, { launch: server.launch, now, floor: "error", seconds: LOADING_SECONDS });
  }
}

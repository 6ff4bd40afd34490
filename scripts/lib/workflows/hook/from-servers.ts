import { posix } from "node:path";
import { type Diagnostic, reaches } from "../../../../schemas/hook.ts";
import { whyUntrusted } from "../../diagnostics/cloned-servers.ts";
import { send } from "../../diagnostics/daemon/client.ts";
import type { View } from "../../diagnostics/daemon/protocol.ts";
import { messageOf } from "../../diagnostics/diagnostic.ts";
import { assign, type Installed } from "../../diagnostics/discovery.ts";
import { type ServerKind, serverKinds, serves } from "../../diagnostics/servers.ts";
import { Document } from "../../workspace/document.ts";
import { isUnder } from "../../workspace/root.ts";
import type { TurnChange } from "./change.ts";
import { compareAnswers } from "./deleted-modules.ts";
import { mayBeFlow } from "./flow.ts";
import { type Found, type Inquiry, merged } from "./issue.ts";

const UNDECIDED =
  "a module has moved, so problems on unchanged lines may be old; `tidyline hook check --all` lists them";

type Pending = () => Promise<Partial<Found>>;

/** A server cannot be told that a file on the disk is absent, so a new one is shown empty. */
const emptied = (path: string, text: string): string =>
  path.endsWith(".go") ? `${/^package \w+/m.exec(text)?.[0] ?? ""}\n` : "";

function viewBefore(
  change: TurnChange,
  isInReach: (path: string) => boolean,
  paths: readonly string[],
): View {
  const versions = [...change.versions].filter(([path]) => isInReach(path));
  const [wanted, origins] = [new Set(paths), new Set(paths.map((path) => change.originOf(path)))];
  // Code may have come from any file that changed, and brought its faults along.
  const isCompared = (path: string): boolean =>
    wanted.has(path) || origins.has(path) || change.hasDeleted(path);
  return {
    texts: versions.map(([path, before]) => [
      path,
      before instanceof Document ? before.text : emptied(path, change.textNow(path)),
    ]),
    paths: versions.flatMap(([path, before]) => (before instanceof Document && isCompared(path) ? path : [])),
  };
}

async function ask(
  server: Installed,
  paths: string[],
  { project, change, floor, timeout }: Inquiry,
): Promise<Pending> {
  const { launch, kind } = server;
  const asked = { source: kind.name, files: paths };
  const untrusted = whyUntrusted(project.root, server);
  if (untrusted) return async () => ({ gaps: [{ ...asked, reason: untrusted }] });

  const isInReach = (path: string): boolean =>
    serves(kind, path) && isUnder(posix.join(project.root, path), launch.folder);
  const shown = new Set([...paths, ...[...(change?.versions.keys() ?? [])].filter(isInReach)]);
  const texts = [...shown].flatMap((path): View["texts"] => {
    const document = project.tree.document(path);
    return document ? [[path, document.text]] : [];
  });
  const shipped = server.isShipped ? await import("../../diagnostics/shipped.ts") : undefined;
  try {
    texts.unshift(...((await shipped?.settingsForShipped(project)) ?? []));
  } catch (error) {
    return async () => ({ gaps: [{ ...asked, reason: messageOf(error), may_pass: true }] });
  }
  const weighed = (found: Diagnostic[]): Diagnostic[] =>
    found
      .map((one): Diagnostic => (shipped?.isDoubtful(project, one) ? { ...one, severity: "info" } : one))
      .filter(({ severity }) => reaches(severity, floor));
  const before = change && viewBefore(change, isInReach, paths);
  const reply = await send(project.state, { launch, now: { texts, paths }, before, floor, seconds: timeout });
  return async () => {
    const answer = await reply();
    if ("failure" in answer) return { gaps: [{ ...asked, reason: answer.failure, may_pass: true }] };
    if (!change) return { issues: weighed(answer.now), checked: [asked] };
    const { fresh, undecided } = compareAnswers(answer, change);
    const gaps = undecided.length > 0 ? [{ ...asked, files: undecided, reason: UNDECIDED }] : [];
    return { issues: weighed(fresh), gaps, checked: [asked] };
  };
}

/** A known server need not be installed, but one that the user named must be. */
async function whenMissing({ name, commands, isConfigured }: ServerKind, files: string[]): Promise<Pending> {
  const gaps = isConfigured ? [{ source: name, files, reason: `${commands[0]?.[0]} was not found` }] : [];
  return async () => ({ gaps });
}

/** Puts the language servers to work, and gives the function that collects what they found. */
export async function askServers(inquiry: Inquiry): Promise<() => Promise<Found>> {
  const { project, files, importers } = inquiry;
  const pathsFor = ({ name, isPerFile }: ServerKind): string[] =>
    (isPerFile ? files : [...files, ...importers]).filter(
      (path) => name !== "typescript" || !mayBeFlow(project.tree, path),
    );
  const pending = await Promise.all(
    serverKinds(project.config.trusted.servers)
      .flatMap((kind) => assign(project.root, kind, pathsFor(kind)))
      .flatMap(({ kind, server, paths }) =>
        server ? ask(server, paths, inquiry) : whenMissing(kind, paths),
      ),
  );
  return async () => merged(await Promise.all(pending.map((collect) => collect())));
}

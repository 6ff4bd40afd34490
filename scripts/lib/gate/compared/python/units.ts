import type { PythonSource } from "../../../languages/python/source.ts";
import { spanOf } from "../../../languages/text.ts";
import type { Side } from "../../sharpness/goals.ts";
import { cached } from "../cached.ts";
import { type Comparer, type Comparison, OTHER_CODE, type Unit, unknown } from "../comparer.ts";
import { FileChange, type Pair } from "./file-change.ts";
import { jobFor } from "./job.ts";
import { type Member, qualifiedName } from "./members.ts";
import { PythonSandbox, runtimeId, SandboxFailure } from "./sandbox.ts";

/** One warm child for each project. */
const sandboxes = new Map<string, PythonSandbox>();

async function compareFunction(change: FileChange, pair: Pair<Member>): Promise<Comparison> {
  const job = change.doubtAboutFunction(pair) ?? jobFor(change, pair);
  if (typeof job === "string") return unknown(job);
  const { project } = change;
  const sandbox = sandboxes.get(project.root) ?? new PythonSandbox(project.root);
  sandboxes.set(project.root, sandbox);
  try {
    return await cached(project, [runtimeId(), job], async () =>
      JSON.parse(await sandbox.evaluate(`compare("${Buffer.from(JSON.stringify(job)).toString("base64")}")`)),
    );
  } catch (error) {
    if (!(error instanceof SandboxFailure)) throw error;

    return unknown(`running it did not finish (${error.message})`);
  }
}

function unitsOf(change: FileChange): Unit[] {
  const { sources, kept, lone, changed } = change;
  const doubted = (side: Side, member: Member | undefined, reason: string | undefined): Unit[] => {
    if (!member || !reason) return [];
    const named = member.kind === "function" || member.kind === "class" ? member : member.owner;
    const line = sources[side].lines.lineAt(member.node.start);
    return [{ name: named ? qualifiedName(named) : OTHER_CODE, line, compare: async () => unknown(reason) }];
  };
  const ofLone = (side: Side): Unit[] =>
    lone[side]
      .filter(({ owner }) => !owner || !lone[side].includes(owner))
      .flatMap((member) => doubted(side, member, change.doubtAboutLone(side, member)));
  const ofFunction = (pair: Pair<Member>): Unit => ({
    name: qualifiedName(pair.after),
    line: sources.after.lines.lineAt(pair.after.node.start),
    spans: { before: spanOf(pair.before.node), after: spanOf(pair.after.node) },
    async compare() {
      const comparison = await compareFunction(change, pair);
      const doubt = comparison.verdict !== "differs" && change.doubtAboutDocstring(pair);
      return doubt ? unknown(doubt) : comparison;
    },
  });
  return [
    ...change.functions().map(ofFunction),
    ...kept
      .filter(({ after }) => after.kind !== "function" && changed.has(after))
      .flatMap((pair) => doubted("after", pair.after, change.doubtAboutEdited(pair))),
    ...ofLone("after"),
    ...ofLone("before"),
    ...doubted("after", change.firstMoved(), "the order of definitions changed"),
  ];
}

export const pythonUnits: Comparer = (project, before, after) => {
  const sources = { before, after } as Pair<PythonSource>;
  if (before.fingerprint() === after.fingerprint()) return [];
  const whole = (reason: string): Unit[] => [
    { name: OTHER_CODE, line: 1, compare: async () => unknown(reason) },
  ];
  if (sources.before.encoding !== sources.after.encoding) return whole("the file's encoding changed");
  const units = unitsOf(new FileChange(project, sources));
  return units.length > 0 ? units : whole("only imports changed, and there is no function to run");
};

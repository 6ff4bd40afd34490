import { realpathSync } from "node:fs";
import { AgentEvent, type HookFile } from "../../../../schemas/hook.ts";
import { validate } from "../../../../schemas/primitives.ts";
import { StateDirectory } from "../../../../state/directory.ts";
import { readHookFile, updateHookFile, withHookLock } from "../../../../state/hook.ts";
import { SessionStore } from "../../../../state/hook-sessions.ts";
import { ROLE_VARIABLE } from "../../models/backend.ts";
import { describeError, Problem } from "../../system/errors.ts";
import { readInputs } from "../../system/input.ts";
import { tell, warn } from "../../system/terminal.ts";
import { openProject, type Project, warnOfUntrustedSettings } from "../../workspace/project.ts";
import { findRoot, isRepository } from "../../workspace/root.ts";
import { AGENTS, type AgentName, type Moment, momentOf } from "./agents.ts";
import { takeBaseline } from "./change.ts";
import { type Check, check } from "./check.ts";
import { newSession, Reckoning } from "./decision.ts";
import { describeGap, Wording } from "./message.ts";
import type { SourceOptions } from "./options.ts";

export interface RunOptions extends SourceOptions {
  agent: AgentName;
}

/** With neither, the agent goes on in silence. */
interface Outcome {
  reason?: string;
  notice?: string | undefined;
}

interface Occasion extends RunOptions {
  event: AgentEvent;
  project: Project;
  /** The agent's working directory. */
  folder: string;
  own: SessionStore;
  /** The session's, which for a subagent is not its own. */
  main: SessionStore;
}

async function readEvent(): Promise<AgentEvent> {
  const [input] = await readInputs([]);
  let value: unknown;
  try {
    value = JSON.parse(new TextDecoder().decode(input?.bytes));
  } catch {
    throw new Problem("its input is not JSON. An agent runs this; by hand, use `tidyline hook check`.");
  }
  const { data, problem } = validate(AgentEvent, value);
  if (problem !== undefined) throw new Problem(`its input is not an agent's event (${problem}).`);
  return data;
}

/**
 * What the user changes between turns is not the agent's doing. A turn that was cut short still is,
 * unless the session ended there: it may be resumed days later.
 */
async function start(moment: Moment, { event, project, own, mcp, timeout }: Occasion): Promise<void> {
  const { phase, wentUnchecked = false } = own.read() ?? {};
  const isUnderWay = phase === "working" || (phase === "opened" && moment === "session-start");
  if (isUnderWay && event.source !== "resume") return;
  const baseline = takeBaseline(project);
  if (mcp) baseline.mcp = await (await import("./from-mcp.ts")).mcpBaseline(mcp, project.root, timeout);
  await withHookLock(project.state, () => {
    own.writeBaseline(baseline);
    own.write({ ...newSession(moment === "session-start" ? "opened" : "working"), wentUnchecked });
  });
}

/** It follows the turns and asks no source, so that it has the right baseline when it is turned on. */
async function whileOff(moment: Moment, occasion: Occasion): Promise<void> {
  if (!moment.endsWith("stop")) return start(moment, { ...occasion, mcp: undefined });
  await withHookLock(occasion.project.state, () => occasion.own.write(newSession("answered")));
}

async function stop(settings: HookFile, occasion: Occasion): Promise<Outcome> {
  const { project, folder, own, main, agent, mcp, timeout } = occasion;
  const result = await check(project, settings, {
    mcp,
    timeout,
    baseline: own.readBaseline() ?? main.readBaseline(),
  });
  const wording = new Wording(project, result, folder);
  // A block that cannot be counted could repeat for ever, so it is stored before it is given.
  return updateHookFile(project.state, (file): Outcome => {
    const reckoning = new Reckoning(result, own.read() ?? newSession("working"));
    const { text, shown = [] } = reckoning.raisable.length > 0 ? wording.reason(reckoning.raisable) : {};
    own.write(reckoning.sessionAfter(shown));
    file.last_check = reckoning.lastCheck();
    file.totals[agent] = reckoning.totalsAfter(shown, file.totals[agent]);
    if (text) return { reason: text };
    return { notice: [wording.notice(), ...newsOf(result, main)].filter(Boolean).join("\n") || undefined };
  });
}

/** What goes unchecked for a lasting reason is told once in a session. */
function newsOf({ unchecked }: Check, session: SessionStore): string[] {
  const { told } = session.readFacts();
  const news = unchecked.filter(({ reason }) => !told.includes(reason));
  if (news.length > 0) session.updateFacts({ told: [...told, ...news.map(({ reason }) => reason)] });
  return news.map((one) => `Tidyline: ${describeGap(one)}`);
}

/**
 * Claude Code runs agents of its own, as for prompt suggestions, which edit nothing. They have no start event, and
 * their type is the session's own: empty, unless the session runs as a named agent.
 */
function isInternalAgent({ event: { agent_type: type }, own, main }: Occasion): boolean {
  return type === "" || (Boolean(type) && type === main.readFacts().agentType && !own.read());
}

/** Cursor runs Claude Code's hooks as well as its own. */
async function isSecondCall(event: AgentEvent, agent: AgentName, root: string): Promise<boolean> {
  if (agent === "cursor" || !event.workspace_roots) return false;
  const { AgentSettings } = await import("./agent-settings.ts");
  return [root, undefined].some((place) => new AgentSettings(AGENTS.cursor, place).hasHook);
}

async function occasionOf(event: AgentEvent, moment: Moment, options: RunOptions): Promise<Occasion> {
  const project = await openProject();
  const id = event.session_id ?? event.conversation_id ?? "";
  const main = new SessionStore(project.state, id);
  const own = moment.startsWith("subagent")
    ? new SessionStore(project.state, id, event.agent_id ?? "")
    : main;
  return { ...options, event, project, folder: process.cwd(), own, main };
}

async function handle(event: AgentEvent, moment: Moment, options: RunOptions): Promise<Outcome> {
  process.chdir(realpathSync(event.cwd || event.workspace_roots?.[0] || "."));
  const root = findRoot();
  if (!isRepository(root)) {
    warn(`not checked: ${process.cwd()} is not in a git repository, so nothing shows what changed.`);
    return {};
  }
  const settings = readHookFile(new StateDirectory(root));
  if (!settings.enabled) {
    // Whoever turned it off, perhaps because it fails here, wants no notice from it.
    await occasionOf(event, moment, options)
      .then((occasion) => whileOff(moment, occasion))
      .catch(() => undefined);
    return {};
  }
  if (await isSecondCall(event, options.agent, root)) return {};

  const occasion = await occasionOf(event, moment, options);
  const { project, main } = occasion;
  if (moment === "subagent-stop" && isInternalAgent(occasion)) return {};
  if (!moment.startsWith("subagent") && event.agent_type) main.updateFacts({ agentType: event.agent_type });
  if (project.config.untrusted?.keys.includes("servers")) warnOfUntrustedSettings(project.config);
  if (moment.endsWith("stop")) return stop(settings, occasion);
  await start(moment, occasion);
  await (await import("./warm-up.ts")).warmUp(project, moment === "session-start");
  return {};
}

/** Handles the event on stdin, and gives the answer for the agent. It never throws: a failure lets the agent go on. */
export async function run(options: RunOptions): Promise<object | undefined> {
  if (process.env[ROLE_VARIABLE]) return undefined;
  const agent = AGENTS[options.agent];
  let moment: Moment | undefined;
  let outcome: Outcome;
  try {
    const event = await readEvent();
    moment = momentOf(event);
    outcome = moment ? await handle(event, moment, options) : {};
  } catch (error) {
    if (process.env.TIDYLINE_DEBUG) console.error(error);
    outcome = { notice: `Tidyline's hook failed, so this turn is not checked: ${describeError(error)}` };
  }
  for (const line of outcome.notice?.split("\n") ?? []) tell(line);
  return outcome.reason ? agent.block(outcome.reason) : agent.allow(moment, outcome.notice);
}

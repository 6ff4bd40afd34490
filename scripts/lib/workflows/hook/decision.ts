import type { HookFile, RaisedIssue, Session } from "../../../../schemas/hook.ts";
import { FORMAT } from "../../../../schemas/stored.ts";
import { ruleOf } from "../../diagnostics/diagnostic.ts";
import { wordingOf } from "../../diagnostics/novelty.ts";
import { hashOf } from "../../system/hash.ts";
import { type Check, checkedFiles } from "./check.ts";
import type { Issue } from "./issue.ts";

const MOST_TIMES_RAISED = 2;
const MOST_BLOCKS_IN_ROW = 3;

export const newSession = (phase: Session["phase"]): Session => ({
  format: FORMAT,
  phase,
  blocksInRow: 0,
  wentUnchecked: false,
  raised: [],
});

/** One check, set against what a session has been told before. */
export class Reckoning {
  /** Raised earlier, and now gone from a file that was checked. */
  readonly fixed: RaisedIssue[];
  /** What the caps allow to be raised now. */
  readonly raisable: Issue[];
  readonly #check: Check;
  readonly #session: Session;
  readonly #keys = new Map<Issue, string>();
  readonly #open: Map<string, RaisedIssue>;

  constructor(check: Check, session: Session) {
    this.#check = check;
    this.#session = session;
    // An issue is known again by its words, wherever in the file its line has gone.
    const seen = new Map<string, number>();
    for (const issue of check.issues) {
      const words = hashOf([issue.file, ruleOf(issue), wordingOf(issue)]).slice(0, 16);
      seen.set(words, (seen.get(words) ?? 0) + 1);
      this.#keys.set(issue, `${words}-${seen.get(words)}`);
    }
    const present = new Set(this.#keys.values());
    const unchecked = new Set(check.gaps.flatMap(({ files }) => files));
    const isOpen = ({ key, file }: RaisedIssue): boolean => present.has(key) || unchecked.has(file);
    this.fixed = session.raised.filter((raised) => !isOpen(raised));
    this.#open = new Map(session.raised.filter(isOpen).map((raised) => [raised.key, raised]));
    const mayBlock = session.blocksInRow < MOST_BLOCKS_IN_ROW;
    this.raisable = check.issues.filter(
      (issue) => mayBlock && this.#recordOf(issue).times < MOST_TIMES_RAISED,
    );
  }

  /** The session, once these have been raised. With none, the stop was allowed. */
  sessionAfter(shown: readonly Issue[]): Session {
    const again = shown
      .map((issue) => this.#recordOf(issue))
      .map((raised) => ({ ...raised, times: raised.times + 1 }));
    const { blocksInRow, wentUnchecked } = this.#session;
    const isBlocked = shown.length > 0;
    const hasFailed = this.#check.gaps.some(({ may_pass }) => may_pass);
    // An unchecked turn is checked with the next one. A source that always fails must not make that the whole session.
    const isAnswered = !isBlocked && (!hasFailed || wentUnchecked);
    return {
      format: FORMAT,
      phase: isAnswered ? "answered" : "working",
      blocksInRow: isBlocked ? blocksInRow + 1 : 0,
      wentUnchecked: isBlocked ? wentUnchecked : hasFailed,
      raised: [...new Map([...this.#open.values(), ...again].map((raised) => [raised.key, raised])).values()],
    };
  }

  lastCheck(): HookFile["last_check"] {
    return {
      timestamp: new Date().toISOString(),
      files_checked: checkedFiles(this.#check).size,
      issues_found: this.#check.issues.length,
      issues_fixed: this.fixed.length,
      not_checked: this.#check.gaps,
    };
  }

  /** An agent's totals by rule, in which an issue counts once however often it is raised. */
  totalsAfter(shown: readonly Issue[], before: HookFile["totals"][string] = {}): HookFile["totals"][string] {
    const totals = new Map(Object.entries(before));
    const add = (rule: string, column: "raised" | "fixed"): void => {
      const total = totals.get(rule) ?? { raised: 0, fixed: 0 };
      totals.set(rule, { ...total, [column]: total[column] + 1 });
    };
    for (const { rule, times } of shown.map((issue) => this.#recordOf(issue)))
      if (times === 0) add(rule, "raised");
    for (const { rule } of this.fixed) add(rule, "fixed");
    return Object.fromEntries(totals);
  }

  #recordOf(issue: Issue): RaisedIssue {
    const key = this.#keys.get(issue) ?? "";
    return this.#open.get(key) ?? { key, file: issue.file, rule: ruleOf(issue), times: 0 };
  }
}

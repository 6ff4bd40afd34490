import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Baseline, Session, SessionFacts } from "../schemas/hook.ts";
import { FORMAT } from "../schemas/stored.ts";
import { statIfPresent, writeAtomically } from "../scripts/lib/system/files.ts";
import { hashOf } from "../scripts/lib/system/hash.ts";
import { readStored, type StateDirectory, toStored } from "./directory.ts";

const FOLDER = "hook/sessions";
const FILES_KEPT = 200;
/** However many subagents come and go, a session that may still be at work keeps its baseline. */
const ALWAYS_KEPT_MS = 24 * 3600_000;

/** What the hook remembers about one agent, or one subagent. */
export class SessionStore {
  readonly #state: StateDirectory;
  readonly #name: string;

  constructor(state: StateDirectory, sessionId: string, subagentId?: string) {
    this.#state = state;
    this.#name = hashOf([sessionId, subagentId]).slice(0, 32);
  }

  read(): Session | undefined {
    return readStored(this.#state.resolve(`${FOLDER}/${this.#name}.json`), Session);
  }

  write(session: Session): void {
    writeAtomically(join(this.#state.makeFolder(FOLDER), `${this.#name}.json`), toStored(session));
  }

  readFacts(): SessionFacts {
    return (
      readStored(this.#state.resolve(`${FOLDER}/${this.#name}.facts.json`), SessionFacts) ?? {
        format: FORMAT,
        told: [],
      }
    );
  }

  updateFacts(facts: Partial<SessionFacts>): void {
    const path = join(this.#state.makeFolder(FOLDER), `${this.#name}.facts.json`);
    writeAtomically(path, toStored({ ...this.readFacts(), ...facts }));
  }

  readBaseline(): Baseline | undefined {
    return readStored(this.#state.resolve(`${FOLDER}/${this.#name}.baseline.json`), Baseline);
  }

  writeBaseline(baseline: Baseline): void {
    const folder = this.#state.makeFolder(FOLDER);
    // It holds source, which may be less readable than the state directory.
    writeAtomically(join(folder, `${this.#name}.baseline.json`), toStored(baseline), { mode: 0o600 });
    prune(folder);
  }
}

function prune(folder: string): void {
  const files = readdirSync(folder).map((name) => {
    const path = join(folder, name);
    return { path, age: Date.now() - (statIfPresent(path)?.mtimeMs ?? 0) };
  });
  for (const { path, age } of files.sort((a, b) => a.age - b.age).slice(FILES_KEPT))
    if (age > ALWAYS_KEPT_MS) rmSync(path, { force: true });
}

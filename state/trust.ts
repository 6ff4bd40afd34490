import { mkdirSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import { FORMAT, TrustRecord } from "../schemas/stored.ts";
import { Problem } from "../scripts/lib/system/errors.ts";
import { statIfPresent, writeAtomically } from "../scripts/lib/system/files.ts";
import { hashOf, sha256 } from "../scripts/lib/system/hash.ts";
import { readStored, toStored } from "./directory.ts";

/** What the user has agreed to in one project. It is kept outside, where a clone cannot bring it along. */
export class Trust {
  readonly #root: string;
  readonly #path: string;

  /** Each `subject` is trusted apart; with none, it is the settings. */
  constructor(root: string, subject = "") {
    const { XDG_CONFIG_HOME: configured = "" } = process.env;
    const folder = isAbsolute(configured) ? configured : join(homedir(), ".config");
    this.#root = root;
    this.#path = join(
      folder,
      "tidyline/trusted",
      `${sha256(root).slice(0, 32)}${subject && `-${subject}`}.json`,
    );
  }

  statusOf(settings: object): "trusted" | "changed" | "unknown" {
    const record = this.#isInsideProject ? undefined : readStored(this.#path, TrustRecord);
    if (record?.root !== this.#root) return "unknown";
    return record.settings === hashOf(settings) ? "trusted" : "changed";
  }

  grant(settings: object): void {
    if (this.#isInsideProject) {
      throw new Problem(
        `trust would be kept in ${dirname(this.#path)}, inside this project. Set XDG_CONFIG_HOME to a folder outside it.`,
      );
    }
    const record: TrustRecord = { format: FORMAT, root: this.#root, settings: hashOf(settings) };
    mkdirSync(dirname(this.#path), { recursive: true, mode: 0o700 });
    writeAtomically(this.#path, toStored(record), { mode: 0o600 });
  }

  /** Says whether there was any. */
  revoke(): boolean {
    if (!statIfPresent(this.#path)) return false;
    rmSync(this.#path);
    return true;
  }

  get #isInsideProject(): boolean {
    return this.#path.startsWith(join(this.#root, "/"));
  }
}

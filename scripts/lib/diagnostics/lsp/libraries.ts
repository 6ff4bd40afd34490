import { fileURLToPath } from "node:url";
import { WatcherRegistrations } from "../../../../schemas/hook.ts";
import { stampOf } from "./disk.ts";

const PACKAGE_FOLDER = /^file:.*\/(site|dist)-packages\/?$/;

/** The folders of installed packages that a server asks to have watched. They may be anywhere. */
export class Libraries {
  readonly #stamps = new Map<string, string>();

  register(params: unknown): void {
    const { registrations = [] } = WatcherRegistrations.safeParse(params).data ?? {};
    for (const { globPattern } of registrations.flatMap((one) => one.registerOptions?.watchers ?? [])) {
      const uri = typeof globPattern === "string" ? "" : String(globPattern.baseUri);
      const folder = PACKAGE_FOLDER.test(uri) && fileURLToPath(uri);
      if (folder && !this.#stamps.has(folder)) this.#stamps.set(folder, stampOf(folder));
    }
  }

  /** Installing or removing a package changes the folder's own entries. */
  get haveChanged(): boolean {
    return [...this.#stamps].some(([folder, stamp]) => stampOf(folder) !== stamp);
  }
}

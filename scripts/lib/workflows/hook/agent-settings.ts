import { existsSync, mkdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { applyEdits, type JSONPath, modify, type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import * as z from "zod/mini";
import { describeProblem } from "../../../../schemas/primitives.ts";
import { Lines } from "../../languages/text.ts";
import { Problem } from "../../system/errors.ts";
import { statIfPresent, whyOutOfBounds, writeAtomically } from "../../system/files.ts";
import { type Agent, userFileOf } from "./agents.ts";

const BOM = "\ufeff";
const OWN_COMMAND = /(^|[/\s'"])tidyline(\.[jt]s)?['"]? hook run(\s|$)/;

const Handler = z.looseObject({ command: z.optional(z.unknown()) });
const Entry = z.extend(Handler, { hooks: z.optional(z.array(Handler)) });
const Settings = z.looseObject({ hooks: z.optional(z.record(z.string(), z.unknown())) });

const isOwn = ({ command }: z.infer<typeof Handler>): boolean =>
  typeof command === "string" && OWN_COMMAND.test(command);

/** An agent's settings file. Edits keep its comments, its layout and every other setting. */
export class AgentSettings {
  readonly path: string;
  readonly #agent: Agent;
  readonly #bom: string;
  readonly #original: string;
  #text: string;

  /** With no root, the user's own. */
  constructor(agent: Agent, root: string | undefined) {
    this.#agent = agent;
    this.path = root === undefined ? userFileOf(agent) : join(root, agent.settingsFile);
    const outside = root !== undefined && whyOutOfBounds(root, agent.settingsFile);
    if (outside) throw this.#unreadable(`it is ${outside}`);
    const whole = existsSync(this.path) ? readFileSync(this.path, "utf8") : "";
    if (whole.includes("\ufffd")) throw this.#unreadable("it is not UTF-8");
    this.#bom = whole.startsWith(BOM) ? BOM : "";
    this.#original = whole.slice(this.#bom.length).trim() === "" ? "{}\n" : whole.slice(this.#bom.length);
    this.#text = this.#original;
  }

  get hasHook(): boolean {
    return Object.keys(this.#agent.events).some((event) => this.#ownPlaces(event).length > 0);
  }

  install(command: string, seconds: number): void {
    const entry = this.#agent.entry(command, seconds);
    for (const [key, value] of Object.entries(this.#agent.preamble ?? {}))
      if (this.#settings()[key] === undefined) this.#set([key], value);
    for (const event of Object.keys(this.#agent.events)) {
      const isThere = this.#entries(event).some((other) => isDeepStrictEqual(other, entry));
      if (isThere && this.#ownPlaces(event).length === 1) continue;
      this.#removeFrom(event);
      this.#set(["hooks", event, -1], entry);
    }
  }

  uninstall(): void {
    if (!this.hasHook) return;
    for (const event of Object.keys(this.#agent.events))
      if (this.#removeFrom(event) && this.#entries(event).length === 0)
        this.#set(["hooks", event], undefined);
    if (Object.keys(this.#settings().hooks ?? {}).length === 0 && !this.#agent.preamble)
      this.#set(["hooks"], undefined);
  }

  /** Says whether there was anything to write. A user's link to their dotfiles stays a link. */
  save(): boolean {
    if (this.#text === this.#original) return false;
    this.#settings();
    const target = statIfPresent(this.path) ? realpathSync(this.path) : this.path;
    const stats = statIfPresent(target);
    if (stats && (stats.mode & 0o222) === 0) throw this.#unreadable("it is read-only");
    mkdirSync(dirname(target), { recursive: true });
    writeAtomically(target, this.#bom + this.#text, { mode: stats && stats.mode & 0o7777, owner: stats });
    return true;
  }

  #unreadable(why: string): Problem {
    return new Problem(`left ${this.path} as it is: ${why}. Correct that and try again.`);
  }

  #settings(): z.infer<typeof Settings> {
    const errors: ParseError[] = [];
    const { data, error } = Settings.safeParse(parse(this.#text, errors, { allowTrailingComma: true }));
    const [syntax] = errors;
    if (syntax) {
      const line = new Lines(this.#text).lineAt(syntax.offset);
      throw this.#unreadable(`line ${line} is not valid JSON (${printParseErrorCode(syntax.error)})`);
    }
    if (error) throw this.#unreadable(describeProblem(error));
    return data;
  }

  #entries(event: string): z.infer<typeof Entry>[] {
    const { data } = z.optional(z.array(Entry)).safeParse(this.#settings().hooks?.[event]);
    if (!data && this.#settings().hooks?.[event] !== undefined)
      throw this.#unreadable(`hooks.${event} is not a list of hooks`);
    return data ?? [];
  }

  /** A group goes whole unless the user has put a hook of their own in it. */
  #ownPlaces(event: string): JSONPath[] {
    return this.#entries(event).flatMap((entry, index) => {
      const { hooks = [] } = entry;
      if (isOwn(entry) || (hooks.length > 0 && hooks.every(isOwn))) return [["hooks", event, index]];
      return hooks.flatMap((handler, inner) =>
        isOwn(handler) ? [["hooks", event, index, "hooks", inner]] : [],
      );
    });
  }

  #removeFrom(event: string): boolean {
    const places = this.#ownPlaces(event);
    for (const place of places.toReversed()) this.#set(place, undefined);
    return places.length > 0;
  }

  #set(path: JSONPath, value: unknown): void {
    const indent = /^[ \t]+(?=")/m.exec(this.#original)?.[0] ?? "  ";
    const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length };
    this.#text = applyEdits(this.#text, modify(this.#text, path, value, { formattingOptions }));
  }
}

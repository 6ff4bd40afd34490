import { existsSync, mkdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { type JSONPath, type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import * as z from "zod/mini";
import { describeProblem } from "../../../../schemas/primitives.ts";
import { Lines } from "../../languages/text.ts";
import { Problem } from "../../system/errors.ts";
import { statIfPresent, whyOutOfBounds, writeAtomically } from "../../system/files.ts";
import { type Agent, userFileOf } from "./agents.ts";
import { withItem, withoutEmpty, withoutItem } from "./jsonc-edits.ts";

const BOM = "\ufeff";
const OWN_COMMAND = /(^|[/\s'"])tidyline(\.[jt]s)?['"]? hook run(\s|$)/;
const QUOTED = /\\.|'[^']*'|"(\\.|[^"\\])*"/gs;

const Handler = z.looseObject({ command: z.optional(z.unknown()) });
const Entry = z.extend(Handler, { hooks: z.optional(z.array(Handler)) });
const Settings = z.looseObject({ hooks: z.optional(z.record(z.string(), z.unknown())) });

const isOwn = ({ command }: z.infer<typeof Handler>): boolean =>
  typeof command === "string" && OWN_COMMAND.test(command);

const isChained = (command: string): boolean => /[;&|\n]/.test(command.replace(QUOTED, ""));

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
    return Object.keys(this.#agent.events).some((event) => this.#ownCommands(event).length > 0);
  }

  install(command: string, seconds: number): void {
    const entry = this.#agent.entry(command, seconds);
    for (const [key, value] of Object.entries(this.#agent.preamble ?? {}))
      if (this.#settings()[key] === undefined) this.#text = withItem(this.#text, [key], value);
    for (const event of Object.keys(this.#agent.events)) {
      // An entry that has this command stays, with whatever else the user has set in it.
      const commands = this.#ownCommands(event);
      if (commands.length === 1 && commands[0] === command) continue;
      this.#removeFrom(event);
      this.#text = withItem(this.#text, ["hooks", event, -1], entry);
    }
  }

  uninstall(): void {
    if (!this.hasHook) return;
    for (const event of Object.keys(this.#agent.events))
      if (this.#removeFrom(event)) this.#text = withoutEmpty(this.#text, ["hooks", event]);
    if (!this.#agent.preamble) this.#text = withoutEmpty(this.#text, ["hooks"]);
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

  #ownCommands(event: string): string[] {
    const handlers = this.#entries(event).flatMap((entry) => [entry, ...(entry.hooks ?? [])]);
    return handlers.filter(isOwn).map(({ command }) => String(command));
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
    if (this.#ownCommands(event).some(isChained))
      throw this.#unreadable(`hooks.${event} runs the hook as part of a longer command`);
    const places = this.#ownPlaces(event);
    for (const place of places.toReversed()) this.#text = withoutItem(this.#text, place);
    return places.length > 0;
  }
}

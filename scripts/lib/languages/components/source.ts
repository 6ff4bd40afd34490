import type { Program } from "oxc-parser";
import { once } from "../../system/collections.ts";
import { LinkedTree } from "../javascript/linked.ts";
import { outlineOf } from "../javascript/outline.ts";
import type { Scopes } from "../javascript/scopes.ts";
import { JavaScriptSource, parseJavaScript } from "../javascript/source.ts";
import { type Parse, Skipped, TOO_DEEP } from "../source.ts";
import { byStart, contains, type Span } from "../text.ts";
import { markCompiledNames } from "./compiled-names.ts";
import type { Block } from "./cursor.ts";
import { type Framework, frameworkOf, isRuneModule } from "./framework.ts";
import { blocksOf, isExternalScript, namesInMarkup, spansAround } from "./markup.ts";

/** The name of a file that is parsed as a script in this `lang` is. */
const PARSED_AS = new Map([
  ...["js", "jsx", "javascript", "babel", "module"].map((lang) => [lang, "script.mjs"] as const),
  ...["ts", "typescript"].map((lang) => [lang, "script.mts"] as const),
  ["tsx", "script.tsx"],
]);

/** The content of a `<script>`. */
export interface Script extends Span {
  /** It runs once for each instance of the component, so its top level is no module's. */
  isPerInstance: boolean;
  /** This script alone, at the offsets that it has in the file. */
  parsed: JavaScriptSource;
}

interface Parts {
  framework: Framework;
  scripts: Script[];
  isInMarkup(name: string): boolean;
}

/** A file that Vue or Svelte compiles. Its text is the whole file, and its program all its scripts in one. */
export class Component extends JavaScriptSource {
  readonly framework: Framework;
  readonly scripts: Script[];
  readonly isInMarkup: (name: string) => boolean;
  /** All that is not script, the scripts' own tags included. */
  readonly markup: Span[];

  override readonly outline = once(() => {
    const outline = outlineOf(this.linked, this.text);
    const markup = this.markup.filter(({ start, end }) => start < end);
    return { ...outline, literals: [...outline.literals, ...markup].sort(byStart) };
  });

  override readonly fingerprint = once(() =>
    JSON.stringify([
      this.markup.map((span) => this.textOf(span)),
      this.scripts.map(({ parsed }) => parsed.fingerprint()),
    ]),
  );

  override readonly errors = once(() => [
    ...this.scripts.flatMap(({ parsed }) => parsed.errors()),
    ...this.scripts.flatMap((script) => this.#compilerErrorsIn(script)),
  ]);

  constructor(parts: Parts, ...whole: ConstructorParameters<typeof JavaScriptSource>) {
    super(...whole);
    this.framework = parts.framework;
    this.scripts = parts.scripts;
    this.isInMarkup = parts.isInMarkup;
    this.markup = spansAround(parts.scripts, this.text.length);
  }

  scriptAround(span: Span): Script | undefined {
    return this.scripts.find((script) => contains(script, span));
  }

  override hasTreeOf(other: this): boolean {
    return this.fingerprint() === other.fingerprint();
  }

  override markCompiledNames(scopes: Scopes): void {
    markCompiledNames(this, scopes);
  }

  #compilerErrorsIn(script: Script): string[] {
    if (this.framework !== "vue") return [];
    // With it go the template's `lang`, and its sight of the other script's names.
    return this.textOf(script).trim() === "" ? ["Vue ignores an empty <script>"] : [];
  }
}

function componentOf(path: string, text: string, parts: Parts): Component | Skipped {
  const parsed = parts.scripts.map((script) => script.parsed);
  const program: Program = {
    type: "Program",
    sourceType: "module",
    hashbang: parsed[0]?.program.hashbang ?? null,
    body: parsed.flatMap((script) => script.program.body),
    start: 0,
    end: text.length,
  };
  const linked = new LinkedTree(program);
  if (linked.isTooDeep) return TOO_DEEP;
  const { options } = parsed.find((script) => script.isTypeScript) ??
    parsed[0] ?? { options: { lang: "jsx" } };
  const comments = parsed.flatMap((script) => script.comments);
  return new Component(parts, path, text, options, { program, linked, comments });
}

const langOf = ({ tag: { attributes } }: Block): string =>
  attributes.get("lang") || attributes.get("type")?.replace(/^(text|application)\//, "") || "js";

function parseScript(framework: Framework, text: string, block: Block, all: Block[]): Script | Skipped {
  const { start, end, tag } = block;
  const name = PARSED_AS.get(langOf(block));
  if (!name) return new Skipped(`its script is in ${langOf(block)}`);
  const inPlace = text.slice(0, start).replace(/[^\n]/g, " ") + text.slice(start, end);
  let parsed = parseJavaScript(name, inPlace);
  // Svelte 5 reads both scripts as TypeScript when one says so.
  if (parsed instanceof Skipped && framework === "svelte" && all.some((other) => langOf(other) === "ts"))
    parsed = parseJavaScript("script.mts", inPlace);
  const isPerInstance =
    framework === "vue"
      ? tag.attributes.has("setup") || tag.attributes.has("vapor")
      : !tag.attributes.has("module") && tag.attributes.get("context") !== "module";
  return parsed instanceof Skipped ? parsed : { start, end, isPerInstance, parsed };
}

function parseComponent(framework: Framework, path: string, text: string): Component | Skipped {
  const blocks = blocksOf(framework, text);
  if (blocks instanceof Skipped) return blocks;
  const inline = blocks.filter((block) => block.tag.name === "script" && !isExternalScript(block));
  const scripts: Script[] = [];
  for (const block of inline) {
    const script = parseScript(framework, text, block, inline);
    if (script instanceof Skipped) return script;
    if (scripts.some(({ isPerInstance }) => isPerInstance === script.isPerInstance))
      return new Skipped(
        `does not parse (line ${script.parsed.lines.lineAt(block.start)}: a second <script> of one kind)`,
      );
    scripts.push(script);
  }
  return componentOf(path, text, { framework, scripts, isInMarkup: namesInMarkup(text, blocks) });
}

function parseRuneModule(path: string, text: string): Component | Skipped {
  const parsed = parseJavaScript(path, text);
  if (parsed instanceof Skipped) return parsed;
  const scripts = [{ start: 0, end: text.length, isPerInstance: false, parsed }];
  return componentOf(path, text, { framework: "svelte", scripts, isInMarkup: () => false });
}

/** Parses any file of the JavaScript family. */
export const parseScriptOrComponent: Parse = (path, text) => {
  const framework = frameworkOf(path);
  if (framework) return parseComponent(framework, path, text);
  return isRuneModule(path) ? parseRuneModule(path, text) : parseJavaScript(path, text);
};

import type { Comment as OxcComment, ParserOptions, Program } from "oxc-parser";
import { once } from "../../system/collections.ts";
import type { ImportSite } from "../imports.ts";
import { type Comment, Skipped, type Source, type Surface, TOO_DEEP } from "../source.ts";
import type { Symbols } from "../symbols.ts";
import { byStart, Lines, type Span } from "../text.ts";
import type { Node, NodeOf, NodeType } from "./ast.ts";
import { addedAwkwardness } from "./awkward.ts";
import { crashesParser } from "./crash-guard.ts";
import { fingerprintOf, haveSameFingerprint, recordModuleSyntax } from "./fingerprint.ts";
import { importSitesOf } from "./imports.ts";
import { LinkedTree } from "./linked.ts";
import { outlineOf } from "./outline.ts";
import { parseErrors, parseTree } from "./parser.ts";
import type { Scopes } from "./scopes.ts";
import { surfaceOf } from "./surface.ts";
import { symbolsOf } from "./symbols.ts";

/** Commented-out code comes from inside a function, a class, a literal or a call. */
const FRAGMENT_FRAMES = [
  ["", ""],
  ["async function* f() { for (;;) {", "}}"],
  ["class C extends B {", "}"],
  ["switch (x) {", "}"],
] as const;
const MAX_FRAGMENT_LENGTH = 50_000;

export class JavaScriptSource implements Source {
  readonly path: string;
  readonly text: string;
  readonly lines: Lines;
  readonly comments: Comment[];
  readonly program: Program;
  readonly linked: LinkedTree;
  readonly options: ParserOptions;

  readonly outline = once(() => outlineOf(this.linked, this.text));
  readonly symbols = once((): Symbols => symbolsOf(this));
  readonly fingerprint = once(() => fingerprintOf(this.program));
  readonly surface: Surface = surfaceOf(this);
  readonly errors = once(() =>
    parseErrors(this.path, this.text, { ...this.options, showSemanticErrors: true }),
  );

  constructor(path: string, text: string, options: ParserOptions, parsed: ParsedProgram) {
    this.path = path;
    this.text = text;
    this.lines = new Lines(text);
    this.program = parsed.program;
    this.comments = parsed.comments;
    this.options = options;
    this.linked = parsed.linked;
    for (const node of this.nodes("ImportDeclaration", "ExportNamedDeclaration", "ExportAllDeclaration"))
      recordModuleSyntax(node, text);
  }

  get isTypeScript(): boolean {
    return this.options.lang !== "jsx";
  }

  /** Every node of these types, in the order of the text. */
  nodes<Type extends NodeType>(...types: Type[]): NodeOf<Type>[] {
    const nodes = ([] as Node[]).concat(...types.map((type) => this.linked.ofType(type))) as NodeOf<Type>[];
    return types.length > 1 ? nodes.sort(byStart) : nodes;
  }

  imports(): ImportSite[] {
    return importSitesOf(this);
  }

  awkwardnessBeyond(earlier: JavaScriptSource): string | undefined {
    return addedAwkwardness(earlier, this);
  }

  textOf({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  /** For a file that a framework compiles, whose names have uses that its code does not show. */
  markCompiledNames?(scopes: Scopes): void;

  hasTreeOf(other: this): boolean {
    return [this, other].some((one) => one.nodes("Decorator").length > 0)
      ? this.fingerprint() === other.fingerprint()
      : haveSameFingerprint(this.program, this.text, other.program, other.text);
  }

  parsesAsCode(fragment: string): boolean {
    const options: ParserOptions = { ...this.options, sourceType: "module" };
    if (fragment.length > MAX_FRAGMENT_LENGTH || crashesParser(fragment, options)) return false;
    return FRAGMENT_FRAMES.some(
      ([before, after]) => parseErrors(this.path, `${before}\n${fragment}\n${after}`, options).length === 0,
    );
  }
}

interface ParsedProgram {
  program: Program;
  comments: Comment[];
  linked: LinkedTree;
}

function toComment({ type, value, start, end }: OxcComment): Comment {
  if (type === "Line") return { start, end, style: "line", body: value };
  return {
    start,
    end,
    style: value.startsWith("*") ? "doc" : "block",
    body: value.replace(/^[ \t]*\*(?!\*)/gm, ""),
  };
}

function dialectOf(path: string): ParserOptions["lang"] {
  if (/\.d\.[cm]?ts$/.test(path)) return "dts";
  if (/\.[cm]?ts$/.test(path)) return "ts";
  return path.endsWith(".tsx") ? "tsx" : "jsx";
}

function sourceTypesOf(path: string): ParserOptions["sourceType"][] {
  if (/\.m[jt]s$/.test(path)) return ["module"];
  return path.endsWith(".cjs") ? ["commonjs"] : ["unambiguous", "commonjs", "module"];
}

export function parseJavaScript(path: string, text: string): JavaScriptSource | Skipped {
  const lang = dialectOf(path);
  if (crashesParser(text, { lang })) return TOO_DEEP;
  let problem: string | undefined;
  for (const sourceType of sourceTypesOf(path)) {
    const options = { lang, sourceType, preserveParens: false };
    const result = parseTree(path, text, options);
    const [error] = result.errors;
    if (!error) {
      const { program } = result;
      const comments = result.comments.map((comment) => toComment(comment));
      const linked = new LinkedTree(program);
      return linked.isTooDeep
        ? TOO_DEEP
        : new JavaScriptSource(path, text, options, { program, comments, linked });
    }
    problem ??= `line ${new Lines(text).lineAt(error.labels[0]?.start ?? 0)}: ${error.message}`;
  }
  return new Skipped(`does not parse (${problem})`);
}

import { firstIndexWhere, groupBy, once } from "../../system/collections.ts";
import type { ImportSite } from "../imports.ts";
import { constructAfter } from "../outline.ts";
import { type Comment, type Parse, Skipped, type Source, type Surface } from "../source.ts";
import { NO_SYMBOLS, type Symbols } from "../symbols.ts";
import { overlapping, type Span } from "../text.ts";
import type { Adapter, CommentRole, Gap } from "./adapter.ts";
import { fingerprintOf, spellingOf, tokensUnder } from "./fingerprint.ts";
import type { Node } from "./node.ts";
import { localNamesOf, outlineOf } from "./outline.ts";
import { ParsedFile } from "./parsed-file.ts";
import { loadGrammar, type ParsedModule, type TreeParser } from "./parser.ts";

/** Compilers refuse a byte order mark or a change of writing direction, even in a comment. */
const REFUSED_CHARACTER = /[\ufeff\u202a-\u202e\u2066-\u2069]/;

/** A file in a language that an adapter describes. */
export class AdaptedSource extends ParsedFile implements Source {
  readonly adapter: Adapter;

  readonly outline = once(() => outlineOf(this));
  readonly fingerprint = once(() => fingerprintOf(this));
  readonly tokens = once((): Node[] => tokensUnder(this.root, this.adapter));
  readonly localNames = once(() => localNamesOf(this));
  readonly testCode = once((): Span[] => this.adapter.testCode?.(this) ?? []);

  readonly roles = once((): Map<Comment, CommentRole> => {
    const roles = new Map<Comment, CommentRole>();
    for (const comment of this.comments) {
      const role = this.#roleOf(comment);
      if (role) roles.set(comment, role);
    }
    return roles;
  });

  readonly errors = once((): string[] => [
    ...this.root.children
      .filter(({ type }) => this.adapter.notAtTopLevel.test(type))
      .map(() => "a statement stands outside any function"),
    ...(this.adapter.errors?.(this) ?? []),
  ]);

  readonly surface: Surface = {
    // Overloads, and the variants for each platform, share a name.
    exports: once(() => {
      const byName = groupBy(this.adapter.exports(this), ([name]) => name);
      return new Map([...byName].map(([name, all]) => [name, String(all.map(([, one]) => one).sort())]));
    }),
    strings: () =>
      this.nodes(...this.adapter.literals).map((literal) =>
        this.textOf(literal)
          .replaceAll("\r\n", "\n")
          .replace(/^(["'`])(.*)\1$/s, "$2"),
      ),
    assertions: () =>
      this.adapter.assertions(this).map((nodes) => nodes.map((node) => spellingOf(this, node)).join(" ")),
  };

  constructor(path: string, text: string, parsed: ParsedModule, adapter: Adapter, parse: TreeParser) {
    super(path, text, parsed, parse);
    this.adapter = adapter;
  }

  imports(): ImportSite[] {
    return [];
  }

  symbols(): Symbols {
    return NO_SYMBOLS;
  }

  /** Inside a verbatim node, that node is on both sides. */
  gapAround({ start, end }: Span): Gap {
    const tokens = this.tokens();
    const before = tokens[firstIndexWhere(tokens, (token) => token.start >= start) - 1];
    const after = tokens[firstIndexWhere(tokens, (token) => token.end > end)];
    let holder = after && before;
    while (holder && after && holder.end < after.end) holder = holder.parent;
    return { before, after, holder: holder ?? this.root };
  }

  /** Whether no blank line lies between a comment and what follows it. */
  isAttached({ end }: Span): boolean {
    const next = /[ \t]*(\r?\n)?[ \t]*\S/y;
    next.lastIndex = end;
    return next.test(this.text);
  }

  placeOfDirective(comment: Comment): string | undefined {
    if (this.roles().get(comment) !== "directive") return undefined;
    const { lines } = this;
    const line = lines.lineAt(comment.start);
    if (!lines.standsAlone(comment)) return lines.textOf(line).replace(/\s+/g, "");
    const next = constructAfter(this.outline(), comment.end);
    return [comment.start === lines.startOf(line), this.isAttached(comment), next?.kind, next?.name].join();
  }

  needsComments(span: Span): boolean {
    const { lines, adapter } = this;
    const withLineAbove = lines.spanOf(lines.lineAt(span.start) - 1, lines.lastLineOf(span));
    const hasRole = (comment: Comment): boolean => this.roles().has(comment) && lines.standsAlone(comment);
    if (overlapping(this.comments, withLineAbove).some(hasRole)) return true;
    const gap = this.gapAround(span);
    const isWholeCase = gap.before?.type === ":" && /^(case|default|\})$/.test(this.textOf(gap.after));
    if (isWholeCase || !adapter.bodies.includes(gap.holder.type)) return true;
    return adapter.shapesLayout?.(span, gap, this) === true;
  }

  #roleOf(comment: Comment): CommentRole | undefined {
    const written = this.textOf(comment);
    if (this.adapter.directives.test(written) || REFUSED_CHARACTER.test(written)) return "directive";
    return this.adapter.roleOf?.(comment, this) ?? (comment.style === "doc" ? "documentation" : undefined);
  }
}

export async function parserOf(adapter: Adapter): Promise<Parse> {
  const parse = await loadGrammar(adapter.grammar);
  return (path, text) => {
    // Compilers differ on whether a lone CR ends a comment.
    if (/\r(?!\n)/.test(text)) return new Skipped("has a carriage return without a line feed");
    const parsed = parse(text);
    if (parsed instanceof Skipped) return parsed;
    const source = new AdaptedSource(path, text, parsed, adapter, parse);
    const misread = adapter.whyMisread?.(source);
    return misread ? new Skipped(misread) : source;
  };
}

import { once } from "../../system/collections.ts";
import type { ImportSite } from "../imports.ts";
import { type Parse, Skipped, type Source, type Surface } from "../source.ts";
import type { Symbols } from "../symbols.ts";
import { ParsedFile } from "../tree-sitter/parsed-file.ts";
import { errorsBeyondRuff } from "./compile-errors.ts";
import { encodingOf } from "./encoding.ts";
import { fingerprintOf, haveSameFingerprint } from "./fingerprint.ts";
import { importSitesOf } from "./imports.ts";
import { outlineOf } from "./outline.ts";
import { loadParser } from "./parser.ts";
import { parseWithStandIns } from "./stand-ins.ts";
import { surfaceOf } from "./surface.ts";
import { symbolsOf } from "./symbols.ts";
import { hasSyntaxError, validityOf } from "./validity.ts";

/** Encodings in which every ASCII byte is that character, so that the text means what it seems to. */
const ASCII_COMPATIBLE = /^(utf[-_]?8|(us-)?ascii|latin|iso[-_]?8859|iso-latin|(cp|windows-)125|koi8|euc)/i;

const BEYOND_GRAMMAR = new Skipped("is valid Python, but has syntax that the grammar lacks");

export class PythonSource extends ParsedFile implements Source {
  readonly outline = once(() => outlineOf(this.root, this.text));
  readonly symbols = once((): Symbols => symbolsOf(this));
  readonly fingerprint = once(() => `${this.encoding} ${fingerprintOf(this.root, this.text)}`);
  readonly surface: Surface = surfaceOf(this);
  readonly validity = once(() => validityOf(this.text));
  readonly errors = once((): string[] => [...this.validity().errors, ...errorsBeyondRuff(this)]);

  get encoding(): string {
    return encodingOf(this.text);
  }

  hasTreeOf(other: this): boolean {
    return (
      this.encoding === other.encoding && haveSameFingerprint(this.root, this.text, other.root, other.text)
    );
  }

  imports(): ImportSite[] {
    return importSitesOf(this);
  }

  /** The same tree can be spelled in a way that the project's Python may not read, as in `f"{a["k"]}"`. */
  newerReleaseThan(earlier: PythonSource): string | undefined {
    const needed = this.validity().minorVersion;
    return needed > 0 && needed > earlier.validity().minorVersion ? `Python 3.${needed}` : undefined;
  }

  override parsesAsCode(fragment: string): boolean {
    // The lenient grammar reads a little prose as code, but Ruff is slow to load: ask it last.
    return super.parsesAsCode(fragment) && !hasSyntaxError(`${fragment}\n`);
  }
}

/** Python indents such a statement as far as the backslash. The grammar adds the next line's indent to that. */
const continuesIndentation = (source: PythonSource): boolean =>
  [...source.text.matchAll(/^[ \t\f]*\\\r?$/gm)].some(
    ({ index }) => !source.nodes("string").some(({ start, end }) => start < index && index < end),
  );

export async function loadPython(): Promise<Parse> {
  const parse = await loadParser();
  return (path, text, derivation) => {
    // Python ends a line, and so a comment, at a lone CR. The grammar does not.
    if (/\r(?!\n)/.test(text)) return new Skipped("has a carriage return without a line feed");
    let parsed = parse(text, derivation);
    if (parsed instanceof Skipped && parsed.reason.startsWith("does not parse") && !hasSyntaxError(text))
      parsed = parseWithStandIns(parse, text) ?? BEYOND_GRAMMAR;
    if (parsed instanceof Skipped) return parsed;
    const source = new PythonSource(path, text, parsed, parse);
    if (continuesIndentation(source)) return new Skipped("has a backslash alone on a line");
    return ASCII_COMPATIBLE.test(source.encoding) ? source : new Skipped(`is encoded in ${source.encoding}`);
  };
}

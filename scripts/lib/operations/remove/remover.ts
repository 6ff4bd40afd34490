import type { Member } from "../../graph/usage/facts.ts";
import type { Source } from "../../languages/source.ts";
import type { Replacement, Span } from "../../languages/text.ts";
import type { CrossFileIndex } from "../../workspace/index/cross-file.ts";
import type { ModuleSyntax } from "../move/syntax.ts";

/** What one language adds to the removal of dead code. */
export interface Remover<Parsed extends Source = Source> {
  syntax: ModuleSyntax<Parsed>;
  /** Deletes the method whose name is here. Undefined where it cannot go by itself. */
  withoutMethod(source: Parsed, name: Span): Replacement | undefined;
  /** A file that may reach a method without naming it. */
  fileFinding(index: CrossFileIndex, source: Parsed, method: Member): string | undefined;
  /** Whether another file tries to import this one, to learn whether its own imports work. */
  isProbed?(index: CrossFileIndex, path: string): boolean;
  /** Deletes one string by which the file lists a name as its export. */
  withoutListing?(source: Parsed, name: string): Replacement | undefined;
}

import type { Region, SarifRun } from "../../../../schemas/foreign.ts";
import type { Span } from "../../languages/text.ts";
import { firstIndexWhere, memoize } from "../../system/collections.ts";
import type { Document } from "../../workspace/document.ts";

/** `unknown` reads a position only where bytes, code points and UTF-16 units all agree. */
export type Unit = NonNullable<SarifRun["columnKind"]> | "unknown";

/** These tools leave `columnKind` out. */
const UNIT_OF_TOOL = new Map<string, Unit>([
  ["ruff", "unicodeCodePoints"],
  ["eslint", "utf16CodeUnits"],
]);

const BOM_BYTES = 3;

/** Tools disagree on whether these end a line. */
const DISPUTED_BREAK = /\r(?!\n)|[\u2028\u2029]/;

export const unitOf = ({ columnKind, tool }: SarifRun): Unit =>
  columnKind ?? UNIT_OF_TOOL.get(tool.driver.name.toLowerCase()) ?? "unknown";

/** How many bytes and code points come before each offset. Both halves of a pair have the same counts. */
const countsIn = memoize(({ text }: Document) => {
  const [bytes, unicodeCodePoints] = [new Uint32Array(text.length + 1), new Uint32Array(text.length + 1)];
  let [offset, byteCount, pointCount] = [0, 0, 0];
  for (const character of text) {
    [bytes[offset + 1], unicodeCodePoints[offset + 1]] = [byteCount, pointCount];
    offset += character.length;
    byteCount += Buffer.byteLength(character);
    pointCount += 1;
    [bytes[offset], unicodeCodePoints[offset]] = [byteCount, pointCount];
  }
  return { bytes, unicodeCodePoints };
});

const isAscii = memoize(({ text }: Document) => Buffer.byteLength(text) === text.length);

const firstDisputedBreak = memoize(({ text }: Document) => DISPUTED_BREAK.exec(text)?.index ?? Infinity);

/** The offset that lies `count` units after another. */
function advance(document: Document, from: number, count: number, unit: Unit | "bytes"): number | undefined {
  if (unit === "utf16CodeUnits" || isAscii(document))
    return count >= 0 && from + count <= document.text.length ? from + count : undefined;
  if (unit === "unknown") {
    const [byBytes, byPoints] = [
      advance(document, from, count, "bytes"),
      advance(document, from, count, "unicodeCodePoints"),
    ];
    return byBytes === byPoints ? byBytes : undefined;
  }
  const counts = countsIn(document)[unit];
  const wanted = (counts[from] ?? 0) + count;
  const offset = firstIndexWhere(counts, (before) => before >= wanted);
  return counts[offset] === wanted ? offset : undefined;
}

function offsetAt(
  document: Document,
  line: number,
  column: number | undefined,
  unit: Unit,
): number | undefined {
  const lines = document.lines();
  if (line < 1 || line > lines.count + 1 || column === 0) return undefined;
  const { start, end } = lines.spanOf(line);
  if (column === undefined) return start + lines.textOf(line).length;
  const offset = advance(document, start, column - 1, unit);
  return offset !== undefined && offset <= end ? offset : undefined;
}

function endsOf(document: Document, region: Region, unit: Unit): (number | undefined)[] {
  const { startLine, startColumn, endLine, endColumn, charOffset, charLength, byteOffset, byteLength } =
    region;
  if (startLine) {
    const end = offsetAt(document, endLine ?? startLine, endColumn ?? undefined, unit);
    const isDisputed = firstDisputedBreak(document) < (end ?? 0);
    return isDisputed ? [] : [offsetAt(document, startLine, startColumn ?? 1, unit), end];
  }
  if (typeof charOffset === "number" && charOffset >= 0)
    return [charOffset, charOffset + (charLength ?? 0)].map((count) => advance(document, 0, count, unit));
  if (typeof byteOffset === "number" && byteOffset >= 0)
    return [byteOffset, byteOffset + (byteLength ?? 0)].map((byte) =>
      advance(document, 0, byte - (document.hasBom ? BOM_BYTES : 0), "bytes"),
    );
  return [];
}

/** Undefined when the region is not in the text, or could mean two places. */
export function spanOfRegion(document: Document, region: Region, unit: Unit): Span | undefined {
  const [start, end] = endsOf(document, region, unit);
  return start !== undefined && end !== undefined && start <= end ? { start, end } : undefined;
}

import type { Region, SarifRun } from "../../../../schemas/foreign.ts";
import type { Span } from "../../languages/text.ts";
import type { Document } from "../../project/document.ts";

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

/** The UTF-16 length of the first `count` units of a text. */
function lengthOf(text: string, count: number, unit: Unit): number | undefined {
  const head =
    unit === "unicodeCodePoints"
      ? [...text.slice(0, 2 * count)].slice(0, count)
      : text.slice(0, count).split("");
  if (head.length < count) return undefined;
  const taken = head.join("");
  return unit === "unknown" && Buffer.byteLength(taken) !== count ? undefined : taken.length;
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
  const length = lengthOf(document.text.slice(start, end), column - 1, unit);
  return length === undefined ? undefined : start + length;
}

function offsetOfByte(document: Document, byte: number): number | undefined {
  const bytes = Buffer.from(document.text);
  const wanted = byte - (document.hasBom ? BOM_BYTES : 0);
  const head = bytes.subarray(0, wanted).toString();
  return Buffer.byteLength(head) === wanted && document.text.startsWith(head) ? head.length : undefined;
}

function endsOf(document: Document, region: Region, unit: Unit): (number | undefined)[] {
  const { startLine, startColumn, endLine, endColumn, charOffset, charLength, byteOffset, byteLength } =
    region;
  if (startLine) {
    const end = offsetAt(document, endLine ?? startLine, endColumn ?? undefined, unit);
    const isDisputed = DISPUTED_BREAK.test(document.text.slice(0, end));
    return isDisputed ? [] : [offsetAt(document, startLine, startColumn ?? 1, unit), end];
  }
  if (typeof charOffset === "number" && charOffset >= 0)
    return [charOffset, charOffset + (charLength ?? 0)].map((count) => lengthOf(document.text, count, unit));
  if (typeof byteOffset === "number" && byteOffset >= 0)
    return [byteOffset, byteOffset + (byteLength ?? 0)].map((byte) => offsetOfByte(document, byte));
  return [];
}

/** Undefined when the region is not in the text, or could mean two places. */
export function spanOfRegion(document: Document, region: Region, unit: Unit): Span | undefined {
  const [start, end] = endsOf(document, region, unit);
  return start !== undefined && end !== undefined && start <= end ? { start, end } : undefined;
}

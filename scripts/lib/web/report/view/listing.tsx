import type { Listing, Piece, Row } from "../../../reports/html/data.ts";
import { literally, Path } from "../../common/text.tsx";

const SIGNS: Partial<Record<Row["kind"], string>> = { added: "+", removed: "−", differs: "≠", gap: "⋯" };
const CAPTIONS: Record<Listing["role"], string> = {
  code: "In",
  edit: "Edit to",
  copy: "Other copy",
  related: "See also",
};

const draw = (piece: Piece) =>
  typeof piece === "string" ? literally(piece) : <span class={piece[1]}>{literally(piece[0])}</span>;

export function CodeListing({
  listing: { role, path, line, rows },
  ownPath,
}: {
  listing: Listing;
  ownPath: string;
}) {
  return (
    <figure class="listing">
      {(line !== undefined || path !== ownPath) && (
        <figcaption>
          <span class="muted">{CAPTIONS[role]}</span> <Path path={path} />
          {line && `:${line}`}
        </figcaption>
      )}
      <div class="rows">
        {rows.map((row, index) => (
          <div key={index} class={`row ${row.kind}`}>
            <span class="number">{row.line}</span>
            <span class="sign">{SIGNS[row.kind]}</span>
            <code>{row.code.map(draw)}</code>
          </div>
        ))}
      </div>
    </figure>
  );
}

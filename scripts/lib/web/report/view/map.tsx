import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { count, figure } from "../../../system/words.ts";
import { literally } from "../../common/text.tsx";
import { goTo, place, shown, topChange } from "../model/filters.ts";
import { report } from "../model/report.ts";
import { DENSITIES, layOut, type Tile } from "../model/tiles.ts";
import { arrowKeyGroup, tabIndexAt } from "./roving.ts";

const SMALLEST_NAMED = { width: 44, height: 20 };
const SMALLEST_COUNTED = { width: 18, height: 20 };
const SMALLEST_WRAPPED = { width: 64, height: 58 };
const FEW_FILES = 15;

/** Lets a name wrap between its words. */
const breakable = (name: string) =>
  name.split(/(?<=[a-z])(?=[A-Z.])|(?<=[/_])/).map((word) => [literally(word), <wbr key="break" />]);

function TileButton({ tile, index }: { tile: Tile; index: number }) {
  const { path, name, entries, isOpen, density, box } = tile;
  const high = entries.filter(({ severity }) => severity === "high").length;
  const facts = [
    count(entries.length, "finding"),
    high > 0 && `${figure(high)} high`,
    density !== undefined && `${density.toFixed(1)} in 100 lines`,
  ];
  const label = `${path}: ${facts.filter(Boolean).join(", ")}`;
  const fits = ({ width, height }: typeof SMALLEST_NAMED): boolean =>
    box.width >= width && box.height >= height;
  const wraps = !isOpen && fits(SMALLEST_WRAPPED);
  const style = Object.fromEntries(Object.entries(box).map(([side, pixels]) => [side, `${pixels}px`]));
  return (
    <button
      type="button"
      class={isOpen ? "folder" : "tile"}
      style={style}
      data-shade={isOpen ? undefined : DENSITIES.filter((least) => (density ?? 0) >= least).length}
      data-wraps={wraps}
      tabIndex={tabIndexAt(index)}
      title={label}
      aria-label={label}
      onClick={() => goTo(path)}
    >
      {fits(SMALLEST_NAMED) && <span class="name">{wraps ? breakable(name) : literally(name)}</span>}
      {fits(SMALLEST_COUNTED) && <span class="total">{figure(entries.length)}</span>}
      {high > 0 && !isOpen && <span class="corner" />}
    </button>
  );
}

function Treemap({ folder }: { folder: string }) {
  const element = useRef<HTMLDivElement>(null);
  const size = useSignal<[number, number]>([0, 0]);
  useLayoutEffect(() => {
    const { current } = element;
    if (!current) return;
    const observer = new ResizeObserver(() => (size.value = [current.clientWidth, current.clientHeight]));
    observer.observe(current);
    return () => observer.disconnect();
  }, []);
  const hasFewFiles = new Set(shown.value.map(({ path }) => path)).size <= FEW_FILES;
  return (
    <div class="treemap" data-low={hasFewFiles} ref={element} {...arrowKeyGroup("Map")}>
      {layOut(folder, shown.value, ...size.value).map((tile, index) => (
        <TileButton key={tile.path} tile={tile} index={index} />
      ))}
    </div>
  );
}

function Trail() {
  const steps = place.value.match(/[^/]*\/|[^/]+/g) ?? [];
  return (
    <nav aria-label="Folder">
      {[`${report.project}/`, ...steps].map((name, index) => (
        <button
          key={index}
          type="button"
          disabled={index === steps.length}
          onClick={() => goTo(steps.slice(0, index).join(""))}
        >
          {literally(name)}
        </button>
      ))}
    </nav>
  );
}

const Legend = () => (
  <p class="legend muted">
    <span>Area: findings</span>
    <span>
      In 100 lines:
      {[`<${DENSITIES[0]}`, ...DENSITIES.map((least) => `${least}+`)].map((label, shade) => (
        <span key={label} class="swatch" data-shade={shade}>
          {label}
        </span>
      ))}
    </span>
    <span>
      <span class="corner" /> High severity
    </span>
  </p>
);

export function FindingsMap() {
  const isDrawn =
    (place.value === "" || place.value.endsWith("/")) && shown.value.length > 0 && !topChange.value;
  return (
    <section aria-label="Where findings cluster">
      <div class="bar">
        <Trail />
        {isDrawn && <Legend />}
      </div>
      {isDrawn && <Treemap folder={place.value} />}
    </section>
  );
}

import { type HierarchyRectangularNode, hierarchy, treemap, treemapSquarify } from "d3-hierarchy";
import type { Entry } from "../../../reports/html/data.ts";
import { compareText, groupBy } from "../../../system/collections.ts";
import { lineCounts } from "./report.ts";

const HEADING_HEIGHT = 22;
/** A folder with less room than this is drawn as one tile. */
const SMALLEST_OPEN = { width: 64, height: 56 };
const SMALLEST_AVERAGE_AREA = 150;

/** The least findings in 100 lines for each shade after the first. */
export const DENSITIES = [1, 3, 10];

interface Area {
  /** A folder's ends with a slash. */
  path: string;
  name: string;
  entries: Entry[];
  children: Area[];
}

export interface Tile extends Omit<Area, "children"> {
  /** A folder that has its contents drawn inside it. */
  isOpen: boolean;
  /** Findings in 100 lines of the files that have any. */
  density: number | undefined;
  box: { left: number; top: number; width: number; height: number };
}

/** A folder that holds only one thing takes that thing's place, as `src/lib/`. */
function areasIn(folder: string, entries: Entry[]): Area[] {
  const step = ({ path }: Entry): string => path.slice(0, path.indexOf("/", folder.length) + 1 || undefined);
  return [...groupBy(entries, step)].map(([path, own]) => {
    const name = path.slice(folder.length);
    const children = path.endsWith("/") && name ? areasIn(path, own) : [];
    const [only, second] = children;
    return only && !second ? { ...only, name: name + only.name } : { path, name, entries: own, children };
  });
}

function densityOf(entries: readonly Entry[]): number | undefined {
  const known = entries.filter(({ path }) => lineCounts.has(path));
  const lines = [...new Set(known.map(({ path }) => path))].reduce(
    (sum, path) => sum + (lineCounts.get(path) ?? 0),
    0,
  );
  return lines > 0 ? (100 * known.length) / lines : undefined;
}

function tilesOf({ x0, y0, x1, y1, data, children = [] }: HierarchyRectangularNode<Area>): Tile[] {
  const box = { left: x0, top: y0, width: x1 - x0, height: y1 - y0 };
  if (box.width < 1 || box.height < 1) return [];
  const hasRoom =
    box.width >= SMALLEST_OPEN.width &&
    box.height >= SMALLEST_OPEN.height &&
    box.width * box.height >= children.length * SMALLEST_AVERAGE_AREA;
  const isOpen = children.length > 0 && hasRoom;
  return [
    { ...data, isOpen, density: densityOf(data.entries), box },
    ...(isOpen ? children.flatMap(tilesOf) : []),
  ];
}

/** A treemap of the findings under a folder, in which area is their number. Folders come before their contents. */
export function layOut(folder: string, entries: Entry[], width: number, height: number): Tile[] {
  const root = hierarchy<Area>({ path: folder, name: "", entries, children: areasIn(folder, entries) })
    .sum((area) => (area.children.length > 0 ? 0 : area.entries.length))
    .sort((a, b) => (b.value ?? 0) - (a.value ?? 0) || compareText(a.data.path, b.data.path));
  const layout = treemap<Area>()
    .tile(treemapSquarify.ratio(1.2))
    .size([width, height])
    .round(true)
    .paddingInner(({ depth }) => (depth === 0 ? 4 : 2))
    .paddingOuter(({ depth }) => (depth === 0 ? 0 : 3))
    .paddingTop(({ depth }) => (depth === 0 ? 0 : HEADING_HEIGHT));
  return layout(root).children?.flatMap(tilesOf) ?? [];
}

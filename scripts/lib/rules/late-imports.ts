import type { Comment } from "../languages/source.ts";

const ABOUT_LOADING =
  /import|requir|load|laz|defer|delay|circular|cycl|slow|start-?up|boot|mock|patch|replace/i;

/** Whether the comments above an import in a function say why it is there. Most describe the code after it. */
export const explainLateImport = (above: Comment[]): boolean =>
  above.some(({ body }) => ABOUT_LOADING.test(body));

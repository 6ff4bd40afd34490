import { posix } from "node:path";
import { anyOf } from "../../system/words.ts";
import { isManifest } from "../paths.ts";
import type { Tree } from "../tree.ts";

const GENERATORS =
  "typedoc|jsdoc|esdoc|yuidoc|compodoc|documentation\\.js|sphinx|mkdocs|pdoc|pydoctor|doxygen|javadoc|dokka|rustdoc|" +
  "mdbook|dartdoc|docfx|rdoc|yard|jazzy|exdoc|pkgdown|quarto|antora|gitbook|docusaurus|vitepress|vuepress|hugo|" +
  "jekyll|hexo|eleventy|gatsby|astro|istanbul|coverage\\.py";
const CREDIT = anyOf(
  "i",
  new RegExp(
    `<meta [^>]{0,200}?(name=["']?generator\\b[^>]{0,40}?|content=["']?(?=[^>]{0,80}generator))(${GENERATORS})\\b`,
  ),
  new RegExp(
    `\\b(generated|created)\\s+(by|using|with)(\\s|&\\S{1,5};|<[^>]{0,200}>){1,8}(${GENERATORS})\\b`,
  ),
);

/** By a file's name, what in it shows that a generator wrote its folder. */
const MARKS = new Map([
  ["index.html", CREDIT],
  [".nojekyll", /^TypeDoc added/],
  [".buildinfo", /^# Sphinx build info/],
  ["searchindex.js", /^Search\.setIndex\(/],
]);

/** A generator's settings may lie among its output, but its scripts and pages are all its own. */
export const isSiteAsset = (path: string): boolean => /\.(m?js|css|html)$/.test(path);

/** The folders that a documentation or site generator wrote. */
export function generatedSites(tree: Tree): Set<string> {
  const { paths } = tree.snapshot.listing();
  const marked = paths.filter((path) =>
    MARKS.get(posix.basename(path))?.test(tree.document(path)?.text ?? ""),
  );
  const sites = new Set(marked.map(posix.dirname));
  // A page at the top of a package says nothing about the package's code.
  for (const path of sites.size > 0 ? paths.filter(isManifest) : []) sites.delete(posix.dirname(path));
  return sites;
}

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { it } from "node:test";
import { CHECKOUT, newFolder, Project, succeeded } from "./support/project.ts";

const read = (path) => readFileSync(join(CHECKOUT, path), "utf8");

it("shows in the README what the demo really does", () => {
  const [, diff] = /```diff\n(.*?)```/s.exec(read("README.md"));
  const side = (other) => diff.replace(new RegExp(`^\\${other}.*\n`, "gm"), "").replace(/^./gm, "");
  const TMPDIR = newFolder();
  const { stdout } = succeeded(new Project().shell(`cd "${CHECKOUT}" && npm run demo`, { env: { TMPDIR } }));
  const [, copy] = /The tidied copy is in (\S+)\. /.exec(stdout);
  assert.equal(read("docs/example/cart.ts"), side("+"));
  assert.equal(readFileSync(join(copy, "cart.ts"), "utf8"), side("-"));
});

it("has docs whose links all lead somewhere", () => {
  const pages = readdirSync(join(CHECKOUT, "docs")).filter((name) => name.endsWith(".md"));
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  const broken = ["README.md", ...pages.map((name) => `docs/${name}`)].flatMap((page) =>
    [...read(page).matchAll(/\]\(([\w/-]+\.md)?(?:#([\w-]+))?\)/g)].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      if (!existsSync(join(CHECKOUT, target))) return `${page}: ${link}`;
      const anchors = read(target)
        .match(/(?<=^#+ ).*/gm)
        .map(anchorOf);
      return !anchor || anchors.includes(anchor) ? [] : `${page}: ${link}`;
    }),
  );
  assert.deepEqual(broken, []);
  assert.deepEqual(
    pages.filter((name) => !read("README.md").includes(`docs/${name}`)),
    [],
  );
});

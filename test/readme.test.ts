import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { it } from "node:test";
import { commandsOn, PAGES } from "./docs/blocks.ts";
import { STEPS } from "./docs/steps.ts";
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

it("has a step in test/docs/steps.ts for each command in the docs, and no other", () => {
  assert.deepEqual(
    Object.keys(STEPS).filter((page) => !PAGES.includes(page)),
    [],
  );
  for (const page of PAGES) {
    const commands = commandsOn(read(page)).map(({ text }) => text);
    const steps = (STEPS[page] ?? []).map(({ name, isExempt }, index) =>
      !isExempt && commands[index]?.includes(name) ? commands[index] : name,
    );
    assert.deepEqual({ [page]: commands }, { [page]: steps });
  }
});

it("finds the commands of every kind of shell block", () => {
  const page = [
    "```sh\n# why\na '#' # why\n\nb \\\n  | c &&\n  d\n```",
    "```json\n{}\n```",
    "1. Then\n   ```\n   e\n   ```",
    "```console\n$ f\nsaid\n```",
  ].join("\n\n");
  assert.deepEqual(
    commandsOn(page).map(({ text, block, shown }) => [text, block, shown]),
    [
      ["a '#'", 0, undefined],
      ["b \\\n  | c &&\n  d", 0, undefined],
      ["e", 2, undefined],
      ["f", 3, "said"],
    ],
  );
});

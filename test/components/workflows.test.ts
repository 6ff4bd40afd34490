import assert from "node:assert/strict";
import { it } from "node:test";
import { AgentProject, placesIn } from "../support/hook.ts";
import { repository } from "../support/project.ts";
import { refactor } from "../support/refactor.ts";
import { branch, stack } from "../support/stack.ts";

const vue = (script, markup = "{{ shown() }}") =>
  `<template>\n  <p>${markup}</p>\n</template>\n<script setup>\nfunction shown() { return 1 }\n${script}</script>\n`;

it("has the hook report a component's new faults at their lines", () => {
  const project = new AgentProject({ "A.vue": vue("") });
  project.write({
    "A.vue": vue("function spare() {}\n"),
    "B.svelte": "<p></p>\n<script>\nlet a = ;\n</script>\n",
  });
  assert.deepEqual(placesIn(project.hook("Stop")).sort(), ["A.vue:6", "B.svelte:3"]);
});

it("has refactor remove a component's dead code, and nothing that its template calls", () => {
  const project = repository({ "A.vue": vue("function spare() {}\n") });
  refactor(project, "PASS_WITH_WARNINGS", "A.vue", "--auto-approve");
  assert.equal(project.read("A.vue"), vue(""));
});

it("has stack vouch for a script but not a template, and put a component before its user", () => {
  const filler = (name) => Array.from({ length: 300 }, (_, index) => `${name}(${index})\n`).join("");
  const project = branch(
    { "src/Script.vue": vue("go( 1 )\n"), "src/Markup.vue": vue("") },
    {
      "src/Script.vue": vue("go(1)\n"),
      "src/Markup.vue": vue("", "{{ shown() }} "),
      "src/a/Page.vue": vue(`import Tag from "@/z/Tag.vue"\n${filler("page")}`, "<Tag />"),
      "src/z/Tag.vue": vue(filler("tag")),
    },
  );
  const { slices } = stack(project, "cut", "main");
  const placeOf = (path) => slices.findIndex(({ globs }) => globs.includes(path));
  assert.equal(slices[placeOf("src/Markup.vue")].lane, "behavior");
  assert.notEqual(slices[placeOf("src/Script.vue")].lane, "behavior");
  assert.ok(placeOf("src/z/Tag.vue") < placeOf("src/a/Page.vue"), JSON.stringify(slices));
});

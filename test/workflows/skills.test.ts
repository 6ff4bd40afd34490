import assert from "node:assert/strict";
import { existsSync, symlinkSync } from "node:fs";
import { it } from "node:test";
import { parse } from "yaml";
import { assertFails, newFolder, Project, succeeded } from "../support/project.ts";

const NAMES = ["refactor", "review-stack", "tidy", "tidy-code"];
const FOLDERS = { codex: ".agents/skills", gemini: ".gemini/skills", cursor: ".cursor/skills" };

it("installs skills that name themselves, ask the host and need no plugin", () => {
  const project = new Project();
  for (const [agent, folder] of Object.entries(FOLDERS)) {
    project.ok("skills", "install", "--agent", agent);
    for (const name of NAMES) {
      const [, frontMatter, body] = project.read(`${folder}/${name}/SKILL.md`).split(/^---$/m);
      assert.equal(parse(frontMatter).name, name);
      assert.match(body, /host.*fresh subagent.*no subagents.*use the shell/s);
      assert.doesNotMatch(body, /\$ARGUMENTS|\{command\}/);
    }
  }
  assert.match(
    project.read(".agents/skills/tidy-code/agents/openai.yaml"),
    /allow_implicit_invocation: false/,
  );
});

it("neither replaces nor removes a skill that the user wrote or edited", () => {
  const home = new Project({ ".cursor/skills/refactor/SKILL.md": "mine\n" });
  const skills = (verb) =>
    new Project().run(["skills", verb, "--agent", "cursor", "--user"], { env: { HOME: home.root } });
  assert.equal(skills("install").code, 1);
  const [tidy, stack] = [".cursor/skills/tidy/SKILL.md", ".cursor/skills/review-stack/SKILL.md"];
  const edited = home.read(tidy).replace("Ask the user nothing.", "Ask first.");
  home.write({ [tidy]: edited, [stack]: home.read(stack).replaceAll("\n", "\r\n") });
  assert.match(succeeded(skills("uninstall")).stdout, /Removed review-stack and tidy-code/);
  assert.deepEqual(home.snapshot(), { ".cursor/skills/refactor/SKILL.md": "mine\n", [tidy]: edited });
  assert.equal(existsSync(home.path(".cursor/skills/tidy-code")), false);
});

it("writes nothing through a link in the project", () => {
  const project = new Project();
  symlinkSync(newFolder(), project.path(".gemini"));
  assertFails(project.run(["skills", "install", "--agent", "gemini"]), 2, /symbolic link/);
});

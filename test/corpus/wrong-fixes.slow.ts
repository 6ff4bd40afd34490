// Breaks a real rule, and shows that the corpus tests would then fail, although the gate lets the fix through.
import assert from "node:assert/strict";
import { it } from "node:test";
import { rulesByName } from "../../scripts/lib/rules/catalogue.ts";
import { cleanIn } from "../support/in-process.ts";
import { repository } from "../support/project.ts";
import { assertNoneDiffers, judgeFixesIn } from "./judge.ts";

const ROWS = [
  {
    rule: "needless-bool",
    file: "a.js",
    text: "export function isFree(total) {\n  if (total >= 50) {\n    return true;\n  }\n  return false;\n}\n",
    slip: [">=", ">"],
  },
  {
    rule: "needless-bool",
    file: "a.py",
    text: "def is_known(name, names):\n    if name in names:\n        return True\n    return False\n",
    slip: [" in ", " not in "],
  },
  {
    rule: "collapsible-if",
    file: "a.ts",
    text: "export function send(a: boolean, b: boolean) {\n  if (a) {\n    if (b) {\n      post();\n    }\n  }\n}\n",
    slip: ["&&", "||"],
  },
  {
    rule: "collapsible-if",
    file: "a.py",
    text: "def send(a, b, out):\n    if a:\n        if b:\n            out.append(a)\n",
    slip: [" and ", " or "],
  },
];

function breakRule(test, name, [right, wrong]) {
  const withSlip = (replacement) => ({ ...replacement, text: replacement.text.replace(right, wrong) });
  const spoiled = ({ fix, ...match }) => ({
    ...match,
    fix: fix && { ...fix, replacements: fix.replacements.map(withSlip) },
  });
  for (const rule of rulesByName.get(name)) {
    const { check } = rule;
    test.mock.method(rule, "check", (context) => check(context).map(spoiled));
  }
}

for (const { rule, file, text, slip } of ROWS) {
  it(`fails when ${rule} writes ${slip[1].trim()} for ${slip[0].trim()} in ${file}`, async (test) => {
    const project = repository({ [file]: text });
    const [sound] = await judgeFixesIn(project);
    assert.match(sound.verdict, /proven|compared/);

    breakRule(test, rule, slip);
    const { edits, changes } = await cleanIn(project, "dry-run");
    assert.equal(edits[0].evidence, "proven");
    assert.ok(changes[0].after.text.includes(slip[1]));
    const judged = await judgeFixesIn(project);
    assert.throws(() => assertNoneDiffers(judged), /counterexample/);
  });
}

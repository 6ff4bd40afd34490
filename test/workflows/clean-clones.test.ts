import assert from "node:assert/strict";
import { it } from "node:test";
import { cleanIn } from "../support/in-process.ts";
import { repository } from "../support/project.ts";

const sender = (name, more = "") => `export function ${name}(client, order) {
  const reply = client.post("/orders", { id: order.id, total: order.total });
  client.metrics.record("sent", reply.elapsed, order.region);
  if (!reply.ok) {
    throw new Error(reply.statusText);
  } else {
    client.log.info("sent", order.id, reply.status);
  }
  client.queue.remove(order.id, { force: true });${more}
  return reply.body.receipt;
}
`;
const DIFF = { scope: { kind: "changed" } };
const hasElse = (project, ...paths) => paths.map((path) => project.read(path).includes("else"));

it("leaves a new copy like its old original, and says why", async () => {
  const project = repository({ "old.js": sender("send") }).write({ "new.js": sender("resend") });
  const { notes } = await cleanIn(project, "write", DIFF);
  assert.equal(project.read("new.js"), sender("resend"));
  assert.deepEqual(
    notes.map(({ rule, held }) => [rule, held]),
    [
      ["duplicate-function", undefined],
      ["needless-else", "clone"],
    ],
  );
  assert.match(notes[1].reason, /copy of this code in old\.js would not get the same fix/);
});

it("fixes all copies when all are in scope", async () => {
  const project = repository({ "a.js": sender("a"), "b.js": sender("b") + sender("c") });
  await cleanIn(project, "write");
  assert.deepEqual(hasElse(project, "a.js", "b.js"), [false, false]);
});

it("fixes none when the last of three copies cannot be fixed", async () => {
  const silenced = sender("c").replace("  if (!", "  // tidyline-ignore needless-else\n  if (!");
  const project = repository({ "a.js": sender("a"), "b.js": sender("b"), "c.js": silenced });
  await cleanIn(project, "write");
  assert.deepEqual(hasElse(project, "a.js", "b.js", "c.js"), [true, true, true]);
});

it("does not flatten the one of two short loops that is long enough for a guard clause", async () => {
  const loop = (...counting) =>
    [
      "for memory in memories:",
      "    if memory.created_at:",
      ...[
        "at = moment(memory.created_at)",
        ...counting,
        "days.add(at.date())",
        "dates.append(at.date())",
      ].map((line) => `        ${line}`),
    ]
      .map((line) => `    ${line}\n`)
      .join("");
  const weekly = loop("week = at.isocalendar()[1]", "weeks[week] += week");
  const alone = `def tally(memories):\n${weekly}`;
  const project = repository({ "both.py": `${alone}${loop("hours[at.hour] += 1")}` });
  assert.deepEqual((await cleanIn(project, "dry-run")).edits, []);
  const { edits } = await cleanIn(repository({ "alone.py": alone }), "dry-run");
  assert.deepEqual(
    edits.map(({ rule }) => rule),
    ["guard-clause"],
  );
});

it("still fixes a line that only the new copy has, and removes its narration", async () => {
  const more = "\n  const unused = 1;\n  // Return the receipt";
  const project = repository({ "old.js": sender("send") }).write({ "new.js": sender("resend", more) });
  await cleanIn(project, "write", DIFF);
  assert.equal(project.read("new.js"), sender("resend"));
});

it("fixes a lone copy when the clone rules are off", async () => {
  const files = { "old.js": sender("send"), "tidyline.json": '{"rules": {"tc-12": "off"}}' };
  const project = repository(files).write({ "new.js": sender("resend") });
  await cleanIn(project, "write", DIFF);
  assert.deepEqual(hasElse(project, "old.js", "new.js"), [true, false]);
});

it("deletes the new one of two twins, also when it stands first", async () => {
  const round = (name) =>
    `function ${name}(n) {\n  return Math.round((n + Number.EPSILON) * 100) / 100;\n}\n\n`;
  const old = `${round("cents")}export const net = (n) => cents(n);\n`;
  const project = repository({ "a.js": old }).write({
    "a.js": `${round("money")}${old}export const tax = (n) => money(n / 5);\n`,
  });
  await cleanIn(project, "write", DIFF);
  assert.equal(project.read("a.js"), `${old}export const tax = (n) => cents(n / 5);\n`);
});

it("has an audit count a fix to one copy as automatic only if the other gets it too", () => {
  const silenced = sender("b").replace("  if (!", "  // tidyline-ignore needless-else\n  if (!");
  const project = repository({ "a.js": sender("a"), "b.js": silenced });
  const automatic = () => JSON.parse(project.run(["audit", "--json"]).stdout).automatic_fixes;
  assert.equal(automatic(), 0);
  project.write({ "b.js": sender("b") });
  assert.equal(automatic(), 2);
});

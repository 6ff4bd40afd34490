import assert from "node:assert/strict";
import { before, describe, it } from "node:test";
import { compileFunction, createContext } from "node:vm";
import fc from "fast-check";
import { rules } from "../../scripts/lib/rules/catalogue.ts";
import { repository } from "../support/project.ts";
import { programs } from "./javascript-programs.ts";

const RUNS = Number(process.env.TIDYLINE_PROPERTY_RUNS ?? 150);
const SEED = Number(process.env.TIDYLINE_PROPERTY_SEED ?? 1);
const BATCH = 500;
const VALUES = [0, 1, Number.NaN, "s", null, undefined, [], "loud"];

const context = createContext();
const compile = (text) => compileFunction(text, ["module"], { parsingContext: context });

function compiles(text) {
  try {
    return Boolean(compile(text));
  } catch {
    return false;
  }
}

/** A function's text is not behaviour, and its name is. */
function show(value) {
  if (typeof value === "function") return `function ${value.name}`;
  if (typeof value !== "object" || value === null)
    return `${typeof value} ${value}`.replace(/=>.*|function.*/s, "");
  return value.stack
    ? value.name
    : `{${Object.entries(value).map(([key, part]) => `${key}: ${show(part)}`)}}`;
}

/** Everything that a program logs, returns and throws, over all pairs of arguments. */
function behaviourOf(text) {
  const events = [];
  context.log = (...values) => {
    events.push(values.map(show).join());
    return values.at(-1);
  };
  // Converting it is an effect, and gives another answer each time.
  context.loud = Object.defineProperty({}, "valueOf", { value: () => events.push("converted") % 2 });
  const module = {};
  compile(text)(module);
  const values = VALUES.map((value) => (value === "loud" ? context.loud : value));
  for (const [a, b] of values.flatMap((first) => values.map((second) => [first, second]))) {
    try {
      events.push(`returned ${show(module.exports(a, b))}`);
    } catch (error) {
      events.push(`threw ${show(error)}`);
    }
  }
  return events.join("\n");
}

const HELPER_BODY = /^( *)function \w+\(a?\) \{.*?^\1\}/gms;

/** A helper that calls a helper may never return. */
const isUsable = (text) =>
  compiles(text) && !text.match(HELPER_BODY)?.some((body) => /&& (help|aid)\(/.test(body));

describe(`clean on ${RUNS} generated JavaScript programs (seed ${SEED})`, () => {
  const results = [];
  const reports = [];
  const held = [];
  const secondRuns = [];

  before(() => {
    const texts = fc.sample(programs.filter(isUsable), { numRuns: RUNS, seed: SEED, unbiased: true });
    const notes = rules.filter(({ fixes }) => !fixes).map(({ name }) => [name, "off"]);
    for (let first = 0; first < texts.length; first += BATCH) {
      const files = texts.slice(first, first + BATCH).map((text, index) => [`p${first + index}.cjs`, text]);
      const config = JSON.stringify({ rules: Object.fromEntries(notes) });
      const project = repository({ ...Object.fromEntries(files), "tidyline.json": config });
      reports.push(project.ok("clean", "--all", "--notes", "notes.jsonl").stdout);
      secondRuns.push(project.ok("clean", "--all", "--dry-run").stdout);
      held.push(...project.read("notes.jsonl").split("\n"));
      for (const [path, text] of files) results.push({ path, text, cleaned: project.read(path) });
    }
  });

  it("changes nothing that they log, return or throw", () => {
    const broken = results
      .filter(({ text, cleaned }) => text !== cleaned && behaviourOf(text) !== behaviourOf(cleaned))
      .sort((a, b) => a.text.length - b.text.length);
    const [smallest] = broken;
    assert.equal(
      broken.length,
      0,
      `${broken.length} changed, such as\n${smallest?.text}\nwhich became\n${smallest?.cleaned}`,
    );
  });

  it("edits most of them, with every rule that they have code for", () => {
    assert.ok(results.filter(({ text, cleaned }) => text !== cleaned).length > RUNS * 0.6);
    const expected = rules.filter(
      ({ family, fixes, name }) => family === "javascript" && fixes && name !== "unused-import",
    );
    const unseen = expected.filter(
      ({ name }) => !reports.some((report) => new RegExp(`\\d ${name}`).test(report)),
    );
    assert.deepEqual(
      unseen.map(({ name }) => name),
      [],
    );
  });

  it("proposes no edit that the gate finds invalid", () => {
    assert.deepEqual(held.filter((note) => /"held":"(invalid|unsettled)"/.test(note)).slice(0, 2), []);
  });

  it("has nothing left to do on a second run", () => assert.equal(secondRuns.join(""), ""));
});

import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { emptyRepository } from "../support/project.ts";
import { assertNoneDiffers, judgeFixesIn } from "./judge.ts";

const VERDICTS = ["proven", "compared", "unknown", "differs"];

/** A judge that gave up on most fixes would never find one that differs. */
const MOST_UNKNOWN = 0.1;

const countOf = (judged, wanted) => judged.filter(({ verdict }) => verdict === wanted).length;

const tally = (judged) => VERDICTS.map((verdict) => `${countOf(judged, verdict)} ${verdict}`).join(", ");

/** Judges the fixes to published packages, given as `[spec, ...folders]`. They are never installed. */
export function judgePackages(language, unpack, packages) {
  describe(`the built-in fixes to real ${language}`, () => {
    const all = [];

    for (const [spec, ...folders] of packages) {
      it(`keep the behaviour of ${spec}`, async (test) => {
        const project = emptyRepository();
        unpack(spec, project.root);
        const judged = await judgeFixesIn(project.commit(), folders);
        all.push(...judged);
        test.diagnostic(tally(judged));
        assert.notEqual(judged.length, 0);
        assertNoneDiffers(judged);
      });
    }

    it("are nearly all proven or compared", (test) => {
      test.diagnostic(`${all.length} fixes: ${tally(all)}`);
      for (const rule of new Set(all.map(({ rule }) => rule).sort()))
        test.diagnostic(`${rule}: ${tally(all.filter((fix) => fix.rule === rule))}`);
      assert.ok(countOf(all, "unknown") < all.length * MOST_UNKNOWN);
    });
  });
}

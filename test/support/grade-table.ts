import assert from "node:assert/strict";
import { before, describe, it } from "node:test";
import { edit, repository } from "./project.ts";

/**
 * Passes rows of `[name, before, after, files beside]` through `verify`, each in a folder of its own.
 * They are listed under the grade that they must get.
 */
export function gradeTable(file, rowsByGrade, wrap = (text) => `${text}\n`, fields = {}) {
  const rows = Object.entries(rowsByGrade).flatMap(([grade, own]) => own.map((row) => [grade, ...row]));
  describe(`grades of edits to ${file}`, () => {
    let judged = [];

    before(() => {
      const files = rows.flatMap(([, , old, , beside], index) =>
        Object.entries({ [file]: wrap(old), ...beside }).map(([name, text]) => [`row${index}/${name}`, text]),
      );
      const edits = rows.map(([, , old, current], index) => ({
        ...edit(`row${index}/${file}`, wrap(old), wrap(current)),
        ...fields,
      }));
      judged = repository(Object.fromEntries(files)).stage(["verify"], edits);
    });

    for (const [index, [grade, name]] of rows.entries()) {
      const graded = () => judged[index].evidence ?? judged[index].held;
      it(`${grade}: ${name}`, () => assert.equal(graded(), grade, judged[index].reason));
    }
  });
}

/** The same for proofs alone. A built-in rule's edit is never run, so one with no proof stays `unproven`. */
export const proofTable = (file, rowsByGrade, wrap) =>
  gradeTable(file, rowsByGrade, wrap, { source: "builtin" });

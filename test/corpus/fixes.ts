import assert from "node:assert/strict";
import { rulesByName } from "../../scripts/lib/rules/catalogue.ts";
import { cleanIn } from "../support/in-process.ts";

const changesCode = ({ rule }) => rulesByName.get(rule).some(({ fixes }) => fixes === "code");

const withEdits = (text, edits) =>
  edits
    .toSorted((a, b) => b.offset - a.offset || b.old_string.length - a.old_string.length)
    .reduce((edited, { offset, old_string, new_string }) => {
      assert.ok(edited.startsWith(old_string, offset));
      return edited.slice(0, offset) + new_string + edited.slice(offset + old_string.length);
    }, text);

/** Makes a file's fixes again, one at a time. Each edit has the hash of the version that it was made to. */
function* replay({ before: original, after: cleaned }, findings) {
  let [version, left] = [original, findings];
  while (left.length > 0) {
    const hash = version.hash();
    const batch = left.filter(({ edits }) => edits[0].file_hash === hash);
    assert.notEqual(batch.length, 0, `a fix to ${left[0].file} fits none of its versions`);
    let before = version;
    const made = [];
    for (const finding of batch) {
      made.push(...finding.edits);
      const after = version.withText(withEdits(version.text, made));
      yield { finding, before, after };
      before = after;
    }
    [version, left] = [before, left.filter((finding) => !batch.includes(finding))];
  }
  assert.equal(version.text, cleaned.text, "the fixes must add up to what clean would write");
}

/** Each fix to code that `clean --all` would make, with the file just before and just after it. */
export async function* codeFixesIn(folder, paths = []) {
  // With no type checker, the fixes that it would hold are judged too.
  const { edits, changes } = await cleanIn(folder, "dry-run", { paths, formatter: false, skipsTypes: true });
  for (const change of changes) {
    const findings = edits.filter(({ file }) => file === change.path);
    for (const step of replay(change, findings)) if (changesCode(step.finding)) yield step;
  }
}

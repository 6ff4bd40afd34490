import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { CHECKOUT } from "./project.ts";

// The package does not export its schema.
const SCHEMA = join(CHECKOUT, "node_modules/@microsoft/sarif-multitool-ts/assets/sarif-2.1.0.schema.json");

const validate = addFormats(new Ajv({ strict: false })).compile(JSON.parse(readFileSync(SCHEMA, "utf8")));

/** The one run of a log, which must be valid by the schema. */
export function sarifRun(text) {
  const log = JSON.parse(text);
  assert.ok(validate(log), JSON.stringify(validate.errors));
  assert.equal(log.runs.length, 1);
  return log.runs[0];
}

import { pythonCompiles, pythonTests, tests, types } from "./checks.ts";
import { npmPackage, standardModule, wholeStandardLibrary } from "./sources.ts";

// `paths` are what `clean --all` is given. Without them it takes the whole project, tests included.

const words = (text) => text.trim().split(/\s+/);

const published = (spec, { needs = "", files, ...rest }) => ({
  name: spec.split("@")[0],
  fetch: () => npmPackage(spec, needs ? words(needs) : [], files),
  ...rest,
});

const standard = (module, suite = `test_${module}`) => ({
  name: module,
  fetch: () => standardModule(module, suite),
  paths: ["src"],
  checks: [pythonTests(module, suite)],
});

const nodeTests = (filter) => tests(`node --test --test-reporter=tap $(find test ${filter} | sort)`);

/** zod's tests import it by name, which would be the built files. */
const ZOD_FILES = {
  "vitest.config.mjs": `export default {
    resolve: { alias: [{ find: /^zod(\\/.*)?$/, replacement: import.meta.dirname + "/src$1/index.ts" }] },
    test: { include: ["src/**/*.test.ts"], testTimeout: 60000 },
  };\n`,
  "tsconfig.json": JSON.stringify({
    compilerOptions: {
      strict: true,
      exactOptionalPropertyTypes: true,
      skipLibCheck: true,
      target: "es2022",
      module: "nodenext",
      customConditions: ["@zod/source"],
    },
    include: ["src"],
    exclude: ["**/tests", "**/benchmarks"],
  }),
};

export const PROJECTS = [
  published("minimist@1.2.8", { needs: "tape", checks: [tests("tape 'test/*.js'")] }),
  published("qs@6.17.2", {
    needs: `tape es-value-fixtures for-each has-bigints has-override-mistake has-property-descriptors has-proto
      has-symbols iconv-lite mock-property object-inspect safer-buffer`,
    checks: [tests("tape 'test/**/*.js'")],
  }),
  // Its timeout tests race the clock.
  published("avvio@10.0.0", { checks: [nodeTests("-name '*.test.js' ! -name '*timeout*'")] }),
  published("fastify@5.12.10", {
    needs: `@types/node ajv ajv-errors ajv-formats ajv-i18n ajv-merge-patch fast-json-body fastify-plugin
      fluent-json-schema h2url http-errors joi JSONStream node-forge proxyquire split2 typescript undici vary yup`,
    // These two assert on a function's source text, comments included, which is no part of behaviour.
    files: {
      "tidyline.json": JSON.stringify({ ignore: ["test/plugin.1.test.js", "test/plugin.4.test.js"] }),
    },
    checks: [
      // Those folders test the build and upkeep scripts, which need a linter, bundlers and GitHub.
      nodeTests(
        "-name '*.test.*js' ! -path 'test/build/*' ! -path 'test/bundler/*' ! -path 'test/scripts/*'",
      ),
      types("--ignoreConfig --strict --module nodenext --types node fastify.d.ts"),
    ],
  }),
  published("zod@4.6.7", {
    needs: `vitest@3 vite@6 typescript@5 @types/node@20 @seriousme/openapi-schema-validator@2 @standard-schema/spec@1
      @web-std/file@3 esbuild recheck@4`,
    files: ZOD_FILES,
    paths: ["src"],
    checks: [tests("vitest run --reporter=tap-flat"), types("")],
  }),
  published("rxjs@7.8.2", {
    needs: "typescript",
    paths: ["src"],
    checks: [types("--project src/tsconfig.esm.json --incremental false")],
  }),
  ...words("argparse configparser difflib enum textwrap tomllib json").map((module) => standard(module)),
  standard("_pydecimal", "test_decimal"),
  { name: "python", fetch: wholeStandardLibrary, checks: [pythonCompiles] },
];

// Prints one of the tables in docs/measurements.md: `npm run measure NAME [ARGUMENT...]`.
const TABLES = {
  projects: "./ecosystem/run.ts",
  comments: "./comments/measure.ts",
  components: "./components/libraries.ts",
  operations: "./operations/random/run.ts",
  ruff: "./linters/compare-ruff.ts",
  threads: "./workflows/stack/placement.ts",
  prompts: "./prompts/sizes.ts",
  "bug-fixes": "./workflows/compare/bug-fixes.ts",
};

// The table's own script reads the arguments that are left.
const [name] = process.argv.splice(2, 1);
if (!Object.hasOwn(TABLES, name)) {
  console.error(`Name a table: ${Object.keys(TABLES).join(", ")}.`);
  process.exit(2);
}
await import(TABLES[name]);

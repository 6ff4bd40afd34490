import { renameSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { execaSync } from "execa";
import { parseScriptOrComponent } from "../../scripts/lib/languages/components/source.ts";
import { emptyRepository, newFolder } from "../support/project.ts";
import { scriptsOf, viewOf } from "./compile.ts";

// Tidies published component libraries, and asks the real compilers what changed: `npm run measure components [NAME...]`.

const LIBRARIES = [
  "primevue@4.5.5",
  "buefy@3.1.0",
  "reka-ui@2.12.0",
  "@nuxt/ui@3.3.7",
  "vitepress@1.6.4",
  "carbon-components-svelte@0.114.0",
  "flowbite-svelte@1.33.1",
  "bits-ui@2.22.0",
  "svelte-ux@1.0.11",
];

function fetch(spec) {
  const [project, downloads] = [emptyRepository(), newFolder()];
  const tarball = execaSync("npm", ["pack", spec, "--silent", "--ignore-scripts"], { cwd: downloads }).stdout;
  execaSync("tar", ["xzf", join(downloads, tarball.split("\n").at(-1)), "--strip-components=1"], {
    cwd: project.root,
  });
  // Tidyline reads nothing under `dist`, which is where some libraries have their only copy.
  if (project.git("ls-files", "--others", "dist/*.vue", "dist/*.svelte"))
    renameSync(project.path("dist"), project.path("shipped"));
  return project.commit();
}

function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

const outside = (text, scripts) =>
  [...scripts, [text.length]].map(([start], index) => text.slice(scripts[index - 1]?.[1] ?? 0, start));

function faultIn(path, before, after, view) {
  const [real, now] = [before, after].map((text) => attempt(() => scriptsOf(path, text)));
  const found = parseScriptOrComponent(path, before).scripts?.filter(
    ({ start, end }) => path.endsWith(".svelte") || before.slice(start, end).trim(),
  );
  if (
    real &&
    !isDeepStrictEqual(
      found?.map(({ start, end }) => [start, end]),
      real,
    )
  )
    return "its scripts are elsewhere";
  if (before === after) return undefined;
  if (real && !(now && isDeepStrictEqual(outside(before, real), outside(after, now))))
    return "its markup changed";
  if (!view) return undefined;
  const current = attempt(() => viewOf(path, after));
  if (!current) return "it no longer compiles";
  return isDeepStrictEqual(current, view) ? undefined : "its compiled template changed";
}

function check(spec) {
  const project = fetch(spec);
  const paths = project.git("ls-files", "*.vue", "*.svelte").split("\n");
  const originals = paths.map((path) => project.read(path));
  const views = paths.map((path, index) => attempt(() => viewOf(project.path(path), originals[index])));
  const clean = () => JSON.parse(project.ok("clean", "--all", "--json", ...paths).stdout).applied_edits_count;
  const findings = project.findings(...paths).length;
  const edits = clean();
  const faults = paths.flatMap((path, index) => {
    const fault = faultIn(project.path(path), originals[index], project.read(path), views[index]);
    return fault ? `${path}: ${fault}` : [];
  });
  if (clean() > 0) faults.push("a second clean changed more");
  const isEdited = paths.map((path, index) => project.read(path) !== originals[index]);
  return {
    library: spec,
    files: paths.length,
    lines: originals.join("").split("\n").length,
    findings,
    edits,
    edited: isEdited.filter(Boolean).length,
    "edited, and compiled": views.filter((view, index) => view && isEdited[index]).length,
    faults,
  };
}

const wanted = process.argv.slice(2);
const rows = LIBRARIES.filter(
  (spec) => wanted.length === 0 || wanted.some((name) => spec.includes(name)),
).map(check);
console.table(rows.map(({ faults, ...row }) => ({ ...row, faults: faults.length })));
for (const { library, faults } of rows) for (const fault of faults) console.error(`${library}: ${fault}`);
process.exitCode = rows.length === 0 || rows.some(({ faults }) => faults.length > 0) ? 1 : 0;

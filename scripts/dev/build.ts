import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { build, type Metafile, type OutputFile, type Plugin, transform } from "esbuild";
import { sha256 } from "../lib/system/hash.ts";
import { codeIdentity, packageRoot, requireExternal } from "../lib/system/installation.ts";
import { buildJavaScriptRuntime } from "./build-javascript-runtime.ts";
import { buildPage } from "./build-page.ts";
import { buildPythonSandbox } from "./build-python-sandbox.ts";

const dist = join(packageRoot, "dist");
const GRAMMARS = ["tree-sitter-python", "tree-sitter-go", "tree-sitter-rust", "tree-sitter-java"];
const manifest: { bin: Record<string, string> } = JSON.parse(
  readFileSync(join(packageRoot, "package.json"), "utf8"),
);

const executables = Object.values(manifest.bin).map((path) => basename(path, ".js"));

/** V8 compiles a function on its first call, and would save none of those. */
function bytecodeOf(code: string): Buffer {
  setFlagsFromString("--no-lazy");
  const script = new Script(code);
  setFlagsFromString("--lazy");
  return script.createCachedData();
}

/** esbuild would export through getters, which V8 cannot inline. No export changes once its chunk has run. */
const withPlainExports = (chunk: string): string =>
  chunk.replace(/\bexport ?\{([\w$\s,]*)\};\n(?=$|\/\*! )/, (_, names: string) => {
    const fields = names.replace(/([\w$]+) as ([\w$]+)/g, "$2:$1");
    return `module.exports={__esModule:true,${fields}};\n`;
  });

/**
 * esbuild only splits ES modules, and Node's loader for those takes longer than a stage's whole
 * start. So each chunk is rewritten as a CommonJS function, which launcher.cts calls.
 */
async function writeChunk({ path, text }: OutputFile): Promise<void> {
  const { code } = await transform(withPlainExports(text.replace(/^#!.*/, "")), {
    format: "cjs",
    platform: "node",
    minify: true,
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "__filename" },
  });
  const wrapped = `(function(module,require,__filename){${code}})`;
  writeFileSync(path, wrapped);
  writeFileSync(`${path}.v8`, bytecodeOf(wrapped));
}

async function writeLauncher(name: string): Promise<void> {
  const { code } = await transform(readFileSync(join(import.meta.dirname, "launcher.cts"), "utf8"), {
    loader: "ts",
    define: {
      ENTRY_CHUNK: JSON.stringify(`./entry-${name}.js`),
      BUILT_ON: JSON.stringify(`${process.version} ${process.platform} ${process.arch}`),
    },
  });
  writeFileSync(join(dist, `${name}.js`), code, { mode: 0o755 });
}

function licencesOf(...bundles: Metafile[]): string {
  const bundled = bundles
    .flatMap(({ inputs }) => Object.keys(inputs))
    .flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []);
  const folders = new Set([...bundled, ...GRAMMARS.map((grammar) => `node_modules/${grammar}`)]);
  const texts = [...folders].sort().flatMap((folder) =>
    readdirSync(join(packageRoot, folder))
      .filter((name) => /^licen[cs]e/i.test(name))
      .map(
        (name) =>
          `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(join(packageRoot, folder, name), "utf8")}`,
      ),
  );
  return texts.join("\n\n");
}

/** zod's messages in other languages are most of its size, and every command would load them. */
const onlyEnglish: Plugin = {
  name: "only-english",
  setup: (bundle) =>
    bundle.onLoad({ filter: /zod\/v4\/locales\/index\.js$/ }, () => ({
      contents: 'export { default as en } from "./en.js";',
    })),
};

/** ndjson guards against cycles, which records never have, and that slows writing them. */
const plainStringify: Plugin = {
  name: "plain-stringify",
  setup: (bundle) =>
    bundle.onLoad({ filter: /json-stringify-safe\/stringify\.js$/ }, () => ({
      contents: "module.exports = (record) => JSON.stringify(record);",
    })),
};

rmSync(dist, { recursive: true, force: true });
mkdirSync(dist);
const { metafile, outputFiles } = await build({
  absWorkingDir: packageRoot,
  entryPoints: [...executables.map((name) => `scripts/${name}.ts`), "scripts/lib/engine/worker.ts"],
  entryNames: "entry-[name]",
  outdir: dist,
  bundle: true,
  splitting: true,
  minify: true,
  metafile: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  mainFields: ["module", "main"],
  // ndjson depends on an old copy of this module, which takes longer to load than a stage takes to run.
  alias: { "readable-stream": "node:stream" },
  plugins: [onlyEnglish, plainStringify],
  write: false,
  logLevel: "warning",
});
const [pageMetafile] = await Promise.all([
  buildPage(dist),
  buildJavaScriptRuntime(dist),
  buildPythonSandbox(dist),
  ...outputFiles.map(writeChunk),
  ...[...executables, "worker"].map(writeLauncher),
]);
writeFileSync(join(dist, "package.json"), '{ "type": "commonjs" }\n');
for (const grammar of GRAMMARS)
  copyFileSync(requireExternal.resolve(`${grammar}/${grammar}.wasm`), join(dist, `${grammar}.wasm`));
writeFileSync(join(dist, "build-id"), sha256(codeIdentity()));
writeFileSync(join(dist, "third-party-licences.txt"), licencesOf(metafile, pageMetafile));

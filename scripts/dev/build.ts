import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { builtinModules } from "node:module";
import { join } from "node:path";
import { build, type Metafile, type Plugin } from "esbuild";
import { sha256 } from "../lib/system/hash.ts";
import { codeIdentity, packageRoot, requireExternal } from "../lib/system/installation.ts";

const dist = join(packageRoot, "dist");
const GRAMMARS = ["tree-sitter-python"];
const manifest: { bin: Record<string, string> } = JSON.parse(
  readFileSync(join(packageRoot, "package.json"), "utf8"),
);

/** Importing a built-in module evaluates all of its lazy exports, which slows every start. Requiring it does not. */
const requireBuiltIns: Plugin = {
  name: "require-built-ins",
  setup(bundler) {
    bundler.onResolve({ filter: new RegExp(`^(node:.+|${builtinModules.join("|")})$`) }, ({ path, kind }) =>
      kind === "import-statement" ? { path, namespace: "built-in" } : { path, external: true },
    );
    bundler.onLoad({ filter: /./, namespace: "built-in" }, ({ path }) => ({
      contents: `module.exports = require(${JSON.stringify(path)});`,
    }));
  },
};

function licencesOf({ inputs }: Metafile): string {
  const bundled = Object.keys(inputs).flatMap(
    (input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? [],
  );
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

rmSync(dist, { recursive: true, force: true });
const { metafile } = await build({
  absWorkingDir: packageRoot,
  entryPoints: Object.values(manifest.bin).map((path) => path.replace(/^dist\/(.*)\.js$/, "scripts/$1.ts")),
  outdir: dist,
  bundle: true,
  splitting: true,
  minify: true,
  metafile: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  mainFields: ["module", "main"],
  plugins: [requireBuiltIns],
  // The CommonJS libraries in the bundle call `require`.
  banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  logLevel: "warning",
});
for (const grammar of GRAMMARS)
  copyFileSync(requireExternal.resolve(`${grammar}/${grammar}.wasm`), join(dist, `${grammar}.wasm`));
writeFileSync(join(dist, "build-id"), sha256(codeIdentity()));
writeFileSync(join(dist, "third-party-licences.txt"), licencesOf(metafile));

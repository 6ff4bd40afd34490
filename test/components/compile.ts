import { readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative } from "node:path";
import { build } from "esbuild";

// Vue's and Svelte's own compilers, as the judges of what Tidyline does to a component.

const require = createRequire(import.meta.url);
const vue = require("@vue/compiler-sfc");
const svelte = require("svelte/compiler");

/** Vue needs TypeScript's old API to follow an alias to the types of props, so `@/` is spelled out for it. */
const withoutAlias = (path, text) =>
  text.replace(
    /(?<=from ['"])@(?=\/)/g,
    () => `./${relative(dirname(path), path.replace(/(?<=\/src)\/.*/, ""))}`,
  );

const FILES = {
  fileExists: (path) => statSync(path, { throwIfNoEntry: false })?.isFile() === true,
  readFile: (path) => withoutAlias(path, readFileSync(path, "utf8")),
};

function parseVue(path, text) {
  const { descriptor, errors } = vue.parse(text, { filename: path, sourceMap: false });
  if (errors.length > 0) throw errors[0];
  return descriptor;
}

const hasScript = ({ script, scriptSetup }) => script || scriptSetup;

function vueTemplate(path, descriptor, bindingMetadata, ssr) {
  if (!descriptor.template) return "";
  const isTS = /^tsx?$/.test(hasScript(descriptor)?.lang ?? "");
  const { code, errors } = vue.compileTemplate({
    id: "row",
    filename: path,
    source: descriptor.template.content,
    ssr,
    ssrCssVars: descriptor.cssVars,
    compilerOptions: { bindingMetadata, expressionPlugins: isTS ? ["typescript"] : [] },
  });
  if (errors.length > 0) throw errors[0];
  return code;
}

/** The render function, and the kind of each binding that it or a style reads. */
function vueView(path, text) {
  const descriptor = parseVue(path, withoutAlias(path, text));
  const { bindings = {} } = hasScript(descriptor)
    ? vue.compileScript(descriptor, { id: "row", fs: FILES })
    : {};
  const code = vueTemplate(path, descriptor, bindings, false);
  const read = [...code.matchAll(/(?<=\$(?:setup|props)(?:\.|\["))[\p{ID_Continue}$]+/gu)].map(
    ([name]) => name,
  );
  const props = Object.keys(bindings).filter((name) => bindings[name] === "props");
  return {
    code,
    kinds: [...read, ...props, ...descriptor.cssVars].map((name) => `${name} ${bindings[name]}`),
  };
}

/** The compiled component without the statements of its scripts: its mode, stores, `$:` lists and markup. */
function svelteView(path, text) {
  if (!path.endsWith(".svelte")) return { code: Boolean(svelte.compileModule(text, { filename: path })) };
  const { js, metadata, warnings } = svelte.compile(text, { filename: "Row.svelte", cssHash: () => "hash" });
  const code = js.code.replace(/\/\*[\s\S]*?\*\/|(?<=\s)\/\/.*/g, "");
  const body = code.slice(code.indexOf("export default function"));
  const markup = body.search(
    /^\t(var\s+\w+ = (root|\$\.(comment|text))|\$\.(head|init|next|event)\(|\{$|\w+\(\s*\$\$anchor)/m,
  );
  // The compiler numbers its own variables around the script's.
  const plain = (part) => part.replace(/_\d+\b/g, "").replace(/\s+/g, "");
  return {
    runes: metadata.runes,
    stores: body.match(/store_get\(.*/g),
    dependencies: body.match(/(?<=legacy_pre_effect\(\s*\(\) => )\([^{]*?\),\s*\(\) => \{/g)?.map(plain),
    markup: markup < 0 ? "" : plain(body.slice(markup)),
    warnings: warnings.map((warning) => warning.code).sort(),
  };
}

/** What the compiler makes of a component's markup, given its scripts. Throws when it does not compile. */
export const viewOf = (path, text) => (path.endsWith(".vue") ? vueView(path, text) : svelteView(path, text));

/** Where the compiler finds a component's scripts. */
export function scriptsOf(path, text) {
  const spans = path.endsWith(".vue")
    ? [parseVue(path, text)]
        .flatMap(({ script, scriptSetup }) => [script, scriptSetup])
        .flatMap((block) => (block && !block.src ? [[block.loc.start.offset, block.loc.end.offset]] : []))
    : [svelte.parse(text, { modern: true })]
        .flatMap(({ module, instance }) => [module, instance])
        .flatMap((block) => (block ? [[block.content.start, block.content.end]] : []));
  return spans.sort((a, b) => a[0] - b[0]);
}

function forServer(path) {
  const text = readFileSync(path, "utf8");
  if (path.endsWith(".svelte"))
    return svelte.compile(text, { filename: "Row.svelte", generate: "server" }).js.code;
  const descriptor = parseVue(path, text);
  const script =
    hasScript(descriptor) && vue.compileScript(descriptor, { id: "row", genDefaultAs: "component" });
  return `${script?.content ?? "const component = {}"}
    ${vueTemplate(path, descriptor, script?.bindings, true)}
    export default { ...component, ssrRender }`;
}

const RENDERERS = {
  vue: 'import { createSSRApp } from "vue"; import { renderToString } from "vue/server-renderer"; export const html = renderToString(createSSRApp(Root));',
  svelte:
    'import { render } from "svelte/server"; const { head, body } = render(Root); export const html = head + body;',
};

/** The HTML that a server makes of a component. */
export async function render(path) {
  const { outputFiles } = await build({
    stdin: {
      contents: `import Root from ${JSON.stringify(path)}; ${RENDERERS[path.split(".").at(-1)]}`,
      resolveDir: import.meta.dirname,
    },
    bundle: true,
    write: false,
    format: "cjs",
    platform: "node",
    external: ["vue"],
    nodePaths: [join(import.meta.dirname, "../../node_modules")],
    tsconfigRaw: { compilerOptions: { verbatimModuleSyntax: true } },
    logLevel: "silent",
    plugins: [
      {
        name: "components",
        setup: ({ onLoad }) =>
          onLoad({ filter: /\.(vue|svelte)$/ }, (file) => ({ contents: forServer(file.path), loader: "ts" })),
      },
    ],
  });
  const module = { exports: {} };
  new Function("module", "require", outputFiles[0].text)(module, require);
  return module.exports.html;
}

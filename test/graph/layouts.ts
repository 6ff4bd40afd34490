const json = (value) => JSON.stringify(value);
const tsconfig = (compilerOptions, more = {}) => json({ compilerOptions, ...more });

const WORKSPACE = {
  "package.json": json({ workspaces: ["packages/*", "!packages/old"] }),
  "packages/app/package.json": json({ name: "app" }),
};
const inWorkspace = (manifest, more) => ({
  from: "packages/app/main.js",
  links: { "node_modules/@acme/ui": "packages/ui" },
  ...more,
  files: { ...WORKSPACE, "packages/ui/package.json": json({ name: "@acme/ui", ...manifest }), ...more.files },
});

/**
 * In each, `from` imports `specifier` and gets `target`, and not `decoy`. `links` is what a package manager would add.
 * `isBuilt` means that the specifier leads to build output, which is made from the target.
 */
const LAYOUTS = {
  "a pattern in `paths`": {
    files: { "tsconfig.json": tsconfig({ paths: { "@/*": ["./src/*"] } }) },
    specifier: "@/money",
    target: "src/money.ts",
    decoy: "old/money.ts",
  },
  "an entry of `paths` with another name than its file": {
    files: { "tsconfig.json": tsconfig({ paths: { settings: ["./src/config/defaults.ts"] } }) },
    specifier: "settings",
    target: "src/config/defaults.ts",
    decoy: "src/settings.ts",
  },
  "the longest pattern, and its first target that exists": {
    files: {
      "tsconfig.json": tsconfig({
        paths: { "@/*": ["./src/*"], "@/ui/*": ["./none/*", "./kit/*", "./src/ui/*"] },
      }),
    },
    specifier: "@/ui/button",
    target: "kit/button/index.tsx",
    decoy: "src/ui/button.ts",
  },
  "a star in the middle of a target": {
    files: { "tsconfig.json": tsconfig({ paths: { "part/*": ["./parts/*/core.ts"] } }) },
    specifier: "part/cart",
    target: "parts/cart/core.ts",
    decoy: "parts/shop/core.ts",
  },
  "`baseUrl`": {
    files: { "tsconfig.json": tsconfig({ baseUrl: "src" }) },
    specifier: "shop/cart.js",
    target: "src/shop/cart.ts",
    decoy: "shop/cart.ts",
  },
  "`paths` from a base in another folder": {
    files: {
      "app/tsconfig.json": json({ extends: "../config/base" }),
      "config/base.json": `// shared\n${tsconfig({ paths: { "~/*": ["../common/*"] } })}`,
    },
    from: "app/main.ts",
    specifier: "~/dates",
    target: "common/dates.ts",
    decoy: "app/dates.ts",
  },
  "`paths` under the `baseUrl` of the file that extends them": {
    files: {
      "tsconfig.json": tsconfig({ baseUrl: "src" }, { extends: ["./base.json"] }),
      "base.json": tsconfig({ paths: { "~/*": ["./util/*"] } }),
    },
    specifier: "~/dates",
    target: "src/util/dates.ts",
    decoy: "util/dates.ts",
  },
  "`paths` from a referenced configuration": {
    files: {
      "tsconfig.json": json({
        files: [],
        references: [{ path: "./tsconfig.app.json" }, { path: "./tools" }],
      }),
      "tsconfig.app.json": tsconfig({ paths: { "@/*": ["./src/*"] } }, { include: ["src"] }),
      "tools/tsconfig.json": tsconfig({ paths: { "@/*": ["./*"] } }),
    },
    specifier: "@/money",
    target: "src/money.ts",
    decoy: "tools/money.ts",
  },
  "`paths` from a base in a workspace": inWorkspace(
    {},
    {
      files: {
        "packages/app/tsconfig.json": json({ extends: "@acme/ui/base.json" }),
        "packages/ui/base.json": tsconfig({ paths: { "@/*": ["${configDir}/src/*"] } }),
      },
      from: "packages/app/main.ts",
      specifier: "@/money",
      target: "packages/app/src/money.ts",
      decoy: "packages/ui/src/money.ts",
    },
  ),
  "a package's `imports`": {
    files: { "package.json": json({ imports: { "#db": "./src/store/sqlite.js" } }) },
    specifier: "#db",
    target: "src/store/sqlite.js",
    decoy: "src/db.js",
  },
  "a pattern in `imports`, under a condition": {
    files: { "package.json": json({ imports: { "#util/*": { import: "./src/helpers/*.js" } } }) },
    specifier: "#util/dates",
    target: "src/helpers/dates.js",
    decoy: "src/dates.js",
  },
  "a package's own name": {
    files: { "package.json": json({ name: "shop", exports: { "./cart": "./src/basket.js" } }) },
    specifier: "shop/cart",
    target: "src/basket.js",
    decoy: "shop/cart.js",
    isEntry: true,
  },
  "a workspace's `exports`": inWorkspace(
    { exports: { ".": "./main.js", "./*": { types: "./types/*.d.ts", default: "./parts/*.js" } } },
    {
      specifier: "@acme/ui/button",
      target: "packages/ui/parts/button.js",
      decoy: "packages/ui/button.js",
      isEntry: true,
    },
  ),
  "a file in a workspace that has no `exports`": inWorkspace(
    {},
    {
      files: { "packages/old/package.json": json({ name: "@acme/ui" }) },
      specifier: "@acme/ui/button",
      target: "packages/ui/button.js",
      decoy: "packages/old/button.js",
    },
  ),
  "the source of a workspace's `main`": inWorkspace(
    { main: "dist/kit.js" },
    {
      specifier: "@acme/ui",
      target: "packages/ui/src/kit.ts",
      decoy: "packages/app/ui.js",
      isEntry: true,
      isBuilt: true,
    },
  ),
  "a `workspace:` version": inWorkspace(
    {},
    {
      files: {
        "package.json": "{}",
        "packages/app/package.json": json({ dependencies: { "@acme/ui": "workspace:*" } }),
      },
      specifier: "@acme/ui/button",
      target: "packages/ui/button.js",
      decoy: "packages/app/button.js",
    },
  ),
  "a `file:` version": {
    files: { "package.json": json({ dependencies: { kit: "file:./shared/" } }), "shared/package.json": "{}" },
    links: { "node_modules/kit": "shared" },
    specifier: "kit/button",
    target: "shared/button.js",
    decoy: "kit/button.js",
  },
};

export const layouts = Object.entries(LAYOUTS).map(([name, layout], index) => ({
  name,
  folder: `p${index}`,
  from: "src/main.ts",
  links: {},
  ...layout,
}));

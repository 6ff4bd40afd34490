import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Diagnostic } from "../../../schemas/hook.ts";
import { readJson } from "../workspace/config/manifests.ts";
import type { Project } from "../workspace/project.ts";
import { foldersUp, hasTypeScriptProject } from "./discovery.ts";
import { Configs } from "./typescript/configs.ts";
import { startServer } from "./typescript/server.ts";

// The TypeScript that ships with Tidyline is not the one that the project is built with, and may meet the project
// before its packages are installed. Neither must get an agent sent back.

const UNRESOLVED = /^(2307|2792|2882)$/;
const FOR_A_BUNDLER =
  /['"][^'"]*(\.(?![cm]?[jt]sx?['"])(vue|svelte|astro|mdx?|s?css|less|svg|png|jpe?g|webp|json)|\?\w+)['"]/;
/** "Do you need to install type definitions for…?" */
const LACKS_GLOBAL_TYPES = /^(258[0-4]|259[1-3]|286[78])$/;
/** Of grammar, of an unknown name or export, and of a call with the wrong number of arguments. */
const SURE_WITHOUT_SETTINGS = /^(1\d{3}|170\d\d|230[045]|232[24]|2345|2451|255[245]|2588|2724|2614)$/;
const RELATIVE = /module '\.\.?\//;

/** Each tsconfig as TypeScript 7 must read it to agree with the project's own, older compiler. */
export async function settingsForShipped(project: Project): Promise<[path: string, text: string][]> {
  const { root, tree } = project;
  if (!tree.paths().some((path) => path.endsWith("sconfig.json"))) return [];
  const api = startServer(root);
  try {
    return (await new Configs(project, api).all()).map(({ path, overrides }) => {
      const settings = readJson(tree, path);
      const compilerOptions = { ...Object(settings.compilerOptions), ...overrides };
      return [path, JSON.stringify({ ...settings, compilerOptions })];
    });
  } finally {
    await api.close();
  }
}

function lacksPackages({ root, tree }: Project, file: string): boolean {
  const folders = foldersUp(root, dirname(join(root, file)));
  if (folders.some((folder) => existsSync(join(folder, "node_modules")))) return false;
  return folders.some((folder) => {
    const { dependencies, devDependencies } = readJson(
      tree,
      join(folder, "package.json").slice(root.length + 1),
    );
    return Object.keys({ ...Object(dependencies), ...Object(devDependencies) }).some(
      (name) => name !== "typescript",
    );
  });
}

/** Whether the project's own compiler, with its packages, may well not report this. */
export function isDoubtful(project: Project, { file, code = "", message }: Diagnostic): boolean {
  if (LACKS_GLOBAL_TYPES.test(code)) return true;
  const isUnresolved = UNRESOLVED.test(code);
  if (isUnresolved && FOR_A_BUNDLER.test(message)) return true;
  if (isUnresolved && RELATIVE.test(message)) return false;
  // Without settings it would be strict, and without packages much is `any` or missing.
  if (!hasTypeScriptProject(project.root, dirname(join(project.root, file))))
    return !SURE_WITHOUT_SETTINGS.test(code) || /'(null|undefined)'|\| (null|undefined)/.test(message);
  return lacksPackages(project, file) && !SURE_WITHOUT_SETTINGS.test(code);
}

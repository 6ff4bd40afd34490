import { posix } from "node:path";
import { frameworkOf } from "../../languages/components/framework.ts";
import type { ModuleSystem } from "../module-system.ts";
import { isEntryOf, isLibrary, packageAround } from "./packages.ts";
import { guess, resolve } from "./resolve.ts";
import { mayReexport, namesOf, scan } from "./scan.ts";

export const javaScriptModules: ModuleSystem = {
  resolve,
  hasSettingsInCode: true,
  guess,
  scan,
  namesOf,
  mayReexport,
  isInLibrary({ tree }, path) {
    const home = packageAround(tree, path);
    return home !== undefined && isLibrary(home);
  },
  isEntryPoint({ tree }, path) {
    // What a component exports are its props and methods, which templates use.
    if (frameworkOf(path)) return true;
    const home = packageAround(tree, path);
    return home !== undefined && isEntryOf(home, path);
  },
  shippedFolderOf({ tree }, path) {
    const home = packageAround(tree, path)?.folder ?? ".";
    const [top = ""] = posix.relative(home, posix.dirname(path)).split("/");
    return posix.join(home, top);
  },
};

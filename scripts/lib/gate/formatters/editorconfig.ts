import type { Tree } from "../../workspace/tree.ts";
import { matches } from "./settings.ts";
import { filesAbove, type Settings, type SettingsFile } from "./style.ts";

const IS_ROOT = /^\s*root\s*=\s*true/im;

function entriesFor(file: SettingsFile, path: string): [string, string][] {
  let applies = false;
  return file.text.split("\n").flatMap((line): [string, string][] => {
    const section = /^\s*\[(.*)\]\s*$/.exec(line)?.[1];
    if (section !== undefined) applies = matches(file, section, path);
    const [, key, value] = /^\s*(\w+)\s*=\s*(\w+)/.exec(line.toLowerCase()) ?? [];
    return applies && key && value ? [[key, value]] : [];
  });
}

/** What .editorconfig files say of a path, as Prettier's options. */
export function editorConfigOptions(tree: Tree, path: string): Settings {
  const files = filesAbove(tree, path, [".editorconfig"]);
  const root = files.findIndex(({ text }) => IS_ROOT.test(text));
  const inForce = (root < 0 ? files : files.slice(0, root + 1)).reverse();
  const said = new Map(inForce.flatMap((file) => entriesFor(file, path)));
  const numberAt = (key: string): number | undefined => Number(said.get(key)) || undefined;
  const useTabs =
    said.get("indent_style") === "tab" || (!said.has("indent_style") && said.get("indent_size") === "tab");
  const [size, tabWidth] = [numberAt("indent_size"), numberAt("tab_width")];
  return {
    useTabs: said.has("indent_style") || useTabs ? useTabs : undefined,
    tabWidth: said.get("indent_style") === "space" ? (size ?? tabWidth) : (tabWidth ?? size),
    printWidth: said.get("max_line_length") === "off" ? Infinity : numberAt("max_line_length"),
    endOfLine: ["lf", "crlf", "cr"].find((ending) => ending === said.get("end_of_line")),
  };
}

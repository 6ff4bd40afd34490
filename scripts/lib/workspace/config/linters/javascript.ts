import { parse } from "jsonc-parser";
import { is, keyName, type Node, stringValue, withoutTypes } from "../../../languages/javascript/ast.ts";
import { JavaScriptSource, parseJavaScript } from "../../../languages/javascript/source.ts";
import type { Document } from "../../document.ts";
import { asObject, type Json, stringsIn } from "../manifests.ts";
import { everywhere, type Layer, type Linter, selection } from "./layer.ts";

const LEVEL = /^(off|allow|0|warn|error|deny|info|on|1|2)$/;
const YAML_RULE = /^[ \t]+["']?([@\w/-]+)["']?:[ \t]*(?:\[|\r?\n\s*-)?[ \t]*["']?(\w+)/gm;

/** ESLint has `"off"`, `0` and `["off", options]`, and Biome `"off"` and `{ level: "off" }`. */
function isOn(setting: unknown): boolean | undefined {
  const level = String(asObject(setting).level ?? [setting].flat()[0]);
  return LEVEL.test(level) ? !/^(off|allow|0)$/.test(level) : undefined;
}

const withoutPlugin = (rule: string): string => rule.slice(rule.lastIndexOf("/") + 1);

const rulesOf = ({ rules }: Json): [name: string, setting: unknown][] => Object.entries(asObject(rules));

/** A rule is often turned off in favour of a plugin's rule of the same name, so one that is on wins. */
function layerOf(covers: Layer["covers"], rules: [name: string, setting: unknown][]): Layer {
  const states = new Map<string, boolean | undefined>();
  for (const [name, setting] of rules) {
    const bare = withoutPlugin(name);
    states.set(bare, states.get(bare) || isOn(setting));
  }
  return { covers, turnsOn: (rule) => states.get(rule) };
}

/** What is written out in an expression. Whatever is computed is undefined. */
function dataOf(typed: Node | null): unknown {
  const node = typed && withoutTypes(typed);
  if (is(node, "Literal")) return node.value;
  if (is(node, "ArrayExpression")) return node.elements.map(dataOf);
  if (!is(node, "ObjectExpression")) return stringValue(node);
  return Object.fromEntries(
    node.properties.flatMap((property) =>
      is(property, "Property") ? [[keyName(property.key, property.computed), dataOf(property.value)]] : [],
    ),
  );
}

/** Every object with `rules` that is written in a module, however the module puts them together. */
function blocksInCode(name: string, text: string): Json[] {
  const source = parseJavaScript(name, text);
  if (!(source instanceof JavaScriptSource)) return [];
  return source
    .nodes("Property")
    .filter(({ key, computed }) => keyName(key, computed) === "rules")
    .map(({ parent }) => asObject(dataOf(parent ?? null)));
}

const withOverrides = (settings: Json): Json[] => [
  settings,
  ...[settings.overrides ?? []].flat().map(asObject),
];

function eslintLayersIn({ text }: Document, name: string): Layer[] {
  if (name === "package.json" && !text.includes("eslintConfig")) return [];
  const isCode = /\.[cm]?[jt]s$/.test(name);
  if (!isCode && !/^\s*[{/]/.test(text)) {
    const rules = /^rules:.*\r?\n((?:[ \t#].*\r?\n?|\r?\n)*)/m.exec(text)?.[1] ?? "";
    return [
      layerOf(
        everywhere,
        [...rules.matchAll(YAML_RULE)].map(([, rule = "", level]) => [rule, level]),
      ),
    ];
  }
  const json = isCode ? {} : asObject(parse(text));
  const blocks = isCode ? blocksInCode(name, text) : withOverrides(asObject(json.eslintConfig ?? json));
  const inPlugins = blocks
    .flatMap(rulesOf)
    .flatMap(([rule, setting]) => (rule.includes("/") && isOn(setting) ? withoutPlugin(rule) : []));
  // A block whose `files` are computed may be about any few of them.
  return blocks
    .filter((block) => !("files" in block) || stringsIn(block.files).length > 0)
    .map((block) =>
      layerOf(
        selection(stringsIn(block.files), stringsIn([block.ignores, block.excludedFiles])),
        rulesOf(block).filter(([rule]) => !inPlugins.includes(rule)),
      ),
    );
}

const relativeBasesOf = ({ text }: Document, name: string): string[] =>
  /\.jsonc?$|rc$/.test(name) && text.includes('"extends"')
    ? stringsIn(asObject(parse(text)).extends).filter((base) => base.startsWith("."))
    : [];

const withEndings = (stem: string, endings: string): string[] =>
  endings.split(" ").map((ending) => `${stem}.${ending}`);

const flatEslint: Linter = {
  files: withEndings("eslint.config", "js mjs cjs ts mts cts"),
  layersIn: eslintLayersIn,
};

const legacyEslint: Linter = {
  files: [...withEndings(".eslintrc", "js cjs yaml yml json"), ".eslintrc", "package.json"],
  layersIn: eslintLayersIn,
  basesOf: relativeBasesOf,
  cascades: true,
};

const oxlint: Linter = { files: [".oxlintrc.json"], layersIn: eslintLayersIn, basesOf: relativeBasesOf };

const biome: Linter = {
  files: ["biome.json", "biome.jsonc"],
  layersIn: ({ text }) =>
    withOverrides(asObject(parse(text))).map(({ include, includes, ignore, linter }) =>
      layerOf(
        selection(stringsIn([include, includes]), stringsIn(ignore)),
        rulesOf(asObject(linter)).flatMap(([, group]) => Object.entries(asObject(group))),
      ),
    ),
  basesOf: relativeBasesOf,
  cascades: true,
};

export const javaScriptLinters: Linter[] = [flatEslint, legacyEslint, oxlint, biome];

import { posix } from "node:path";
import { constructAround } from "../languages/outline.ts";
import { areOfOneFamily, languageOf } from "../languages/registry.ts";
import type { Source } from "../languages/source.ts";
import { type Class, lastNameOf, SELF, startingIn, type Use } from "../languages/symbols.ts";
import {
  type CrossFileIndex,
  defineQuery,
  type FactKind,
  type TableKind,
} from "../workspace/index/cross-file.ts";
import { kindOf } from "../workspace/paths.ts";

/** A class as some file names it. Without a module, it is that file's own, or a builtin. */
export interface ClassName {
  name: string;
  module?: string | undefined;
}

export interface ClassFacts {
  name: string;
  bases: ClassName[];
  methods: string[];
  /** What it declares, and what its methods use of `this`. */
  members: string[];
  isAbstract: boolean;
}

export interface KnownClass extends ClassFacts {
  path: string;
  /** How many classes in the repository extend one of this name. */
  heirs: number;
}

/** Looking for the keyword first is five times faster. */
const CLASS_HEAD = /class (?<=^[ \t]*(?:export |default |abstract )*class ) *([\w$]+)/gm;
const CLASS_BASE = /\bclass +[\w$]+(?:\(|(?:<.*>)?\s+extends\s+)(?:[\w$]+\.)*([\w$]+)/g;

export function classNamedBy(use: Use): ClassName {
  const { module, member } = use.variable?.origin ?? {};
  if (module === undefined) return { name: [use.root, ...use.members].join(".") };
  if (use.members.length > 0)
    return { name: lastNameOf(use), module: [module, member, ...use.members.slice(0, -1)].join("/") };
  return { name: member && member !== "default" ? member : use.root, module };
}

function factsOf(source: Source, one: Class): ClassFacts {
  const used = startingIn(source.symbols().uses, one).flatMap(
    ({ root, members }) => (root === SELF && members[0]) || [],
  );
  const declared = constructAround(source.outline(), one).children.flatMap(({ name }) => name ?? []);
  return {
    name: one.name,
    bases: one.bases.map(classNamedBy),
    methods: one.methods.filter(({ role }) => role !== "constructor").map(({ name }) => name),
    members: [...new Set([...declared, ...used])],
    isAbstract: one.isAbstract,
  };
}

const classFacts: FactKind<ClassFacts[]> = {
  name: "classes",
  extract: (source) => source.symbols().classes.map((one) => factsOf(source, one)),
};

/** Read from the text, so that only the files of the classes that are asked about get parsed. */
const filesByMatch = (pattern: RegExp): TableKind<string, { path: string }> => ({
  rowsOf({ tree, eligibility }, path) {
    if (!languageOf(path) || kindOf(path) !== "app" || eligibility.whyExcluded(path)) return [];
    return [...(tree.document(path)?.text.matchAll(pattern) ?? [])].map(([, name = ""]) => [name, { path }]);
  },
});

const filesByClass = filesByMatch(CLASS_HEAD);
const filesByBase = filesByMatch(CLASS_BASE);

const filesDefining = (index: CrossFileIndex, from: string, name: string): string[] =>
  index
    .lookUp(filesByClass, name)
    .map(({ path }) => path)
    .filter((path) => areOfOneFamily(path, from));

/** An import means the class in the file that it names, or else the only one under the folder that it names. */
function fileImported(index: CrossFileIndex, from: string, name: string, module: string): string | undefined {
  const last =
    module
      .replace(/\.[cm]?[jt]sx?$/, "")
      .match(/[-\w$]+/g)
      ?.at(-1) ?? "index";
  const candidates = filesDefining(index, from, name).filter((path) => path !== from);
  const named = candidates.filter((path) => posix.parse(path).name === last);
  const under = candidates.filter((path) => module.startsWith(".") || path.split("/").includes(last));
  const [only, ...others] = named.length > 0 ? named : under;
  return others.length === 0 ? only : undefined;
}

function find(index: CrossFileIndex, from: string, { name, module }: ClassName): KnownClass | undefined {
  const path = module === undefined ? from : fileImported(index, from, name, module);
  const facts = path && index.facts(classFacts, path)?.find((one) => one.name === name);
  if (!facts) return undefined;
  return {
    ...facts,
    path,
    heirs: index.lookUp(filesByBase, name).length,
  };
}

/** A class and those above it, by first bases, for as long as they are the repository's own. */
export const lineageOf = defineQuery("lineage", (index, from: string, named: ClassName): KnownClass[] => {
  const lineage: KnownClass[] = [];
  let next = find(index, from, named);
  while (next && !lineage.some(({ name, path }) => name === next?.name && path === next.path)) {
    lineage.push(next);
    next = next.bases[0] && find(index, next.path, next.bases[0]);
  }
  return lineage;
});

/** The repository's class of this name, if there is just one. */
export const onlyClassNamed = defineQuery("only-class", (index, from: string, name: string) => {
  const [path, ...others] = filesDefining(index, from, name);
  return (path && others.length === 0 && find(index, path, { name })) || null;
});

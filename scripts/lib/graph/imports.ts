import { isFullyRead } from "../languages/registry.ts";
import { applyReplacements, type Span } from "../languages/text.ts";
import { type CrossFileIndex, defineQuery, type FactKind } from "../workspace/index/cross-file.ts";
import { isDeclarationFile } from "../workspace/paths.ts";
import { scannedImportsOf } from "./importers.ts";
import { moduleSystemOf, possibleFilesOf, resolve } from "./resolution.ts";

interface Import {
  specifier: string;
  /** What it takes by name. Empty when it takes the module whole. */
  names: string[];
  /** It is erased before the program runs. */
  isType: boolean;
}

/** An import, with the file of the repository that it means, if any. */
export interface Link extends Import {
  from: string;
  to: string | undefined;
}

const imports: FactKind<(Import & Span)[]> = {
  name: "imports",
  extract: (source) =>
    source.imports().map(({ specifier, members, isType, start, end }) => ({
      specifier,
      names: members.filter(({ isNamed }) => isNamed).map(({ name }) => name),
      isType,
      start,
      end,
    })),
};

const importsAt = (index: CrossFileIndex, path: string): (Import & Span)[] =>
  (isFullyRead(path) && index.facts(imports, path)) || [];

/** One link for the module, and one for each name that is a module itself. */
function linksOf(index: CrossFileIndex, from: string, { specifier, names, isType }: Import): Link[] {
  const { submoduleOf } = moduleSystemOf(from);
  const linkTo = (wanted: string, taken: string[]): Link => ({
    specifier: wanted,
    names: taken,
    isType,
    from,
    to: resolve(index, from, wanted).file,
  });
  if (!submoduleOf) return [linkTo(specifier, names)];
  const asModule = (name: string): Link => linkTo(submoduleOf(specifier, name), []);
  const plain = names.filter((name) => !asModule(name).to);
  const submodules = names.map(asModule).filter(({ to }) => to);
  return plain.length === 0 && submodules.length > 0 ? submodules : [linkTo(specifier, plain), ...submodules];
}

/** What a file imports. Its parser must be loaded. */
export const linksFrom = defineQuery("links-from", (index, from: string): Link[] =>
  importsAt(index, from).flatMap((imported) => linksOf(index, from, imported)),
);

/** The imports of a file by others. Only those whose text seems to import it are parsed. */
export const linksTo = defineQuery("links-to", (index, path: string): Link[] => {
  const suspects = scannedImportsOf(index, path, (other) => !index.eligibility.whyExcluded(other));
  return [...new Set(suspects.map((row) => row.path))].flatMap((other) =>
    linksFrom.answer(index, other).filter(({ to }) => to === path),
  );
});

/** A guess counts where it is the only one. */
function filesLoadedBy(index: CrossFileIndex, from: string, imported: Import): string[] {
  const { submoduleOf, parentsOf } = moduleSystemOf(from);
  const { specifier, names } = imported;
  const submodules = submoduleOf ? names.map((name) => submoduleOf(specifier, name)) : [];
  return [specifier, ...submodules].flatMap((wanted) => {
    const { file } = resolve(index, from, wanted);
    const [only, another] = file
      ? [file]
      : possibleFilesOf(index, from, wanted).filter((path) => !isDeclarationFile(path));
    return only && !another ? [...(parentsOf?.(index, only) ?? []), only] : [];
  });
}

/** The other files of the repository that a file needs in order to load. */
export function filesImportedBy(index: CrossFileIndex, path: string): string[] {
  const files = importsAt(index, path).flatMap((imported) => filesLoadedBy(index, path, imported));
  return [...new Set(files)].filter((file) => file !== path);
}

/** A file's text without the names of the repository's modules, which is all that moving those changes. */
export function withoutModuleNames(index: CrossFileIndex, path: string): string | undefined {
  const text = isFullyRead(path) ? index.tree.document(path)?.text : undefined;
  if (text === undefined) return undefined;
  const own = importsAt(index, path).filter((imported) => filesLoadedBy(index, path, imported).length > 0);
  return applyReplacements(
    text,
    own.map(({ start, end }) => ({ start, end, text: "" })),
  );
}

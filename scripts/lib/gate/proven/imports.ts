import type { Source } from "../../languages/source.ts";

/** Under `try`, in a function or as a type, an import may be one that fails. So its key has its place. */
function importsOf(source: Source): { name: string; key: string }[] {
  return source.imports().flatMap(({ specifier, members, isType, place }) => {
    const where = place();
    // An import of a value stands for one of its type too.
    const keysOf = (name: string, isOnlyType: boolean) =>
      (isOnlyType ? ["type"] : ["type", "value"]).map((use) => ({ name, key: `${name}\n${use}\n${where}` }));
    return [
      ...keysOf(specifier, isType),
      ...members.flatMap((member) => keysOf(`${specifier}: ${member.name}`, isType || member.isType)),
    ];
  });
}

/** An import that is never used can still fail, so the rules' word that it may go says nothing for adding it. */
export function addedImport(before: Source, after: Source): string | undefined {
  const known = new Set(importsOf(before).map(({ key }) => key));
  return importsOf(after).find(({ key }) => !known.has(key))?.name;
}

import { Loader } from "./loading.ts";
import { type Item, type Module, namesUsedBy, rootOf } from "./module.ts";
import { definitionsOf, namesIn } from "./program.ts";
import type { Version, Versions } from "./versions.ts";

/** A name that code may use before it has its value. */
interface EarlyUse {
  description: string;
  /** It is certain to happen, and not only if some function is called. */
  isCertain: boolean;
}

function reachedFrom(module: Module, names: Iterable<string>): Set<string> {
  const reached = new Set(names);
  for (const name of reached) for (const next of namesUsedBy(definitionsOf(module, name))) reached.add(next);
  return reached;
}

/** For each top-level name, the place of the item that gives it its value. */
function placesIn({ items }: Module): Map<string, number> {
  const places = new Map<string, number>();
  for (const [place, item] of items.entries()) {
    const isAlways =
      item.kind === "statement" ? item.isHoisted || item.sort === "type" : item.runs === "never";
    const names = item.kind === "statement" ? item.defines : item.links.flatMap(({ local }) => local ?? []);
    for (const name of names) if (!places.has(name)) places.set(name, isAlways ? -1 : place);
  }
  return places;
}

function earlyUsesIn(version: Version, module: Module): [string, EarlyUse][] {
  const { program } = version;
  const { path } = module.source;
  const loader = new Loader(version, false);
  const cycle = loader.cycleThrough(path);
  const places = placesIn(module);
  const { exports } = namesIn(module);
  const localOf = (offered: string): string | undefined => {
    const link = exports.get(offered);
    return (
      module.declaredExports.get(offered) ??
      (link ? (link.local ?? (link.specifier ? undefined : link.member?.name)) : offered)
    );
  };

  function usesAt(item: Item): { actor: string; certain: string[]; possible: Iterable<string> } {
    // A file that imports this one back may use whatever it offers.
    const entered = loader.filesLoadedBy(path, item).find((file) => cycle.has(file));
    const offered = entered ? program.offeredNames(path).flatMap((name) => localOf(name) ?? []) : [];
    if (item.kind === "linkage") {
      const isCopy = !item.specifier && module.copiesImports;
      const certain = isCopy ? item.links.flatMap(({ member }) => member?.name ?? []) : [];
      return { actor: entered ?? `the exports of ${path}`, certain, possible: reachedFrom(module, offered) };
    }
    const certain = item.uses.flatMap(
      (use) => (use.isEager && !use.isType && !(use.isWrite && use.path.length === 1) && rootOf(use)) || [],
    );
    const called = program.effectOf(module, item) === "acts" ? namesUsedBy([item]) : [];
    return {
      actor: version.idOf(module, item),
      certain,
      possible: reachedFrom(module, [...called, ...offered]),
    };
  }

  return module.items.flatMap((item, place) => {
    const { actor, certain, possible } = usesAt(item);
    const late = [...new Set([...certain, ...possible])].filter((name) => (places.get(name) ?? -1) > place);
    const passedOn = cycle.has(actor)
      ? [...exports.values()].filter((link) => link.specifier && !link.local && link.start > item.start)
      : [];
    const found = [
      ...late.map((name) => ({ name, meaning: program.meaningOfName(module, name) })),
      ...passedOn.map((link) => ({
        name: link.exported ?? "",
        meaning: program.meaningOfLink(module, link),
      })),
    ];
    return found.map(({ name, meaning }): [string, EarlyUse] => [
      `${actor}\n${version.keyOf(meaning, { isType: true })}`,
      {
        description: `${actor.split("\n")[0]} may use \`${name}\` before ${path} has it`,
        isCertain: certain.includes(name),
      },
    ]);
  });
}

/** Why some name may now be used before it has its value, or no longer is. */
export function doubtAboutEarlyUses({ before, after }: Versions): string | undefined {
  const [old, current] = [before, after].map(
    (version) =>
      new Map(
        [...version.changed].flatMap((path) => {
          const module = version.program.moduleAt(path);
          return module ? earlyUsesIn(version, module) : [];
        }),
      ),
  ) as [Map<string, EarlyUse>, Map<string, EarlyUse>];
  const added = [...current].find(
    ([key, { isCertain }]) => !old.has(key) || isCertain !== old.get(key)?.isCertain,
  );
  const lost = [...old].find(([key, { isCertain }]) => isCertain && !current.has(key));
  return (added ?? lost)?.[1].description;
}

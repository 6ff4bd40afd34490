import type { Kind, Usage } from "../job.ts";
import type { Demand, Use } from "./use.ts";

const methods = (names: string, ...fields: string[]): RegExp =>
  new RegExp(`^\\.((${names.trim().split(/\s+/).join("|")})(\\(\\))?|${[...fields, "$^"].join("|")})$`);

/** The members of each built-in kind. A value that has only these is taken for one, and so runs for real. */
const MEMBERS: [Kind, RegExp][] = [
  [
    "array",
    methods(
      `map flatMap filter find findIndex findLast findLastIndex some every forEach reduce reduceRight sort toSorted
      reverse toReversed push pop shift unshift splice slice concat join includes indexOf lastIndexOf at flat fill entries`,
      "length",
      "\\d+",
    ),
  ],
  [
    "string",
    methods(
      `to(Locale)?(Lower|Upper)Case trim(Start|End)? split startsWith endsWith replace(All)? match(All)? substring substr
      pad(Start|End) charAt charCodeAt repeat localeCompare normalize slice concat includes indexOf lastIndexOf at`,
      "length",
      "\\d+",
    ),
  ],
  ["set", methods("has add delete clear forEach values keys", "size")],
  ["map", methods("has get set delete clear forEach values keys entries", "size")],
  [
    "date",
    methods(
      "get(UTC)?(Time|FullYear|Month|Date|Day|Hours|Minutes|Seconds) to(ISO|Date|Locale(Date|Time)?)String",
    ),
  ],
  ["number", methods("toFixed toPrecision toLocaleString")],
  ["regexp", methods("test exec")],
  ["promise", methods("then catch finally")],
];

const PLAIN_FIELD = /^\.(length|size|\d+)$/;
/** Services have `get`, `add` and `delete` too, and files a `size`. */
const ONLY_OF_COLLECTIONS = /^\.(has|values|keys|entries|forEach)\(\)$|^iterated$/;

function kindsByMembers(use: Use, demands: ReadonlySet<Demand>, members: string[]): Kind[] {
  const isData = (member: string): boolean =>
    !member.endsWith("()") && !PLAIN_FIELD.test(member) && !members.includes(`${member}()`);
  const mayBeCollection = [...demands].some((demand) => ONLY_OF_COLLECTIONS.test(demand));
  const fitting = MEMBERS.filter(([, pattern]) => members.every((member) => pattern.test(member)))
    .map(([kind]) => kind)
    .filter((kind) => !/^(map|set)$/.test(kind) || mayBeCollection || use.hints.has(kind));
  if (demands.has("service") || members.some(isData) || fitting.length === 0) return ["object"];
  const hinted = fitting.filter((kind) => use.hints.has(kind));
  if (hinted.length > 0) return hinted;
  const element = use.links.get("element")?.current;
  const mayBeText =
    fitting[1] === "string" && !demands.has("iterated") && !element?.fields.size && !members.includes(".1");
  return mayBeText ? ["array", "array", "string"] : fitting.slice(0, 1);
}

function demandedKinds(use: Use, demands: ReadonlySet<Demand>): Kind[] {
  if (demands.has("called")) return ["function"];
  const members = [...demands].filter((demand) => demand.startsWith("."));
  if (members.length > 0) return kindsByMembers(use, demands, members);
  if (demands.has("iterated")) return use.hints.has("map") ? ["map"] : ["array"];
  if (demands.has("counted")) return [use.hints.has("date") ? "date" : "number"];
  if (use.links.has("resolved")) return ["promise"];
  if (use.links.has("parsed")) return ["string"];
  return use.links.has("key") && !use.hints.has("array") ? ["record"] : [];
}

/** What a value may be, by what both versions do with it, and by what the old one alone does. */
export function kindsOf(use: Use): Pick<Usage, "kinds" | "kindsBefore"> {
  const { before, after } = use.demands;
  const demanded = demandedKinds(use, new Set([...before, ...after]));
  const likely = demanded.length > 0 ? demanded : [...use.hints];
  const other: Kind[] = use.variants.size > 0 ? [use.variants.has("string") ? "number" : "string"] : [];
  const kinds = [...likely, ...likely, ...use.variants, ...use.variants, ...other];
  const isOnlyIterated = before.size === 1 && before.has("iterated") && !use.hints.has("array");
  return { kinds, kindsBefore: isOnlyIterated ? ["iterable"] : demandedKinds(use, before) };
}

import { lastNameOf, SELF, type Use } from "../../../languages/symbols.ts";
import { anyOf } from "../../../system/words.ts";
import { wordsOf } from "../../comments/vocabulary.ts";
import { wordSet } from "./routines.ts";

const MUTATORS =
  wordSet(`push pop shift unshift splice sort reverse set add delete clear append appendleft extend
  insert remove discard update setdefault popitem popleft`);

const NETWORK =
  /^(fetch|(axios|got|ky|superagent|requests|httpx|https?)(\.(get|post|put|patch|delete|request))?|urllib\.request\.urlopen)$/;
const FILE_READ = /^(open|fs(-extra)?(\.promises)?\.read(File|dir|Json)(Sync)?)$/;
const FILE_WRITE = anyOf(
  "",
  /^fs(-extra)?(\.promises)?\.(writeFile|writeJson|appendFile|unlink|rm|rmdir|rename|remove)(Sync)?$/,
  /^(os\.(remove|unlink|rename|rmdir)|shutil\.(rmtree|move)|localStorage\.(set|remove)Item)$/,
);
const PROCESS = /^(child_process\.\w+|subprocess\.(run|call|check_\w+|Popen)|os\.system|input)$/;
const STORES = wordSet("db database repo repository cursor conn connection prisma");
const STORE_WRITES = wordSet("save insert update upsert delete remove create commit");
const STORE_READS = wordSet("query execute prepare find get fetch select");

/** `this.items` in `this.items.push(item)`, when the use changes it. */
export function changedBy({ action, members }: Use): string[] | undefined {
  if (action === "write" || action === "update") return members;
  return action === "call" && MUTATORS.has(members.at(-1) ?? "") ? members.slice(0, -1) : undefined;
}

/** `fs.readFile`, however it was imported. Empty when the root is the file's own. */
export function qualifiedName({ root, variable, members }: Use): string {
  if (variable && !variable.origin) return "";
  const { module = root, member } = variable?.origin ?? {};
  const path = [
    module.replace(/^node[:-]/, "").replace("/", "."),
    member === "default" ? [] : (member ?? []),
  ];
  return [...path.flat(), ...members].join(".");
}

export const isRequest = (use: Use): boolean => use.action === "call" && NETWORK.test(qualifiedName(use));

function storeVerb(use: Use): string {
  const receivers = [use.root === SELF ? "" : use.root, ...use.members.slice(0, -1)];
  const isStore = use.members.length > 0 && receivers.some((name) => STORES.has(wordsOf(name).at(-1) ?? ""));
  return (isStore && wordsOf(lastNameOf(use))[0]) || "";
}

/** Whether it changes a file or a database. */
export const writesOutside = (use: Use): boolean =>
  use.action === "call" && (FILE_WRITE.test(qualifiedName(use)) || STORE_WRITES.has(storeVerb(use)));

export function doesIo(use: Use): boolean {
  if (use.action !== "call") return false;
  const name = qualifiedName(use);
  return (
    [NETWORK, FILE_READ, PROCESS].some((kind) => kind.test(name)) ||
    STORE_READS.has(storeVerb(use)) ||
    writesOutside(use)
  );
}

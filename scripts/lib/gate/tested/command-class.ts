import { posix } from "node:path";
import type { TestPlan } from "../../../../schemas/refactor.ts";
import { anyOf } from "../../system/words.ts";
import { nearest, readJson } from "../../workspace/config/manifests.ts";
import type { Tree } from "../../workspace/tree.ts";

const TOKEN = /&&|\|\||[;|\n]|\d?>&\d|\d?>>?|(?:[^\s;&|>'"\\]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")+|\S/gs;
const SEPARATOR = /^(&&|\|\||[;|&\n])$/;
const MOST_SCRIPTS_DEEP = 8;

/** Test runners, type checkers and linters, by the words that their command starts with. */
const KNOWN = anyOf(
  "",
  /^(node|tsx)( --?[\w-]+(=\S+)?| --(import|require|loader) \S+)* --test( |$)/,
  /^((bun|deno|go|cargo) test|deno (check|lint)|go vet|cargo (check|clippy))( |$)/,
  /^(jest|vitest|mocha|ava|tap|tape|uvu|jasmine|borp|pytest|py\.test|unittest|doctest|nose2)( |$)/,
  /^(tsc|tsd|tstyche|mypy|pyright|eslint|oxlint|standard)( |$)/,
  /^(biome (check|lint|ci)|ruff check|flake8|pylint|(prettier|black|ruff format) .*--check)( |$)/,
);
/** With these, a known tool writes to the project or never ends. */
const WRITES = anyOf(
  "",
  /^(-u|--(test-)?update(-?snapshots?|Snapshot)?|--snapshot(-update|-fix)?)(=|$)/,
  /^--(inline-snapshot|force-regen|regen-all)(=|$)/,
  /^(--(unsafe-)?fix(es|-only)?|--write|--apply|--add-noqa|--watch(All)?|init|--init)(=|$)/,
  /^\w*(SNAPSHOT|UPDATE)\w*=/,
);
const DESTROYS = anyOf(
  "i",
  /(^|[\s'"(`;&|/])(rm|rmdir|unlink|shred|rimraf|del-cli|truncate|dd|mkfs\S*|dropdb|flush(all|db))(\s|$)/,
  /\bgit( -\S+( [^-]\S*)?)* (reset|clean|rebase|push|restore|checkout|filter-\w+|stash|branch -D|commit .*--amend)\b/,
  /\s-delete\b|\b(drop (table|database|schema)|delete from|rmtree|rmSync)\b/,
  /\b(db:(drop|reset)|migrate[ :](reset|fresh)|manage\.py flush|down .*(-v|--volumes)|(volume|system) prune)\b/,
);
/** These only start the command that follows. */
const LAUNCHER = anyOf(
  "",
  /^(env|time|cross-env|npx( --no(-install)?)?|bunx|(npm|pnpm|yarn) exec( --)?) /,
  /^(uv|poetry|pipenv|pdm|hatch) run( --(frozen|locked|no-sync|quiet))* /,
  /^(python[\d.]*( -[BbEsuq]| -[WX] ?\S+)* -m|coverage run -m|(c8|nyc)( --[\w-]+(=\S+)?)*) /,
);
const SCRIPT =
  /^(npm|pnpm|yarn|bun)(?: (?:-s|--silent))?( run(?:-script)?)?(?: (?:-s|--silent))? ([\w:.-]+)(.*)$/s;

/** One program with its arguments, or something that cannot be read as that. */
interface Simple {
  text: string;
  doubt?: string | undefined;
}

const unquoted = (word: string): string => word.replace(/'([^']*)'|"([^"]*)"|\\(.)/gs, "$1$2$3");

function split(line: string): string[][] {
  const commands: string[][] = [[]];
  for (const token of line.match(TOKEN) ?? []) {
    if (SEPARATOR.test(token)) commands.push([]);
    else commands.at(-1)?.push(token);
  }
  return commands.filter((words) => words.length > 0);
}

function doubtOf(words: readonly string[]): string | undefined {
  if (words.some((word) => /\$\(|`|<\(/.test(word))) return "has another command inside it";
  const writesFile = words.some((word, index) => /^\d?>>?$/.test(word) && words[index + 1] !== "/dev/null");
  return writesFile || words.some((word) => WRITES.test(unquoted(word)))
    ? "writes to the project"
    : undefined;
}

/** Without the variables and launchers in front of the program, or the folder that installed it. */
function bare(text: string): string {
  const shorter = text
    .replace(/^\w+=\S* /, "")
    .replace(/^(\S*node_modules\/\.bin|\S*venv\/bin|\/\S*\/bin)\//, "")
    .replace(LAUNCHER, "");
  return shorter === text ? text : bare(shorter);
}

/** The scripts that a package manager would run for a command, in order. */
function scriptsFor(
  tree: Tree,
  folder: string,
  text: string,
): { lines: string[]; folder: string } | undefined {
  const [, manager, isRun, typed = "", rest = ""] = SCRIPT.exec(text) ?? [];
  const name = manager === "npm" && !isRun && typed === "t" ? "test" : typed;
  const isScript = isRun || (manager === "npm" ? name === "test" : manager !== "bun");
  const manifest = manager && isScript && nearest(tree, posix.join(folder, "file"), "package.json");
  const scripts = Object((manifest && readJson(tree, manifest).scripts) || {});
  // Before `--`, an option is the manager's own, and may pick another package.
  const [own = "", ...passed] = rest.split(/ --(?= |$)/);
  if (!manifest || typeof scripts[name] !== "string") return undefined;
  if (/ -(?!s\b|-silent\b|-ignore-scripts\b)/.test(own)) return undefined;
  const hooks = own.includes("--ignore-scripts") ? {} : scripts;
  const lines = [
    hooks[`pre${name}`],
    scripts[name] + own.replace(/ -\S+/g, "") + passed.join(" --"),
    hooks[`post${name}`],
  ];
  return { lines: lines.filter((line) => typeof line === "string"), folder: posix.dirname(manifest) };
}

function resolve(tree: Tree, line: string, start: string, depth: number): Simple[] {
  let folder = start;
  return split(line).flatMap((words): Simple[] => {
    const text = bare(words.map(unquoted).join(" "));
    const doubt = doubtOf(words);
    const [, destination] = /^cd ([\w./@-]+)$/.exec(text) ?? [];
    if (
      destination &&
      !/^(\/|\.\.)/.test(posix.join(folder, destination)) &&
      !posix.isAbsolute(destination)
    ) {
      folder = posix.join(folder, destination);
      return [];
    }
    const scripts = depth < MOST_SCRIPTS_DEEP ? scriptsFor(tree, folder, text) : undefined;
    const inner = scripts?.lines.flatMap((script) => resolve(tree, script, scripts.folder, depth + 1));
    return inner?.map((one) => ({ ...one, doubt: one.doubt ?? doubt })) ?? [{ text, doubt }];
  });
}

/** What a test command comes down to, and how far it can be trusted to leave things as they were. */
export function classifyCommand(tree: Tree, command: string): TestPlan {
  const simples = resolve(tree, command, ".", 0);
  const plan = { command, runs: simples.map(({ text }) => text) };
  const isKnown = ({ text, doubt }: Simple): boolean => !doubt && KNOWN.test(text);
  const destructive = simples.find((one) => !isKnown(one) && DESTROYS.test(one.text));
  if (destructive)
    return { ...plan, class: "destructive", why: `\`${destructive.text}\` deletes data or rewrites history` };
  const unknown = simples.length === 0 ? { text: command } : simples.find((one) => !isKnown(one));
  if (!unknown) return { ...plan, class: "safe", why: null };
  const why = `\`${unknown.text}\` ${unknown.doubt ?? "is not a known test runner, type checker or linter"}`;
  return { ...plan, class: "state-mutating", why };
}

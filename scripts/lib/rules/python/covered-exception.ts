import { is, type Node } from "../../languages/python/ast.ts";
import { comesFrom } from "../../languages/python/dictionaries.ts";
import { caughtBy } from "../../languages/python/handlers.ts";
import { removeItem } from "../../languages/python/removal.ts";
import { scopesOf } from "../../languages/python/scopes.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { spanOf } from "../../languages/text.ts";
import { code, type Match } from "../rule.ts";
import {
  atEach,
  type Context,
  fixOf,
  hasComments,
  mayRunOnPython2,
  type PythonRule,
  quoted,
} from "./shared.ts";

/** Standard exceptions under their base class, the same in every release since Python 3.6. */
const SUBCLASSES = {
  Exception: `ArithmeticError AssertionError AttributeError EOFError ImportError LookupError MemoryError NameError OSError
    RuntimeError StopIteration SyntaxError TypeError ValueError subprocess.SubprocessError`,
  ArithmeticError: "OverflowError ZeroDivisionError",
  ImportError: "ModuleNotFoundError",
  LookupError: "IndexError KeyError",
  OSError: `BlockingIOError ConnectionError FileExistsError FileNotFoundError InterruptedError IsADirectoryError
    NotADirectoryError PermissionError ProcessLookupError TimeoutError`,
  ConnectionError: "BrokenPipeError ConnectionAbortedError ConnectionRefusedError ConnectionResetError",
  RuntimeError: "NotImplementedError RecursionError",
  ValueError: "UnicodeError json.JSONDecodeError",
  UnicodeError: "UnicodeDecodeError UnicodeEncodeError",
  "subprocess.SubprocessError": "subprocess.CalledProcessError subprocess.TimeoutExpired",
};

const BASES = new Map(
  Object.entries(SUBCLASSES).flatMap(([base, names]) =>
    names.split(/\s+/).map((name) => [name, base] as const),
  ),
);

const lineageOf = (name: string | undefined): string[] => (name ? [name, ...lineageOf(BASES.get(name))] : []);

function standardNameOf(source: PythonSource, node: Node): string | undefined {
  const name = source.textOf(node);
  const isStandard = is(node, "attribute")
    ? comesFrom(source, node, name.split(".")[0] as string)
    : is(node, "identifier") && scopesOf(source).isBuiltin(name, node);
  return isStandard ? name.replace(/^(IO|Environment)Error$/, "OSError") : undefined;
}

function matchAt(context: Context, handler: Node): Match | undefined {
  const { source } = context;
  const { type } = caughtBy(handler);
  if (!type || !is(type, "tuple") || hasComments(source, type)) return undefined;
  const items = type.children;
  const names = items.map((item) => standardNameOf(source, item));
  const coverOf = (index: number): Node | undefined =>
    items.find((_, other) => other !== index && lineageOf(names[index]).includes(names[other] ?? ""));
  // Of two names for one class, the old one goes.
  const covered = items.filter((_, index) => coverOf(index));
  const item = covered.find((one) => source.textOf(one) === "IOError") ?? covered.at(-1);
  const cover = item && coverOf(items.indexOf(item));
  if (!item || !cover || mayRunOnPython2(context)) return undefined;
  // With one class left, the brackets go too.
  const gap = /\s/.test(source.text.charAt(type.start - 1)) ? "" : " ";
  const rest = gap + source.textOf(cover) + (/\w/.test(source.text.charAt(type.end)) ? " " : "");
  const replacement = items.length > 2 ? removeItem(source, item, items) : { ...spanOf(type), text: rest };
  const isOfModule = [item, cover].some((one) => is(one, "attribute"));
  return {
    span: type,
    message: `${quoted(source, cover)} already catches ${quoted(source, item)}`,
    advice: "List only the wider class, or only those that can occur.",
    fix: fixOf([replacement], { doubt: isOfModule ? "a test may replace the module's classes" : undefined }),
  };
}

export const coveredException: PythonRule = {
  name: "covered-exception",
  cat: "tc-16",
  family: "python",
  fixes: "code",
  aliases: ["B014", "W0714", "overlapping-except"],
  summary: "An exception that is listed beside its base class",
  explanation: `\`except (ImportError, Exception)\` looks specific, but catches everything. The rule knows the
    common built-in exceptions. It also knows those of \`json\` and \`subprocess\`, where the fix is unproven.
    A list with a comment is ignored.`,
  refactoring: "Remove redundant check",
  examples: [
    {
      file: "cache.py",
      before: code`
        def forget(path):
            try:
                path.unlink()
            except (FileNotFoundError, OSError) as error:
                print(error)`,
      after: code`
        def forget(path):
            try:
                path.unlink()
            except OSError as error:
                print(error)`,
    },
  ],
  check: atEach(["except_clause"], matchAt),
};

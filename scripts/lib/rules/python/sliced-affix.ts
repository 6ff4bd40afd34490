import { bodyOf, field, is, type Node, plainAssignment } from "../../languages/python/ast.ts";
import { methodCalled, onlyArgumentOf } from "../../languages/python/calls.ts";
import { scopesOf } from "../../languages/python/scopes.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { builtinCalled } from "../../languages/python/values.ts";
import { contains, spanOf } from "../../languages/text.ts";
import { oldestPython } from "../../workspace/config/python-version.ts";
import { code, type Match } from "../rule.ts";
import {
  atEach,
  type Context,
  doubtAboutMethods,
  fixOf,
  hasComments,
  type PythonRule,
  quoted,
} from "./shared.ts";

const FIRST_MINOR_VERSION = 9;
/** Text that is as long as it is written. */
const SIMPLE_TEXT = /^(["'])([ -[\]-~]+)\1$/;
const GIVES_PLAIN_TEXT = /^(read|readline|read_text|decode|[lr]?strip|lower|upper)$/;

/** The slices that cut off an affix. An empty suffix would cut off everything, so a suffix must be a literal. */
function slicesFor(method: string, affix: Node, text: string): string[] {
  const length = /^("""|''')/.test(text) ? undefined : SIMPLE_TEXT.exec(text)?.[2]?.length;
  const lengths = length ? [`${length}`, `len(${text})`] : [];
  if (method === "endswith") return lengths.map((one) => `[:-${one}]`);
  return (is(affix, "identifier") ? [`len(${text})`] : lengths).map((one) => `[${one}:]`);
}

/** With nothing to cut, the method still turns a subclass of `str`, such as an enum's member, into a plain one. */
function isPlainText(source: PythonSource, variable: Node, statement: Node): boolean {
  const sites = scopesOf(source).bindingOf(variable)?.sites ?? [];
  return sites.every(({ kind, identifier }) => {
    const value = kind === "assignment" ? field(identifier.parent, "right") : undefined;
    if (!value || contains(statement, value)) return value !== undefined;
    return (
      builtinCalled(source, value) === "str" ||
      GIVES_PLAIN_TEXT.test(methodCalled(source, value)?.method ?? "")
    );
  });
}

/** `startswith` also takes a tuple, and `removeprefix` does not. */
function isText(source: PythonSource, variable: Node): boolean {
  const sites = scopesOf(source).bindingOf(variable)?.sites ?? [];
  return (
    sites.length > 0 &&
    sites.every(
      ({ kind, identifier }) => kind === "assignment" && is(field(identifier.parent, "right"), "string"),
    )
  );
}

function matchAt(context: Context, statement: Node): Match | undefined {
  const { source, ask } = context;
  const test = field(statement, "condition") as Node;
  const { receiver, method = "" } = methodCalled(source, test) ?? {};
  const affix = /^(starts|ends)with$/.test(method) ? onlyArgumentOf(test) : undefined;
  const [only, other] = bodyOf(statement);
  const { target, value } = (affix && !other && plainAssignment(only)) || {};
  if (!affix || !target || !is(target, "identifier") || field(statement, "alternative")) return undefined;
  const [name, text] = [source.textOf(target), source.textOf(affix)];
  const squeezed = (code: string): string => code.replace(/\s+(?=[:\]])|(?<=[:[])\s+(?=[-\]l\d])/g, "");
  const cuts = slicesFor(method, affix, text).some(
    (slice) => name + slice === squeezed(source.textOf(value)),
  );
  if (source.textOf(receiver) !== name || !cuts || hasComments(source, statement)) return undefined;
  const oldest = ask(oldestPython, source.path);
  if (oldest !== null && oldest < FIRST_MINOR_VERSION) return undefined;
  const remover = method === "startswith" ? "removeprefix" : "removesuffix";
  const written = `${name} = ${name}.${remover}(${text})`;
  const doubt =
    (oldest === null && `\`${remover}\` needs Python 3.9, and the project names no version`) ||
    (!isPlainText(source, target, statement) && `${quoted(source, target)} may not be a plain \`str\``) ||
    (is(affix, "identifier") && !isText(source, affix) && `${quoted(source, affix)} may be a tuple`) ||
    doubtAboutMethods(context, [method, remover]);
  return {
    span: statement,
    message: `The \`if\` is a long way to write \`${remover}\``,
    advice: `Write \`${written}\`.`,
    fix: fixOf([{ ...spanOf(statement), text: written }], { doubt }),
  };
}

export const slicedAffix: PythonRule = {
  name: "sliced-affix",
  cat: "tc-23",
  family: "python",
  fixes: "code",
  aliases: ["FURB188"],
  summary: "A prefix or suffix that is tested for and then sliced off",
  explanation: `\`removeprefix\` and \`removesuffix\` save counting characters. They need Python 3.9, so the
    rule is off in [a project that supports an older version](configuration.md#language-versions). The fix is
    unproven if the project names no version, or the value may be a subclass of \`str\`.`,
  refactoring: "Use the standard method",
  examples: [
    {
      file: "token_file.py",
      beside: { "pyproject.toml": '[project]\nrequires-python = ">=3.10"\n' },
      before: code`
        def send_token(header):
            token = header.strip()
            if token.startswith("Bearer "):
                token = token[7:]
            send(token)`,
      after: code`
        def send_token(header):
            token = header.strip()
            token = token.removeprefix("Bearer ")
            send(token)`,
    },
  ],
  check: atEach(["if_statement"], matchAt),
};

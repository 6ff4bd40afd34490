import { spellingOf } from "../../languages/tree-sitter/fingerprint.ts";
import { childOfType, closest, field, is, type Node } from "../../languages/tree-sitter/node.ts";
import type { AdaptedSource } from "../../languages/tree-sitter/source.ts";
import { report, SILENT_FAILURE, type Swallowing } from "../failures/report.ts";
import { code, type Rule } from "../rule.ts";

const FUNCTIONS = ["function_declaration", "method_declaration", "func_literal"];
const CHECKS_ERROR = /^(err\w*|\w+Err(or)?) != nil$/;
const DROPS_PANIC = /^((_ = )?recover \( \)|if (\w+ := )?recover \( \) (; \w+ )?!= nil \{ \})$/;

const statementsIn = (block: Node | undefined): Node[] =>
  childOfType(block, "statement_list")?.children ?? [];

/** A callback's `nil` often means "go on", and a result that is not an error may be a default. */
function reportsSuccess(source: AdaptedSource, statement: Node): boolean {
  const owner = closest(statement, ...FUNCTIONS);
  const returnsOnlyError = !is(owner, "func_literal") && source.textOf(field(owner, "result")) === "error";
  return returnsOnlyError && source.textOf(statement) === "return nil";
}

function swallowingIn(source: AdaptedSource, check: Node): Swallowing | undefined {
  const [condition, name] = CHECKS_ERROR.exec(source.textOf(field(check, "condition"))) ?? [];
  const [only, ...others] = statementsIn(field(check, "consequence"));
  if (!name || others.length > 0) return undefined;
  const isEmpty = !only || source.textOf(only) === `_ = ${name}`;
  if (!isEmpty && !reportsSuccess(source, only)) return undefined;
  const siblings = check.parent?.children ?? [];
  const call = field(check, "initializer") ? undefined : siblings[siblings.indexOf(check) - 1];
  return {
    handler: { start: check.start, end: (field(check, "consequence") ?? check).end },
    statement: is(call, "short_var_declaration", "assignment_statement") && call ? call : check,
    subject: `\`if ${condition}\``,
    fault: isEmpty ? "does nothing with the error" : "returns `nil`, so the caller sees success",
    advice: `Return \`${name}\` or log it`,
  };
}

/** `defer func() { recover() }()` */
function swallowedPanic(source: AdaptedSource, deferral: Node): Swallowing | undefined {
  const [only, ...others] = statementsIn(field(field(deferral.children[0], "function"), "body"));
  if (!only || others.length > 0 || !DROPS_PANIC.test(spellingOf(source, only))) return undefined;
  return {
    handler: deferral,
    // When it guards a whole function, the reason is often in that function's comment.
    statement: (deferral.parent?.children[0] === deferral && closest(deferral, ...FUNCTIONS)) || deferral,
    subject: "`recover()`",
    fault: "stops every panic and does nothing",
    advice: "Turn the panic into an error, or log it",
  };
}

export const goSilentFailure: Rule<AdaptedSource> = {
  ...SILENT_FAILURE,
  family: "go",
  explanation: `The rule finds an \`if err != nil\` that is empty, or that returns \`nil\` from a function
    that returns only an error. It also finds a deferred \`recover()\` whose result is dropped.

    It ignores the usual ways to drop an error on purpose: \`_ = f()\`, \`defer f.Close()\`, \`continue\`, a
    default value, and a comment with a reason.`,
  examples: [
    {
      file: "save.go",
      before: code`
        package shop

        func Save(order Order, store Store) {
            if err := store.Write(order); err != nil {
            }
        }`,
    },
  ],
  check: ({ source }) =>
    [
      ...source.nodes("if_statement").map((check) => swallowingIn(source, check)),
      ...source.nodes("defer_statement").map((deferral) => swallowedPanic(source, deferral)),
    ].flatMap((swallowing) => (swallowing ? report(source, swallowing) : [])),
};

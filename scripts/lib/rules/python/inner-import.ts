import { ancestor, is, type Node } from "../../languages/python/ast.ts";
import { boundBy, type Imported, importsIn } from "../../languages/python/imports.ts";
import { commentsAbove } from "../../languages/python/removal.ts";
import { scopesOf } from "../../languages/python/scopes.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { isQuietStandard } from "../../languages/python/standard-library.ts";
import { explainLateImport } from "../late-imports.ts";
import { code, type Match } from "../rule.ts";
import { importOf } from "./imported-definitions.ts";
import { type Context, hasComments, type PythonRule, quoted } from "./shared.ts";

/** Standard modules that nearly every program loads anyway, so that putting one off saves nothing. */
const EVERYDAY =
  /^(collections|datetime|functools|itertools|json|logging|math|os|pathlib|re|sys|time|typing|asyncio)$/;

/** The import at the top of the file that binds the same name. */
function outerTwinOf(source: PythonSource, imported: Imported): Imported | undefined {
  const binding = scopesOf(source).module.bindings.get(source.textOf(boundBy(imported)));
  return binding && importOf(source, binding);
}

/** Putting off a module that the file loads anyway neither saves time nor breaks a cycle. */
const isLoadedAtTop = (source: PythonSource, module: string): boolean =>
  source
    .nodes("import_statement", "import_from_statement")
    .some(
      (statement) => is(statement.parent, "module") && importsIn(source, statement)[0]?.module === module,
    ) && /\w/.test(module);

/** Whether this is the second of the same imports in one function. */
function isSecondCopy(source: PythonSource, statement: Node): boolean {
  const ownerOf = (node: Node): Node | undefined => ancestor(node, "function_definition");
  const [, second] = source
    .nodes(statement.type)
    .filter(
      (other) => source.textOf(other) === source.textOf(statement) && ownerOf(other) === ownerOf(statement),
    );
  return second === statement;
}

function matchAt({ source, file }: Context, statement: Node): Match | undefined {
  const [imported] = importsIn(source, statement);
  if (!imported || !ancestor(statement, "function_definition")) return undefined;
  if (file.base && isSecondCopy(source, statement))
    return {
      span: statement,
      message: `This function already has ${quoted(source, statement)}`,
      advice: "Import it once, at the top of the function or of the file.",
    };
  // Old code may put off any other module for a reason that someone measured.
  const { module } = imported;
  const isNewAppCode = file.base && file.kind !== "test";
  if (!EVERYDAY.test(module) && !(isNewAppCode && (isQuietStandard(module) || isLoadedAtTop(source, module))))
    return undefined;
  if (hasComments(source, statement) || explainLateImport(commentsAbove(source, statement))) return undefined;
  const binding = scopesOf(source).bindingOf(boundBy(imported));
  const twin = outerTwinOf(source, imported);
  // `unused-import` has those that nothing uses, and a whole module that is imported twice.
  if (!binding?.references.length || (twin && (twin.member === undefined || twin.module !== imported.module)))
    return undefined;
  return {
    span: statement,
    message: `${quoted(source, statement)} is inside a function`,
    advice: twin ? "Keep only the import at the top of the file." : "Import it at the top of the file.",
  };
}

export const innerImport: PythonRule = {
  name: "inner-import",
  cat: "tc-23",
  family: "python",
  aliases: ["PLC0415", "C0415", "import-outside-toplevel"],
  summary: "An everyday standard module that is imported inside a function",
  explanation: `Imports at the top show what a file depends on. Delaying one can break a cycle or speed up the
    start, but not for modules such as \`os\`, \`json\` and \`re\`. In a diff, outside tests, the rule covers most of the
    standard library, and any module that the top of the file imports from too. It also reports an import that one
    function has twice. It ignores imports with an explanatory comment. There is no fix, because a test may
    patch the module and rely on a fresh import.`,
  refactoring: "Move the import",
  examples: [
    {
      file: "settings.py",
      before: code`
        def parse(text):
            import json

            return json.loads(text)`,
    },
  ],
  check: (context) =>
    context.source
      .nodes("import_statement", "import_from_statement")
      .flatMap((statement) => matchAt(context, statement) ?? []),
};

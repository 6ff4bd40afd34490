import { isShadowed } from "../../graph/python/resolve.ts";
import { fileOfImport } from "../../graph/resolution.ts";
import { isOneLine } from "../../languages/layout.ts";
import { fields, is, type Node, siblingOf } from "../../languages/python/ast.ts";
import { fitsLine } from "../../languages/python/block-edits.ts";
import { boundBy, importsIn } from "../../languages/python/imports.ts";
import { commentsAbove, removeStatements } from "../../languages/python/removal.ts";
import { scopesOf } from "../../languages/python/scopes.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { isQuietStandard } from "../../languages/python/standard-library.ts";
import { contains, spanOf } from "../../languages/text.ts";
import { groupBy } from "../../system/collections.ts";
import { code, type Match } from "../rule.ts";
import { type Context, fixOf, hasComments, type PythonRule } from "./shared.ts";

const IMPORTS = ["import_statement", "import_from_statement"];

const itemsOf = (source: PythonSource, statement: Node): string[] =>
  fields(statement, "name").map((item) => source.textOf(item));

/** What two statements must share to be one. isort keeps a name with an alias on a line of its own. */
function keyOf(source: PythonSource, statement: Node): string | undefined {
  const [first] = importsIn(source, statement);
  if (first?.member === undefined) return first && `import ${itemsOf(source, statement)}`;
  // Each of these loads a module of its own.
  if (/^\.+$/.test(first.module)) return undefined;
  const hasAlias = statement.children.some((item) => is(item, "aliased_import"));
  return `from ${first.module} ${hasAlias ? itemsOf(source, statement) : ""}`;
}

/** Whether no other statement binds a name that these import, so that it does not matter which of them runs last. */
const bindAlone = (source: PythonSource, statements: Node[]): boolean =>
  source.nodes("wildcard_import").length === 0 &&
  statements
    .flatMap((statement) => importsIn(source, statement))
    .flatMap((imported) => scopesOf(source).bindingOf(boundBy(imported))?.sites ?? [])
    .every(({ identifier }) => statements.some((statement) => contains(statement, identifier)));

function doubtAbout({ source, ask }: Context, module: string, first: Node, second: Node): string | undefined {
  // One statement loads all its submodules before it binds any name.
  const submodule = importsIn(source, second).find(
    ({ member }) => member && ask(fileOfImport, source.path, `${module}.${member}`),
  );
  if (submodule) return `\`${submodule.member}\` may import this file, and need the names before it`;
  const between = source.root.children.filter(({ start }) => first.start < start && start < second.start);
  const isStandard = (name: string): boolean => isQuietStandard(name) && !ask(isShadowed, source.path, name);
  // Any other module may patch a standard one as it loads.
  const loadsStandard = (node: Node): boolean =>
    is(node, ...IMPORTS) && importsIn(source, node).every((imported) => isStandard(imported.module));
  return between.length === 0 || (isStandard(module) && between.every(loadsStandard))
    ? undefined
    : `the code in between may change \`${module}\`, or count on when it loads`;
}

function matchFor(context: Context, first: Node, second: Node): Match | undefined {
  const { source } = context;
  const isCommented = [first, second].some((statement) => hasComments(source, statement));
  if (isCommented || commentsAbove(source, second).length > 0 || !bindAlone(source, [first, second]))
    return undefined;
  const module = importsIn(source, first)[0]?.module ?? "";
  const [old, given] = [itemsOf(source, first), itemsOf(source, second)];
  const added = given.filter((item) => !old.includes(item));
  const doubt = doubtAbout(context, module, first, second);
  const all = [...old, ...added];
  const isSorted = (items: string[]): boolean => items.join() === items.toSorted().join();
  // A name may be a submodule, which loads in the order of the list.
  const keepsSorted = isQuietStandard(module) && isSorted(old);
  const list = spanOf(fields(first, "name")[0] as Node, fields(first, "name").at(-1));
  const text = (keepsSorted ? all.toSorted() : all).join(", ");
  // One name to a line is a style, and so are lists that are split to fit.
  if (added.length > 0 && (!isOneLine(source, first) || !fitsLine(source, list.start, text)))
    return undefined;
  return {
    span: second,
    message: `\`${module}\` is imported twice`,
    advice: added.length > 0 ? "Merge the two statements." : "Remove the second statement.",
    fix: fixOf([...(added.length > 0 ? [{ ...list, text }] : []), removeStatements(source, [second])], {
      doubt,
      footprint: spanOf(first, siblingOf(second, 1) ?? second),
    }),
  };
}

function check(context: Context): Match[] {
  const { source } = context;
  const statements = source.root.children.filter((node) => is(node, ...IMPORTS));
  const groups = [...groupBy(statements, (statement) => keyOf(source, statement))].flatMap(([key, group]) =>
    key && group.length > 1 ? [group] : [],
  );
  const hasOneNameEach = statements.every((statement) => fields(statement, "name").length === 1);
  const isInRow = (group: Node[]): boolean => siblingOf(group[0] as Node, 1) === group[1];
  const repeats = ([first, second]: Node[]): boolean => source.textOf(first) === source.textOf(second);
  return groups
    .filter((group) => repeats(group) || !(hasOneNameEach && isInRow(group)))
    .flatMap(([first, second]) => matchFor(context, first as Node, second as Node) ?? []);
}

export const duplicateImport: PythonRule = {
  name: "duplicate-import",
  cat: "tc-23",
  family: "python",
  fixes: "code",
  aliases: ["F811", "W0404", "reimported"],
  summary: "Two statements that import from one module",
  explanation: `One statement shows everything that the file takes from a module. The fix is proven if the two
    are adjacent, or they and all imports between them are from the standard library. It is unproven if it
    would load a submodule earlier.

    They are kept apart if one has a comment or an alias, the list would not fit on a line, or the file
    imports one name per line.`,
  refactoring: "Merge the imports",
  examples: [
    {
      file: "clock.py",
      before: code`
        from datetime import datetime
        import json
        from datetime import timezone

        print(json.dumps(str(datetime.now(timezone.utc))))`,
      after: code`
        from datetime import datetime, timezone
        import json

        print(json.dumps(str(datetime.now(timezone.utc))))`,
    },
  ],
  check,
};

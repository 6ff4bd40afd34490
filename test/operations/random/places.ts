import { posix } from "node:path";
import { functionAround, statementsOf } from "../../../scripts/lib/languages/outline.ts";
import { tokensIn } from "../../../scripts/lib/languages/tokens.ts";
import { passagesOf } from "../../../scripts/lib/reviewers/refactoring/reshaping/passages.ts";
import { lengthOf } from "../../../scripts/lib/reviewers/refactoring/scope.ts";
import { functionsOf } from "../../../scripts/lib/rules/measures.ts";
import { groupBy } from "../../../scripts/lib/system/collections.ts";

// Each function makes one kind of operation for a random place in a file, or nothing if the file has no such place.
// They read only the outline and the symbols, so they serve every language. `name` is a name that no code has yet.

const LONGEST_RUN = 8;
const EXPRESSIONS = ["call", "ternary", "logical"];

/** A new function is for its file alone, which Python shows by an underscore. */
const privateIn = ({ path }, name) => (path.endsWith(".py") ? `_${name}` : name);

function extract(source, dice, name) {
  const { lines } = source;
  const outline = source.outline();
  const wantsExpression = dice.oneIn(8);
  const fits = (one) =>
    wantsExpression ? EXPRESSIONS.includes(one.kind) && lines.startsLine(one.start) : one.isStatement;
  const first = dice.pick(outline.constructs.filter((one) => fits(one) && functionAround(outline, one)));
  if (!first) return undefined;
  const run = wantsExpression
    ? [first]
    : statementsOf(first.parent).filter(({ start }) => start >= first.start);
  const last = dice.pick(run.slice(0, LONGEST_RUN));
  return { start: lines.lineAt(first.start), end: lines.lastLineOf(last), name: privateIn(source, name) };
}

/** One of the passages that offline `refactor` would try, which are longer than those of `extract`. */
function passage(source, dice, name) {
  const unit = dice.pick(functionsOf(source).filter((one) => lengthOf(source, one) > 2 * LONGEST_RUN));
  const span = unit && dice.pick(passagesOf(source, unit));
  const { lines } = source;
  return (
    span && {
      kind: "extract",
      start: lines.lineAt(span.start),
      end: lines.lastLineOf(span),
      name: privateIn(source, name),
    }
  );
}

/** Variables, functions, classes and private methods. */
function declarationsIn(source) {
  const { variables, routines } = source.symbols();
  const methods = routines.filter(({ owner, isPrivate }) => owner && isPrivate);
  return [
    ...variables.filter(({ kind }) => kind !== "import"),
    ...methods.map(({ name, construct }) => ({ name, kind: "function", head: construct.head ?? construct })),
  ];
}

const naming = ({ lines }, one) => one && { name: one.name, line: lines.lineAt(one.head.start) };

function renaming(source, declaration, name) {
  const chosen = naming(source, declaration);
  const prefix = /^[#_]*/.exec(chosen?.name ?? "")[0];
  const to = /^[A-Z]/.test(chosen?.name ?? "") ? name[0].toUpperCase() + name.slice(1) : name;
  return chosen && { ...chosen, to: prefix + to };
}

const rename = (source, dice, name) => renaming(source, dice.pick(declarationsIn(source)), name);

function inline(source, dice) {
  const kind = dice.pick(["variable", "variable", "function"]);
  return naming(
    source,
    dice.pick(declarationsIn(source).filter((one) => one.kind === kind && !one.exportedAs)),
  );
}

/** Functions of one length in tokens are the ones that may be nearly alike. */
function merge(source, dice, name) {
  const named = source.symbols().routines.filter((one) => one.name && one.construct.body);
  const shapeOf = ({ owner, construct }) => `${owner?.start} ${tokensIn(source, construct.body).length}`;
  const group = dice.pick([...groupBy(named, shapeOf).values()].filter(({ length }) => length > 1));
  const first = group && dice.below(group.length - 1);
  return (
    group && {
      names: group.slice(first, first + 2 + dice.below(2)).map((one) => one.name),
      name: privateIn(source, name),
    }
  );
}

const definitionsIn = (source) =>
  source.symbols().variables.filter(({ isTopLevel, kind }) => isTopLevel && kind !== "import");

/** One move in three is to a file that exists, which may be in another folder. */
function move(source, dice, name, files) {
  const movable = definitionsIn(source);
  const names = [...new Set([dice.pick(movable), dice.pick(movable)].slice(dice.below(2)))];
  const other = dice.oneIn(3) && dice.pick(files.filter((path) => path !== source.path));
  const to = other || posix.join(posix.dirname(source.path), name + posix.extname(source.path));
  return movable.length > 0 ? { names: names.map((one) => one.name), to } : undefined;
}

function renameExport(source, dice, name) {
  const exported = definitionsIn(source).filter((one) => one.exportedAs === one.name);
  const place = renaming(source, dice.pick(exported), name);
  return place && { kind: "rename", ...place };
}

export const PLACES = { extract, passage, rename, inline, merge, move, "rename-export": renameExport };

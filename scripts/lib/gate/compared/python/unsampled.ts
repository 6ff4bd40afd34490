import { descendants, field, is, type Node } from "../../../languages/python/ast.ts";
import type { Pair } from "./file-change.ts";
import { type Member, membersOf } from "./members.ts";
import { nodesOf, type Program } from "./program.ts";

const OWN_CLASS = /^(cls|type\(self\)|self\.__class__)$/;
const RECEIVER = /^(self|cls|type\(self\)|self\.__class__|super\(\))$/;
const THE_CLASS = "the class";

/** Each use of something that a subclass may replace: a public method, a class's constant, or the class itself. */
function hooksIn(program: Program): string[] {
  const { source } = program;
  const isHook = ({ owner, kind, name, node }: Member): boolean => {
    const isField = field(node.children[0], "type") !== undefined && name !== name.toUpperCase();
    return owner !== undefined && !name.startsWith("_") && (kind === "function" || !isField);
  };
  const hooks = membersOf(source).filter(isHook);
  const names = new Set(["__name__", "__qualname__", ...hooks.map(({ name }) => name)]);
  return nodesOf(program, "identifier", "attribute", "call").flatMap((node) => {
    if (OWN_CLASS.test(source.textOf(node)))
      return node.field === "object" || is(node.parent, "parameters") ? [] : [THE_CLASS];
    const name = source.textOf(field(node, "attribute"));
    return names.has(name) && RECEIVER.test(source.textOf(field(node, "object"))) ? [name] : [];
  });
}

function mentionsOfClasses(program: Program): number {
  const classes = new Set(program.members.flatMap(({ kind, name }) => (kind === "class" ? name : [])));
  return nodesOf(program, "identifier").filter((node) => classes.has(program.source.textOf(node))).length;
}

/** A use that is only repeated less often is still there for a subclass, unless a class's name took its place. */
function changedHook({ before, after }: Pair<Program>): string | undefined {
  const [old, current] = [hooksIn(before), hooksIn(after)];
  const namesClassAnew = mentionsOfClasses(before) !== mentionsOfClasses(after);
  return [...old, ...current].find((hook) => {
    const [was, now] = [old, current].map((uses) => uses.filter((one) => one === hook).length);
    return was !== now && (was === 0 || now === 0 || namesClassAnew);
  });
}

/** With `onAnyObject`, `other.f()` counts as a call of the file's `f`. */
function recurses(program: Program, onAnyObject: boolean): boolean {
  const { source } = program;
  const isOwn = ({ field: role, parent }: Node): boolean =>
    role !== "attribute" || onAnyObject || RECEIVER.test(source.textOf(field(parent, "object")));
  const isCalled = (node: Node): boolean => {
    const callee = node.field === "attribute" ? node.parent : node;
    const isMapped = source.textOf(field(callee?.parent?.parent, "function")) === "map";
    return callee?.field === "function" || isMapped;
  };
  const callees = new Map(
    nodesOf(program, "function_definition").map((definition) => [
      source.textOf(field(definition, "name")),
      descendants(definition, "identifier")
        .filter((node) => isCalled(node) && isOwn(node))
        .map((node) => source.textOf(node)),
    ]),
  );
  return [...callees].some(([name, direct]) => {
    const reached = new Set(direct);
    for (const callee of reached) for (const next of callees.get(callee) ?? []) reached.add(next);
    return reached.has(name);
  });
}

function startsToRecurse({ before, after }: Pair<Program>): boolean {
  const loopsIn = (program: Program): number => nodesOf(program, "while_statement", "for_statement").length;
  const losesLoop = loopsIn(after) < loopsIn(before);
  return recurses(after, losesLoop) && !recurses(before, losesLoop);
}

/** A change that only a subclass or a very deep input would show. No generated input is either. */
export function unsampledChange(programs: Pair<Program>): string | undefined {
  if (startsToRecurse(programs)) return "how deep the stack grows";
  const hook = changedHook(programs);
  if (hook === THE_CLASS) return "which class a subclass gets";
  return hook && `whether a subclass's own \`${hook}\` is used`;
}

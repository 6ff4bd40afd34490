import { isShadowed } from "../../../graph/python/resolve.ts";
import { descendants, field, is, type Node } from "../../../languages/python/ast.ts";
import type { PythonSource } from "../../../languages/python/source.ts";
import { contains, type Span } from "../../../languages/text.ts";
import { describeMutant, describeWay } from "../../sharpness/describe.ts";
import type { ChangedCode, Goals, Side } from "../../sharpness/goals.ts";
import { changedPython, pythonGoals } from "../../sharpness/python.ts";
import { type Declaration, Declarations } from "./declarations.ts";
import type { FileChange, Pair } from "./file-change.ts";
import {
  decoratorName,
  decoratorsOf,
  docstringOf,
  type Member,
  outermost,
  qualifiedName,
  reachedFrom,
} from "./members.ts";
import { caughtBy, importOf, nodesOf, Program } from "./program.ts";
import { isHarmlessImport } from "./pure-modules.ts";
import { whyUnrunnable } from "./unrunnable.ts";
import { unsampledChange } from "./unsampled.ts";

const MOST_MUTANTS = 250;
const SIDES: readonly Side[] = ["before", "after"];

interface Version {
  imports: Record<string, [module: string, member: string | null]>;
  /** The code that defines each name, with probes. Any other name of the module is an input. */
  definitions: Record<string, string>;
  /** The same without probes. */
  plain: Record<string, string>;
  inputs: string[];
  /** The constants that the other version lacks, or gives another value. */
  changedConstants: string[];
  /** For each decision and way, what is missing if it is never seen. */
  ways: [decision: number, way: number, missing: string][];
  /** The decisions that show that a changed statement runs. */
  statements: number[];
  /** `needs` is the decision that shows that an input comes to it. */
  mutants: { name: string; text: string; needs: number; slip: string }[];
}

/** All that `runtime/comparison.py` is given. */
export interface Job extends Pair<Version> {
  /** The classes around the function, and then its name. */
  target: string[];
  receiver: "instance" | "class" | null;
  declarations: Record<string, Declaration>;
  /** The exception types that either version names in a handler. */
  caught: string[];
  /** What only the new version calls for a result. */
  newCalls: string[];
  /** The words in and near the changed code. */
  focus: string[];
  /** The variables that the function writes in both versions. */
  watched: string[];
  /** Changed code that sampling cannot vouch for, though it may still find a difference. */
  blindSpot: string | null;
}

const spansIn = (source: PythonSource, span: Span): ChangedCode<PythonSource> => ({ source, spans: [span] });

/** The changes to the function, and to the constants and the helpers that are judged with it. */
function changedCodeOf(change: FileChange, pair: Pair<Member>): Pair<ChangedCode<PythonSource>> {
  const { sources, lone, kept } = change;
  const isJudgedHere = (side: Side, member: Member): boolean =>
    member.kind !== "import" &&
    (lone[side].includes(member) || (member.kind === "constant" && change.changed.has(member)));
  const reachedIn = (side: Side): Set<Member> =>
    reachedFrom(sources[side], [pair[side]], (one) => one === pair[side] || isJudgedHere(side, one)).members;
  const reached = { before: reachedIn("before"), after: reachedIn("after") };
  const edited = kept.filter(({ after }) => reached.after.has(after) && isJudgedHere("after", after));
  const parts = [pair, ...edited].map(({ before, after }) =>
    changedPython(sources, { before: before.node, after: after.node }),
  );
  const changedIn = (side: Side): ChangedCode<PythonSource> => {
    const whole = lone[side].filter((one) => reached[side].has(one) && isJudgedHere(side, one));
    const docstring = docstringOf(pair[side].node);
    const spans = [
      ...parts.map((part) => part[side]),
      ...whole.map(({ node }) => spansIn(sources[side], node)),
    ]
      .flatMap((code) => code.spans)
      .filter((span) => !docstring || !contains(docstring, span));
    return { source: sources[side], spans };
  };
  return { before: changedIn("before"), after: changedIn("after") };
}

function wordsAt(
  { source, spans }: ChangedCode<PythonSource>,
  read: (span: Span) => string = (span) => source.textOf(span),
): string[] {
  return spans.flatMap((span) => read(span).match(/[\p{L}_][\p{L}\p{N}_]*/gu) ?? []);
}

function versionOf(change: FileChange, program: Program, goals: Goals): Version {
  const { source } = program;
  const version: Version = {
    imports: {},
    definitions: {},
    plain: {},
    inputs: [],
    changedConstants: [],
    ways: [],
    statements: goals.decisions.flatMap(({ kind }, index) => (kind === "reach" ? index : [])),
    mutants: [],
  };
  const defined: Member[] = [];
  for (const binding of program.bindings()) {
    const { name, sites } = binding;
    const member = program.definitionOf(binding);
    const imported = sites.find(({ kind }) => kind === "import");
    if (member) {
      defined.push(member);
      version.definitions[name] = program.textOf(member, goals.decisions);
      version.plain[name] = program.plainTextOf(member);
      if (member.kind === "constant" && change.changed.has(member)) version.changedConstants.push(name);
    } else if (imported) {
      const [module, taken] = importOf(source, imported.identifier);
      const isOwn = isHarmlessImport(module) && isShadowed.answer(change.project.index, source.path, module);
      version.imports[name] = [isOwn ? `.${module}` : module, taken];
    } else version.inputs.push(name);
  }
  version.ways = goals.decisions.flatMap((decision, index) =>
    decision.ways.map((way): Version["ways"][number] => [index, way, describeWay(source, decision, way)]),
  );
  version.mutants = goals.mutants.flatMap((mutant) => {
    const top = defined.find(({ node }) => contains(node, mutant));
    const isWholeConstant = top?.kind === "constant" && mutant.start === top.node.start;
    if (!top || isWholeConstant) return [];
    const needs = goals.decisions.findLastIndex((one) => one.kind === "reach" && contains(one, mutant));
    return {
      name: top.name,
      text: program.textOf(top, [], mutant),
      needs,
      slip: describeMutant(source, mutant),
    };
  });
  return version;
}

function caughtIn(program: Program): string[] {
  const { source } = program;
  const handled = nodesOf(program, "except_clause").map((clause) => source.textOf(caughtBy(clause)));
  const suppressed = nodesOf(program, "call")
    .filter((call) => /\bsuppress$/.test(source.textOf(field(call, "function"))))
    .map((call) => source.textOf(field(call, "arguments")));
  return [...handled, ...suppressed].flatMap((types) => types.match(/[\w.]+/g) ?? []);
}

function newCallsIn({ before, after }: Pair<Program>): string[] {
  const isUsed = ({ parent }: Node): boolean =>
    !is(is(parent, "await") ? parent?.parent : parent, "expression_statement");
  const names = nodesOf(after, "call")
    .filter(isUsed)
    .map((call) =>
      after.source.textOf(field(field(call, "function"), "attribute") ?? field(call, "function")),
    );
  return [...new Set(names.filter((name) => !before.words.has(name)))];
}

/** The variables that a function assigns, or changes in place. */
function writtenIn(source: PythonSource, { node }: Member): string[] {
  const statements = descendants(node, "expression_statement");
  return [...new Set(statements.flatMap((one) => /^\w+/.exec(source.textOf(one))?.[0] ?? []))];
}

function receiverOf(source: PythonSource, { owner, node, name }: Member): Job["receiver"] {
  const decorators = decoratorsOf(node).map((decorator) => decoratorName(source, decorator));
  if (!owner || decorators.includes("staticmethod")) return null;
  return decorators.includes("classmethod") || name === "__new__" ? "class" : "instance";
}

/** What the runtime needs to compare a function, or the reason why it cannot be run. */
export function jobFor(change: FileChange, pair: Pair<Member>): Job | string {
  const { sources, project } = change;
  const changed = changedCodeOf(change, pair);
  const named = new Set(SIDES.flatMap((side) => wordsAt(changed[side])));
  const isChanged = (member: Member): boolean =>
    change.changed.has(member) || (member.kind === "function" && named.has(member.name));
  const programOf = (side: Side): Program =>
    new Program(sources[side], pair[side], {
      isChanged,
      isOverridden: (member) => change.isOverridden(side, member),
    });
  const programs = { before: programOf("before"), after: programOf("after") };
  for (const { source, members } of Object.values(programs))
    for (const { kind, node, owner } of members) {
      const isChecked = kind !== "class" && (kind !== "import" || owner);
      const why = whyUnrunnable(source, isChecked ? node : { ...node, children: headParts(node) });
      if (why) return why;
    }
  const goals = pythonGoals(changed);
  if (SIDES.every((side) => goals[side].decisions.length + goals[side].mutants.length === 0))
    return "what changed is not code that runs";
  if (goals.before.mutants.length + goals.after.mutants.length > MOST_MUTANTS)
    return "too much of it changed";
  const words = new Set([...programs.before.words, ...programs.after.words, outermost(pair.before).name]);
  const declarations = new Declarations(project, words);
  for (const side of SIDES) for (const word of words) declarations.add(sources[side], word);
  const linesAt = (side: Side) => (span: Span) => sources[side].textOf(sources[side].lines.around(span));
  return {
    before: versionOf(change, programs.before, goals.before),
    after: versionOf(change, programs.after, goals.after),
    target: qualifiedName(pair.after).split("."),
    receiver: receiverOf(sources.after, pair.after),
    declarations: Object.fromEntries(declarations.found),
    caught: [...new Set(SIDES.flatMap((side) => caughtIn(programs[side])))],
    newCalls: newCallsIn(programs),
    focus: [...new Set(SIDES.flatMap((side) => wordsAt(changed[side], linesAt(side))))],
    watched: writtenIn(sources.before, pair.before).filter((name) =>
      writtenIn(sources.after, pair.after).includes(name),
    ),
    blindSpot: goals.after.blindSpot ?? goals.before.blindSpot ?? unsampledChange(programs) ?? null,
  };
}

/** What a class runs besides its members. An import at the top runs nothing here. */
const headParts = (node: Node): Node[] =>
  descendants(node, "class_definition")
    .slice(0, 1)
    .flatMap((definition) => [
      ...decoratorsOf(node),
      ...definition.children.filter((child) => !is(child, "block")),
    ]);

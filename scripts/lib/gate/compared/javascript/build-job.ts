import { dottedName, is, keyName, type Node } from "../../../languages/javascript/ast.ts";
import { contains } from "../../../languages/text.ts";
import { missingFrom } from "../../../system/collections.ts";
import { hashOf } from "../../../system/hash.ts";
import type { Project } from "../../../workspace/project.ts";
import type { Goals } from "../../sharpness/goals.ts";
import { type Both, onBoth, otherSide, SIDES } from "./both.ts";
import { classOfThis } from "./definitions.ts";
import { DeclaredTypes } from "./inputs/declared-types.ts";
import { kindsOf } from "./inputs/kinds.ts";
import { literalsIn } from "./inputs/literals.ts";
import { SharedUses, UsageReader } from "./inputs/usage.ts";
import type { Use } from "./inputs/use.ts";
import { functionsOf, inputNamesOf, publicName } from "./instrument.ts";
import type { Job, Usage } from "./job.ts";
import { isMutatedAt, isPureModule, moduleOf } from "./purity.ts";
import type { Slice } from "./slice.ts";

const MOST_LITERALS = 200;
const NAMES_A_STATE =
  /^(is)?(state|current|done|ready\w*|aborted|cancell?ed|closed|destroyed|connected|running|active|pending|headersSent)$/i;

/** Numbers the uses that can be reached from the inputs. */
class UsageTable {
  readonly usages: Usage[] = [];
  readonly #numbers = new Map<Use, number>();
  readonly #keys = new Map<Use, string[]>();

  /** The keys of an object literal are worth trying wherever it is indexed. */
  constructor(uses: Iterable<Use>) {
    for (const { links, names } of [...uses].map(({ current }) => current)) {
      const key = links.get("key")?.current;
      if (key) this.#keys.set(key, [...(this.#keys.get(key) ?? []), ...names]);
    }
  }

  numberOf({ current: use }: Use): number {
    const known = this.#numbers.get(use);
    if (known !== undefined) return known;
    const echoed = [...use.echoes].flatMap(({ current }) => [...current.literals]);
    const usage: Usage = {
      ...kindsOf(use),
      literals: [...use.literals, ...echoed, ...(this.#keys.get(use) ?? [])].slice(0, MOST_LITERALS),
      isTested: use.isTested,
      type: use.type,
      fields: [],
      links: {},
    };
    const number = this.usages.push(usage) - 1;
    this.#numbers.set(use, number);
    for (const [name, field] of use.fields) usage.fields.push([name, this.numberOf(field)]);
    for (const [link, linked] of use.links) usage.links[link] = this.numberOf(linked);
    return number;
  }
}

function nameOfParameter(node: Node | undefined, index: number): string {
  if (is(node, "TSParameterProperty")) return nameOfParameter(node.parameter, index);
  if (is(node, "AssignmentPattern")) return nameOfParameter(node.left, index);
  return dottedName(is(node, "RestElement") ? node.argument : node) ?? `arguments[${index}]`;
}

/** The outside functions whose results a version uses. */
function queriesIn(slice: Slice): Set<string> {
  const calls = slice.nodes("CallExpression", "NewExpression").filter(({ parent }) => {
    const user = is(parent, "AwaitExpression", "ChainExpression") ? parent.parent : parent;
    return !is(user, "ExpressionStatement");
  });
  return new Set(calls.flatMap(({ callee }) => dottedName(callee) ?? []));
}

function oneSidedCalls(slices: Both<Slice>): string[] {
  const callees = onBoth((side) =>
    slices[side].nodes("CallExpression", "NewExpression").flatMap(({ callee }) => dottedName(callee) ?? []),
  );
  const own = onBoth((side) => callees[side].filter((path) => !callees[otherSide(side)].includes(path)));
  return SIDES.flatMap((side) => {
    const queries = queriesIn(slices[side]);
    return own[side].filter((path) => {
      const [root = "", ...members] = path.split(".");
      const isOutside = slices[side].inputs.has(root) || (root === "this" && members.length === 1);
      // `fs.rm` and `rm` may be one function.
      const mayBeAlias = own[otherSide(side)].some((other) => other.endsWith(`.${path}`));
      return isOutside && (queries.has(path) || mayBeAlias);
    });
  });
}

/** A fluent method gives back its own object, which a recorded call does not. */
function newlyChained(slices: Both<Slice>): string[] {
  const methodsOf = (slice: Slice, isWanted: (call: Node, object: Node) => boolean): string[] =>
    slice.nodes("CallExpression").flatMap((call) => {
      const { callee } = call;
      return is(callee, "MemberExpression") && isWanted(call, callee.object)
        ? `.${keyName(callee.property)}`
        : [];
    });
  const chained = onBoth((side) => methodsOf(slices[side], (_, object) => is(object, "CallExpression")));
  const apart = onBoth((side) =>
    methodsOf(
      slices[side],
      (call, object) => is(call.parent, "ExpressionStatement") && is(object, "Identifier"),
    ),
  );
  return [
    ...missingFrom(chained.before, chained.after).filter((name) => apart.before.includes(name)),
    ...missingFrom(chained.after, chained.before).filter((name) => apart.after.includes(name)),
  ];
}

function changingFields({ source, unit }: Slice): string[] {
  const owner = classOfThis(unit.body ?? unit);
  const setup = owner?.body.body.find(
    (member) => is(member, "MethodDefinition") && member.kind === "constructor",
  );
  const names = source
    .nodes("MemberExpression")
    .filter(
      (node) => is(node.object, "ThisExpression") && !(setup && contains(setup, node)) && isMutatedAt(node),
    )
    .map(({ property, computed }) => publicName(keyName(property, computed) ?? ""));
  return [...new Set(names)];
}

/** The fields that the file assigns on anything, and those whose names say that they change. */
function volatileFields({ source }: Slice, words: readonly string[]): string[] {
  const assigned = source
    .nodes("MemberExpression")
    .filter(
      (node) =>
        !is(node.object, "ThisExpression") &&
        is(node.parent, "AssignmentExpression", "UpdateExpression") &&
        isMutatedAt(node),
    )
    .map(({ property, computed }) => keyName(property, computed));
  return [...new Set(words)].filter((word) => assigned.includes(word) || NAMES_A_STATE.test(word));
}

function sharedUsesOf(slices: Both<Slice>, types: DeclaredTypes): SharedUses {
  const shared = new SharedUses();
  for (const side of SIDES) {
    const { source, inputs, unit } = slices[side];
    for (const name of inputNamesOf(slices[side])) {
      shared.root(name).type ||= types.ofVariable(source, name, inputs.get(name));
      if (isPureModule(moduleOf(source, inputs.get(name)))) shared.pure.add(name);
    }
    const owner = classOfThis(unit.body ?? unit);
    if (owner) shared.root("this").type ||= types.ofInstance(source, owner);
  }
  return shared;
}

/** All that the sandbox needs to compare two slices. */
export function jobFor(project: Project, slices: Both<Slice>, goals: Both<Goals>, code: Both<string>): Job {
  const words = SIDES.flatMap((side) =>
    slices[side].parts.flatMap((part) => slices[side].source.textOf(part).match(/[\w$]+/g) ?? []),
  );
  const types = new DeclaredTypes(project, new Set(words));
  const shared = sharedUsesOf(slices, types);
  const readers = onBoth((side) => new UsageReader(slices[side], side, shared, types));
  const declared = onBoth((side) => {
    const { unit } = slices[side];
    const uses = readers[side].signatureOf(unit).parameters;
    return unit.params
      .map((node, index) => ({ node, use: uses[index] as Use }))
      .filter(({ node }) => dottedName(node) !== "this");
  });
  const longer = declared.after.length > declared.before.length ? declared.after : declared.before;
  const parameters = longer.map((fallback, index) => {
    const { node, use } = declared.before[index] ?? fallback;
    return { node, use: use.merge(declared.after[index]?.use ?? use) };
  });
  const table = new UsageTable(SIDES.flatMap((side) => readers[side].indexed));
  const thrown = table.numberOf(shared.thrown);
  const thrownUsage = table.usages[thrown] as Usage;
  thrownUsage.kinds = shared.thrown.current.variants.size > 0 ? ["error", "error", "string"] : ["error"];
  const literals = SIDES.flatMap((side) =>
    slices[side].nodes("Literal", "UnaryExpression", "BinaryExpression").flatMap(literalsIn),
  );
  return {
    seed: 1 + Number.parseInt(hashOf(code).slice(0, 7), 16),
    ...onBoth((side) => ({
      code: code[side],
      decisions: goals[side].decisions.map(({ kind, ways }) => ({ kind, ways })),
      mutants: goals[side].mutants.length,
      parameters: functionsOf(slices[side]).map((node) =>
        readers[side].signatureOf(node).parameters.map((use) => table.numberOf(use)),
      ),
    })),
    roots: [...shared.roots].map(([name, use]) => [name, table.numberOf(use)]),
    parameters: parameters.map(({ node, use }, index) => {
      const name = nameOfParameter(node, index);
      return {
        name: shared.roots.has(name) ? `arguments[${index}]` : name,
        usage: table.numberOf(use),
        isRest: is(node, "RestElement"),
      };
    }),
    thrown,
    types: types.table.types,
    usages: table.usages,
    literals: [...new Set(literals)].filter((value) => `${value}`.length < 40).slice(0, MOST_LITERALS),
    pureRoots: [...shared.pure],
    oneSidedCalls: [...oneSidedCalls(slices), ...newlyChained(slices)],
    changingFields: changingFields(slices.before),
    volatileFields: volatileFields(slices.before, words),
    normalisesText: words.some((word) => /^(trim\w*|to(Lower|Upper)Case)$/.test(word)),
    handlesErrors: words.some((word) =>
      /^(try|catch|finally|then|all|allSettled|race|any|using)$/.test(word),
    ),
  };
}

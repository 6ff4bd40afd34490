import { hasNode, is, type Node, neighbourOf } from "../../../languages/javascript/ast.ts";
import {
  type ClassMember,
  classOf,
  memberAround,
  thisOwnerOf,
} from "../../../languages/javascript/receiver.ts";
import { contains } from "../../../languages/text.ts";
import type { Project } from "../../../workspace/project.ts";
import { Refusal, refuse } from "../../operator.ts";
import { functionHomes, type Home, hasHiddenName, methodHome, whyNoMethod } from "../homes.ts";
import { type Ending, endingOf } from "./exits.ts";
import { nodesSharingThis, type Passage } from "./passage.ts";
import { type Variables, variablesOf } from "./variables.ts";

/** With more parameters than this, a function goes further in, where it sees more variables. */
const MOST_PARAMETERS = 6;

/** All that is decided about an extraction before its text is written. */
export interface Plan extends Variables {
  passage: Passage;
  home: Home;
  ending: Ending;
  /** The uses of `this` that a parameter replaces, outside a class. */
  receivers: Node[];
  /** Whether the results come back in an object. */
  areWrapped: boolean;
}

const isThis = (node: Node): boolean => is(node, "ThisExpression");

/** Outside its class, TypeScript would not let code use such a member. A base class may have one of any name. */
function usesPrivateMember({ source, nodes }: Passage, member: ClassMember): boolean {
  const owner = classOf(member);
  if (!source.isTypeScript) return false;
  if (owner.superClass || member.static) return true;
  const declarations = source
    .textOf(owner)
    .matchAll(/\b(?:private|protected)(?: \w+)*? \*?([\w$]+) ?[(<:=;?!,)]/g);
  const hidden = new Set([...declarations].map(([, name]) => name));
  return nodes.some((root) => hasNode(root, (node) => is(node, "Identifier") && hidden.has(node.name)));
}

/** A method that has no `this` may be called without one, so it must not gain a use of it. */
function homesFor(project: Project, passage: Passage, name: string): Home[] {
  const { source, first, owner, nodes } = passage;
  const member = memberAround(first);
  const mayUseThis =
    member && hasNode(member, (node) => isThis(node) && thisOwnerOf(node) === thisOwnerOf(first));
  const isConstructor = is(member, "MethodDefinition") && member.kind === "constructor";
  const mayPrecedeSuper =
    isConstructor &&
    classOf(member).superClass &&
    !/\bsuper\s*\(/.test(source.text.slice(member.start, first.start));
  const isSafeName = member && !whyNoMethod(project, source, member, name);
  const method = member && mayUseThis && !mayPrecedeSuper && isSafeName ? [methodHome(source, member)] : [];
  const needsClass =
    (member &&
      (isSafeName || usesPrivateMember(passage, member)) &&
      nodesSharingThis(passage, isThis).length > 0) ||
    nodes.some(hasHiddenName);
  const all = functionHomes(project, source, first);
  const isOwn = ({ scope }: Home): boolean => scope.node === owner.body;
  const outer = all.filter(
    (home) => !isOwn(home) && (!needsClass || (member && contains(member, home.after))),
  );
  // A function also works where the caller was handed on without its object.
  const homes = needsClass ? [...method, ...outer] : [...outer, ...method];
  if (homes.length > 0) return homes;
  const own = all.find(isOwn) ?? refuse("there is no place for a new function that would not be a global");
  let { after } = own;
  for (let next = neighbourOf(after, 1); next; next = neighbourOf(next, 1)) after = next;
  return [{ ...own, after }];
}

function planIn(passage: Passage, home: Home): Plan {
  const variables = variablesOf(passage, home);
  const { isExpression } = passage;
  const ending = endingOf(passage, variables);
  const results = ending.exits.length === 0 || ending.kind === "guard" ? variables.results : [];
  const [result, other] = results;
  if (isExpression && result) refuse(`the expression assigns \`${result.name}\`, which is read after it`);
  const areWrapped = result !== undefined && (other !== undefined || ending.kind === "guard");
  const receivers = home.member ? [] : nodesSharingThis(passage, isThis);
  return { ...variables, results, passage, home, ending, receivers, areWrapped };
}

/** The plan for the outermost home in which the new function works and has few parameters. */
export function planFor(project: Project, passage: Passage, name: string): Plan {
  const attempts = homesFor(project, passage, name).map((home) => {
    try {
      return planIn(passage, home);
    } catch (error) {
      if (error instanceof Refusal) return error;
      throw error;
    }
  });
  const plans = attempts.filter((attempt): attempt is Plan => !(attempt instanceof Refusal));
  const fewest = Math.max(MOST_PARAMETERS, Math.min(...plans.map(({ parameters }) => parameters.length)));
  const plan = plans.find(({ parameters }) => parameters.length <= fewest);
  if (!plan) throw attempts.at(-1);
  return plan;
}

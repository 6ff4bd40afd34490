import { hasNode, is, type Node, neighbourOf } from "../../../languages/javascript/ast.ts";
import { hasComputedMembers } from "../../../languages/javascript/private-members.ts";
import { classOf, memberAround, thisOwnerOf } from "../../../languages/javascript/receiver.ts";
import { contains } from "../../../languages/text.ts";
import type { Project } from "../../../workspace/project.ts";
import { Refusal, refuse } from "../../operator.ts";
import { functionHomes, type Home, hasHiddenName, methodHome, takesHiddenName } from "../homes.ts";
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

/** A method that has no `this` may be called without one, so it must not gain a use of it. */
function homesFor(project: Project, passage: Passage): Home[] {
  const { source, first, owner, nodes } = passage;
  const member = memberAround(first);
  const mayUseThis =
    member && hasNode(member, (node) => isThis(node) && thisOwnerOf(node) === thisOwnerOf(first));
  const isConstructor = is(member, "MethodDefinition") && member.kind === "constructor";
  const mayPrecedeSuper =
    isConstructor &&
    classOf(member).superClass &&
    !/\bsuper\s*\(/.test(source.text.slice(member.start, first.start));
  const isSafeName = member && (!hasComputedMembers(source) || takesHiddenName(project, source, member));
  const method = member && mayUseThis && !mayPrecedeSuper && isSafeName ? [methodHome(source, member)] : [];
  // Outside its class, TypeScript would not let the code use private members.
  const needsClass =
    (member && (isSafeName || source.isTypeScript) && nodesSharingThis(passage, isThis).length > 0) ||
    nodes.some(hasHiddenName);
  const all = functionHomes(source, first);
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
export function planFor(project: Project, passage: Passage): Plan {
  const attempts = homesFor(project, passage).map((home) => {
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

// How the jumps out of a passage reach its caller.
import { is, type Node, returnedBy, withoutParentheses } from "../../../languages/python/ast.ts";
import { completes, endedBy, isLoop } from "../../../languages/python/flow.ts";
import { isConstant } from "../../../languages/python/purity.ts";
import { promisesValue } from "../../../languages/python/type-checks.ts";
import { contains } from "../../../languages/text.ts";
import { refuse } from "../../operator.ts";
import { onLine } from "../names.ts";
import { ownedBy, type Passage, within } from "./passage.ts";

export interface Exits {
  jumps: Node[];
  /**
   * - `finish`: each jump only skips the rest of the passage, so it becomes a `return` of the results.
   * - `forward`: the caller returns whatever the new function does.
   * - `flag`: every jump is the same, and the new function returns `False` to ask for it.
   * - `value`: no jump returns `None`, which is left to mean "go on".
   */
  kind: "finish" | "forward" | "flag" | "value";
}

const NEVER_NONE =
  `string concatenated_string integer float true false list tuple expression_list dictionary set
  list_comprehension dictionary_comprehension set_comprehension not_operator`.split(/\s+/);

/** The loop that a `break` or `continue` acts on. One in a loop's `else` belongs to the loop around that. */
function loopOf(jump: Node): Node | undefined {
  const { parent } = jump;
  return !parent || (isLoop(parent) && jump.field === "body") ? parent : loopOf(parent);
}

const givesNone = (jump: Node): boolean =>
  is(jump, "return_statement") && jump.children.every((value) => is(value, "none"));

export function exitsOf(passage: Passage): Exits {
  const { source, owner, nodes } = passage;
  const jumps = ownedBy(passage, "return_statement", "break_statement", "continue_statement").filter(
    (jump) => is(jump, "return_statement") || !contains(passage, loopOf(jump) as Node),
  );
  const [first] = jumps;
  if (!first) return { kind: "finish", jumps };
  const ended = endedBy(nodes.at(-1) as Node);
  const onlyReturns = jumps.every((jump) => is(jump, "return_statement"));
  if (ended === owner && jumps.every(givesNone) && !promisesValue(source, owner))
    return { kind: "finish", jumps };
  const hasCleanUp = within(passage, "finally_clause").length > 0;
  if (isLoop(ended) && !hasCleanUp && jumps.every((jump) => is(jump, "continue_statement")))
    return { kind: "finish", jumps };
  if (onlyReturns && (ended === owner || !nodes.every(completes))) return { kind: "forward", jumps };
  const value = returnedBy(first);
  const isFixed = !value || isConstant(source, value);
  if (isFixed && jumps.every((jump) => source.textOf(jump) === source.textOf(first)))
    return { kind: "flag", jumps };
  const unclear = jumps.find((jump) => !is(withoutParentheses(returnedBy(jump) ?? jump), ...NEVER_NONE));
  if (!unclear) return { kind: "value", jumps };
  const exit = `the \`${unclear.parts[0]?.type}\` ${onLine(source, unclear)}`;
  return refuse(`only some paths leave the lines early, as by ${exit}, and one result could not say which`);
}

import { type Fact, giveUp, type Operation } from "./code.ts";
import { JOIN, STRICTLY_EQUAL } from "./operations.ts";
import { copyOf, nextOf, operandsOf, replacer, type Side, type State } from "./state.ts";
import { ANY, areSame, isWithin, type Kinds, stringConstant, TRUE, unknown, type Value } from "./values.ts";

/** A string that is joined to itself doubles its pieces each time. */
const MOST_PIECES = 100;

export const resultOf = ({ gives = ANY }: Operation, operands: Value[]): Value =>
  unknown(typeof gives === "number" ? gives : gives(operands));

/** The pieces of a joined string, with joins inside it opened and neighbouring constants run together. */
function flattened(pieces: Value[], facts: Fact[]): Value[] {
  const opened = pieces.flatMap(
    (piece) =>
      facts.find(({ operation, result }) => operation === JOIN && result === piece)?.operands ?? piece,
  );
  const flat: Value[] = [];
  for (const piece of opened.length > MOST_PIECES ? pieces : opened) {
    const previous = flat.at(-1)?.text;
    if (previous !== undefined && piece.text !== undefined)
      flat[flat.length - 1] = stringConstant(previous + piece.text);
    else if (piece.text !== "") flat.push(piece);
  }
  return flat;
}

/** Undefined when the operation is an effect. */
function quietResult(operation: Operation, given: Value[], facts: Fact[]): Value | undefined {
  const operands = operation === JOIN ? flattened(given, facts) : given;
  const folded = operation.fold?.(operands, facts);
  if (folded || operands.some(({ fresh }) => fresh)) return folded;
  const known = facts.find(
    (fact) =>
      fact.operation.name === operation.name &&
      fact.operands.length === operands.length &&
      fact.operands.every((operand, index) => areSame(operand, operands[index] as Value)),
  );
  if (known) return known.result;
  const { pureOn } = operation;
  if (pureOn === undefined || !operands.every((operand) => isWithin(operand, pureOn))) return undefined;
  const result = resultOf(operation, operands);
  facts.push({ operation, operands, result });
  return result;
}

/** Runs one version up to its next effect, its end, or a branch that could go either way. */
export function runQuietly(side: Side, facts: Fact[]): void {
  for (;;) {
    const [instruction, operands] = [nextOf(side), operandsOf(side)];
    const first = operands[0] as Value;
    switch (instruction.type) {
      case "jump":
        side.at = instruction.target.at;
        continue;
      case "branch":
        if (isWithin(first, instruction.kinds)) side.at = instruction.yes.at;
        else if (isWithin(first, ~instruction.kinds)) side.at = instruction.no.at;
        else return;
        continue;
      case "copy":
        side.slots.set(instruction.to, first);
        break;
      case "make": {
        const { to, kinds, shape, closure } = instruction;
        side.slots.set(to, { kinds, fresh: { shape, parts: operands, closure } });
        break;
      }
      case "operate": {
        const result = quietResult(instruction.operation, operands, facts);
        if (!result) return;
        side.slots.set(instruction.to, result);
        break;
      }
      default:
        return;
    }
    side.at += 1;
  }
}

/** What is now known of its operands may settle an operation that ran earlier. */
function withFactsFolded(state: State): State {
  const settled = state.facts.flatMap(({ operation, operands, result }): [Value, Value][] => {
    const folded = result.spelling === undefined ? operation.fold?.(operands, state.facts) : undefined;
    return folded?.spelling === undefined ? [] : [[result, folded]];
  });
  return settled.length > 0 ? copyOf(state, replacer(settled)) : state;
}

/** The state in which a value has turned out to be of these kinds. */
export function narrowed(state: State, value: Value, kinds: Kinds): State {
  if (value.spelling !== undefined) giveUp("a constant of no certain kind");
  const narrow = unknown(value.kinds & kinds);
  const replacements: [Value, Value][] = [[value, narrow]];
  const equality = state.facts.find(
    ({ operation, result }) => operation === STRICTLY_EQUAL && result === value,
  );
  const [left, right] = narrow.kinds === TRUE ? (equality?.operands ?? []) : [];
  if (left && left.spelling === undefined && right?.text !== undefined) replacements.push([left, right]);
  return withFactsFolded(copyOf(state, replacer(replacements)));
}

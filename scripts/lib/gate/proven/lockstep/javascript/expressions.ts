import {
  ancestorOf,
  is,
  isFunction,
  type Node,
  type NodeOf,
  withoutTypes,
} from "../../../../languages/javascript/ast.ts";
import { fingerprintOf } from "../../../../languages/javascript/fingerprint.ts";
import { scopesOf } from "../../../../languages/javascript/scopes.ts";
import { giveUp, type Operand } from "../code.ts";
import { ANY, BOOLEAN, FALSY, type Kinds, NONEMPTY, NULLISH, NUMBER, TRUTHY, UNBOUND } from "../values.ts";
import { CHAIN, call, construct, listOf, readMember, taggedTemplate } from "./calls.ts";
import { isEquality, isTypeofGlobal } from "./conditions.ts";
import { element, object, template } from "./literals.ts";
import type { Lowering } from "./lowering.ts";
import { keyOf, readName, readThis } from "./names.ts";
import { literalValue, numberConstant, operatorNamed, TO_NUMERIC, undefinedValue } from "./operators.ts";
import { outerKeyOf } from "./outer-names.ts";
import { nameGivenBy, placeOf } from "./patterns.ts";

/** For which left operands each logical operator goes on to its right one. */
const GOES_ON: Record<string, Kinds> = { "&&": TRUTHY, "||": FALSY, "??": NULLISH };

function typeOf(lowering: Lowering, operand: Node): Operand {
  const { code, locals } = lowering;
  const name = withoutTypes(operand);
  const reference =
    isTypeofGlobal(lowering, name) && !locals.helperUsedAt(name) && scopesOf(locals.source).referenceOf(name);
  if (reference) return code.operate({ name: `typeof ${outerKeyOf(reference)}`, gives: NONEMPTY });
  return code.operate({ name: "typeof", pureOn: ANY, gives: NONEMPTY }, lowering.value(operand));
}

function unary(lowering: Lowering, node: NodeOf<"UnaryExpression">): Operand {
  const { code } = lowering;
  const [{ operator }, operand] = [node, withoutTypes(node.argument)];
  if (operator === "!") return code.outcomeOf(lowering.test(node));
  if (operator === "typeof") return typeOf(lowering, operand);
  if (operator === "delete") {
    if (!is(operand, "MemberExpression")) giveUp("`delete` of no member");
    const target = lowering.value(operand.object);
    return code.operate(
      { name: operator, gives: BOOLEAN },
      target,
      keyOf(lowering, operand.property, operand.computed),
    );
  }
  const value = lowering.value(operand);
  return operator === "void" ? undefinedValue : code.operate(operatorNamed(`unary ${operator}`), value);
}

function binary(lowering: Lowering, { operator, left, right }: NodeOf<"BinaryExpression">): Operand {
  const { code, locals } = lowering;
  const isRemembered =
    operator === "instanceof" &&
    !/hasInstance|setPrototypeOf|__proto__|\.prototype =/.test(locals.source.text);
  return code.operate(
    { ...operatorNamed(operator), isRemembered },
    lowering.value(left),
    lowering.value(right),
  );
}

function assignment(lowering: Lowering, node: NodeOf<"AssignmentExpression">): Operand {
  const { code } = lowering;
  const operator = node.operator.slice(0, -1);
  const right = (): Operand => lowering.value(node.right, nameGivenBy(node));
  if (!operator) {
    const result = code.temporary();
    lowering.assign(node.left, () => code.copy(right(), result), "write");
    return result;
  }
  const place = placeOf(lowering, node.left);
  const store = (value: Operand): Operand => {
    place.write(value);
    return value;
  };
  const [old, goesOn] = [place.read(), GOES_ON[operator]];
  if (goesOn)
    return code.choose(
      code.is(old, goesOn),
      () => store(right()),
      () => old,
    );
  return store(code.operate(operatorNamed(operator), old, lowering.value(node.right)));
}

function update(lowering: Lowering, { argument, operator, prefix }: NodeOf<"UpdateExpression">): Operand {
  const { code } = lowering;
  const place = placeOf(lowering, argument);
  const old = code.operate(TO_NUMERIC, place.read());
  const current = code.choose(
    code.is(old, NUMBER),
    () => code.operate(operatorNamed(operator.slice(1)), old, numberConstant(1)),
    () => code.operate(operator, old),
  );
  place.write(current);
  return prefix ? current : old;
}

/** A generator that is closed goes on as if it had returned here. That outcome is written as unbound. */
function yielded(lowering: Lowering, { argument, delegate }: NodeOf<"YieldExpression">): Operand {
  const { code } = lowering;
  const value = argument ? lowering.value(argument) : undefinedValue;
  const sent = code.operate({ name: delegate ? "yield*" : "yield", gives: ANY | UNBOUND }, value);
  code.when(code.is(sent, UNBOUND), () => code.leave("return", sent));
  return sent;
}

function chain(lowering: Lowering, { expression }: NodeOf<"ChainExpression">): Operand {
  const { code } = lowering;
  const result = code.copy(undefinedValue);
  code.block([CHAIN], () => code.copy(lowering.value(expression), result));
  return result;
}

export function value(lowering: Lowering, written: Node, name = ""): Operand {
  const { code } = lowering;
  const node = withoutTypes(written);
  const lower = (part: Node): Operand => value(lowering, part);
  switch (node.type) {
    case "Literal":
      return (
        literalValue(node) ??
        ("regex" in node ? code.make(fingerprintOf(node), []) : giveUp("a legacy octal"))
      );
    case "Identifier":
      return readName(lowering, node);
    case "ThisExpression":
      return readThis(lowering, node);
    case "TemplateLiteral":
      return template(lowering, node);
    case "ArrayExpression": {
      const [shape, values] = listOf(lowering, node.elements);
      return code.make(`array ${shape}`, values);
    }
    case "ObjectExpression":
      return object(lowering, node);
    case "JSXElement":
    case "JSXFragment":
      return element(lowering, node);
    case "ArrowFunctionExpression":
    case "FunctionExpression":
    case "ClassExpression":
      return lowering.closure(node, name);
    case "MemberExpression":
      return readMember(lowering, node);
    case "ChainExpression":
      return chain(lowering, node);
    case "CallExpression":
      return call(lowering, node);
    case "NewExpression":
      return construct(lowering, node);
    case "TaggedTemplateExpression":
      return taggedTemplate(lowering, node);
    case "UnaryExpression":
      return unary(lowering, node);
    case "BinaryExpression":
      return isEquality(node) ? code.outcomeOf(lowering.test(node)) : binary(lowering, node);
    case "LogicalExpression": {
      const left = lower(node.left);
      return code.choose(
        code.is(left, GOES_ON[node.operator] as Kinds),
        () => lower(node.right),
        () => left,
      );
    }
    case "ConditionalExpression":
      return code.choose(
        lowering.test(node.test),
        () => lower(node.consequent),
        () => lower(node.alternate),
      );
    case "SequenceExpression":
      return node.expressions.map(lower).at(-1) as Operand;
    case "AssignmentExpression":
      return assignment(lowering, node);
    case "UpdateExpression":
      return update(lowering, node);
    case "AwaitExpression":
      return code.operate("await", lower(node.argument));
    case "YieldExpression":
      return yielded(lowering, node);
    case "ImportExpression":
      // Bundlers read the specifier as it is written.
      return code.operate(fingerprintOf(node), ...listOf(lowering, [node.source, node.options])[1]);
    case "MetaProperty":
      return code.operate(fingerprintOf(node));
    default:
      return giveUp(node.type);
  }
}

/** In an asynchronous generator, `return` awaits its value. */
export function returned(lowering: Lowering, node: Node): Operand {
  const [owner, result] = [ancestorOf(node, isFunction), value(lowering, node)];
  return owner?.async && owner.generator ? lowering.code.operate("await", result) : result;
}

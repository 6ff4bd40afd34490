import { parseSync } from "oxc-parser";

// These read oxc's tree directly, so that they share no mistake with the analysis that they test.

const OPERATORS = {
  "+": "-",
  "-": "+",
  "*": "/",
  "<": "<=",
  "<=": "<",
  ">": ">=",
  ">=": ">",
  "===": "!==",
  "!==": "==",
  "==": "===",
  "&&": "||",
  "||": "??",
  "??": "||",
  "+=": "=",
};

const isFunction = (node) => /^(Arrow)?Function(Expression|Declaration)$/.test(node.type);

/** Every node, with its parent and the function around it. */
export function nodesOf(path, text) {
  const nodes = [];
  const visit = (node, parent, owner) => {
    if (Array.isArray(node)) for (const item of node) visit(item, parent, owner);
    if (!node?.type || (node.type.startsWith("TS") && !node.expression)) return;
    const children = Object.values(node);
    nodes.push(Object.assign(node, { parent, owner }));
    for (const child of children) visit(child, node, isFunction(node) ? node : owner);
  };
  visit(parseSync(path, text, { preserveParens: true }).program);
  return nodes;
}

export function nextOf(node) {
  const siblings = node.parent?.body;
  return Array.isArray(siblings) ? siblings[siblings.indexOf(node) + 1] : undefined;
}

const isCall = (node) => node?.type === "ExpressionStatement" && node.expression.type === "CallExpression";

const isArgument = (node) => node.type === "Identifier" && node.parent.arguments?.includes(node);

/** Each gives the ways to break one node, as `[first, last, text]`. */
const BREAKERS = {
  operator({ operator, left, right }, of) {
    const changed = left && OPERATORS[operator];
    return changed ? [[left, right, `${of(left)} ${changed} ${of(right)}`]] : [];
  },
  literal(node) {
    if (node.type !== "Literal" || node.parent.type === "VariableDeclarator") return [];
    if (typeof node.value === "boolean") return [[node, node, `${!node.value}`]];
    if (node.raw === "null") return [[node, node, "undefined"]];
    return Number.isSafeInteger(node.value) ? [[node, node, `${node.value + 1}`]] : [];
  },
  condition({ test, type }, of) {
    if (!test || type === "SwitchCase") return [];
    const parts = test.type === "LogicalExpression" ? [of(test.left), of(test.right)] : [];
    return [`!(${of(test)})`, ...parts].map((text) => [test, test, text]);
  },
  order(node, of) {
    const inList = node.parent?.arguments?.[0] === node && node.parent.arguments[1];
    const operand =
      node.parent?.type === "LogicalExpression" && node.parent.left === node && node.parent.right;
    const other = isCall(node) && isCall(nextOf(node)) ? nextOf(node) : inList || operand;
    if (!other || of(other) === of(node)) return [];
    return [[node, other, of(other) + of({ start: node.end, end: other.start }) + of(node)]];
  },
  name(node) {
    const others = isArgument(node) ? (node.owner?.params ?? []) : [];
    return others.filter(({ name }) => name && name !== node.name).map(({ name }) => [node, node, name]);
  },
};

/** Small changes of behaviour inside a file's functions. */
export function breakingEdits(path, text) {
  const of = ({ start, end }) => text.slice(start, end);
  return nodesOf(path, text)
    .filter(({ owner }) => owner)
    .flatMap((node) =>
      Object.entries(BREAKERS).flatMap(([kind, breaker]) =>
        breaker(node, of).map(([{ start }, { end }, written]) => ({ kind, start, end, text: written })),
      ),
    );
}

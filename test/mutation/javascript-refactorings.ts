import { nextOf, nodesOf } from "./javascript.ts";

const OPPOSITES = {
  "<": ">=",
  ">": "<=",
  "<=": ">",
  ">=": "<",
  "===": "!==",
  "!==": "===",
  "==": "!=",
  "!=": "==",
};

const isIf = (node) => node?.type === "IfStatement";
const statementsOf = (node) => (node.type === "BlockStatement" ? node.body : [node]);
const onlyIn = (node) => (node && statementsOf(node).length === 1 ? statementsOf(node)[0] : undefined);

function negated(test, of) {
  if (test.operator === "!") return of(test.argument);
  const opposite = OPPOSITES[test.operator];
  return opposite ? `${of(test.left)} ${opposite} ${of(test.right)}` : `!(${of(test)})`;
}

const inside = (node, of) => statementsOf(node).map(of).join("\n");

/** What a hasty refactorer does: none checks that it may. Each gives `[first, last, text]`s. */
const REFACTORINGS = [
  function swapArms(node, of) {
    if (!isIf(node) || !node.alternate) return [];
    const arms = `{${inside(node.alternate, of)}} else {${inside(node.consequent, of)}}`;
    return [[node, node, `if (${negated(node.test, of)}) ${arms}`]];
  },
  function flattenElse(node, of) {
    if (!isIf(node) || !node.alternate) return [];
    return [
      [node, node, `if (${of(node.test)}) {${inside(node.consequent, of)}}\n${inside(node.alternate, of)}`],
    ];
  },
  function guard(node, of) {
    if (!isIf(node) || node.alternate) return [];
    const rest = inside(node.consequent, of);
    return ["return", "continue"].map((jump) => [
      node,
      node,
      `if (${negated(node.test, of)}) ${jump};\n${rest}`,
    ]);
  },
  function mergeIfs(node, of) {
    const inner = isIf(node) && onlyIn(node.consequent);
    if (!isIf(inner)) return [];
    const tail = of({ start: node.consequent.end, end: node.end });
    return [
      [node, node, `if ((${of(node.test)}) && (${of(inner.test)})) {${inside(inner.consequent, of)}}${tail}`],
    ];
  },
  function returnTheTest(node, of) {
    if (!isIf(node) || onlyIn(node.consequent)?.type !== "ReturnStatement") return [];
    const last = node.alternate ? node : (nextOf(node) ?? node);
    return ["", "!", "!!"].map((sign) => [node, last, `return ${sign}(${of(node.test)});`]);
  },
  function expandTernary(node, of) {
    const statement =
      node.type === "ConditionalExpression" &&
      [node.parent, node.parent.parent].find(({ type }) => /Statement$/.test(type));
    if (!statement || !/^(Return|Expression)/.test(statement.type)) return [];
    const using = (value) =>
      `${of({ start: statement.start, end: node.start })}(${of(value)})${of({ start: node.end, end: statement.end })}`;
    return [
      [
        statement,
        statement,
        `if (${of(node.test)}) {${using(node.consequent)}} else {${using(node.alternate)}}`,
      ],
    ];
  },
  function inlineTemporary(node, of) {
    const [declarator] = node.declarations ?? [];
    const next = declarator?.init && declarator.id.name && nextOf(node);
    if (!next) return [];
    return [
      [
        node,
        next,
        of(next).replace(new RegExp(`\\b${declarator.id.name}\\b`), () => `(${of(declarator.init)})`),
      ],
    ];
  },
  function rename(node, of) {
    if (node.type !== "VariableDeclarator" || !node.id.name) return [];
    const pattern = new RegExp(`(?<![.'"])\\b${node.id.name}\\b`, "g");
    return [node.parent.parent, node.owner].flatMap((scope) =>
      ["renamed", "a", "log"].map((name) => [scope, scope, of(scope).replace(pattern, name)]),
    );
  },
  function changeKeyword(node, of) {
    if (node.type !== "VariableDeclaration") return [];
    return ["const", "let", "var"].map((keyword) => [node, node, of(node).replace(node.kind, keyword)]);
  },
  function unwrap(node, of) {
    const block = node.type === "BlockStatement" ? node : (node.block ?? (isIf(node) && node.consequent));
    return block && node.parent.type === "BlockStatement" ? [[node, node, inside(block, of)]] : [];
  },
  function remove(node) {
    return node.parent.type === "BlockStatement" ? [[node, node, ""]] : [];
  },
  function swap(node, of) {
    const next = nextOf(node);
    return next ? [[node, next, `${of(next)}\n${of(node)}`]] : [];
  },
  function moveIntoBlock(node, of) {
    const [block, next] = [node.block ?? node.alternate ?? node.consequent ?? node.body, nextOf(node)];
    if (block?.type !== "BlockStatement" || !next) return [];
    const [head, tail] = [
      of({ start: node.start, end: block.end - 1 }),
      of({ start: block.end - 1, end: node.end }),
    ];
    return [[node, next, `${head}\n${of(next)}\n${tail}`]];
  },
];

export function hastyEdits(path, text) {
  const of = ({ start, end }) => text.slice(start, end);
  return nodesOf(path, text)
    .filter(({ owner }) => owner)
    .flatMap((node) =>
      REFACTORINGS.flatMap((refactor) =>
        refactor(node, of).map(([{ start }, { end }, written]) => ({
          kind: refactor.name,
          start,
          end,
          text: written,
        })),
      ),
    );
}

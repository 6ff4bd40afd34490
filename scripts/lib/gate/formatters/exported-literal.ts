import { dottedName, is, keyName, type Node, withoutTypes } from "../../languages/javascript/ast.ts";
import { JavaScriptSource, parseJavaScript } from "../../languages/javascript/source.ts";

/** Plugins are code, and are never loaded. */
const IGNORED_KEY = "plugins";

function readValue(source: JavaScriptSource, typed: Node | null | undefined): unknown {
  const node = typed && withoutTypes(typed);
  if (is(node, "Literal")) return node.value;
  if (is(node, "ArrayExpression")) return node.elements.map((element) => readValue(source, element));
  if (is(node, "ObjectExpression"))
    return Object.fromEntries(
      node.properties.flatMap((property) => {
        const key = is(property, "Property") && keyName(property.key, property.computed);
        if (!key) throw new Error("not a plain property");
        return key === IGNORED_KEY ? [] : [[key, readValue(source, property.value)]];
      }),
    );
  if (!is(node, "Identifier")) throw new Error("not a literal");
  // A third mention of the name could change the object.
  const mentions = source.nodes("Identifier").filter(({ name }) => name === node.name);
  const declarator = mentions[0]?.parent;
  if (mentions.length !== 2 || !is(declarator, "VariableDeclarator") || declarator.id !== mentions[0])
    throw new Error("not a constant");
  return readValue(source, declarator.init);
}

/** The value that a module exports, or a JSON5 file holds, when it is written out. Throws when it is computed. */
export function exportedLiteral(path: string, text: string): unknown {
  const source = path.endsWith(".json5")
    ? parseJavaScript(`${path}.mjs`, `export default ${text}`)
    : parseJavaScript(path, text);
  if (!(source instanceof JavaScriptSource)) throw new Error(source.reason);
  const assignments = source.nodes("AssignmentExpression");
  const [exported, ...others] = [
    ...source.nodes("ExportDefaultDeclaration").map(({ declaration }) => declaration),
    ...assignments.map(({ left, right }) => (dottedName(left) === "module.exports" ? right : undefined)),
  ];
  return readValue(source, others.length === 0 ? exported : undefined);
}

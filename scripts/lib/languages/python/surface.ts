import { once } from "../../system/collections.ts";
import type { Surface } from "../source.ts";
import { blockOf, childOfType, field, is, type Node, undecorated } from "./ast.ts";
import { fingerprintOf, stringText } from "./fingerprint.ts";

interface Parsed {
  root: Node;
  text: string;
  nodes(...types: string[]): Node[];
  textOf(node: Node | undefined): string;
}

type Named = [name: string, signature: string];

const ASSERTING_CALL = /(^|\.)(assert\w*|raises|warns|fail)$/;

const isPublic = (name: string): boolean => !name.startsWith("_") || name.endsWith("__");

/** The public names that a module or class body defines. A caller can name every parameter. */
function definedIn(body: Node | undefined, parsed: Parsed, prefix: string): Named[] {
  const shape = (...nodes: (Node | undefined)[]): string =>
    nodes.map((node) => fingerprintOf(node, parsed.text)).join();
  return (body?.children ?? []).flatMap((statement): Named[] => {
    const node = is(statement, "expression_statement")
      ? (statement.children[0] ?? statement)
      : undecorated(statement);
    const name = parsed.textOf(field(node, "name") ?? field(node, "left"));
    if (!isPublic(name)) return [];
    if (name.startsWith("__all__")) return [[prefix + name, shape(node)]];
    if (is(node, "assignment")) return [[prefix + name, shape(field(node, "type"))]];
    if (is(node, "function_definition")) {
      return [
        [
          prefix + name,
          shape(childOfType(node, "async"), field(node, "parameters"), field(node, "return_type")),
        ],
      ];
    }
    if (!is(node, "class_definition")) return [];
    return [
      [prefix + name, shape(field(node, "superclasses"))],
      ...definedIn(blockOf(node), parsed, `${prefix}${name}.`),
    ];
  });
}

export function surfaceOf(parsed: Parsed): Surface {
  const assertingCalls = (): Node[] =>
    parsed.nodes("call").filter((call) => ASSERTING_CALL.test(parsed.textOf(field(call, "function"))));
  return {
    exports: once(() => new Map(definedIn(parsed.root, parsed, ""))),
    // The names inside an f-string are code, and may be renamed.
    strings: () =>
      parsed.nodes("string").map((string) => {
        const contents = string.children.filter((child) => child.type === "string_content");
        return contents.map((content) => stringText(content, parsed.text)).join("{}");
      }),
    assertions: () =>
      [...parsed.nodes("assert_statement"), ...assertingCalls()].map((node) =>
        fingerprintOf(node, parsed.text),
      ),
  };
}

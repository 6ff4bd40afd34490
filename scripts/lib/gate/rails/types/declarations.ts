import { is, keyName, type Node, type NodeOf, namesIn } from "../../../languages/javascript/ast.ts";
import { isPrimitive, primitiveText, significantFields } from "../../../languages/javascript/fingerprint.ts";
import { parseJavaScript } from "../../../languages/javascript/source.ts";
import { Skipped } from "../../../languages/source.ts";
import { appendTo, compareText } from "../../../system/collections.ts";

/** Encloses a reference in a declaration's shape, so that what it refers to is compared, and not its name. */
const MARK = "\0";
/** In a reference to another module, comes between the name and the module. */
const FROM = "\n";

const REFERRING_KEYS = ["typeName", "exprName", "superClass", "expression", "declaration"];

const imported = (name: string | undefined, { value }: { value: string }): string =>
  `${name}${FROM}${value.replace(/(\/index)?(\.[cm]?[jt]sx?)?$/, "")}`;

const isHidden = (member: Node): boolean =>
  "key" in member &&
  !("kind" in member && member.kind === "constructor") &&
  (is(member.key, "PrivateIdentifier") || ("accessibility" in member && member.accessibility === "private"));

/** The order of members matters only among those with one name, which are overloads. */
function inOrderOfName(members: readonly Node[]): Node[] {
  const nameOf = (member: Node): string => ("key" in member && keyName(member.key)) || "";
  return members.toSorted((a, b) => compareText(nameOf(a), nameOf(b)));
}

/** What a `.d.ts` file offers to other files. */
class Declared {
  /** By the name that importers use, a reference to the declaration. */
  readonly exports = new Map<string, string>();
  readonly isScript: boolean;
  readonly #declarations = new Map<string, Node[]>();
  readonly #imports = new Map<string, string>();

  constructor(statements: readonly Node[]) {
    this.isScript = !statements.some(({ type }) => /^(TS)?(Import|Export)/.test(type));
    for (const statement of statements) if (is(statement, "ImportDeclaration")) this.#addImport(statement);
    for (const statement of statements) this.#add(statement, this.isScript);
  }

  /** Undefined for a global, a type parameter or an import. */
  shapeOf(reference: string): string | undefined {
    return this.#declarations
      .get(reference)
      ?.map((node) => this.#write({ ...node, id: typeOfName(node), declare: false } as Node))
      .join();
  }

  #addImport({ specifiers, source }: NodeOf<"ImportDeclaration">): void {
    for (const specifier of specifiers) {
      const whole = is(specifier, "ImportDefaultSpecifier") ? "default" : "*";
      const name = is(specifier, "ImportSpecifier") ? keyName(specifier.imported) : whole;
      this.#imports.set(specifier.local.name, imported(name, source));
    }
  }

  #add(node: Node, isExported: boolean): void {
    if (is(node, "ExportNamedDeclaration")) {
      if (node.declaration) this.#add(node.declaration, true);
      for (const { exported, local } of node.specifiers) {
        const name = keyName(local) ?? "";
        this.exports.set(
          keyName(exported) ?? "",
          node.source ? imported(name, node.source) : this.#refer(name),
        );
      }
    } else if (is(node, "VariableDeclaration")) {
      for (const declarator of node.declarations)
        for (const { name } of namesIn(declarator.id))
          this.#declare(name, { ...declarator, kind: node.kind } as Node, isExported);
    } else if (is(node, "ExportDefaultDeclaration")) this.#declare("default", node, true);
    else if (is(node, "TSExportAssignment")) this.#declare("export =", node, true);
    else if (is(node, "ExportAllDeclaration")) this.#declare(`* from ${node.source.value}`, node, true);
    else if (is(node, "TSModuleDeclaration") && (node.global || is(node.id, "Literal")))
      this.#declare(`declare ${keyName(node.id)}`, node, true);
    else if ("id" in node && node.id) this.#declare(firstName(node.id), node, isExported);
  }

  #declare(name: string, node: Node, isExported: boolean): void {
    appendTo(this.#declarations, name, node);
    if (isExported) this.exports.set(name, name);
  }

  #refer(name: string): string {
    return this.#imports.get(name) ?? name;
  }

  #write(value: unknown, key = ""): string {
    if (isPrimitive(value)) return primitiveText(value);
    if (Array.isArray(value)) return `[${value.map((item) => this.#write(item, key)).join()}]`;
    const node = value as Node;
    const isReference = REFERRING_KEYS.includes(key);
    if (is(node, "Identifier") && isReference) return MARK + this.#refer(node.name) + MARK;
    if (is(node, "TSQualifiedName") && isReference)
      return `${this.#write(node.left, key)}.${node.right.name}`;
    if (is(node, "TSTypeReference"))
      return this.#write(node.typeName, "typeName") + this.#write(node.typeArguments);
    // The compiler writes a type in this way once the file no longer imports it.
    if (is(node, "TSImportType") && is(node.qualifier, "Identifier"))
      return MARK + imported(node.qualifier.name, node.source) + MARK + this.#write(node.typeArguments);
    if (is(node, "TSUnionType"))
      return `(${node.types
        .map((type) => this.#write(type))
        .sort(compareText)
        .join("|")})`;
    if (is(node, "TSTypeLiteral")) return this.#write(inOrderOfName(node.members));
    if (is(node, "ClassBody"))
      return this.#write(inOrderOfName(node.body.filter((member) => !isHidden(member))));
    const fields = significantFields(key === "params" ? withoutParameterName(node) : node);
    return `{${fields.map(([name, field]) => `${name}:${this.#write(field, name)}`).join()}}`;
  }
}

const firstName = (id: Node): string =>
  is(id, "TSQualifiedName") ? firstName(id.left) : (keyName(id) ?? "");

/** A variable's type is written on its name. */
const typeOfName = (node: Node): unknown =>
  is(node, "VariableDeclarator") ? node.id.typeAnnotation : undefined;

/** Callers cannot see a parameter's name or how it is destructured. */
function withoutParameterName(parameter: Node): Node {
  if (!is(parameter, "Identifier", "ObjectPattern", "ArrayPattern", "RestElement")) return parameter;
  const { optional, typeAnnotation } = parameter;
  const kind =
    is(parameter, "Identifier") && parameter.name === "this" ? "this" : is(parameter, "RestElement");
  return { kind, optional, typeAnnotation } as unknown as Node;
}

function read(text: string): Declared | undefined {
  const source = parseJavaScript("declarations.d.ts", text);
  return source instanceof Skipped ? undefined : new Declared(source.program.body);
}

/**
 * The exports whose type differs between two declaration files, or undefined if one cannot be read. With
 * `mayMove`, a declaration that now comes from another module is taken to be the same one.
 */
export function changedExports(before: string, after: string, mayMove: boolean): string[] | undefined {
  const [old, current] = [read(before), read(after)];
  if (!old || !current) return undefined;

  const isSame = (was: string, now: string, seen: Set<string>): boolean => {
    if (seen.has(was + MARK + now)) return true;
    seen.add(was + MARK + now);
    if (was.includes(FROM) || now.includes(FROM))
      return mayMove ? was.split(FROM)[0] === now.split(FROM)[0] : was === now;
    const [oldShape, newShape] = [old.shapeOf(was), current.shapeOf(now)];
    if (oldShape === undefined || newShape === undefined) return was === now && oldShape === newShape;
    const [oldParts, newParts] = [oldShape.split(MARK), newShape.split(MARK)];
    return (
      oldParts.length === newParts.length &&
      oldParts.every((part, index) => {
        const other = newParts[index] as string;
        if (index % 2 === 0) return part === other;
        // Another export answers for itself.
        return (part === other && old.exports.get(part) === part) || isSame(part, other, seen);
      })
    );
  };

  return [...old.exports]
    .filter(([name, was]) => {
      const now = current.exports.get(name);
      return now === undefined ? !old.isScript : !isSame(was, now, new Set());
    })
    .map(([name]) => name);
}

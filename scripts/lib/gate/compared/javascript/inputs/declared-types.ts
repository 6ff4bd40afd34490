import {
  dottedName,
  is,
  isFunction,
  keyName,
  type Node,
  type NodeOf,
  stringValue,
} from "../../../../languages/javascript/ast.ts";
import type { Binding } from "../../../../languages/javascript/bindings.ts";
import { scopesOf } from "../../../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../../../languages/javascript/source.ts";
import type { Project } from "../../../../workspace/project.ts";
import { type ClassNode, classOfThis, isClass } from "../definitions.ts";
import type { Type } from "../job.ts";
import { DeclarationFinder } from "./type-lookup.ts";
import { TypeTable, UNKNOWN } from "./type-table.ts";

type Field = [name: string, type: number];

const MOST_TYPES = 4000;
const DEEPEST = 60;
/** A few fields that the code never names still show whether an object is copied whole. */
const MOST_UNNAMED_FIELDS = 3;

const KEYWORDS: Record<string, Type> = {
  TSStringKeyword: { kind: "string" },
  TSTemplateLiteralType: { kind: "string" },
  TSNumberKeyword: { kind: "number" },
  TSBigIntKeyword: { kind: "bigint" },
  TSBooleanKeyword: { kind: "boolean" },
  TSTypePredicate: { kind: "boolean" },
  TSNullKeyword: { kind: "null" },
  TSUndefinedKeyword: { kind: "undefined" },
  TSVoidKeyword: { kind: "undefined" },
};

/** Reads types as they are written, with no type checker. What it cannot follow is unknown, and usage decides. */
export class DeclaredTypes {
  readonly table = new TypeTable();
  readonly #finder: DeclarationFinder;
  /** The words of the compared code. Only the fields among them are worth following. */
  readonly #words: ReadonlySet<string>;
  readonly #instances = new Map<Node, number>();
  #depth = 0;

  constructor(project: Project, words: ReadonlySet<string>) {
    this.#finder = new DeclarationFinder(project);
    this.#words = words;
  }

  ofAnnotation(source: JavaScriptSource, node: Node | null | undefined): number {
    if (!node || this.#depth > DEEPEST || this.table.types.length > MOST_TYPES) return UNKNOWN;
    this.#depth += 1;
    const type = this.#read(source, node);
    this.#depth -= 1;
    return type;
  }

  /** The type of a parameter, a variable or a field: its annotation, and whether it may be left out. */
  ofDeclared(source: JavaScriptSource, node: Node): number {
    if (is(node, "TSParameterProperty")) return this.ofDeclared(source, node.parameter);
    if (is(node, "AssignmentPattern")) return this.#optionalIfKnown(this.ofDeclared(source, node.left));
    const type = "typeAnnotation" in node ? this.ofAnnotation(source, node.typeAnnotation) : UNKNOWN;
    return "optional" in node && node.optional ? this.table.optional(type) : type;
  }

  ofVariable(from: JavaScriptSource, name: string, binding: Binding | undefined): number {
    if (!binding) return name === "process" ? this.#ofProcess() : UNKNOWN;
    const { source, declarations } = this.#finder.find(from, binding) ?? {};
    const node = declarations?.find((one) => !is(one, "TSInterfaceDeclaration", "TSTypeAliasDeclaration"));
    if (!source || !node) return UNKNOWN;
    if (binding.kind === "parameter") return this.ofDeclared(source, binding.identifiers[0]);
    if (is(node, "TSEnumDeclaration")) return this.table.object(this.#enumFields(node));
    if (isClass(node))
      return this.table.object(
        this.#fieldsOf(
          source,
          node.body.body.filter((one) => "static" in one && one.static),
        ),
      );
    if (!is(node, "VariableDeclarator")) return this.#ofValue(source, node, false);
    if (!is(node.id, "Identifier")) return UNKNOWN;
    const isFixed = is(node.parent, "VariableDeclaration") && node.parent.kind === "const";
    const isExact = isFixed && (is(node.init, "Literal") || /^[A-Z_\d]+$/.test(node.id.name));
    return (
      this.ofDeclared(source, node.id) || (isFixed ? this.#ofValue(source, node.init, isExact) : UNKNOWN)
    );
  }

  ofInstance(source: JavaScriptSource, node: ClassNode | NodeOf<"TSInterfaceDeclaration">): number {
    const known = this.#instances.get(node);
    if (known !== undefined) return known;
    const index = node.body.body.find((member) => is(member, "TSIndexSignature"));
    // It is numbered first, because its fields may lead back to it.
    const number = this.table.add({ kind: "unknown" });
    this.#instances.set(node, number);
    if (index) return number;
    const bases = isClass(node)
      ? node.superClass
        ? [node.superClass]
        : []
      : node.extends.map(({ expression }) => expression);
    const inherited = bases.flatMap((base) => this.table.fieldsOf(this.#ofName(source, base, [])));
    const own = this.#fieldsOf(
      source,
      node.body.body.filter((member) => !("static" in member && member.static)),
    );
    this.table.types[number] = { kind: "object", fields: [...new Map([...inherited, ...own])] };
    return number;
  }

  #ofProcess(): number {
    const { table } = this;
    const text = table.add({ kind: "string" });
    const environment = table.add({ kind: "record", key: text, of: table.optional(text) });
    return table.object([
      ["env", environment],
      ["argv", table.add({ kind: "array", of: text })],
    ]);
  }

  #optionalIfKnown(type: number): number {
    return type && this.table.optional(type);
  }

  #read(source: JavaScriptSource, node: Node): number {
    const { table } = this;
    const read = (part: Node | null | undefined): number => this.ofAnnotation(source, part);
    const keyword = KEYWORDS[node.type];
    if (keyword) return table.add(keyword);
    switch (node.type) {
      case "TSTypeAnnotation":
      case "TSParenthesizedType":
        return read(node.typeAnnotation);
      case "TSTypeOperator":
        return node.operator === "readonly" ? read(node.typeAnnotation) : UNKNOWN;
      case "TSLiteralType":
        return this.#ofValue(source, node.literal, true);
      case "TSArrayType":
        return table.add({ kind: "array", of: read(node.elementType) });
      case "TSTupleType":
        return table.add({ kind: "tuple", members: node.elementTypes.map(read) });
      case "TSNamedTupleMember":
        return read(node.elementType);
      case "TSUnionType":
        return table.union(node.types.map(read));
      case "TSIntersectionType": {
        const parts = node.types.map(read);
        return (
          parts.find((part) => table.at(part).kind !== "object") ??
          table.object(parts.flatMap((part) => table.fieldsOf(part)))
        );
      }
      case "TSFunctionType":
        return table.add({ kind: "function", of: read(node.returnType) });
      case "TSIndexedAccessType": {
        const [name] = table.literalsOf(read(node.indexType)) ?? [];
        return new Map(table.fieldsOf(read(node.objectType))).get(`${name}`) ?? UNKNOWN;
      }
      case "TSTypeLiteral": {
        const index = node.members.find((member) => is(member, "TSIndexSignature"));
        if (index) return table.add({ kind: "record", key: UNKNOWN, of: read(index.typeAnnotation) });
        return node.members.length > 0 ? table.object(this.#fieldsOf(source, node.members)) : UNKNOWN;
      }
      case "TSTypeReference":
        return this.#ofName(source, node.typeName, node.typeArguments?.params.map(read) ?? []);
      default:
        return UNKNOWN;
    }
  }

  #ofName(from: JavaScriptSource, name: Node, typeArguments: number[]): number {
    const binding = scopesOf(from).bindingOf(name);
    if (!binding) return this.table.standard(dottedName(name) ?? "", typeArguments) ?? UNKNOWN;
    const { source, declarations = [] } = this.#finder.find(from, binding) ?? {};
    const node = declarations.find((one) => !is(one, "VariableDeclarator", "FunctionDeclaration"));
    if (!source) return UNKNOWN;
    if (is(node, "TSEnumDeclaration"))
      return this.table.union(this.#enumFields(node).map(([, type]) => type));
    if (isClass(node) || is(node, "TSInterfaceDeclaration")) return this.ofInstance(source, node);
    if (!is(node, "TSTypeAliasDeclaration")) return UNKNOWN;
    if (!this.#instances.has(node)) {
      this.#instances.set(node, UNKNOWN);
      this.#instances.set(node, this.ofAnnotation(source, node.typeAnnotation));
    }
    return this.#instances.get(node) ?? UNKNOWN;
  }

  #enumFields({ body }: NodeOf<"TSEnumDeclaration">): Field[] {
    let next = 0;
    return body.members.map(({ id, initializer }): Field => {
      if (is(initializer, "Literal") && typeof initializer.value === "number") next = initializer.value;
      next += 1;
      return [
        keyName(id) ?? "",
        this.table.add({ kind: "literal", value: stringValue(initializer) ?? next - 1 }),
      ];
    });
  }

  /** What an initial value shows. Unless it `isExact`, other code may have put another of its kind there. */
  #ofValue(source: JavaScriptSource, node: Node | null | undefined, isExact: boolean): number {
    const { table } = this;
    if (
      isFunction(node) ||
      is(node, "TSMethodSignature", "TSEmptyBodyFunctionExpression", "TSDeclareFunction")
    ) {
      const isAsync = "async" in node && node.async && !node.generator;
      const result =
        this.ofAnnotation(source, node.returnType) ||
        (isAsync ? table.add({ kind: "promise", of: UNKNOWN }) : UNKNOWN);
      return table.add({ kind: "function", of: result });
    }
    if (is(node, "TSAsExpression", "TSSatisfiesExpression"))
      return (
        this.ofAnnotation(source, node.typeAnnotation) ||
        this.#ofValue(source, node.expression, isExact || is(node, "TSAsExpression"))
      );
    if (is(node, "NewExpression"))
      return this.#ofName(
        source,
        node.callee,
        node.typeArguments?.params.map((one) => this.ofAnnotation(source, one)) ?? [],
      );
    if (is(node, "ObjectExpression") && isExact && node.properties.length > 0)
      return table.object(this.#fieldsOf(source, node.properties));
    if (is(node, "ArrayExpression")) {
      const members = isExact ? node.elements.map((element) => this.#ofValue(source, element, true)) : [];
      return table.add(members.length > 0 ? { kind: "tuple", members } : { kind: "array", of: UNKNOWN });
    }
    const value = is(node, "Literal") ? node.value : stringValue(node);
    if (typeof value !== "string" && typeof value !== "number" && typeof value !== "boolean") return UNKNOWN;
    return table.add(
      isExact ? { kind: "literal", value } : { kind: typeof value as "string" | "number" | "boolean" },
    );
  }

  #ofMember(source: JavaScriptSource, member: Node): number {
    if (is(member, "Property")) return this.#ofValue(source, member.value, true);
    if (is(member, "PropertyDefinition"))
      return (
        this.ofDeclared(source, member) ||
        this.#ofValue(source, member.value, Boolean(member.readonly) && is(member.value, "Literal"))
      );
    if (!is(member, "MethodDefinition", "TSMethodSignature")) return this.ofDeclared(source, member);
    const signature = is(member, "MethodDefinition") ? member.value : member;
    if (member.kind === "get" || member.kind === "set")
      return this.ofAnnotation(source, signature.returnType);
    const method = this.#ofValue(source, signature, false);
    return member.optional ? this.table.optional(method) : method;
  }

  #fieldsOf(source: JavaScriptSource, members: readonly Node[]): Field[] {
    let unnamedLeft = MOST_UNNAMED_FIELDS;
    return members.flatMap((member): Field[] => {
      if (is(member, "MethodDefinition") && member.kind === "constructor")
        return this.#fieldsSetBy(source, member.value);
      const name =
        "key" in member
          ? keyName(member.key, "computed" in member && member.computed)?.replace("#", "__private_")
          : undefined;
      if (name === undefined) return [];
      if (this.#words.has(name.replace("__private_", "")) || is(member, "Property"))
        return [[name, this.#ofMember(source, member)]];
      return is(member, "TSPropertySignature") && unnamedLeft-- > 0
        ? [[name, this.table.add({ kind: "string" })]]
        : [];
    });
  }

  /** Parameter properties, and in JavaScript the fields that a constructor gives a collection. */
  #fieldsSetBy(source: JavaScriptSource, node: NodeOf<"MethodDefinition">["value"]): Field[] {
    const properties = node.params.flatMap((one): Field[] => {
      if (!is(one, "TSParameterProperty")) return [];
      const declared = is(one.parameter, "AssignmentPattern") ? one.parameter.left : one.parameter;
      const name = dottedName(declared) ?? "";
      return this.#words.has(name) ? [[name, this.ofDeclared(source, declared)]] : [];
    });
    const assigned = (source.isTypeScript ? [] : (node.body?.body ?? [])).flatMap((statement): Field[] => {
      const assignment = is(statement, "ExpressionStatement") ? statement.expression : undefined;
      if (!is(assignment, "AssignmentExpression") || !is(assignment.left, "MemberExpression")) return [];
      const name = classOfThis(assignment) && /^this\.(\w+)$/.exec(dottedName(assignment.left) ?? "")?.[1];
      return name && this.#words.has(name) ? [[name, this.#ofValue(source, assignment.right, false)]] : [];
    });
    return [...properties, ...assigned];
  }
}

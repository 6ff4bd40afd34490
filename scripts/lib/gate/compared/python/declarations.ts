import { certainFileOfImport } from "../../../graph/resolution.ts";
import {
  ancestor,
  bodyOf,
  childOfType,
  descendants,
  field,
  is,
  type Node,
  parameterName,
  undecorated,
} from "../../../languages/python/ast.ts";
import { scopesOf } from "../../../languages/python/scopes.ts";
import { PythonSource } from "../../../languages/python/source.ts";
import type { Project } from "../../../workspace/project.ts";
import { decoratorName, decoratorsOf, isGenerator } from "./members.ts";
import { importOf } from "./program.ts";

/** What the text says of a variable, an attribute, a function or a class. Types and values are Python code. */
export interface Declaration {
  annotation?: string;
  /** What is assigned to it. */
  values?: string[];
  /** Whether a method other than `__init__` assigns it. */
  varies?: boolean;
  returns?: string;
  isAsync?: boolean;
  bases?: string[];
  members?: Record<string, Declaration>;
}

const MOST_FILES_READ = 12;
const LONGEST_VALUE = 200;

function ofFunction(source: PythonSource, node: Node): Declaration {
  const definition = undecorated(node);
  const returns = source.textOf(field(definition, "return_type"));
  const decorators = decoratorsOf(node).map((one) => decoratorName(source, one));
  if (decorators.some((name) => /property$/.test(name))) return { annotation: returns };
  const keepsType = decorators.every((name) => /(method|override|cache)$/.test(name));
  if (!keepsType) return {};
  return { returns, isAsync: childOfType(definition, "async") !== undefined && !isGenerator(definition) };
}

/** `self.x = x` gives the attribute the parameter's type. */
function addAssignment(source: PythonSource, assignment: Node, declaration: Declaration): void {
  const value = field(assignment, "right");
  const method = ancestor(assignment, "function_definition");
  const parameter = field(method, "parameters")?.children.find(
    (one) => source.textOf(parameterName(one)) === source.textOf(value),
  );
  const annotation = source.textOf(field(assignment, "type") ?? field(parameter, "type"));
  if (annotation) declaration.annotation ??= annotation;
  const text = source.textOf(field(parameter, "value") ?? value);
  if (value) declaration.values = [...(declaration.values ?? []), text.length > LONGEST_VALUE ? "_" : text];
  if (method && source.textOf(field(method, "name")) !== "__init__") declaration.varies = true;
}

function ofClass(source: PythonSource, definition: Node): Declaration {
  const members = new Map<string, Declaration>();
  for (const statement of bodyOf(definition)) {
    const name = source.textOf(field(undecorated(statement), "name"));
    if (is(undecorated(statement), "function_definition") && !members.has(name))
      members.set(name, ofFunction(source, statement));
  }
  for (const assignment of descendants(definition, "assignment", "augmented_assignment")) {
    const target = source.textOf(field(assignment, "left"));
    const isInBody = ancestor(assignment, "function_definition", "class_definition") === definition;
    const name = (isInBody ? /^(\w+)$/ : /^self\.(\w+)$/).exec(target)?.[1];
    if (!name) continue;
    const member = members.get(name) ?? {};
    members.set(name, member);
    addAssignment(source, assignment, member);
  }
  const bases = field(definition, "superclasses")?.children.map((base) => source.textOf(base)) ?? [];
  return { bases, members: Object.fromEntries(members) };
}

/** Reads the types of names, following imports through the repository as text. None of it is run. */
export class Declarations {
  readonly found = new Map<string, Declaration>();
  readonly #project: Project;
  readonly #words: ReadonlySet<string>;
  readonly #read = new Set<string>();
  readonly #asked = new Set<string>();

  /** Only the attributes among `words` have their types followed. */
  constructor(project: Project, words: ReadonlySet<string>) {
    this.#project = project;
    this.#words = words;
  }

  add(source: PythonSource, name: string, alias: string = name): void {
    const question = `${source.path} ${name}`;
    if (this.found.has(alias) || this.#asked.has(question)) return;
    const sites = scopesOf(source).module.bindings.get(name)?.sites ?? [];
    this.#asked.add(question);
    const imported = sites.find(({ kind }) => kind === "import");
    if (imported) this.#follow(source, imported.identifier, alias);
    if (imported || sites.length === 0) return;
    const declaration: Declaration = {};
    for (const { kind, identifier } of sites) {
      const node = identifier.parent as Node;
      if (kind === "class") Object.assign(declaration, ofClass(source, node));
      if (kind === "function")
        Object.assign(
          declaration,
          ofFunction(source, is(node.parent, "decorated_definition") ? (node.parent as Node) : node),
        );
      if (kind === "assignment" || kind === "annotation") addAssignment(source, node, declaration);
    }
    this.found.set(alias, declaration);
    const used = Object.entries(declaration.members ?? {}).filter(([member]) => this.#words.has(member));
    for (const { annotation, returns, bases = [], values = [] } of [
      declaration,
      ...used.map(([, one]) => one),
    ])
      for (const word of [annotation, returns, ...bases, ...values].join(" ").match(/\b[A-Z]\w*/g) ?? [])
        this.add(source, word);
  }

  #follow(source: PythonSource, identifier: Node, alias: string): void {
    const { index, tree } = this.#project;
    const [module, member] = importOf(source, identifier);
    const path = certainFileOfImport.answer(index, source.path, module);
    if (!member || !path || (this.#read.size >= MOST_FILES_READ && !this.#read.has(path))) return;
    this.#read.add(path);
    const imported = tree.source(path);
    if (imported instanceof PythonSource) this.add(imported, member, alias);
  }
}

// A `#` method cannot be called on a proxy of its object, and Vue, MobX and others wrap what they are handed in one.
import { filesMentioning, isProse, textWithUses } from "../../graph/mentions.ts";
import { dottedName, is, keyName, type Node, type NodeOf } from "../../languages/javascript/ast.ts";
import { classOf, memberAround } from "../../languages/javascript/receiver.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { literalPattern } from "../../system/words.ts";
import type { Project } from "../../workspace/project.ts";

const GLOBAL = /^(?:window|globalThis)\.([\w$]+)$/;
const MAY_HOLD_SCRIPT = /\.([cm]?[jt]sx?|html?|vue|svelte|astro|ejs|hbs|jinja2?|j2|php|erb)$/;

/** Follows an instance through the variables and globals that hold it. */
class Instances {
  readonly #project: Project;
  readonly #source: JavaScriptSource;
  readonly #followed = new Set<unknown>();

  constructor(project: Project, source: JavaScriptSource) {
    this.#project = project;
    this.#source = source;
  }

  /** Whether an expression's value is only used through its members, bound to a method, tested or logged. */
  readonly isKept = (node: Node): boolean => {
    const { parent } = node;
    if (is(parent, "MemberExpression")) return parent.object === node;
    if (is(parent, "CallExpression")) {
      const { callee } = parent;
      const isBound = is(callee, "MemberExpression") && keyName(callee.property, callee.computed) === "bind";
      return (isBound && parent.arguments[0] === node) || /^console\./.test(dottedName(callee) ?? "");
    }
    if (is(parent, "VariableDeclarator")) return this.#isKeptIn(parent.id);
    if (is(parent, "AssignmentExpression"))
      return (
        parent.left === node || (is(parent.parent, "ExpressionStatement") && this.#isKeptIn(parent.left))
      );
    return is(parent, "ExpressionStatement", "IfStatement", "UnaryExpression");
  };

  #isKeptIn(holder: Node): boolean {
    const binding = is(holder, "Identifier") ? scopesOf(this.#source).bindingOf(holder) : undefined;
    const name = binding?.name ?? GLOBAL.exec(dottedName(holder) ?? "")?.[1];
    if (name === undefined || binding?.isExported) return false;
    if (this.#followed.has(binding ?? name)) return true;
    this.#followed.add(binding ?? name);
    if (binding?.scope.parent) return binding.references.every(({ identifier }) => this.isKept(identifier));
    const uses = [
      ...scopesOf(this.#source)
        .referencesIn(this.#source.program, name)
        .map(({ identifier }) => identifier),
      ...this.#source
        .nodes("MemberExpression")
        .filter((one) => GLOBAL.exec(dottedName(one) ?? "")?.[1] === name),
    ];
    return uses.every(this.isKept) && !this.#isHandedOnElsewhere(name);
  }

  /** Any other script can see a global. Their text is searched for the name as an argument or a value. */
  #isHandedOnElsewhere(name: string): boolean {
    const { index, tree } = this.#project;
    const asValue = new RegExp(
      `([(,=:[>]|\\breturn)\\s*((window|globalThis)\\.)?${literalPattern(name)}\\s*([,);\\]}]|$)`,
      "m",
    );
    return tree
      .paths()
      .some(
        (path) =>
          path !== this.#source.path && MAY_HOLD_SCRIPT.test(path) && asValue.test(textWithUses(index, path)),
      );
  }
}

/** Whether only this file makes instances of a class, and no code hands one to a function that could wrap it. */
export function keepsItsInstances(
  project: Project,
  source: JavaScriptSource,
  owner: NodeOf<"ClassDeclaration">,
): boolean {
  const binding =
    is(owner, "ClassDeclaration") && owner.id ? scopesOf(source).bindingOf(owner.id) : undefined;
  if (!binding || binding.isExported || owner.superClass || owner.decorators.length > 0) return false;
  const { isKept } = new Instances(project, source);
  const isPlainUse = (name: Node): boolean => {
    const { parent } = name;
    if (is(parent, "NewExpression")) return parent.callee === name && isKept(parent);
    return is(parent, "MemberExpression") && !parent.computed && keyName(parent.property) !== "prototype";
  };
  const isOwn = (node: Node): boolean => {
    const member = memberAround(node);
    return member !== undefined && classOf(member) === owner;
  };
  return (
    scopesOf(source)
      .referencesIn(source.program, binding.name)
      .every(({ identifier }) => isPlainUse(identifier)) &&
    source.nodes("ThisExpression").filter(isOwn).every(isKept) &&
    (project.index.ask(filesMentioning, source.path, [binding.name])?.every(isProse) ?? false)
  );
}

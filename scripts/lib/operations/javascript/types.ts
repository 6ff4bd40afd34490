import type { ProgramView } from "../../diagnostics/typescript/checker.ts";
import type { NamedType } from "../../diagnostics/typescript/names.ts";
import { is, type Node, withoutTypes } from "../../languages/javascript/ast.ts";
import type { Binding } from "../../languages/javascript/bindings.ts";
import { quoteOf } from "../../languages/javascript/habits.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import { type JavaScriptSource, parseJavaScript } from "../../languages/javascript/source.ts";
import { Skipped } from "../../languages/source.ts";
import { byStart } from "../../languages/text.ts";
import { type Home, isVisibleIn } from "./homes.ts";
import { bindingAt } from "./names.ts";

/** A longer type than this is for a person to name. */
const LONGEST_TYPE = 200;

/** The checker's codes for a module, a name or a namespace that it cannot find. */
const UNRESOLVED = /^TS(2304|2307|2503|2580|2591)$/;

const typeIn = (node: Node | null | undefined): Node | undefined =>
  node && "typeAnnotation" in node && is(node.typeAnnotation, "TSTypeAnnotation")
    ? node.typeAnnotation.typeAnnotation
    : undefined;

/** The type that a variable's declaration gives it. */
export function writtenTypeOf(
  source: JavaScriptSource,
  { identifiers: [name] }: Binding,
): string | undefined {
  const type = typeIn(name) ?? (is(name.parent, "RestElement") ? typeIn(name.parent) : undefined);
  if (!type) return undefined;
  const text = source.textOf(type);
  if (!("optional" in name && name.optional) || /\|\s*undefined$|^(any|unknown)$/.test(text)) return text;
  return `${is(type, "TSFunctionType", "TSConstructorType", "TSConditionalType") ? `(${text})` : text} | undefined`;
}

/** A way to name the type of a call's result when the file cannot name the type itself. */
export function typeByOrigin(
  source: JavaScriptSource,
  { declarations: [declarator] }: Binding,
): string | undefined {
  if (!is(declarator, "VariableDeclarator") || !is(declarator.id, "Identifier") || !declarator.init)
    return undefined;
  const value = withoutTypes(declarator.init);
  const call = is(value, "AwaitExpression") ? value.argument : value;
  if (!is(call, "CallExpression") || !is(call.callee, "Identifier") || call.typeArguments) return undefined;
  if (scopesOf(source).bindingOf(call.callee)?.scope.parent) return undefined;
  const result = `ReturnType<typeof ${call.callee.name}>`;
  return call === value ? result : `Awaited<${result}>`;
}

/** The names that a type uses and does not declare. Undefined when it does not parse. */
function namesInType(text: string): string[] | undefined {
  const parsed = parseJavaScript("type.ts", `let _: ${text}`);
  if (parsed instanceof Skipped) return undefined;
  return scopesOf(parsed).references.flatMap(({ binding, identifier }) => (binding ? [] : identifier.name));
}

/** Decides which types can be written in a new function's signature, and collects the type parameters that they need. */
export class Signature {
  readonly #source: JavaScriptSource;
  readonly #origin: Node;
  readonly #home: Home;
  readonly #typeParameters = new Set<Binding>();

  /** `origin` is where the code comes from, whose names the types use. */
  constructor(source: JavaScriptSource, origin: Node, home: Home) {
    this.#source = source;
    this.#origin = origin;
    this.#home = home;
  }

  get typeParameters(): Binding[] {
    return [...this.#typeParameters].sort((a, b) => byStart(a.identifiers[0], b.identifiers[0]));
  }

  addTypeParameter(binding: Binding): void {
    if (this.#typeParameters.has(binding)) return;
    this.#typeParameters.add(binding);
    for (const { binding: used } of scopesOf(this.#source).referencesIn(binding.declarations[0]))
      if (used && this.#isForeignParameter(used)) this.addTypeParameter(used);
  }

  /** A type from the file's own text, if the names in it mean the same in the new home. */
  written(text: string | undefined): string | undefined {
    const names = text === undefined ? undefined : namesInType(text);
    return names && this.#takes(text as string, names) ? text : undefined;
  }

  /** A type from the checker, which may name what the file does not import. */
  async inferred(program: ProgramView, text: NamedType["here"] | undefined): Promise<string | undefined> {
    const names = text && text.length <= LONGEST_TYPE && text !== "never" && namesInType(text);
    if (!names || (/\bany\b/.test(text) && (await this.#lacksPackages(program)))) return undefined;
    for (const name of names)
      if (!this.#bindingOf(name) && !(await program.isGlobal(this.#source.path, name))) return undefined;
    if (!this.#takes(text, names)) return undefined;
    // Before TypeScript 5.7, a typed array takes no type argument.
    const tidy = text.replaceAll("; }", " }").replaceAll("<ArrayBufferLike>", "");
    return quoteOf(this.#source) === "'" && !/['\\]/.test(tidy) ? tidy.replaceAll('"', "'") : tidy;
  }

  /** Then an `any` may stand for a type that the checker cannot see. */
  async #lacksPackages(program: ProgramView): Promise<boolean> {
    const diagnostics = await program.diagnostics([this.#source.path]);
    return diagnostics.some(({ code }) => UNRESOLVED.test(`${code}`));
  }

  #takes(text: string, names: string[]): boolean {
    const bindings = names.flatMap((name) => this.#bindingOf(name) ?? []);
    const isInReach = (binding: Binding): boolean =>
      isVisibleIn(this.#home, binding) || this.#isForeignParameter(binding);
    if (!bindings.every(isInReach) || (/\bthis\b(?!:)/.test(text) && !this.#home.member)) return false;
    for (const binding of bindings) if (this.#isForeignParameter(binding)) this.addTypeParameter(binding);
    return true;
  }

  #isForeignParameter(binding: Binding): boolean {
    return is(binding.declarations[0], "TSTypeParameter") && !isVisibleIn(this.#home, binding);
  }

  #bindingOf(name: string): Binding | undefined {
    return bindingAt(this.#source, this.#origin, name);
  }
}

import type { ProgramView } from "../../../diagnostics/typescript/checker.ts";
import type { NamedType } from "../../../diagnostics/typescript/names.ts";
import { writesOf } from "../../../languages/javascript/assignments.ts";
import { siblingsOf } from "../../../languages/javascript/ast.ts";
import type { Binding } from "../../../languages/javascript/bindings.ts";
import { classOf, memberAround } from "../../../languages/javascript/receiver.ts";
import { applyReplacements, contains, type Replacement } from "../../../languages/text.ts";
import { clip } from "../../../system/words.ts";
import type { Project } from "../../../workspace/project.ts";
import { refuse } from "../../operator.ts";
import { askTypeChecker } from "../../session.ts";
import { type Signature, typeByOrigin, writtenTypeOf } from "../types.ts";
import type { Passage } from "./passage.ts";
import type { Variables } from "./variables.ts";

/** The types of a passage's variables, as text. A variable of JavaScript has none. */
export interface Annotations {
  /** Of the parameters and locals. */
  entering: Map<Binding, string>;
  /** Of the results, where it is known. */
  leaving: Map<Binding, string>;
  /** Of `this`, when it is passed. */
  receiver?: string | undefined;
}

/** No test can narrow these in a way that code relies on. */
const PLAIN_TYPE = /^(string|number|boolean|any)(\[\])*$/;
const MARK = "/*probe*/";

/** The type `this` can be written only in a class's members, so a function names the class. */
function classTypeOf({ first }: Passage): string | undefined {
  const member = memberAround(first);
  const { id, typeParameters } = member ? classOf(member) : {};
  const names = typeParameters?.params.map(({ name }) => name.name);
  return id ? id.name + (names ? `<${names.join(", ")}>` : "") : undefined;
}

/** The file with each name written as an expression before or after the passage, and where those names are. */
function withProbes(
  { source, code, first, isExpression }: Passage,
  before: string[],
  after: string[],
): [text: string, offsets: number[]] {
  const list = (names: string[]): string => `[${names.map((name) => MARK + name)}]`;
  const [opening, closing] = siblingsOf(first) ? ["", ""] : ["{", "}"];
  const isChild = first.parent?.type.startsWith("JSX") && first.parent.type !== "JSXExpressionContainer";
  const [head, tail] = isExpression
    ? [`${isChild ? "{" : ""}(${list(before)}, `, `)${isChild ? "}" : ""}`]
    : [`${opening};${list(before)};`, `;${list(after)};${closing}`];
  const insertions: Replacement[] = [
    { start: code.start, end: code.start, text: head },
    { start: code.end, end: code.end, text: tail },
  ];
  const text = applyReplacements(source.text, insertions);
  const offsets: number[] = [];
  for (let at = text.indexOf(MARK, code.start); at >= 0; at = text.indexOf(MARK, at + 1))
    offsets.push(at + MARK.length);
  return [text, offsets];
}

function refuseType(name: string, type: string | undefined): never {
  if (!type || /\bany\b/.test(type))
    refuse(
      `the type checker cannot work out the type of \`${name}\`. Install the packages that this file uses, or write the type`,
    );
  refuse(
    `the type of \`${name}\` (${clip(type, 60)}) has no name in this file. Write a type where it is declared`,
  );
}

export async function annotationsOf(
  project: Project,
  passage: Passage,
  { parameters, locals, results }: Variables,
  signature: Signature,
  passesThis: boolean,
): Promise<Annotations> {
  const { source, code } = passage;
  const annotations: Annotations = { entering: new Map(), leaving: new Map() };
  if (!source.isTypeScript) return annotations;
  const isOpen = (types: Map<Binding, string>) => (binding: Binding) => {
    const written = writtenTypeOf(source, binding);
    if (written && PLAIN_TYPE.test(written)) types.set(binding, written);
    return !types.has(binding);
  };
  const entering = [...parameters, ...locals].filter(isOpen(annotations.entering));
  const leaving = results.filter(isOpen(annotations.leaving));
  if (entering.length + leaving.length === 0 && !passesThis) return annotations;

  const typeOf = async (
    program: ProgramView,
    binding: Binding,
    type: NamedType | undefined,
    isDeclared: boolean,
  ) => {
    const written = (): string | undefined => signature.written(writtenTypeOf(source, binding));
    // A variable with no annotation and no first value has only the type of what was last assigned.
    const isNarrowed =
      type !== undefined && type.here !== type.declared && (!isDeclared || type.declared === "any");
    const isEmpty = /^(undefined|null)$/.test(type?.here ?? "");
    const text = isNarrowed && !isEmpty ? type.here : type?.declared;
    if (isNarrowed && !isEmpty) return (await signature.inferred(program, text)) ?? written();
    const byOrigin = (): string | undefined =>
      /\bany\b/.test(text ?? "any") ? undefined : typeByOrigin(source, binding);
    return written() ?? (await signature.inferred(program, text)) ?? byOrigin();
  };
  const names = (bindings: Binding[]): string[] => bindings.map(({ name }) => name);
  const [text, offsets] = withProbes(
    passage,
    [...(passesThis ? ["this"] : []), ...names(entering)],
    names(leaving),
  );
  await askTypeChecker(project, source.path, text, async (program) => {
    const types = await program.typesAt(source.path, offsets);
    if (passesThis) {
      const type = types.shift()?.here;
      const named =
        type === "this" ? signature.written(classTypeOf(passage)) : await signature.inferred(program, type);
      annotations.receiver = named ?? refuseType("this", type);
    }
    for (const binding of entering) {
      const found = types.shift();
      const isAssigned = writesOf(binding).some((write) => contains(code, write));
      const type = await typeOf(program, binding, found, isAssigned);
      if (type) annotations.entering.set(binding, type);
      else if (parameters.includes(binding)) refuseType(binding.name, found?.here);
    }
    for (const binding of leaving) {
      const type = await typeOf(program, binding, types.shift(), false);
      if (type) annotations.leaving.set(binding, type);
    }
  });
  return annotations;
}

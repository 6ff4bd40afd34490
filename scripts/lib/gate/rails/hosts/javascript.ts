import { mayBeReachedFromOutside, whyHostMayUse } from "../../../graph/javascript/hosts.ts";
import { hasJsx, mayServeJsx, namedFactories } from "../../../graph/javascript/jsx-factories.ts";
import { whyImportIsNeeded } from "../../../graph/javascript/needed-imports.ts";
import { is, isFunction } from "../../../languages/javascript/ast.ts";
import type { Binding } from "../../../languages/javascript/bindings.ts";
import { changedForBundler, loadsIn } from "../../../languages/javascript/build-branches.ts";
import { markedCode } from "../../../languages/javascript/markers.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import { definitionsTurnedToText } from "../../../languages/javascript/serialised.ts";
import { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { haveSameTree } from "../../../languages/source.ts";
import { groupBy } from "../../../system/collections.ts";
import type { Ask } from "../../../workspace/index/cross-file.ts";
import type { Excuses } from "../surfaces.ts";
import type { HostRail } from "./rail.ts";
import { isRewritten } from "./source-text.ts";

interface Edit {
  ask: Ask;
  before: JavaScriptSource;
  after: JavaScriptSource;
  excuses: Excuses;
}

/** What a caller can tell about a name. Only a `function` or a `var` becomes a property of the global object. */
function shapeOf({ kind, declarations: [declaration] }: Binding): string {
  const value = is(declaration, "VariableDeclarator") ? declaration.init : declaration;
  const signature = isFunction(value) && [value.async, value.generator, value.params.length];
  return JSON.stringify([kind === "function" || kind === "var", signature]);
}

function changedHostName({ ask, before, after, excuses }: Edit): string | undefined {
  const current = scopesOf(after).top.bindings;
  for (const [name, binding] of scopesOf(before).top.bindings) {
    // No host sees a type, and the type checker answers for those.
    if (binding.kind === "type") continue;
    const successor = current.get(name);
    if (
      binding.isExported ||
      (successor && shapeOf(successor) === shapeOf(binding)) ||
      excuses("export", name)
    )
      continue;
    const why = whyHostMayUse(ask, before, binding);
    if (why) return `\`${name}\`, which may be used from outside: ${why}`;
    if (mayBeReachedFromOutside(ask, before, binding)) return `\`${name}\`, which another file may use`;
  }
  return undefined;
}

function changedJsxFactory({ ask, before, after }: Edit): string | undefined {
  if (!hasJsx(before) || !hasJsx(after)) return undefined;
  const named = namedFactories(ask, before);
  const countIn = (source: JavaScriptSource, name: string): number =>
    scopesOf(source).bindings.filter((binding) => binding.name === name).length;
  const isLost = (binding: Binding): boolean =>
    binding.references.every(({ isType }) => isType) &&
    countIn(after, binding.name) < countIn(before, binding.name) &&
    mayServeJsx(ask, before, binding);
  const name =
    named.find((one) => countIn(before, one) !== countIn(after, one)) ??
    scopesOf(before).bindings.find(isLost)?.name;
  return name && `\`${name}\`, which the file's JSX may call once it is compiled`;
}

function droppedImport({ ask, before, after }: Edit): string | undefined {
  const imports = groupBy(
    after.nodes("ImportDeclaration", "ExportNamedDeclaration", "ExportAllDeclaration"),
    ({ source }) => source?.value,
  );
  for (const declaration of before.nodes("ImportDeclaration")) {
    const wanted = declaration.source.value;
    const isUsed = declaration.specifiers.some(
      ({ local }) => scopesOf(before).bindingOf(local)?.references.length,
    );
    const isStillThere =
      imports
        .get(wanted)
        ?.some(
          (node) =>
            declaration.importKind === "type" || !is(node, "ImportDeclaration") || node.importKind !== "type",
        ) || loadsIn(after).some(({ specifier }) => specifier === wanted);
    const why = !isUsed && !isStillThere && whyImportIsNeeded(ask, before, declaration);
    if (why) return `an import that is needed although its names are unused: ${why}`;
  }
  return undefined;
}

export const javaScriptHostRail: HostRail = ({ index }, { before, after }, excuses) => {
  if (!(before instanceof JavaScriptSource && after instanceof JavaScriptSource)) return undefined;
  if (markedCode(before) !== markedCode(after))
    return "code that depends on a marker such as `#ifdef`, which a build uses to keep or strip lines";
  if (definitionsTurnedToText(before).some((node) => isRewritten(before, after, node)))
    return "a function or a class that its file turns into text";
  const edit = { ask: index.ask, before, after, excuses };
  // Only a factory can be named in a comment.
  if (haveSameTree(before, after)) return changedJsxFactory(edit);
  return (
    changedForBundler(before, after) ??
    changedJsxFactory(edit) ??
    changedHostName(edit) ??
    droppedImport(edit)
  );
};

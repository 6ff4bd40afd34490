import { isHeldAsValue } from "../../graph/javascript/private-members.ts";
import { is, keyName, type Node } from "../../languages/javascript/ast.ts";
import { isPure } from "../../languages/javascript/purity.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { contains, touches } from "../../languages/text.ts";
import { code, type Fix, type Match } from "../rule.ts";
import { type Context, type JavaScriptRule, quoted } from "./support/matching.ts";
import {
  handsOutThis,
  isErased,
  mayBeUsedElsewhere,
  type PrivateMember,
  privateMembersOf,
  unlessNeeded,
} from "./support/members.ts";
import { doubted, removeDeclarations } from "./support/removal.ts";

/** `this.name = value` and `this.name++`, as statements of their own. */
function isStore({ parent: member }: Node): boolean {
  const store = member?.parent;
  if (!is(member, "MemberExpression") || !is(store?.parent, "ExpressionStatement")) return false;
  return (
    is(store, "UpdateExpression") ||
    (is(store, "AssignmentExpression") && store.left === member && /^[-+]?=$/.test(store.operator))
  );
}

const namesOf = (members: Node[]) => new Set(members.map((member) => "key" in member && keyName(member.key)));

/** A field may hold any function, and calling it there gives it the instance as `this`. */
function callsField(source: JavaScriptSource, owner: PrivateMember["owner"]): boolean {
  const declared = namesOf(owner.body.body);
  const methods = namesOf(
    owner.body.body.filter((one) => is(one, "MethodDefinition") && one.kind === "method"),
  );
  return source.nodes("CallExpression").some(({ callee }) => {
    if (!is(callee, "MemberExpression") || methods.has(keyName(callee.property))) return false;
    return is(callee.object, "ThisExpression")
      ? contains(owner, callee)
      : declared.has(keyName(callee.property));
  });
}

/** Whether each instance lives in a variable of this file, from which only the class's own members are read. */
function keepsInstances(source: JavaScriptSource, { owner }: PrivateMember): boolean {
  const declared = namesOf(owner.body.body);
  const isEveryUse = (name: Node | null, test: (use: Node) => boolean): boolean => {
    const binding = name && scopesOf(source).bindingOf(name);
    if (!binding || binding.isExported || binding.isDynamic) return false;
    return binding.references.every(({ identifier, isType }) => isType || test(identifier));
  };
  const readsMember = (use: Node): boolean =>
    is(use.parent, "MemberExpression") && !use.parent.computed && declared.has(keyName(use.parent.property));
  const isKept = (use: Node): boolean => {
    const made = use.parent;
    if (!is(made, "NewExpression") || made.callee !== use) return false;
    return is(made.parent, "VariableDeclarator")
      ? isEveryUse(made.parent.id, readsMember)
      : readsMember(made);
  };
  const isLocal = is(owner, "ClassDeclaration") && scopesOf(source).topLevel !== "script";
  return isLocal && !owner.superClass && isEveryUse(owner.id, isKept) && !callsField(source, owner);
}

function removalOf(context: Context, member: PrivateMember): Fix | undefined {
  const { source, ask } = context;
  const { node, owner } = member;
  if (!is(node, "PropertyDefinition")) return undefined;
  const fix = removeDeclarations(context, node);
  if (node.value && !isPure(source, node.value))
    return doubted(fix, `${quoted(source, node.value)} may have an effect or throw`);
  if (!isErased(member)) return fix;
  const isShown = node.static
    ? !owner.id || ask(isHeldAsValue, source.path, owner.id.name)
    : !keepsInstances(source, member);
  const holder = node.static ? "the class" : "an instance";
  return doubted(fix, isShown && `the field shows when ${holder} is printed, copied or serialised`);
}

function matchFor(context: Context, member: PrivateMember): Match | [] {
  const { node, key, name, owner } = member;
  const uses = member.uses.filter((use) => !contains(node, use));
  if (is(node, "MethodDefinition") || !uses.every(isStore) || !touches(context.focus, key)) return [];
  const isSet = uses.length > 0 || is(node, "TSParameterProperty");
  // A note need not be as sure as a deletion, and a field's name is often a common word.
  const words = isSet && owner.id ? [owner.id.name] : [];
  if ((isErased(member) && handsOutThis(owner)) || mayBeUsedElsewhere(context, member, words)) return [];
  const match = {
    span: key,
    message: `The private field \`${name}\` is ${isSet ? "set and never read" : "never used"}`,
    advice: "Remove it, or read it if that was the intent.",
    fix: isSet ? undefined : removalOf(context, member),
  };
  return unlessNeeded(context, member, match);
}

export const unusedField: JavaScriptRule = {
  name: "unused-field",
  cat: "tc-14",
  fixes: "code",
  family: "javascript",
  aliases: ["no-unused-private-class-members", "noUnusedPrivateClassMembers"],
  summary: "A private field that nothing reads",
  explanation: `A \`#name\` field is removed if its initial value has no side effects. So is a \`private
    static\` constant, if the class is never passed around. Other \`private\` fields show when the object is
    printed or serialised, so removing one is proven only if no instance leaves the file. A field that is
    assigned but never read is only reported.

    A \`private\` field is kept if its name appears in another file or a string, or the class passes \`this\`
    to other code.`,
  refactoring: "Remove dead code",
  examples: [
    {
      file: "bucket.js",
      before: code`
        export class Bucket {
          #tokens = 5;
          #lastRefill = 0;

          take() {
            return this.#tokens-- > 0;
          }
        }`,
      after: code`
        export class Bucket {
          #tokens = 5;

          take() {
            return this.#tokens-- > 0;
          }
        }`,
    },
  ],
  check: (context) => privateMembersOf(context.source).flatMap((member) => matchFor(context, member)),
};

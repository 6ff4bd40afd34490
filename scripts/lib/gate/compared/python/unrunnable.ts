import { descendants, field, is, type Node } from "../../../languages/python/ast.ts";
import { scopesOf } from "../../../languages/python/scopes.ts";
import type { PythonSource } from "../../../languages/python/source.ts";
import { isDunder } from "./members.ts";

const REFLECTIVE_BUILTIN = /^(eval|exec|compile|globals|locals|vars|dir|breakpoint|help)$/;
const FRAMES = /^((gi|cr|ag|tb)_(frame|code|next)|f_(back|locals|globals|builtins|code)|_getframe|exc_info)$/;
const REFLECTIVE_MODULE = /^(inspect|gc|ctypes|builtins|importlib|dis|marshal)$/;
const REFLECTIVE_MEMBER = /^(sys\.(modules|exception|set\w+|monitoring)|traceback\.\w+_(stack|tb))$/;
const HARMLESS_DUNDERS = new Set(
  `name file class cause context doc all slots version init post_init enter exit aenter aexit iter next aiter anext
  len contains getitem setitem delitem call eq ne lt le gt ge hash bool str repr tablename members class_getitem qualname module`.split(
    /\s+/,
  ),
);

function isReflective(source: PythonSource, identifier: Node): boolean {
  const name = source.textOf(identifier).normalize("NFKC");
  const { parent } = identifier;
  if (is(parent, "function_definition")) return /^__(del|getattribute)__$/.test(name);
  if (isDunder(name)) return !HARMLESS_DUNDERS.has(name.slice(2, -2));
  if (identifier.field === "attribute")
    return FRAMES.test(name) || REFLECTIVE_MEMBER.test(source.textOf(parent));
  if (is(parent, "keyword_argument") && identifier.field === "name") return false;
  const binding = scopesOf(source).bindingOf(identifier);
  if (!binding) return REFLECTIVE_BUILTIN.test(name) || FRAMES.test(name);
  return binding.sites.some(({ kind, identifier: site }) => {
    const module = field(site.parent?.parent, "module_name") ?? site;
    return kind === "import" && REFLECTIVE_MODULE.test(source.textOf(module));
  });
}

/** What in some code looks at the interpreter itself, and so would see the comparison or could forge it. */
export function whyUnrunnable(source: PythonSource, node: Node): string | undefined {
  const reflective = descendants(node, "identifier").find((identifier) => isReflective(source, identifier));
  if (reflective) return `it uses \`${source.textOf(reflective)}\``;
  const receives = descendants(node, "yield").some(
    (one) => one.isNamed && !is(one.parent, "expression_statement"),
  );
  return receives ? "it uses a value that is sent to a generator" : undefined;
}

import { spellingOf } from "../../languages/tree-sitter/fingerprint.ts";
import { closest, field, is, type Node } from "../../languages/tree-sitter/node.ts";
import type { AdaptedSource } from "../../languages/tree-sitter/source.ts";
import { report, SILENT_FAILURE, type Swallowing } from "../failures/report.ts";
import { code, type Rule } from "../rule.ts";

const ANY_ERROR = /^Err \( (\.\.|[_a-z]\w*) \)$/;
const NOTHING = /^(\{ \}|\( \)|\{ \( \) \})$/;
/** From these, `Err` is an answer: not there, not yet, or not of that type. */
const ASKS =
  /\b(binary_search\w*|compare_exchange\w*|try_\w+|recv_timeout|downcast\w*|strip_prefix|env::var)\b/;
const TAKES_ANSWER = /\b(return|break)\b/;
const ADVICE = "Pass the error on with `?` or log it";

function swallowingIn(source: AdaptedSource, node: Node): Swallowing | undefined {
  const spelling = (part: Node | undefined): string => (part ? spellingOf(source, part) : "");
  const isArm = is(node, "match_arm");
  const choice = isArm ? closest(node, "match_expression") : node.parent;
  const pattern = field(node, "pattern");
  const body = isArm ? field(node, "value") : field(choice, "consequence");
  if (!choice || !ANY_ERROR.test(spelling(pattern)) || !NOTHING.test(spelling(body))) return undefined;
  // `Ok(found) => return found` tries one way before the next, and another `Err` arm has picked what matters.
  const otherArms = isArm ? (node.parent?.children ?? []).filter((arm) => arm !== node).map(spelling) : [];
  const isChosen = otherArms.some((arm) => TAKES_ANSWER.test(arm) || arm.startsWith("Err"));
  if (isChosen || ASKS.test(source.textOf(field(isArm ? choice : node, "value")))) return undefined;
  return {
    handler: isArm ? node : choice,
    statement: choice,
    subject: `\`${isArm ? "" : "if let "}${source.textOf(pattern)}\``,
    fault: "takes every error and does nothing",
    advice: ADVICE,
  };
}

export const rustSilentFailure: Rule<AdaptedSource> = {
  ...SILENT_FAILURE,
  family: "rust",
  explanation: `The rule finds an empty \`Err(_)\` arm or \`if let Err(_)\`.

    It ignores \`let _ =\` and \`.ok()\`, which drop the error openly, and an arm with a comment that gives a
    reason. It also ignores a \`match\` that handles some errors or returns its result, and calls such as
    \`binary_search\` and \`try_recv\`, where \`Err\` is a normal answer.`,
  examples: [
    {
      file: "save.rs",
      before: code`
        pub fn save(order: &Order, store: &mut Store) {
            match store.write(order) {
                Ok(id) => println!("saved {id}"),
                Err(_) => {}
            }
        }`,
    },
  ],
  check: ({ source }) =>
    source.nodes("match_arm", "let_condition").flatMap((node) => {
      const swallowing = swallowingIn(source, node);
      return swallowing ? report(source, swallowing) : [];
    }),
};

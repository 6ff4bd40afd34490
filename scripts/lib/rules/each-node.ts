import type { Source } from "../languages/source.ts";
import type { Match, RuleContext } from "./rule.ts";

/** A `check` that tries each node of some types. Each language gives it its own types, as `atEach`. */
export const checkEachNode =
  <Parsed extends Source & { nodes(...types: Type[]): readonly Node[] }, Type extends string, Node>(
    types: Type[],
    match: (context: RuleContext<Parsed>, node: Node) => Match | undefined,
  ) =>
  (context: RuleContext<Parsed>): Match[] =>
    context.source.nodes(...types).flatMap((node) => match(context, node) ?? []);

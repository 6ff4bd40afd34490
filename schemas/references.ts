import * as z from "zod/mini";
import { Category, Severity } from "./primitives.ts";

export const Categories = z.record(Category, z.object({ name: z.string(), principle: z.string() }));
export type Categories = z.infer<typeof Categories>;

export const Rubric = z.object({
  defaults: z.record(Category, Severity),
  rules: z.record(z.string(), Severity),
  overThreshold: z.array(z.object({ ratioBelow: z.number(), atMost: Severity })),
  raise: z.array(z.object({ cat: Category, when: z.string() })),
  keep: z.array(Category),
});
export type Rubric = z.infer<typeof Rubric>;

/** Words separated by spaces. */
const Words = z.array(z.string());

/** The English that the comment rules know. */
export const Lexicon = z.object({
  /** Carry no meaning of their own. */
  connectives: Words,
  /** By what they plainly give. A comment with one of these stays, whoever asks for it to go. */
  weighty: z.record(z.string(), Words),
  /** May mark a reason, an order, a limit or a doubt, so the built-in rules keep these comments too. */
  telling: Words,
  /** Can be the whole point of a comment, so one counts as known only when the code under it says it. */
  qualifiers: Words,
  /** Describe almost any statement. */
  plainVerbs: Words,
  /** Start a command too, but name an effect that the code must show. */
  actionVerbs: Words,
  /** Describe almost any value. */
  filler: Words,
  /** Name a kind of code, in a banner. */
  sectionNames: Words,
  /** By kind of construct, what its syntax says. */
  impliedBy: z.record(z.string(), z.string()),
  /** Each entry is one group. */
  synonyms: Words,
});

import { wordsOf } from "./comments/vocabulary.ts";

const COMMANDS = new Set(
  `add append apply attach bind call cancel clear close commit connect create delete destroy dispatch do download emit
  enqueue ensure exec execute flush handle init initialize insert install invoke kill launch listen load log mark mount
  move next notify on pop post print process publish push put record register remove rename render reset run save
  schedule send set setup shift spawn splice start stop store submit subscribe sync track trigger unlink update upload
  validate verify wait write`.split(/\s+/),
);

/** Whether a call by this name still makes sense alone on a line, with its result thrown away. */
export const namesCommand = (name: string): boolean => COMMANDS.has(wordsOf(name)[0] ?? "");

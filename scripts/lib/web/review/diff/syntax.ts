import { type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { highlighterSource } from "../model/embedded.ts";
import type { Answer, Question } from "./highlighter.ts";

const answers = new Map<string, Signal<Answer["lines"]>>();
let worker: Worker | undefined;

function startWorker(): Worker {
  const source = new Blob([highlighterSource()], { type: "text/javascript" });
  const started = new Worker(URL.createObjectURL(source));
  started.onmessage = ({ data }: MessageEvent<Answer>) => {
    const answer = answers.get(data.key);
    if (answer) answer.value = data.lines;
  };
  return started;
}

/** A grammar goes by its extensions too, and by names such as `makefile`. */
const languageOf = (path: string): string => path.split(/[./]/).at(-1)?.toLowerCase() ?? "";

/** The tokens of a whole file, so that a diff which starts inside a comment is coloured rightly. Empty at first. */
export function syntaxOf(path: string, blob: string, text: string): ReadonlySignal<Answer["lines"]> {
  const language = languageOf(path);
  const key = `${blob} ${language}`;
  const known = answers.get(key);
  if (known) return known;
  const answer = signal<Answer["lines"]>([]);
  answers.set(key, answer);
  worker ??= startWorker();
  worker.postMessage({ key, language, text } satisfies Question);
  return answer;
}

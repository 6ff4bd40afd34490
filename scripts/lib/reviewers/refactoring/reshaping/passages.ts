import { isDirective } from "../../../languages/directives.ts";
import { type Construct, constructsIn, isUnit, statementsOf } from "../../../languages/outline.ts";
import type { Source } from "../../../languages/source.ts";
import { startingIn, type Variable } from "../../../languages/symbols.ts";
import { contains, overlapping, type Span, spanOf } from "../../../languages/text.ts";
import { type CommentBlock, commentBlocks } from "../../../rules/comments/blocks.ts";
import { stem, wordsOf } from "../../../rules/comments/vocabulary.ts";
import { lengthOf } from "../scope.ts";
import { type Heading, isNumbered, nameFor, nameForBranch, phraseOf, type Setting } from "./headings.ts";
import { isGuard, type Named, Unheaded, waits } from "./unheaded.ts";

const FEWEST_LINES = 8;
const FEWEST_HANDLER_LINES = 12;
const MOST_WORDS = 6;
/** An `if` of more lines does more than its heading, "Check if…", says. */
const LONGEST_CHECK = 18;
/** To take out more is only to give the function another name. */
const LARGEST_SHARE = 0.7;
const PRINTING = /^(console\.\w+|print|(process\.|sys\.)?stdout\.write|click\.echo)$/;
const REGISTERING =
  /\.(addEventListener|on|once|use|get|post|put|patch|delete|subscribe|register\w*|set\w*Handler)\(/;
const PREPARING = /^(build|prepare|apply|format|parse|calculate|compute)$/;
const LISTENING = /\.(addEventListener|on)\(/;
const BRANCH_ON_VALUE = /^(?:case|(?:else |el)?if \(?([\w.]+) ===?) ["']([\w /-]+)["']\)?\s*[:{]/;

/** Statements that a comment, a branch's value or the code itself gives a name. */
export interface Passage extends Span, Omit<Named, "body"> {}

/** The comment between a statement and the one before it. */
function commentAbove(source: Source, statement: Span): CommentBlock | undefined {
  const line = source.lines.lineAt(statement.start);
  const block = overlapping(commentBlocks(source), source.lines.spanOf(line - 2, line - 1)).at(-1);
  return block && source.text.slice(block.end, statement.start).trim() === "" ? block : undefined;
}

/** That comment, if it is one line that names something. Longer ones explain. */
export function headingAbove(source: Source, statement: Span): Heading | undefined {
  const block = commentAbove(source, statement);
  if (!block || block.comments.some((comment) => isDirective(source, comment))) return undefined;
  const [first = "", second] = block.lines.filter((one) => /\p{L}/u.test(one));
  const isMajor = isNumbered(first) || block.lines.some((one) => /^\s*[-=#─═]{2,}(\s|$)/.test(one));
  const phrase = second === undefined || isMajor ? phraseOf(first) : undefined;
  return phrase && { ...spanOf(block), phrase, isMajor };
}

/** Finds the passages of one function. */
class Passages {
  readonly #source: Source;
  readonly #unit: Construct;
  readonly #locals: Variable[];
  readonly #owner: string[];
  readonly #unheaded: Unheaded;

  constructor(source: Source, unit: Construct) {
    this.#source = source;
    this.#unit = unit;
    this.#locals = source.symbols().variables.filter(({ head }) => contains(unit, head));
    this.#owner = wordsOf(unit.name ?? "");
    this.#unheaded = new Unheaded(source, unit);
  }

  /** Outer before inner, and of those that start together the likeliest first. */
  within(construct: Construct): Passage[] {
    const statements = statementsOf(construct).filter(({ kind }) => kind !== "docstring");
    const inner = construct.children.flatMap((child) =>
      isUnit(child) ? this.#handler(child) : this.within(child),
    );
    const own = [...this.#branch(construct, statements), ...this.#headed(statements)];
    const unheaded = this.#unheaded.in(construct).flatMap(({ body, ...named }) =>
      this.#ifSized(body, this.#startOf(body[0] as Construct), named.words).map((span) => ({
        ...span,
        ...named,
      })),
    );
    return [...own, ...unheaded, ...inner];
  }

  #startOf(statement: Construct): number {
    return (commentAbove(this.#source, statement) ?? statement).start;
  }

  /** An inner function that a decorator registers has to stay, but its body can go under the same name. */
  #handler(unit: Construct): Passage[] {
    if (unit.kind !== "function" || this.#source.text[unit.start] !== "@") return [];
    const body = statementsOf(unit).filter(({ kind }) => kind !== "docstring");
    if (!body[0] || lengthOf(this.#source, unit) < FEWEST_HANDLER_LINES) return [];
    return this.#ifSized(body, this.#startOf(body[0]), wordsOf(unit.name ?? ""));
  }

  #branch(construct: Construct, statements: Construct[]): Passage[] {
    const opening = this.#source.text.slice(construct.start, statements[0]?.start ?? construct.start);
    const [, selector, value] = BRANCH_ON_VALUE.exec(opening) ?? [];
    const words = value && nameForBranch(value, selector);
    const body = statements.at(-1)?.kind === "jump" ? statements.slice(0, -1) : statements;
    if (!words || !body[0]) return [];
    const start = overlapping(commentBlocks(this.#source), { start: construct.start, end: body[0].start })[0]
      ?.start;
    const work = body.slice(
      Math.max(
        0,
        body.findIndex((statement) => !isGuard(statement)),
      ),
    );
    const afterGuards =
      work[0] && work.length < body.length ? this.#ifSized(work, this.#startOf(work[0]), words) : [];
    return [...this.#ifSized(body, start ?? body[0].start, words), ...afterGuards];
  }

  #headed(statements: Construct[]): Passage[] {
    const headings = statements.map((statement) => headingAbove(this.#source, statement));
    return headings.flatMap((heading, first) => {
      if (!heading) return [];
      const rest = statements.slice(first);
      if (this.#namesOnlyTheTest(heading, rest[0] as Construct)) return [];
      const next = headings.slice(first + 1).findIndex((other) => other?.isMajor);
      const related = this.#withUsers(rest, this.#related(rest, heading.phrase));
      // No heading ends the last section, so it may be over before its block is.
      const sections = next < 0 ? [related] : [rest.slice(0, next + 1), related];
      const choices = (heading.isMajor ? sections : [related]).flatMap((body) =>
        body.at(-1)?.kind === "return" ? this.#aroundReturn(body) : [body],
      );
      return choices
        .filter((body, at) => choices.findIndex(({ length }) => length === body.length) === at)
        .flatMap((body) => {
          const words = body[0] && nameFor(heading, this.#settingOf(spanOf(body[0], body.at(-1))));
          return words ? this.#ifSized(body, heading.start, words) : [];
        });
    });
  }

  /** "Check if the file exists" says nothing of what a long `if` then does. */
  #namesOnlyTheTest({ phrase }: Heading, statement: Construct): boolean {
    return (
      phrase[0] === "check" && statement.kind === "if" && lengthOf(this.#source, statement) > LONGEST_CHECK
    );
  }

  /** A function's last `return` is its own conclusion, unless it only hands on what the passage made. */
  #aroundReturn(body: Construct[]): Construct[][] {
    const [last, rest] = [body.at(-1) as Construct, body.slice(0, -1)];
    const isOfPassage = startingIn(this.#source.symbols().uses, last).every(
      ({ variable }) =>
        !variable || variable.isTopLevel || variable.head.start >= (body[0] as Construct).start,
    );
    return isOfPassage || rest.length === 0 ? [body, rest] : [rest, body];
  }

  /** A plain comment heads its paragraph, and those with no comment that go on with its variables or its subject. */
  #related(statements: Construct[], phrase: string[]): Construct[] {
    const { lines, text } = this.#source;
    const startsParagraph = (at: number): boolean => {
      const [previous, own] = [statements[at - 1], statements[at]] as [Construct, Construct];
      return (
        /\n[ \t]*\r?\n/.test(text.slice(previous.end, own.start)) ||
        headingAbove(this.#source, own) !== undefined
      );
    };
    const starts = statements.flatMap((_, at) => (at > 0 && startsParagraph(at) ? at : []));
    const subject = new Set(
      phrase
        .slice(phrase.length > 1 ? 1 : 0)
        .filter(({ length }) => length > 3)
        .map(stem),
    );
    const end = starts.find((at, index) => {
      if (commentAbove(this.#source, statements[at] as Construct)) return true;
      const soFar = spanOf(statements[0] as Construct, statements[at - 1]);
      const paragraph = spanOf(
        statements[at] as Construct,
        statements[(starts[index + 1] ?? statements.length) - 1],
      );
      if (waits(this.#source, paragraph) && !waits(this.#source, soFar) && PREPARING.test(phrase[0] ?? ""))
        return true;
      const isOnSubject = wordsOf(lines.textOf(lines.lineAt(paragraph.start))).some((word) =>
        subject.has(stem(word)),
      );
      return !isOnSubject && this.#setIn(soFar).every(({ uses }) => startingIn(uses, paragraph).length === 0);
    });
    return statements.slice(0, end);
  }

  /** Code that adds listeners should return nothing, so it takes along the few statements that use its variables. */
  #withUsers(statements: Construct[], body: Construct[]): Construct[] {
    const span = spanOf(body[0] as Construct, body.at(-1));
    const lastUse = Math.max(...this.#setIn(span).map(({ uses }) => uses.at(-1)?.start ?? 0));
    const longer = statements.slice(0, statements.findIndex(({ end }) => end > lastUse) + 1);
    if (longer.length <= body.length || !this.#settingOf(span).registers) return body;
    const isNear = lengthOf(this.#source, spanOf(span, longer.at(-1))) <= lengthOf(this.#source, span) * 2.5;
    return isNear ? longer : body;
  }

  #setIn(span: Span): Variable[] {
    return this.#locals.filter(
      ({ head, uses }) =>
        contains(span, head) ||
        startingIn(uses, span).some(
          ({ action, members }) => members.length === 0 && /write|update/.test(action),
        ),
    );
  }

  #settingOf(span: Span): Setting {
    const source = this.#source;
    const constructs = constructsIn(source.outline(), span);
    const calls = constructs.filter(({ kind }) => kind === "call");
    const [result, other] = this.#setIn(span).filter(({ uses }) =>
      uses.some(({ start }) => start >= span.end),
    );
    const handedOver = constructs.filter(
      ({ kind, parent, start }) =>
        kind === "function" &&
        (source.text[start] === "@" ||
          (parent?.kind === "call" && REGISTERING.test(source.text.slice(parent.start, start)))),
    );
    const isInCallback = (call: Construct): boolean => handedOver.some((one) => contains(one, call));
    return {
      owner: this.#owner,
      registers:
        (this.#owner[0] === "setup" &&
          (handedOver.length > 0 || LISTENING.test(source.text.slice(span.start, span.end)))) ||
        (handedOver.length > 0 && calls.filter(isInCallback).length * 2 >= calls.length),
      result: result && !other ? wordsOf(result.name) : undefined,
      waits: waits(source, span),
      prints: calls.filter(({ name = "" }) => PRINTING.test(name)).length * 3 >= Math.max(1, calls.length),
    };
  }

  #ifSized(body: Construct[], start: number, words: string[]): Passage[] {
    const code = spanOf(body[0] as Construct, body.at(-1));
    const length = lengthOf(this.#source, code);
    const fits = length >= FEWEST_LINES && length <= lengthOf(this.#source, this.#unit) * LARGEST_SHARE;
    // A numbered heading stays above the call, or the steps that are left would have gaps.
    const isStep = start < code.start && isNumbered(this.#source.text.slice(start, code.start));
    return fits && words.length <= MOST_WORDS
      ? [{ start: isStep ? code.start : start, end: code.end, words }]
      : [];
  }
}

/** They may overlap. An earlier one is the better choice. */
export const passagesOf = (source: Source, unit: Construct): Passage[] =>
  new Passages(source, unit).within(unit);

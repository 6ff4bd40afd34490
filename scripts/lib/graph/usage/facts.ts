// What one file defines, exports and takes from others. The graph is linked from these, and parses nothing else.

import { contains, type Span } from "../../languages/text.ts";
import { firstIndexWhere } from "../../system/collections.ts";

/** A user is the index of a definition in the same file, or this: code that runs when the file is loaded. */
export const TOP_LEVEL = -1;
/** The users of something that is always in use. */
export const USED: number[] = [TOP_LEVEL];
/** In place of a name: the module as one value, or all of its names. */
export const EVERY_NAME = "*";

/** A name with more users counts as used by the top level, which keeps the facts small. */
const MOST_USERS = 6;

/** A class or interface as its heir names it. Without a specifier, it is in the same file. */
export interface Base {
  name: string;
  specifier?: string;
}

/** A member that its own file never reads. The span is that of its name. */
export interface Member extends Span {
  name: string;
  kind: "method" | "property" | "attribute";
}

/** Something that the top level declares. The span is that of its name. */
export interface Definition extends Span {
  name: string;
  kind: "function" | "class" | "variable" | "type";
  exportedAs: string[];
  users: number[];
  /** A decorator, a tag or its name says that something unseen uses it. */
  isForOthers?: true;
  bases?: Base[];
  members?: Member[];
}

/** A name that an import takes, and what the file does with it. */
export interface Taken {
  name: string;
  users: number[];
  /** The name under which the file passes it on. `EVERY_NAME` passes each on under its own. */
  exportedAs?: string;
}

/** The span is that of the specifier. */
export interface Import extends Span {
  specifier: string;
  /** `type` is erased, `lazy` is in a function, `optional` may fail, and `implied` is a name that may be a module too. */
  kind: "eager" | "lazy" | "optional" | "type" | "implied";
  takes: Taken[];
}

export interface UsageFacts {
  definitions: Definition[];
  imports: Import[];
  /** The members that it reads and the strings that could name one, with a space on each side of each. */
  words: string;
  /** How the names that it computes start: `on` for `this["on" + event]`. An empty one may be any name. */
  computed: string[];
  /** It has a statement that is there for its effect, as a script does. */
  acts: boolean;
}

export const packWords = (words: Iterable<string>): string => ` ${[...words].join(" ")} `;

export const readsWord = ({ words }: UsageFacts, word: string): boolean => words.includes(` ${word} `);

/** Tells which definition a piece of code belongs to. */
export class Owners {
  readonly #bodies: (Span & { user: number })[];

  /** For each definition, the code that runs or matters only if the definition is used. */
  constructor(bodies: readonly (readonly Span[])[]) {
    this.#bodies = bodies
      .flatMap((spans, user) => spans.map(({ start, end }) => ({ start, end, user })))
      .sort((a, b) => a.start - b.start);
  }

  /** Who has these uses. `except` is the definition that they are uses of. */
  usersOf(uses: readonly Span[], except?: number): number[] {
    const users = new Set<number>();
    for (const use of uses) {
      const body = this.#bodies[firstIndexWhere(this.#bodies, ({ start }) => start > use.start) - 1];
      if (!body || !contains(body, use)) return [TOP_LEVEL];
      if (body.user !== except && users.add(body.user).size > MOST_USERS) return [TOP_LEVEL];
    }
    return [...users];
  }
}
